format: 1
title: Creates a federated credential with its issuer unchanged
checks: [CLIENT-FED-3]
world: { identities: { system: {}, deploy: {} } }
control: true
credential: { secret: {} }
steps:
  - do:
      create-federated-credential: { identity: deploy, issuer: "https://Issuer.example/Cluster/", subject: workload }
    expect:
      identity: app
      requests:
        - on: arm
          like: { method: PUT, json: { properties: { issuer: "https://Issuer.example/Cluster/", subject: workload } } }
          at-least: 1
