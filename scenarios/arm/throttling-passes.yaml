format: 1
title: A throttled call is told when to come back, and a probe is not counted
checks: [ARM-15, ARM-2, ARM-A2, ENTRA-1]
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
  - fault: { on: arm, status: 429, retry-after: 5s, times: 1 }
  - request:
      url: "{{ cloud.arm }}/subscriptions/{{ tenant.subscription }}?api-version=2022-12-01"
    checks: [ARM-2]
    expect: { status: 401 }
  - request: &read
      url: "{{ cloud.arm }}/subscriptions/{{ tenant.subscription }}?api-version=2022-12-01"
      bearer: "{{ token }}"
    expect: { status: 429, headers: { retry-after: 5 } }
    assumed: { json: { error: { code: TooManyRequests, message: Too Many Requests } } }
  - wait: 5s
  - request: *read
    expect: { status: 200 }
