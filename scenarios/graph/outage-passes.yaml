format: 1
title: An outage has Graph's usual body, and passes
checks: [GRAPH-9, GRAPH-A1, ENTRA-1]
steps:
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form:
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        client_secret: "{{ apps.app.secrets.current.value }}"
        scope: "{{ cloud.graph }}/.default"
    checks: [ENTRA-1]
    expect: { status: 200 }
    capture: { token: "{{ response.json.access_token }}" }
  - fault: { on: graph, status: 503, times: 1 }
  - request: &read
      url: "{{ cloud.graph }}/v1.0/servicePrincipals"
      bearer: "{{ token }}"
    assumed: { status: 503, json: { error: { code: ServiceUnavailable, innerError: { $type: object } } } }
  - request: *read
    expect: { status: 200, json: { value: { $type: array } } }
