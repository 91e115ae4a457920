format: 1
title: The default chain takes the identity in its options before the one in the environment
checks: [CLIENT-SELECT-1, CLIENT-SELECT-2]
platforms: [vm, app-service]
world: { identities: { system: {}, deploy: {}, other: {} } }
credential: { default-chain: { client-id: deploy } }
env: { AZURE_CLIENT_ID: "{{ identities.other.client_id }}" }
steps:
  - do: sign-in
    expect:
      identity: deploy
      or-explains: { $matches: '(?i)user.assigned|(client|object|resource|res).?id([^=]|$)' }
    should: { identity: deploy }
