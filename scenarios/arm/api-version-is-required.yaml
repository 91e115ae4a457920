format: 1
title: A request without an api-version is refused
checks: [ARM-11, ENTRA-1]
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
      url: "{{ cloud.arm }}/subscriptions/{{ tenant.subscription }}"
      bearer: "{{ token }}"
    expect: { status: 400, json: { error: { code: MissingApiVersionParameter } } }
