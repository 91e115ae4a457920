format: 1
title: ARM takes both of its audiences, with and without a trailing slash
checks: [ARM-4]
steps:
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form: &form
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        client_secret: "{{ apps.app.secrets.current.value }}"
        scope: "https://management.azure.com/.default"
    expect: { status: 200 }
    capture: { token: "{{ response.json.access_token }}" }
  - request: &read
      url: "{{ cloud.arm }}/subscriptions/{{ tenant.subscription }}?api-version=2022-12-01"
      bearer: "{{ token }}"
    expect: &accepted { status: 200, json: { subscriptionId: "{{ tenant.subscription }}" } }
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form: { <<: *form, scope: "https://management.azure.com//.default" }
    expect: { status: 200 }
    capture: { token: "{{ response.json.access_token }}" }
  - request: *read
    expect: *accepted
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form: { <<: *form, scope: "https://management.core.windows.net/.default" }
    expect: { status: 200 }
    capture: { token: "{{ response.json.access_token }}" }
  - request: *read
    expect: *accepted
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form: { <<: *form, scope: "https://management.core.windows.net//.default" }
    expect: { status: 200 }
    capture: { token: "{{ response.json.access_token }}" }
  - request: *read
    expect: *accepted
