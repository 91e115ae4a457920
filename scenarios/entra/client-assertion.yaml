format: 1
title: Signs in with a federated token that the user hands over
checks: [CLIENT-FED-1]
control: true
credential: { assertion: {} }
steps:
  - do: sign-in
    expect: { identity: app }
