format: 1
title: Signs in as the chosen identity on a host that has no system one
checks: [CLIENT-SELECT-1, CLIENT-SELECT-2]
platforms: [vm, container-apps]
world: { identities: { system: null, deploy: {}, other: {} } }
credential: { managed-identity: { client-id: deploy } }
steps:
  - do: sign-in
    expect:
      identity: deploy
      or-explains: { $matches: '(?i)user.assigned|(client|object|resource|res).?id([^=]|$)' }
    should: { identity: deploy }
