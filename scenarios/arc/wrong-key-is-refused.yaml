format: 1
title: A key that is in no file is refused
checks: [ARC-2, ARC-A1]
steps:
  - request:
      url: "{{ env.IDENTITY_ENDPOINT }}"
      query: { api-version: "2020-06-01", resource: "{{ cloud.arm }}" }
      headers: { Metadata: "true" }
    expect: { status: 401 }
    capture: { path: "{{ response.headers['www-authenticate'] | extract('realm=(.+)') }}" }
  - request:
      url: "{{ env.IDENTITY_ENDPOINT }}"
      query: { api-version: "2020-06-01", resource: "{{ cloud.arm }}" }
      headers: { Metadata: "true", Authorization: Basic 00000000-1111-2222-3333-444444444444 }
    expect: { status: { $between: [400, 499] } }
    assumed:
      status: 401
      headers: { www-authenticate: { $absent: true } }
      json: { error: unauthorized_client }
  # The content is sent as it is.
  - request:
      url: "{{ env.IDENTITY_ENDPOINT }}"
      query: { api-version: "2020-06-01", resource: "{{ cloud.arm }}" }
      headers: { Metadata: "true", Authorization: "Basic {{ file(path) | base64 }}" }
    expect: { status: { $between: [400, 499] } }
    assumed: { status: 401, json: { error: unauthorized_client } }
