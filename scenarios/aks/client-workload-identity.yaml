format: 1
title: Signs in with the pod's projected token
checks: [CLIENT-FED-1]
control: true
credential: { workload-identity: {} }
steps:
  - do: sign-in
    expect: { identity: app }
