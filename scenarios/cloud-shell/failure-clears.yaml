format: 1
title: A failure is followed by a token
checks: [SHELL-1, SHELL-A2]
steps:
  - fault: { on: identity, status: 503, times: 1 }
  - request: &token
      url: "{{ env.MSI_ENDPOINT }}"
      headers: { Metadata: "true" }
      form: { resource: "{{ cloud.arm }}" }
    expect: { status: 503 }
    assumed:
      status: 503
      json: { error: { code: ServiceUnavailable } }
  - request: *token
    expect:
      status: 200
      token: { claims: { oid: "{{ identities.system.object_id }}" } }
