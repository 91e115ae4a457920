format: 1
title: Signs in with a pod's token, and stays in its cloud
checks: [CLIENT-CLOUD-4]
platforms: [us-government, china]
world: { host: aks }
control: true
credential: { workload-identity: {} }
steps:
  - do: sign-in
    expect: { identity: app }
