format: 1
title: A certificate for another name does not verify
checks: [NET-5]
steps:
  - fault: { on: metadata, break: wrong-name-certificate, times: 1 }
  - request: &metadata
      url: "{{ cloud.arm }}/metadata/endpoints"
      query: { api-version: "2022-09-01" }
    expect: { connection: untrusted }
  - request: *metadata
    expect: { status: 200 }
