format: 1
title: A federated token's audience must match its credential
checks: [ERR-16, ENTRA-A4]
steps:
  - sign:
      as: assertion
      key: test-issuer
      claims:
        iss: "{{ test_issuer.url }}"
        sub: "{{ test_issuer.subject }}"
        aud: "api://other"
        nbf: "{{ now }}"
        exp: "{{ now + 3600 }}"
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form:
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        scope: "{{ cloud.arm }}/.default"
        client_assertion_type: "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
        client_assertion: "{{ assertion }}"
    expect: { json: { error_codes: [700212] } }
    should: { json: { error_description: { $contains: "presented assertion audience 'api://other'." } } }
    assumed: { status: 401, json: { error: invalid_client } }
