format: 1
title: A name or a version that does not exist gets 404
checks: [KV-11, KV-A3, ENTRA-1]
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
      url: "{{ vaults.vault.url }}/secrets/no-such-secret?api-version=7.4"
      bearer: "{{ token }}"
    expect: &missing { status: 404, json: { error: { code: SecretNotFound } } }
  - request:
      url: "{{ vaults.vault.url }}/secrets/greeting/0123456789abcdef0123456789abcdef?api-version=7.4"
      bearer: "{{ token }}"
    assumed: *missing
