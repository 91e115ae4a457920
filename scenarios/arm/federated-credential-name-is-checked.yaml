format: 1
title: A name has 3 to 120 letters, digits, hyphens and underscores, and starts with neither mark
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
      url: "{{ cloud.arm }}{{ identities.deploy.resource_id }}/federatedIdentityCredentials/ab?api-version=2023-01-31"
      bearer: "{{ token }}"
      json: &credential
        properties:
          issuer: "https://issuer.example/"
          subject: "main"
          audiences: ["api://AzureADTokenExchange"]
    expect: { status: 400 }
    should: { json: { error: { message: "Federated Identity Credential name 'ab' is invalid." } } }
  - request:
      method: PUT
      url: "{{ cloud.arm }}{{ identities.deploy.resource_id }}/federatedIdentityCredentials/-abc?api-version=2023-01-31"
      bearer: "{{ token }}"
      json: *credential
    expect: { status: 400 }
  - request:
      method: PUT
      url: "{{ cloud.arm }}{{ identities.deploy.resource_id }}/federatedIdentityCredentials/a.bc?api-version=2023-01-31"
      bearer: "{{ token }}"
      json: *credential
    expect: { status: 400 }
  - request:
      method: PUT
      url: "{{ cloud.arm }}{{ identities.deploy.resource_id }}/federatedIdentityCredentials/{{ 'a' | repeat(121) }}?api-version=2023-01-31"
      bearer: "{{ token }}"
      json: *credential
    expect: { status: 400 }
  - request:
      method: PUT
      url: "{{ cloud.arm }}{{ identities.deploy.resource_id }}/federatedIdentityCredentials/0_-?api-version=2023-01-31"
      bearer: "{{ token }}"
      json: *credential
    expect: { status: 201 }
  - request:
      method: DELETE
      url: "{{ cloud.arm }}{{ identities.deploy.resource_id }}/federatedIdentityCredentials/0_-?api-version=2023-01-31"
      bearer: "{{ token }}"
    expect: { status: 200 }
  - request:
      method: PUT
      url: "{{ cloud.arm }}{{ identities.deploy.resource_id }}/federatedIdentityCredentials/{{ 'a' | repeat(120) }}?api-version=2023-01-31"
      bearer: "{{ token }}"
      json: *credential
    expect: { status: 201 }
  - request:
      method: DELETE
      url: "{{ cloud.arm }}{{ identities.deploy.resource_id }}/federatedIdentityCredentials/{{ 'a' | repeat(120) }}?api-version=2023-01-31"
      bearer: "{{ token }}"
    expect: { status: 200 }
