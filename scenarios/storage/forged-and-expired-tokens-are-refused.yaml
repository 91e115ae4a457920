format: 1
title: A token that Entra did not sign, and one that has expired, are refused
checks: [STOR-2, STOR-A2, ENTRA-1]
world: { behaviour: { token-life: 60s } }
steps:
  - sign:
      as: forged
      key: stranger
      header: { kid: unknown }
      claims: { aud: "{{ cloud.storage }}", tid: "{{ tenant.id }}", oid: "{{ apps.app.object_id }}", exp: "{{ now + 3600 }}" }
  - request:
      url: "{{ storage_accounts.state.url }}/{{ storage_accounts.state.containers[0] }}?restype=container"
      bearer: "{{ forged }}"
      headers: { x-ms-version: "2023-11-03" }
    expect: &refused { status: 401, headers: { x-ms-error-code: InvalidAuthenticationInfo } }
    assumed: { body: { $contains: Signature validation failed } }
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
  - wait: 10m
  - request:
      url: "{{ storage_accounts.state.url }}/{{ storage_accounts.state.containers[0] }}?restype=container"
      bearer: "{{ token }}"
      headers: { x-ms-version: "2023-11-03" }
    expect: *refused
    assumed: { body: { $contains: The token is expired } }
