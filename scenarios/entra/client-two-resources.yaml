format: 1
title: Two resources on one credential each get their own token
checks: [CLIENT-AUDIENCE-1]
control: true
credential: { secret: {} }
steps:
  - do: { get-token: arm }
    expect: { identity: app, audience: arm }
  - do: { get-token: key-vault }
    expect: { identity: app, audience: key-vault }
  - do: { get-token: arm }
    expect: { identity: app, audience: arm }
