format: 1
title: A subscription that does not exist gets 404, and an id that is no GUID gets 400
checks: [ARM-8, ARM-10, ARM-A1, ENTRA-1]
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
  - request:
      url: "{{ cloud.arm }}/subscriptions/0badc0de-0000-4000-8000-000000000000?api-version=2022-12-01"
      bearer: "{{ token }}"
    expect: { status: 404, json: { error: { code: SubscriptionNotFound } } }
    should:
      json: { error: { message: "The subscription '0badc0de-0000-4000-8000-000000000000' could not be found." } }
  - request:
      url: "{{ cloud.arm }}/subscriptions/0badc0de-0000-4000-8000-000000000000?api-version=2022-12-01"
    assumed: { status: 404 }
  # What a client sends when its subscription id is empty.
  - request:
      url: "{{ cloud.arm }}/subscriptions//providers?api-version=2022-09-01"
      bearer: "{{ token }}"
    checks: [ARM-10]
    expect: { status: 400, json: { error: { code: InvalidSubscriptionId } } }
    should:
      json: { error: { message: "The provided subscription identifier 'providers' is malformed or invalid." } }
