format: 1
title: Two federated credentials of an identity cannot have the same issuer and subject
checks: [FIC-3, ENTRA-1]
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
      url: "{{ cloud.arm }}{{ identities.deploy.resource_id }}/federatedIdentityCredentials/first?api-version=2023-01-31"
      bearer: "{{ token }}"
      json: &credential
        properties:
          issuer: "https://issuer.example/"
          subject: "pair"
          audiences: ["api://AzureADTokenExchange"]
    expect: { status: 201 }
  - request:
      method: PUT
      url: "{{ cloud.arm }}{{ identities.deploy.resource_id }}/federatedIdentityCredentials/second?api-version=2023-01-31"
      bearer: "{{ token }}"
      json: *credential
    expect: { status: 400 }
    should: { json: { error: { message: { $contains: Issuer and subject combination already exists } } } }
  - request:
      method: PUT
      url: "{{ cloud.arm }}{{ identities.deploy.resource_id }}/federatedIdentityCredentials/second?api-version=2023-01-31"
      bearer: "{{ token }}"
      json:
        properties:
          issuer: "https://issuer.example/"
          subject: "another"
          audiences: ["api://AzureADTokenExchange"]
    expect: { status: 201 }
  - request:
      method: PUT
      url: "{{ cloud.arm }}{{ identities.deploy.resource_id }}/federatedIdentityCredentials/second?api-version=2023-01-31"
      bearer: "{{ token }}"
      json:
        properties:
          issuer: "https://another.example/"
          subject: "pair"
          audiences: ["api://AzureADTokenExchange"]
    expect: { status: 200 }
  - request:
      method: DELETE
      url: "{{ cloud.arm }}{{ identities.deploy.resource_id }}/federatedIdentityCredentials/first?api-version=2023-01-31"
      bearer: "{{ token }}"
    expect: { status: 200 }
  - request:
      method: DELETE
      url: "{{ cloud.arm }}{{ identities.deploy.resource_id }}/federatedIdentityCredentials/second?api-version=2023-01-31"
      bearer: "{{ token }}"
    expect: { status: 200 }
