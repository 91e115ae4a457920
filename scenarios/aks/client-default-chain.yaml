format: 1
title: The default chain takes the pod's identity, not the node's
checks: [CLIENT-CHAIN-1]
control: true
credential: { default-chain: {} }
steps:
  - do: sign-in
    expect: { identity: app }
