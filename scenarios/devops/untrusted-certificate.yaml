format: 1
title: The OIDC endpoint can show a certificate that nobody trusts
checks: [NET-5, ADO-1]
steps:
  - fault: { on: oidc, times: 1, break: untrusted-certificate }
  - request: &request
      method: POST
      url: "{{ env.SYSTEM_OIDCREQUESTURI }}"
      query: { api-version: "7.1", serviceConnectionId: "{{ service_connections.connection.id }}" }
      bearer: "{{ env.SYSTEM_ACCESSTOKEN }}"
    expect: { connection: untrusted }
  - request: *request
    checks: [ADO-1]
    expect:
      status: 200
      token: { from: "{{ response.json.oidcToken }}", claims: { aud: fb60f99c-7a34-4190-8149-302f77469936 } }
