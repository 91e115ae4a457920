format: 1
title: A certificate assertion is accepted in each client's dialect
checks: [ENTRA-6]
steps:
  # MSAL for Go
  - sign:
      as: assertion
      key: certificate
      header: { alg: PS256, "x5t#S256": "{{ certificate.sha256 | base64 }}" }
      claims: &claims
        aud: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
        iss: "{{ apps.app.client_id }}"
        sub: "{{ apps.app.client_id }}"
        jti: "jti-{{ now }}"
        nbf: "{{ now }}"
        exp: "{{ now + 600 }}"
  - request: &request
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form: &form
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        scope: "{{ cloud.arm }}/.default"
        client_assertion_type: "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
        client_assertion: "{{ assertion }}"
    expect: { status: 200, token: { claims: { appid: "{{ apps.app.client_id }}" } } }
  # MSAL for Node and Python
  - sign:
      as: assertion
      key: certificate
      header:
        alg: PS256
        "x5t#S256": "{{ certificate.sha256 | base64url }}"
        x5c: ["{{ certificate.der | base64 }}"]
      claims: *claims
  - request: *request
    expect: { status: 200, token: { claims: { appid: "{{ apps.app.client_id }}" } } }
  # go-azure-sdk
  - sign:
      as: assertion
      key: certificate
      header: { kid: "{{ certificate.sha1 | base64url_padded }}" }
      claims: { <<: *claims, exp: "{{ now + 3600 }}" }
  - request: *request
    expect: { status: 200, token: { claims: { appid: "{{ apps.app.client_id }}" } } }
  # go-autorest
  - sign:
      as: assertion
      key: certificate
      header: { x5t: "{{ certificate.sha1 | base64url_padded }}" }
      claims: { <<: *claims, aud: "{{ cloud.login }}/{{ tenant.id }}/oauth2/token?api-version=1.0" }
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/token?api-version=1.0"
      form:
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        client_assertion_type: "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
        client_assertion: "{{ assertion }}"
        resource: "{{ cloud.arm }}"
    expect: { status: 200, token: { claims: { appid: "{{ apps.app.client_id }}" } } }
  # azure-identity for Python pads the parts of its JWT
  - sign:
      as: unpadded
      key: certificate
      header: { x5t: "{{ certificate.sha1 | base64url_padded }}" }
      claims: *claims
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form: { <<: *form, client_assertion: "{{ unpadded }}==" }
    expect: { status: 200, token: { claims: { appid: "{{ apps.app.client_id }}" } } }
