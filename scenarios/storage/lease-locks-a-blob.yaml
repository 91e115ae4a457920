format: 1
title: A lease keeps other writers out until it is released, as Terraform's state lock needs
checks: [STOR-9, ENTRA-1]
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
  - request: &put
      method: PUT
      url: "{{ storage_accounts.state.url }}/{{ storage_accounts.state.containers[0] }}/locked"
      bearer: "{{ token }}"
      headers: { x-ms-version: "2023-11-03", x-ms-blob-type: "BlockBlob" }
    expect: { status: 201 }
    capture: { mine: 11111111-1111-4111-8111-111111111111, theirs: 22222222-2222-4222-8222-222222222222 }
  - request:
      method: PUT
      url: "{{ storage_accounts.state.url }}/{{ storage_accounts.state.containers[0] }}/locked?comp=lease"
      bearer: "{{ token }}"
      headers:
        x-ms-version: "2023-11-03"
        x-ms-lease-action: "acquire"
        x-ms-lease-duration: "-1"
        x-ms-proposed-lease-id: "{{ mine }}"
    expect: { status: 201, headers: { x-ms-lease-id: "{{ mine }}" } }
  - request:
      method: PUT
      url: "{{ storage_accounts.state.url }}/{{ storage_accounts.state.containers[0] }}/locked?comp=lease"
      bearer: "{{ token }}"
      headers: { x-ms-version: "2023-11-03", x-ms-lease-action: "acquire", x-ms-lease-duration: "-1" }
    expect: { status: 409, headers: { x-ms-error-code: LeaseAlreadyPresent } }
  - request: *put
    expect: &no-id { status: 412, headers: { x-ms-error-code: LeaseIdMissing } }
  - request: &delete
      method: DELETE
      url: "{{ storage_accounts.state.url }}/{{ storage_accounts.state.containers[0] }}/locked"
      bearer: "{{ token }}"
      headers: { x-ms-version: "2023-11-03" }
    expect: *no-id
  - request:
      method: PUT
      url: "{{ storage_accounts.state.url }}/{{ storage_accounts.state.containers[0] }}/locked?comp=metadata"
      bearer: "{{ token }}"
      headers: { x-ms-version: "2023-11-03", x-ms-lease-id: "{{ theirs }}" }
    expect: { status: 412, headers: { x-ms-error-code: LeaseIdMismatchWithBlobOperation } }
  - request:
      method: PUT
      url: "{{ storage_accounts.state.url }}/{{ storage_accounts.state.containers[0] }}/locked"
      bearer: "{{ token }}"
      headers: { x-ms-version: "2023-11-03", x-ms-blob-type: "BlockBlob", x-ms-lease-id: "{{ mine }}" }
      body: written
    expect: { status: 201 }
  - request:
      url: "{{ storage_accounts.state.url }}/{{ storage_accounts.state.containers[0] }}/locked"
      bearer: "{{ token }}"
      headers: { x-ms-version: "2023-11-03" }
    expect: { status: 200, headers: { x-ms-lease-status: locked, x-ms-lease-state: leased }, body: written }
  - request:
      method: PUT
      url: "{{ storage_accounts.state.url }}/{{ storage_accounts.state.containers[0] }}/locked?comp=lease"
      bearer: "{{ token }}"
      headers: { x-ms-version: "2023-11-03", x-ms-lease-action: "release", x-ms-lease-id: "{{ theirs }}" }
    expect: { status: 409, headers: { x-ms-error-code: LeaseIdMismatchWithLeaseOperation } }
  - request:
      method: PUT
      url: "{{ storage_accounts.state.url }}/{{ storage_accounts.state.containers[0] }}/locked?comp=lease"
      bearer: "{{ token }}"
      headers: { x-ms-version: "2023-11-03", x-ms-lease-action: "release", x-ms-lease-id: "{{ mine }}" }
    expect: { status: 200 }
  - request:
      url: "{{ storage_accounts.state.url }}/{{ storage_accounts.state.containers[0] }}/locked"
      bearer: "{{ token }}"
      headers: { x-ms-version: "2023-11-03", x-ms-lease-id: "{{ mine }}" }
    expect: { status: 412, headers: { x-ms-error-code: LeaseNotPresentWithBlobOperation } }
  - request: *delete
    expect: { status: 202 }
