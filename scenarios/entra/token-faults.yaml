format: 1
title: A failing token endpoint answers in Entra's envelope
checks: [ENTRA-A7]
steps:
  - fault: { on: token, status: 429, times: 1, retry-after: 5s }
  - request: { url: "{{ cloud.login }}/{{ tenant.id }}/v2.0/.well-known/openid-configuration" }
    assumed: { status: 200 }
  - request: &sign-in
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form:
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        client_secret: "{{ apps.app.secrets.current.value }}"
        scope: "{{ cloud.arm }}/.default"
    assumed:
      status: 429
      json: { error: temporarily_unavailable, error_codes: [90055] }
      headers: { retry-after: "5" }
  - fault: { on: token, status: 500, times: 1 }
  - request: *sign-in
    assumed: { status: 500, json: { error: server_error, error_codes: [50000] } }
  - fault: { on: token, status: 503, times: 1 }
  - request: *sign-in
    assumed: { status: 503, json: { error: temporarily_unavailable, error_codes: [90033] } }
  - fault: { on: token, status: 400, times: 1 }
  - request: *sign-in
    assumed: { status: 400, json: { error: invalid_request, error_codes: [90023] } }
  - request: *sign-in
    assumed: { status: 200, token: { claims: { appid: "{{ apps.app.client_id }}" } } }
