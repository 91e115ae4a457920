format: 1
title: A caller without a role can neither get nor list secrets
checks: [KV-6, ENTRA-1]
world: { apps: { app: { denied: [key-vault] } } }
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
  - request:
      url: "{{ vaults.vault.url }}/secrets/greeting?api-version=7.4"
      bearer: "{{ token }}"
    expect: &refused { status: 403, json: { error: { code: Forbidden, innererror: { code: ForbiddenByRbac } } } }
    should:
      json:
        error:
          message:
            $contains: "appid={{ apps.app.client_id }};oid={{ apps.app.object_id }};"
            $matches: "secrets/getSecret/action'\\s+Resource: '[^A-Z']+/secrets/greeting'"
  - request:
      url: "{{ vaults.vault.url }}/secrets?api-version=7.4"
      bearer: "{{ token }}"
    expect: *refused
