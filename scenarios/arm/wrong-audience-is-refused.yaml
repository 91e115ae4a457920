format: 1
title: A token for another resource is refused
checks: [ARM-4, ENTRA-1]
steps:
  - request:
      url: "{{ cloud.login }}/{{ tenant.id }}/oauth2/v2.0/token"
      form:
        grant_type: client_credentials
        client_id: "{{ apps.app.client_id }}"
        client_secret: "{{ apps.app.secrets.current.value }}"
        scope: "{{ cloud.storage }}/.default"
    checks: [ENTRA-1]
    expect: { status: 200 }
    capture: { token: "{{ response.json.access_token }}" }
  - request:
      url: "{{ cloud.arm }}/subscriptions/{{ tenant.subscription }}?api-version=2022-12-01"
      bearer: "{{ token }}"
    expect: { status: 401, json: { error: { code: InvalidAuthenticationTokenAudience } } }
    should:
      json:
        error:
          message: "The access token has been obtained for wrong audience or resource 'https://storage.azure.com'. \
            It should exactly match with one of the allowed audiences 'https://management.core.windows.net/',\
            'https://management.core.windows.net','https://management.azure.com/','https://management.azure.com'."
