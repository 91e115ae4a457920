format: 1
title: Reads a vault secret as an app
checks: [CLIENT-CALL-1]
platforms: [key-vault, us-government, china, custom-cloud]
control: true
credential: { secret: {} }
steps:
  - do: { read-secret: vault }
    expect: { identity: app }
