format: 1
title: An app's token cannot ask for the signed-in user
checks: [GRAPH-8, ENTRA-1]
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
      url: "{{ cloud.graph }}/v1.0/me"
      bearer: "{{ token }}"
    expect: { status: 400, json: { error: { code: BadRequest } } }
    should: { json: { error: { message: /me request is only valid with delegated authentication flow. } } }
