format: 1
title: Signs in with a managed identity, and stays in its cloud
checks: [CLIENT-CLOUD-4]
platforms: [us-government, china, custom-cloud]
control: true
credential: { managed-identity: {} }
steps:
  - do: sign-in
    expect: { identity: system }
