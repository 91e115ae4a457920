format: 1
title: Fails for an identity that the host lacks, and takes no other
checks: [CLIENT-SELECT-1, CLIENT-ERROR-2]
platforms: [vm, app-service]
world: { identities: { system: {}, deploy: { attached: false } } }
credential: { managed-identity: { client-id: deploy } }
steps:
  - do: sign-in
    expect:
      refused: { on: identity, status: 400 }
      or-explains: &declines { $matches: '(?i)user.assigned|(client|object|resource|res).?id([^=]|$)' }
    should:
      explains: { $matches: 'Identity not found|No User Assigned' }
      or-explains: *declines
