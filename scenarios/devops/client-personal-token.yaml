format: 1
title: Signs in with a personal access token
checks: [CLIENT-PAT-1]
control: true
credential: { personal-access-token: {} }
steps:
  - do: sign-in
    expect: { audience: devops }
