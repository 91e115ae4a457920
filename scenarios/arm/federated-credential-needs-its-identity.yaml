format: 1
title: A federated credential under an identity that does not exist gets 404
checks: [FIC-3, FIC-A1, ENTRA-1]
world: { identities: { deploy: {} } }
steps:
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form:
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        client_secret: "{{ apps.app.secrets.current.value }}"
        scope: "{{ cloud.arm }}/.default"
    checks: [ENTRA-1]
    expect: { status: 200 }
    capture: { token: "{{ response.json.access_token }}" }
  - request:
      method: PUT
      url: "{{ cloud.arm }}{{ identities.deploy.resource_id }}-gone/federatedIdentityCredentials/orphan?api-version=2023-01-31"
      bearer: "{{ token }}"
      json:
        properties:
          issuer: "https://issuer.example/"
          subject: "main"
          audiences: ["api://AzureADTokenExchange"]
    expect: { status: 404 }
    assumed: { json: { error: { code: ParentResourceNotFound } } }
