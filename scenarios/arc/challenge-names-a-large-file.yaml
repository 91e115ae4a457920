format: 1
title: A challenge can name a file that is too large for a key
checks: [ARC-7, ARC-3]
steps:
  - fault: { on: identity, challenge: { file-size: 4097 }, times: 1 }
  - request: &challenge
      url: "{{ env.IDENTITY_ENDPOINT }}"
      query: { api-version: "2020-06-01", resource: "{{ cloud.arm }}" }
      headers: { Metadata: "true" }
    expect:
      status: 401
      headers: { www-authenticate: { $matches: '^Basic realm=/var/opt/azcmagent/tokens/[^=/]+\.key$' } }
      values: { "file(response.headers['www-authenticate'] | extract('realm=(.+)')) | length": 4097 }
  - request: *challenge
    checks: [ARC-3]
    expect:
      status: 401
      headers: { www-authenticate: { $matches: '^Basic realm=/var/opt/azcmagent/tokens/[^=/]+\.key$' } }
      values:
        "file(response.headers['www-authenticate'] | extract('realm=(.+)')) | length": { $between: [16, 4096] }
