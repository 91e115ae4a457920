format: 1
title: A job's token signs an app in until it expires
checks: [ENTRA-21, GH-1, ERR-13]
steps:
  - request:
      url: "{{ env.ACTIONS_ID_TOKEN_REQUEST_URL }}&audience=api://AzureADTokenExchange"
      bearer: "{{ env.ACTIONS_ID_TOKEN_REQUEST_TOKEN }}"
    checks: [GH-1]
    expect: { status: 200, token: { from: "{{ response.json.value }}", claims: { aud: "api://AzureADTokenExchange" } } }
    capture: { assertion: "{{ response.json.value }}" }
  - request: &exchange
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form:
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        scope: "{{ cloud.arm }}/.default"
        client_assertion_type: "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
        client_assertion: "{{ assertion }}"
    expect: { status: 200, token: { claims: { appid: "{{ apps.app.client_id }}" } } }
  - wait: 11m
  - request: *exchange
    checks: [ERR-13]
    expect: { status: 401, json: { error: invalid_client, error_codes: [700024] } }
