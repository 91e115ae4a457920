format: 1
title: A revoked token gets a claims challenge, and the token that answers it works
checks: [CAE-1, CAE-2, CAE-3, CAE-4]
steps:
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form:
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        client_secret: "{{ apps.app.secrets.current.value }}"
        scope: "{{ cloud.arm }}/.default"
        claims: '{"access_token": {"xms_cc": {"values": ["cp1"]}} }'
    expect: { status: 200 }
    capture: { old: "{{ response.json.access_token }}" }
  - request: &read
      url: "{{ cloud.arm }}/subscriptions/{{ tenant.subscription }}?api-version=2022-12-01"
      bearer: "{{ old }}"
    expect: { status: 200 }
  - change: { revoke-tokens: true }
  - request: *read
    expect:
      status: 401
      headers:
        www-authenticate:
          $contains: error="insufficient_claims"
          $matches: '^Bearer .*claims="([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?"'
      values:
        "response.headers['www-authenticate'] | extract('claims=.([A-Za-z0-9+/=]+)') | from_base64":
          $json:
            access_token:
              nbf: { essential: true, value: { $type: string, $between: ["{{ now - 600 }}", "{{ now + 60 }}"] } }
    should:
      headers:
        www-authenticate: { $contains: 'authorization_uri="https://login.microsoftonline.com/common/oauth2/authorize"' }
    capture:
      wanted: "{{ response.headers['www-authenticate'] | extract('claims=.([A-Za-z0-9+/=]+)') | from_base64 | from_json }}"
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form:
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        client_secret: "{{ apps.app.secrets.current.value }}"
        scope: "{{ cloud.arm }}/.default"
        claims: '{"access_token": {"xms_cc": {"values": ["cp1"]}, "nbf": {{ wanted.access_token.nbf | tojson }} } }'
    expect: { status: 200 }
    capture: { new: "{{ response.json.access_token }}" }
  - request:
      url: "{{ cloud.arm }}/subscriptions/{{ tenant.subscription }}?api-version=2022-12-01"
      bearer: "{{ new }}"
    checks: [CAE-2]
    expect: { status: 200 }
  - request: *read
    expect: { status: 401 }
