format: 1
title: Empty headers for a lease, a condition and a content type are ignored
checks: [STOR-A4, ENTRA-1]
world: { storage-accounts: { scratch: { containers: [filler] } } }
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
  - request:
      method: PUT
      url: &blob "{{ storage_accounts.scratch.url }}/filler/plain"
      bearer: "{{ token }}"
      headers:
        x-ms-version: "2023-11-03"
        x-ms-blob-type: BlockBlob
        x-ms-lease-id: ""
        If-Match: ""
        x-ms-blob-content-type: ""
        Content-Type: text/plain
      body: written
    assumed: { status: 201 }
  - request: { url: *blob, bearer: "{{ token }}", headers: { x-ms-version: "2023-11-03" } }
    assumed: { status: 200, headers: { content-type: text/plain }, body: written }
