format: 1
title: A federated credential with its own issuer, subject and audience signs an app in
checks: [ENTRA-21]
world:
  federated-credentials:
    batch: { issuer: "https://issuer.azconform.test/", subject: batch, audience: "api://batch" }
steps:
  - sign:
      as: assertion
      key: test-issuer
      claims:
        iss: "{{ test_issuer.url }}/"
        sub: batch
        aud: "api://batch"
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
    expect: { status: 200, token: { claims: { appid: "{{ apps.app.client_id }}" } } }
