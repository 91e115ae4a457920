format: 1
title: A token for ARM is refused in XML
checks: [STOR-2, STOR-1, ENTRA-1]
steps:
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form:
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        client_secret: "{{ apps.app.secrets.current.value }}"
        scope: "{{ cloud.arm }}/.default"
    checks: [ENTRA-1]
    expect: { status: 200 }
    capture: { token: "{{ response.json.access_token }}" }
  - request:
      url: "{{ storage_accounts.state.url }}/{{ storage_accounts.state.containers[0] }}?restype=container"
      bearer: "{{ token }}"
      headers: { x-ms-version: "2023-11-03" }
    expect:
      status: 401
      headers:
        content-type: application/xml
        x-ms-error-code: InvalidAuthenticationInfo
        www-authenticate: { $starts-with: "Bearer authorization_uri=https://" }
      body: { $contains: '<?xml version="1.0" encoding="utf-8"?><Error><Code>InvalidAuthenticationInfo</Code>' }
    should:
      body:
        $contains: <AuthenticationErrorDetail>Audience validation failed. Audience did not match.<
        $matches: 'www-authenticate header\.\nRequestId:[0-9a-f-]{36}\nTime:[0-9T:-]{19}\.\d{7}Z</Message>'
