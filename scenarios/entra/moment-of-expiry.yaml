format: 1
title: Credentials stop working the moment they expire
checks: [ENTRA-A14]
world: { apps: { app: { secrets: { current: { expires-in: 1m } }, certificates: { current: { expires-in: 1m } } } } }
steps:
  - sign:
      as: assertion
      key: certificate
      header: { x5t: "{{ certificate.sha1 | base64url }}" }
      claims:
        aud: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
        iss: "{{ apps.app.client_id }}"
        sub: "{{ apps.app.client_id }}"
        jti: "jti-{{ now }}"
        nbf: "{{ now }}"
        exp: "{{ now + 600 }}"
  - wait: 59s
  - request: &request
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form:
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        client_secret: "{{ apps.app.secrets.current.value }}"
        scope: "{{ cloud.arm }}/.default"
    assumed: { status: 200, token: { claims: { appid: "{{ apps.app.client_id }}" } } }
  - request: &exchange
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form:
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        scope: "{{ cloud.arm }}/.default"
        client_assertion_type: "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
        client_assertion: "{{ assertion }}"
    assumed: { status: 200, token: { claims: { appid: "{{ apps.app.client_id }}" } } }
  - wait: 1s
  - request: *request
    assumed: { status: 401, json: { error: invalid_client, error_codes: [7000222] } }
  - request: *exchange
    assumed: { json: { error_codes: [700027] } }
