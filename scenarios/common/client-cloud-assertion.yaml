format: 1
title: Signs in with a federated token, and stays in its cloud
checks: [CLIENT-CLOUD-4]
platforms: [us-government, china, custom-cloud]
control: true
credential: { assertion: {} }
steps:
  - do: sign-in
    expect: { identity: app }
