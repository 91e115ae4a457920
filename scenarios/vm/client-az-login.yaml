format: 1
title: Uses an az login that was made with a managed identity
checks: [CLIENT-LOGIN-1]
world: { identities: { system: {}, deploy: {} } }
control: true
credential: { az-login: { managed-identity: { client-id: deploy } } }
steps:
  - do: sign-in
    expect: { identity: deploy }
