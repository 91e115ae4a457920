format: 1
title: A write that overlaps another gets 409, and works when it is repeated
checks: [FIC-4, ARM-A2, ENTRA-1]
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
  - fault: { on: arm, status: 409, times: 1 }
  - fault: { on: arm, status: 500, times: 1 }
  - request: &put
      method: PUT
      url: "{{ cloud.arm }}{{ identities.deploy.resource_id }}/federatedIdentityCredentials/racing?api-version=2023-01-31"
      bearer: "{{ token }}"
      json:
        properties:
          issuer: "https://issuer.example/"
          subject: "racing"
          audiences: ["api://AzureADTokenExchange"]
    expect:
      status: 409
      json: { error: { code: ConcurrentFederatedIdentityCredentialsWritesForSingleManagedIdentity } }
    should: { json: { error: { message: { $contains: are written concurrently for the managed identity } } } }
  - request: *put
    assumed: { status: 500, json: { error: { code: InternalServerError } } }
  - request: *put
    expect: { status: 201 }
  - request:
      method: DELETE
      url: "{{ cloud.arm }}{{ identities.deploy.resource_id }}/federatedIdentityCredentials/racing?api-version=2023-01-31"
      bearer: "{{ token }}"
    expect: { status: 200 }
