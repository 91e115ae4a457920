format: 1
title: Uses an existing az login
checks: [CLIENT-LOGIN-1]
control: true
credential: { az-login: { secret: {} } }
steps:
  - do: sign-in
    expect: { identity: app }
