format: 1
title: Throttling and an outage pass, and the probe for a challenge is not counted
checks: [KV-10, KV-1, KV-A2, ENTRA-1]
steps:
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form:
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        client_secret: "{{ apps.app.secrets.current.value }}"
        scope: "https://vault.azure.net/.default"
    checks: [ENTRA-1]
    expect: { status: 200 }
    capture: { token: "{{ response.json.access_token }}" }
  - fault: { on: key-vault, status: 429, times: 1 }
  - fault: { on: key-vault, status: 503, times: 1 }
  - request:
      url: "{{ vaults.vault.url }}/secrets/greeting?api-version=7.4"
    checks: [KV-1]
    expect: { status: 401 }
  - request: &read
      url: "{{ vaults.vault.url }}/secrets/greeting?api-version=7.4"
      bearer: "{{ token }}"
    expect: { status: 429 }
    assumed: { json: { error: { code: Throttled } } }
  - request: *read
    assumed: { status: 503, json: { error: { code: ServiceUnavailable } } }
  - request: *read
    expect: { status: 200 }
