format: 1
title: Each identity and resource has a token of its own
checks: [TOK-6]
world: { identities: { deploy: {} } }
steps:
  - request: &token
      url: "http://169.254.169.254/metadata/identity/oauth2/token"
      query: { api-version: "2018-02-01", resource: "{{ cloud.arm }}" }
      headers: { Metadata: "true" }
    expect:
      status: 200
      token: { claims: { oid: "{{ identities.system.object_id }}" } }
    capture: { first: "{{ response.json.access_token }}" }
  - request:
      url: "http://169.254.169.254/metadata/identity/oauth2/token"
      query: { api-version: "2018-02-01", resource: "{{ cloud.arm }}", client_id: "{{ identities.deploy.client_id }}" }
      headers: { Metadata: "true" }
    expect:
      status: 200
      token: { claims: { oid: "{{ identities.deploy.object_id }}" } }
  - request:
      url: "http://169.254.169.254/metadata/identity/oauth2/token"
      query: { api-version: "2018-02-01", resource: "{{ cloud.storage }}" }
      headers: { Metadata: "true" }
    expect:
      status: 200
      token: { claims: { aud: "{{ cloud.storage }}" } }
  - request: *token
    expect:
      status: 200
      json: { access_token: "{{ first }}" }
