format: 1
title: Reads the subscription as an app
checks: [CLIENT-CALL-1]
platforms: [arm, us-government, china, custom-cloud]
control: true
credential: { secret: {} }
steps:
  - do: read-subscription
    expect: { identity: app }
