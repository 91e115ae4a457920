format: 1
title: Signs in with a client secret
checks: [CLIENT-SECRET-1]
control: true
credential: { secret: {} }
steps:
  - do: sign-in
    expect: { identity: app }
