format: 1
# Azure DevOps reports the refusal inside a reply of status 200.
title: Shows the code for a connection's fresh secret and tries again, signed in with a personal access token
checks: [CLIENT-ERROR-1, CLIENT-RETRY-9]
takes: 60s
world:
  apps: { reader: { secrets: { new: { age: 0s } } } }
  service-connections: { connection: { principal: reader, secret: new } }
  behaviour: { propagation: 24h }
credential: { personal-access-token: {} }
steps:
  - do: { link-variable-group: vault }
    expect:
      explains: { $contains: AADSTS7000215 }
    should:
      requests:
        - on: devops
          like: { method: POST, path: { $contains: endpointproxy } }
          at-least: 2
