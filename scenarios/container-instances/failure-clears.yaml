format: 1
title: A failure is followed by a token
checks: [ACI-5, ACI-A2]
world: { host-options: { os: windows }, identities: { deploy: {} } }
steps:
  - fault: { on: identity, status: 503, times: 1 }
  - request: &token
      url: "{{ env.IDENTITY_ENDPOINT }}"
      query: { resource: "{{ cloud.arm }}", principalId: "{{ identities.deploy.object_id }}" }
      headers: { secret: "{{ env.IDENTITY_HEADER }}" }
    expect: { status: 503 }
    assumed:
      status: 503
      json: { error: { code: ServiceUnavailable } }
  - request: *token
    expect:
      status: 200
      token: { claims: { oid: "{{ identities.deploy.object_id }}" } }
