format: 1
title: A federated assertion must be for the exchange audience of US Government
checks: [CLOUD-11]
steps:
  - sign:
      as: own
      key: test-issuer
      claims:
        iss: "{{ test_issuer.url }}"
        sub: "{{ test_issuer.subject }}"
        aud: api://AzureADTokenExchangeUSGov
        nbf: "{{ now - 60 }}"
        exp: "{{ now + 3000 }}"
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form: &form
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        client_assertion_type: urn:ietf:params:oauth:client-assertion-type:jwt-bearer
        client_assertion: "{{ own }}"
        scope: "{{ cloud.arm }}/.default"
    expect: { status: 200, token: { claims: { appid: "{{ apps.app.client_id }}" } } }
  - sign:
      as: public
      key: test-issuer
      claims:
        iss: "{{ test_issuer.url }}"
        sub: "{{ test_issuer.subject }}"
        aud: api://AzureADTokenExchange
        nbf: "{{ now - 60 }}"
        exp: "{{ now + 3000 }}"
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form: { <<: *form, client_assertion: "{{ public }}" }
    expect: { json: { error_description: { $starts-with: AADSTS700212 } } }
