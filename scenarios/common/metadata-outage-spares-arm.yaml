format: 1
title: A fault on the metadata spoils only the metadata, and passes
checks: [CLOUD-14, ARM-A2, ENTRA-1]
platforms: [arm, custom-cloud]
steps:
  - fault: { on: metadata, status: 503, times: 1 }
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
      url: "{{ cloud.arm }}/subscriptions/{{ tenant.subscription }}?api-version=2022-12-01"
      bearer: "{{ token }}"
    expect: { status: 200 }
  - request:
      url: "{{ cloud.arm }}/metadata/endpoints?api-version=2022-09-01"
    assumed: { status: 503, json: { error: { code: ServiceUnavailable } } }
  - request:
      url: "{{ cloud.arm }}/metadata/endpoints?api-version=2022-09-01"
    expect: { status: 200, json: { name: "{{ cloud.name }}" } }
