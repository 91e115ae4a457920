format: 1
title: Signs in through the job's service connection
checks: [CLIENT-FED-2]
control: true
credential: { pipelines: {} }
steps:
  - do: sign-in
    expect: { identity: app }
