format: 1
title: A client that knows only the metadata can sign in and call ARM
checks: [CLOUD-19, CLOUD-24]
platforms: [arm, custom-cloud, us-government, china]
steps:
  - request:
      url: "{{ cloud.arm }}/metadata/endpoints?api-version=2022-09-01"
    expect: { status: 200 }
    capture:
      login: "{{ response.json.authentication.loginEndpoint }}"
      audience: "{{ response.json.authentication.audiences[0] }}"
      manager: "{{ response.json.resourceManager }}"
  - request:
      url: "{{ login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form: &form
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        client_secret: "{{ apps.app.secrets.current.value }}"
        scope: "{{ manager }}/.default"
    expect: { status: 200 }
    capture: { token: "{{ response.json.access_token }}" }
  - request:
      url: "{{ cloud.arm }}/subscriptions/{{ tenant.subscription }}?api-version=2022-12-01"
      bearer: "{{ token }}"
    expect: { status: 200, json: { tenantId: "{{ tenant.id }}" } }
  - request:
      url: "{{ login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form: { <<: *form, scope: "{{ audience }}/.default" }
    expect: { status: 200 }
    capture: { first: "{{ response.json.access_token }}" }
    checks: [CLOUD-24]
  - request:
      url: "{{ cloud.arm }}/subscriptions/{{ tenant.subscription }}?api-version=2022-12-01"
      bearer: "{{ first }}"
    checks: [CLOUD-24]
    expect: { status: 200, json: { tenantId: "{{ tenant.id }}" } }
