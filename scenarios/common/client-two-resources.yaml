format: 1
title: Two resources on one credential each get their own token
checks: [CLIENT-AUDIENCE-1]
platforms: [vm, app-service, container-apps, container-instances, arc, cloud-shell, service-fabric, azure-ml]
control: true
credential: { managed-identity: {} }
steps:
  - do: { get-token: arm }
    expect: { identity: system, audience: arm }
  - do: { get-token: key-vault }
    expect: { identity: system, audience: key-vault }
  - do: { get-token: arm }
    expect: { identity: system, audience: arm }
