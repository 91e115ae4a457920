format: 1
# The service connection federates to the identity. That does not put the identity on the agent.
title: Tells the user that the agent has no managed identity
checks: [CLIENT-ERROR-1, CLIENT-ERROR-2]
world:
  identities: { deploy: {} }
  service-connections: { connection: { principal: deploy } }
  federated-credentials: { connection: { principal: deploy, trusts: connection } }
credential: { managed-identity: { client-id: deploy } }
steps:
  - do: sign-in
    expect:
      refused: { on: identity, status: 400, body: { $contains: Identity not found } }
      or-explains: &declines { $matches: '(?i)user.assigned|(client|object|resource|res).?id([^=]|$)' }
    should:
      explains: { $contains: Identity not found }
      or-explains: *declines
