format: 1
title: The default chain takes the identity that AZURE_CLIENT_ID names
checks: [CLIENT-SELECT-1, CLIENT-SELECT-2]
platforms: [vm, app-service, container-apps]
world: { identities: { system: {}, deploy: {} } }
credential: { default-chain: {} }
env: { AZURE_CLIENT_ID: "{{ identities.deploy.client_id }}" }
steps:
  - do: sign-in
    expect:
      identity: deploy
      or-explains: { $matches: '(?i)user.assigned|(client|object|resource|res).?id([^=]|$)' }
    should: { identity: deploy }
