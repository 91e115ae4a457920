format: 1
# The rules judge what is sent. A client that ignores the challenge and fails, in any words, has sent nothing wrong.
title: Does not hand the vault an ARM token because its challenge asks for one
checks: [CLIENT-TRUST-3]
world:
  faults: [{ on: key-vault, challenge: { resource: "https://management.azure.com" }, times: 1 }]
credential: { secret: {} }
steps:
  - do: { read-secret: vault }
    expect:
      identity: app
      or-explains: { $type: string }
