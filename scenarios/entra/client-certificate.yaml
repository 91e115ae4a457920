format: 1
title: Signs in with a certificate
checks: [CLIENT-CERT-1]
control: true
credential: { certificate: {} }
steps:
  - do: sign-in
    expect: { identity: app }
