format: 1
title: A busy account and an internal failure pass, and the probe for a challenge is not counted
checks: [STOR-10, STOR-3, ENTRA-1]
steps:
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form:
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        client_secret: "{{ apps.app.secrets.current.value }}"
        scope: "{{ cloud.storage }}/.default"
    checks: [ENTRA-1]
    expect: { status: 200 }
    capture: { token: "{{ response.json.access_token }}" }
  - fault: { on: storage, status: 503, times: 1 }
  - fault: { on: storage, status: 500, times: 1 }
  - request:
      url: "{{ storage_accounts.state.url }}/{{ storage_accounts.state.containers[0] }}?restype=container"
      headers: { x-ms-version: "2023-11-03" }
    checks: [STOR-3]
    expect: { status: 401 }
  - request: &read
      url: "{{ storage_accounts.state.url }}/{{ storage_accounts.state.containers[0] }}?restype=container"
      bearer: "{{ token }}"
      headers: { x-ms-version: "2023-11-03" }
    expect: { status: 503, headers: { x-ms-error-code: ServerBusy }, body: { $contains: <Code>ServerBusy</Code> } }
  - request: *read
    expect: { status: 500, headers: { x-ms-error-code: InternalError } }
  - request: *read
    expect: { status: 200 }
