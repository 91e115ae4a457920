# It has fewer ARM_ variables than the other providers, and refuses some of them in part, so it lists its own.
format: 1
include: [terraform-provider]
vars: { provider: azuredevops, source: microsoft/azuredevops, installer: terraform }
default-version: 1.16.0
own-resource: devops
env:
  AZDO_ORG_SERVICE_URL: "{{ site.devops_url }}"
  ARM_CLIENT_ID: "{{ credential.client_id }}"
  # 1.0.0 takes a tenant only beside a client id.
  ARM_TENANT_ID: "{{ (credential.tenant_id or site.tenant_id) if credential.client_id }}"
files:
  provider.tf: provider "azuredevops" {}
skip:
  - if: credential.kind != 'personal-access-token' and version is not at_least('1.0.0')
    because: it takes only a personal access token
  - if: credential.authority_from_env
    because: it has no setting for a cloud
credentials:
  personal-access-token:
    env:
      AZDO_PERSONAL_ACCESS_TOKEN: "{{ credential.secret }}"
  managed-identity:
    skip:
      - if: credential.object_id or credential.resource_id
        because: it picks an identity only by client id
    env:
      ARM_USE_MSI: "true"
  secret:
    env:
      ARM_CLIENT_SECRET: "{{ credential.secret }}"
  certificate:
    env:
      ARM_CLIENT_CERTIFICATE_PATH: "{{ certificate_files.pkcs12 }}"
      ARM_CLIENT_CERTIFICATE_PASSWORD: "{{ certificate_files.pkcs12_password }}"
  assertion:
    env:
      ARM_USE_OIDC: "true"
      ARM_OIDC_TOKEN: "{{ credential.assertion }}"
  workload-identity:
    env:
      ARM_USE_OIDC: "true"
      ARM_OIDC_TOKEN_FILE_PATH: "{{ env.AZURE_FEDERATED_TOKEN_FILE }}"
  github-oidc:
    env:
      ARM_USE_OIDC: "true"
  pipelines:
    skip:
      - if: version is not at_least('1.11.0')
        because: it cannot ask Azure Pipelines for a token
    env:
      ARM_USE_OIDC: "true"
      ARM_OIDC_AZURE_SERVICE_CONNECTION_ID: "{{ credential.service_connection_id }}"
  az-login:
    companion: az
    skip:
      - if: version is not at_least('1.11.0')
        because: it cannot use an `az login`
actions:
  sign-in:
    read-only: true
    skip:
      - if: call.tenant_id
        because: it has one tenant for all its calls
    # To plan anything, the provider reads the organization's routes with its token.
    files:
      main.tf: |
        resource "azuredevops_project" "planned" {
          name = "azconform"
        }
    steps:
      - run: ["{{ prefix }}/terraform", plan, -input=false, -no-color, -compact-warnings]
  link-variable-group:
    files:
      main.tf: |
        resource "azuredevops_variable_group" "linked" {
          project_id   = {{ call.project_id | hcl }}
          name         = "azconform"
          allow_access = true

          key_vault {
            name                = {{ call.vault_name | hcl }}
            service_endpoint_id = {{ call.service_connection_id | hcl }}
          }

          variable {
            name = {{ call.secret_name | hcl }}
          }
        }
    steps:
      - run: ["{{ prefix }}/terraform", apply, -auto-approve, -input=false, -no-color, -compact-warnings]
