format: 1
title: Key Vault, Storage and Graph take the audiences of their own cloud
checks: [CLOUD-13, KV-1, GRAPH-9]
platforms: [custom-cloud, us-government, china]
steps:
  - request:
      url: "{{ vaults.vault.url }}/secrets?api-version=7.4"
    checks: [KV-1]
    expect:
      status: 401
      headers: { www-authenticate: { $contains: 'resource="https://{{ cloud.vault_suffix }}"' } }
    should:
      headers: { www-authenticate: { $contains: 'authorization="{{ cloud.login }}/{{ tenant.id }}"' } }
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form: &form
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        client_secret: "{{ apps.app.secrets.current.value }}"
        scope: "https://{{ cloud.vault_suffix }}/.default"
    expect: { status: 200 }
    capture: { for_vault: "{{ response.json.access_token }}" }
  - request:
      url: "{{ vaults.vault.url }}/secrets?api-version=7.4"
      bearer: "{{ for_vault }}"
    expect: { status: 200, json: { value: { $type: array } } }
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form: { <<: *form, scope: "https://storage.azure.com/.default" }
    expect: { status: 200 }
    capture: { for_storage: "{{ response.json.access_token }}" }
  - request:
      url: "{{ storage_accounts.state.url }}/{{ storage_accounts.state.containers[0] }}?restype=container"
      bearer: "{{ for_storage }}"
      headers: { x-ms-version: "2023-11-03" }
    expect: { status: 200 }
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form: { <<: *form, scope: "{{ cloud.graph }}/.default" }
    expect: { status: 200 }
    capture: { for_graph: "{{ response.json.access_token }}" }
  - request:
      url: "{{ cloud.graph }}/v1.0/servicePrincipals/{{ apps.app.object_id }}"
      bearer: "{{ for_graph }}"
    checks: [GRAPH-9]
    expect: { status: 200, json: { appId: "{{ apps.app.client_id }}" } }
