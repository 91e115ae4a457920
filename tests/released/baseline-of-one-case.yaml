# Failures that azconform already knows of. `azconform run --update-baseline` writes this file.
# Say why a case fails in its `reason`: an update keeps reasons, but not comments.
format: 1
known-failures:
  terraform-azurerm:
    arc/client-challenge-outside-folder:
      checks:
      - step-3.outcome
seen:
- arc/client-challenge-outside-folder
