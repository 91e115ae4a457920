format: 1
title: Links a variable group to a vault through a service connection
checks: [CLIENT-CALL-1]
takes: 20s
world: { service-connections: { connection: { secret: current } } }
control: true
credential: { secret: {} }
steps:
  - do: { link-variable-group: vault }
    expect: { identity: app }
