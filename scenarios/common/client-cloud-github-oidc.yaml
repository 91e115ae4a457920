format: 1
title: Asks GitHub for the cloud's own exchange audience
checks: [CLIENT-FED-2]
platforms: [us-government, china]
world: { host: github-actions }
control: true
credential: { github-oidc: {} }
steps:
  - do: sign-in
    expect: { identity: app }
