format: 1
title: A failure is followed by a token
checks: [ML-1, ML-A1]
steps:
  - fault: { on: identity, status: 503, times: 1 }
  - request: &token
      url: "{{ env.MSI_ENDPOINT }}"
      query:
        api-version: "2017-09-01"
        resource: "{{ cloud.arm }}"
        clientid: "{{ env.DEFAULT_IDENTITY_CLIENT_ID }}"
      headers: { secret: "{{ env.MSI_SECRET }}" }
    expect: { status: 503 }
    assumed:
      headers: { content-type: { $starts-with: text/plain } }
      body: Service Unavailable
  - request: *token
    expect:
      status: 200
      token: { claims: { oid: "{{ identities.system.object_id }}" } }
