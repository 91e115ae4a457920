format: 1
title: Several user-assigned identities need a selector
checks: [IMDS-11, IMDS-5, IMDS-3]
world: { identities: { system: null, deploy: {}, reader: {} } }
steps:
  - request:
      url: "http://169.254.169.254/metadata/identity/oauth2/token"
      query: { api-version: "2018-02-01", resource: "{{ cloud.arm }}" }
      headers: { Metadata: "true" }
    expect:
      status: 400
      json: { error: invalid_request }
    should:
      json:
        error_description:
          $starts-with: "Multiple user assigned identities exist, please specify the clientId / resourceId"
  - request:
      url: "http://169.254.169.254/metadata/identity/oauth2/token"
      query: { api-version: "2018-02-01", resource: "{{ cloud.arm }}", client_id: "{{ identities.reader.client_id }}" }
      headers: { Metadata: "true" }
    checks: [IMDS-3]
    expect:
      status: 200
      token: { claims: { oid: "{{ identities.reader.object_id }}" } }
