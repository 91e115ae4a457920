format: 1
title: Only the job's request token gets a token
checks: [GH-1, GH-A1]
steps:
  - request: { url: "{{ env.ACTIONS_ID_TOKEN_REQUEST_URL }}&audience=api://AzureADTokenExchange", bearer: wrong }
    expect: { status: { $between: [400, 499] } }
    assumed: { status: 401, body: "" }
  - request: { url: "{{ env.ACTIONS_ID_TOKEN_REQUEST_URL }}" }
    expect: { status: { $between: [400, 499] } }
    assumed: { status: 401, body: "" }
