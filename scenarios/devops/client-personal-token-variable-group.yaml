format: 1
title: Links a variable group to a vault, signed in with a personal access token
checks: [CLIENT-PAT-1]
takes: 20s
world: { service-connections: { connection: { secret: current } } }
control: true
credential: { personal-access-token: {} }
steps:
  - do: { link-variable-group: vault }
    expect: { audience: devops }
