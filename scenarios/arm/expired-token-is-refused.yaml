format: 1
title: A token is refused seconds after it expires
checks: [ARM-6, ARM-A5, ENTRA-1]
world: { behaviour: { token-life: 60s } }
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
  - wait: 60s
  - request: &read
      url: "{{ cloud.arm }}/subscriptions/{{ tenant.subscription }}?api-version=2022-12-01"
      bearer: "{{ token }}"
    assumed: { status: 200 }
  - wait: 11s
  - request: *read
    expect: { status: 401, json: { error: { code: ExpiredAuthenticationToken } } }
    should:
      json:
        error:
          message:
            $matches: "^The access token expiry UTC time '[1-9]\\d?/[1-9]\\d?/20\\d\\d [1-9]\\d?:\\d\\d:\\d\\d [AP]M' is earlier"
