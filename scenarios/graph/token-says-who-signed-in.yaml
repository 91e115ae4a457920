format: 1
title: An app learns its object id from its token, or by looking up its client id
checks: [GRAPH-1, GRAPH-2, ENTRA-1]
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
      url: "{{ cloud.graph }}/v1.0/servicePrincipals"
      bearer: "{{ token }}"
      query: { $filter: "appId eq '{{ apps.app.client_id }}'" }
    expect:
      status: 200
      json: { value: [{ id: "{{ apps.app.object_id }}", appId: "{{ apps.app.client_id }}" }] }
      token:
        from: "{{ token }}"
        claims:
          appid: "{{ apps.app.client_id }}"
          oid: "{{ apps.app.object_id }}"
          tid: "{{ tenant.id }}"
          scp: { $absent: true }
