format: 1
title: A vault in another tenant refuses the home token, and its challenge leads to the right one
checks: [KV-5, KV-1, ENTRA-1]
world:
  tenants: { other: {} }
  apps: { app: { tenants: [home, other], multi-tenant: true } }
  vaults: { foreign: { tenant: other } }
steps:
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form: &form
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        client_secret: "{{ apps.app.secrets.current.value }}"
        scope: "https://vault.azure.net/.default"
    checks: [ENTRA-1]
    expect: { status: 200 }
    capture: { token: "{{ response.json.access_token }}" }
  - request: &read
      url: "{{ vaults.foreign.url }}/secrets/greeting?api-version=7.4"
      bearer: "{{ token }}"
    expect: { status: 401, json: { error: { code: Unauthorized, message: { $contains: AKV10032 } } } }
    should:
      json:
        error:
          message:
            $starts-with: "AKV10032: Invalid issuer. Expected one of https://sts.windows.net/{{ tenants.other.id }}/"
            $contains: found https://sts.windows.net/{{ tenant.id }}/
  - request:
      url: "{{ vaults.foreign.url }}/secrets/greeting?api-version=7.4"
    checks: [KV-1]
    expect: { status: 401, headers: { www-authenticate: { $contains: '/{{ tenants.other.id }}"' } } }
  - request:
      url: "{{ cloud.login }}/{{ tenants.other.id }}/oauth2/v2.0/token"
      form: *form
    checks: [ENTRA-1]
    expect: { status: 200 }
    capture: { token: "{{ response.json.access_token }}" }
  - request: *read
    expect: { status: 200, json: { value: "{{ vaults.foreign.secrets.greeting }}" } }
