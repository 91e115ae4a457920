format: 1
title: A service principal is not found under its client id
checks: [GRAPH-10, ENTRA-1]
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
  - request:
      url: "{{ cloud.graph }}/v1.0/servicePrincipals/{{ apps.app.client_id }}"
      bearer: "{{ token }}"
    expect: { status: 404, json: { error: { code: Request_ResourceNotFound } } }
