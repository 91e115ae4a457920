format: 1
include: [terraform, terraform-provider]
vars: { provider: azuread, source: hashicorp/azuread }
default-version: 3.8.0
own-resource: graph
files:
  provider.tf: provider "azuread" {}
credentials:
  workload-identity:
    # Its ARM_USE_AKS_WORKLOAD_IDENTITY is undocumented, and does not read the token file.
    env:
      ARM_USE_OIDC: "true"
      ARM_OIDC_TOKEN_FILE_PATH: "{{ env.AZURE_FEDERATED_TOKEN_FILE }}"
actions:
  sign-in:
    read-only: true
    skip:
      - if: call.tenant_id
        because: it has one tenant for all its calls
    files:
      main.tf: |
        data "azuread_client_config" "current" {}

        data "azuread_service_principal" "self" {
          object_id = data.azuread_client_config.current.object_id
        }
    steps:
      - run: ["{{ prefix }}/terraform", plan, -input=false, -no-color, -compact-warnings]
