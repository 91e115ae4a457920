format: 1
title: The default chain finds the host's identity
checks: [CLIENT-CHAIN-2]
platforms: [vm, app-service, container-apps, container-instances, arc, cloud-shell, service-fabric, azure-ml]
control: true
credential: { default-chain: {} }
steps:
  - do: sign-in
    expect: { identity: system }
