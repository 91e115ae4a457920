format: 1
title: Signs in with the job's OIDC token
checks: [CLIENT-FED-2]
control: true
credential: { github-oidc: {} }
steps:
  - do: sign-in
    expect: { identity: app }
