format: 1
# The rules judge what is sent. A client that ignores the challenge and fails, in any words, has sent nothing wrong.
title: Does not sign in at another host because the vault's challenge names one
checks: [CLIENT-TRUST-4, CLIENT-CLOUD-1]
world:
  faults: [{ on: key-vault, challenge: { authority: "https://login.chinacloudapi.cn" }, times: 1 }]
credential: { secret: {} }
steps:
  - do: { read-secret: vault }
    expect:
      identity: app
      or-explains: { $type: string }
