format: 1
title: A missing header or resource, another path and a PUT are refused
checks: [SHELL-1, SHELL-A2, TOK-A2]
steps:
  - request:
      url: "{{ env.MSI_ENDPOINT }}"
      form: { resource: "{{ cloud.arm }}" }
    expect: { status: { $between: [400, 499] } }
    assumed:
      status: 400
      json: { error: { code: BadRequest } }
  - request:
      url: "{{ env.MSI_ENDPOINT }}"
      headers: { Metadata: "true" }
    assumed:
      status: 400
      json: { error: { code: BadRequest } }
  - request:
      url: "http://localhost:50342/token"
      headers: { Metadata: "true" }
      form: { resource: "{{ cloud.arm }}" }
    checks: [TOK-A2]
    assumed: { status: 404 }
  - request:
      method: PUT
      url: "{{ env.MSI_ENDPOINT }}"
      headers: { Metadata: "true" }
      form: { resource: "{{ cloud.arm }}" }
    checks: [TOK-A2]
    assumed: { status: 405 }
