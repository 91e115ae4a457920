format: 1
title: Signs in with an az login, and stays in its cloud
checks: [CLIENT-CLOUD-4]
platforms: [us-government, custom-cloud]
control: true
credential: { az-login: { secret: {} } }
steps:
  - do: sign-in
    expect: { identity: app }
