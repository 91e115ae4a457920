format: 1
title: A client that did not declare cp1 gets no claims challenge
checks: [CAE-2, ENTRA-1]
steps:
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
  - change: { revoke-tokens: true }
  - request:
      url: "{{ cloud.arm }}/subscriptions/{{ tenant.subscription }}?api-version=2022-12-01"
      bearer: "{{ token }}"
    expect: { status: 200, json: { subscriptionId: "{{ tenant.subscription }}" } }
