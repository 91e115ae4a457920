format: 1
title: Reads a vault secret as the host
checks: [CLIENT-CALL-1]
platforms: [vm, app-service]
control: true
credential: { managed-identity: {} }
steps:
  - do: { read-secret: vault }
    expect: { identity: system }
