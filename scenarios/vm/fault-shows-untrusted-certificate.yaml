format: 1
title: A certificate from an unknown authority does not verify
checks: [NET-5]
steps:
  - fault: { on: metadata, break: untrusted-certificate, times: 1 }
  - request: &metadata
      url: "{{ cloud.arm }}/metadata/endpoints"
      query: { api-version: "2022-09-01" }
    expect: { connection: untrusted }
  - request: *metadata
    expect: { status: 200 }
