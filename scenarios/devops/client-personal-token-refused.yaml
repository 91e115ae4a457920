format: 1
title: Shows a bad personal access token as a refusal, not as a sign-in page
checks: [CLIENT-ERROR-1, CLIENT-ERROR-3]
credential: { personal-access-token: { value: a-token-that-was-revoked } }
steps:
  - do: sign-in
    expect:
      refused: { on: devops }
    should:
      refused: { on: devops, status: 401 }
