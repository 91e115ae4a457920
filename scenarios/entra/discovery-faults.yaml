format: 1
title: Discovery can fail while tokens are still issued
checks: [ENTRA-A7, NET-5]
steps:
  - fault: { on: discovery, status: 503, times: 1 }
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form: &form
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        client_secret: "{{ apps.app.secrets.current.value }}"
        scope: "{{ cloud.arm }}/.default"
    assumed: { status: 200, token: { claims: { appid: "{{ apps.app.client_id }}" } } }
  - request: { url: "{{ cloud.login }}/{{ tenant.id }}/discovery/v2.0/keys" }
    assumed: { status: 503, json: { error_codes: [90033] } }
  - fault: { on: discovery, status: 503, times: 1 }
  - request: { url: "{{ test_issuer.url }}/.well-known/openid-configuration" }
    assumed: { status: 503, body: "" }
  - fault: { on: token, times: 1, break: untrusted-certificate }
  - request: { url: "https://login.windows.net/{{ tenant.id }}/oauth2/v2.0/token", form: *form }
    expect: { connection: untrusted }
