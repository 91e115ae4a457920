format: 1
title: Each identity lists its own federated credentials, and two may use one name
checks: [FIC-1, ENTRA-1]
world:
  identities: { deploy: {}, second: {} }
  federated-credentials: { declared: { principal: deploy } }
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
      url: "{{ cloud.arm }}{{ identities.second.resource_id }}/federatedIdentityCredentials/declared?api-version=2023-01-31"
      bearer: "{{ token }}"
      json:
        properties:
          issuer: "https://issuer.example/"
          subject: "main"
          audiences: ["api://AzureADTokenExchange"]
    expect: { status: 201 }
  - request:
      url: "{{ cloud.arm }}{{ identities.deploy.resource_id }}/federatedIdentityCredentials?api-version=2023-01-31"
      bearer: "{{ token }}"
    expect:
      status: 200
      json:
        value:
          - name: declared
            properties:
              issuer: "{{ test_issuer.url }}"
              subject: "{{ test_issuer.subject }}"
              audiences: ["api://AzureADTokenExchange"]
  - request:
      method: DELETE
      url: "{{ cloud.arm }}{{ identities.second.resource_id }}/federatedIdentityCredentials/declared?api-version=2023-01-31"
      bearer: "{{ token }}"
    expect: { status: 200 }
