format: 1
title: A stored federated credential decides later token exchanges, once it has propagated
checks: [FIC-5, FIC-1, FIC-A2, ENTRA-1]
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
  - sign:
      as: assertion
      key: test-issuer
      claims:
        iss: "{{ test_issuer.url }}"
        sub: governed
        aud: api://AzureADTokenExchange
        nbf: "{{ now - 60 }}"
        exp: "{{ now + 3000 }}"
  - request: &exchange
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form:
        grant_type: client_credentials
        client_id: "{{ identities.deploy.client_id }}"
        client_assertion_type: urn:ietf:params:oauth:client-assertion-type:jwt-bearer
        client_assertion: "{{ assertion }}"
        scope: "{{ cloud.arm }}/.default"
    expect: &refused
      json: { access_token: { $absent: true }, error_description: { $matches: ^AADSTS7002 } }
  - wait: 3m
  - request: &put
      method: PUT
      url: "{{ cloud.arm }}{{ identities.deploy.resource_id }}/federatedIdentityCredentials/governing?api-version=2023-01-31"
      bearer: "{{ token }}"
      json:
        properties:
          issuer: "{{ test_issuer.url }}"
          subject: "governed"
          audiences: ["api://AzureADTokenExchange"]
    expect: { status: 201 }
  - request: *exchange
    assumed: *refused
  - request: *exchange
    poll: { deadline: 10m, every: 10s, successes: 8 }
    expect: &signed-in
      status: 200
      token: { claims: { oid: "{{ identities.deploy.object_id }}" } }
  - wait: 2m
  # Writing the same values again starts no new delay.
  - request: *put
    expect: { status: 200 }
  - request: *exchange
    assumed: *signed-in
  - request:
      method: DELETE
      url: "{{ cloud.arm }}{{ identities.deploy.resource_id }}/federatedIdentityCredentials/governing?api-version=2023-01-31"
      bearer: "{{ token }}"
    expect: { status: 200 }
  - request: *exchange
    assumed: *refused
