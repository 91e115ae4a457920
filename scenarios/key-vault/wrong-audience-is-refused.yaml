format: 1
title: A token for ARM is refused
checks: [KV-4, ENTRA-1]
steps:
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form:
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        client_secret: "{{ apps.app.secrets.current.value }}"
        scope: "https://management.azure.com/.default"
    checks: [ENTRA-1]
    expect: { status: 200 }
    capture: { token: "{{ response.json.access_token }}" }
  - request:
      url: "{{ vaults.vault.url }}/secrets/greeting?api-version=7.4"
      bearer: "{{ token }}"
    expect: { status: 401, json: { error: { code: Unauthorized, message: { $contains: AKV10022 } } } }
    should:
      json:
        error:
          message:
            $starts-with: "AKV10022: Invalid audience. Expected https://vault.azure.net"
            $contains: "found: https://management.azure.com"
