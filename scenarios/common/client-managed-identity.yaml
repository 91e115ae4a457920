format: 1
title: Signs in as the host's own identity
checks: [CLIENT-HOST-1]
platforms: [vm, app-service, container-apps, container-instances, arc, cloud-shell, service-fabric, azure-ml]
control: true
credential: { managed-identity: {} }
steps:
  - do: sign-in
    expect: { identity: system }
