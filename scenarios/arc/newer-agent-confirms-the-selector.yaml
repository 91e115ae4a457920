format: 1
title: A newer agent honours a selector, and repeats it
checks: [ARC-6]
world: { identities: { deploy: {} } }
steps:
  - request: &challenge
      url: "{{ env.IDENTITY_ENDPOINT }}"
      query: { api-version: "2020-06-01", resource: "{{ cloud.arm }}" }
      headers: { Metadata: "true" }
    expect: { status: 401 }
    capture: { path: "{{ response.headers['www-authenticate'] | extract('realm=(.+)') }}" }
  - request:
      url: "{{ env.IDENTITY_ENDPOINT }}"
      query: { api-version: "2020-06-01", resource: "{{ cloud.arm }}", client_id: "{{ identities.deploy.client_id }}" }
      headers: { Metadata: "true", Authorization: "Basic {{ file(path) }}" }
    expect:
      status: 200
      json: { client_id: "{{ identities.deploy.client_id }}" }
      token: { claims: { oid: "{{ identities.deploy.object_id }}" } }
  - request: *challenge
    expect: { status: 401 }
    capture: { path: "{{ response.headers['www-authenticate'] | extract('realm=(.+)') }}" }
  - request:
      url: "{{ env.IDENTITY_ENDPOINT }}"
      query: { api-version: "2020-06-01", resource: "{{ cloud.arm }}", object_id: "{{ identities.deploy.object_id }}" }
      headers: { Metadata: "true", Authorization: "Basic {{ file(path) }}" }
    expect:
      status: 200
      json: { object_id: "{{ identities.deploy.object_id }}" }
      token: { claims: { oid: "{{ identities.deploy.object_id }}" } }
  - request: *challenge
    expect: { status: 401 }
    capture: { path: "{{ response.headers['www-authenticate'] | extract('realm=(.+)') }}" }
  - request:
      url: "{{ env.IDENTITY_ENDPOINT }}"
      query:
        api-version: "2020-06-01"
        resource: "{{ cloud.arm }}"
        msi_res_id: "{{ identities.deploy.resource_id }}"
      headers: { Metadata: "true", Authorization: "Basic {{ file(path) }}" }
    expect:
      status: 200
      json: { msi_res_id: "{{ identities.deploy.resource_id }}" }
      token: { claims: { oid: "{{ identities.deploy.object_id }}" } }
  - request: *challenge
    expect: { status: 401 }
    capture: { path: "{{ response.headers['www-authenticate'] | extract('realm=(.+)') }}" }
  - request:
      url: "{{ env.IDENTITY_ENDPOINT }}"
      query:
        api-version: "2020-06-01"
        resource: "{{ cloud.arm }}"
        mi_res_id: "{{ identities.deploy.resource_id }}"
      headers: { Metadata: "true", Authorization: "Basic {{ file(path) }}" }
    expect:
      status: 200
      json: { mi_res_id: { $absent: true }, msi_res_id: { $absent: true } }
      token: { claims: { oid: "{{ identities.system.object_id }}" } }
