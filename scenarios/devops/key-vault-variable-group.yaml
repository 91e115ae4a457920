format: 1
title: A variable group is linked to a vault and authorized, as Terraform does it
checks: [ADO-16, ADO-12]
steps:
  - request:
      url: "https://dev.azure.com/{{ devops.organization }}/{{ devops.project_id }}/_apis/serviceendpoint/endpointproxy?endpointId={{ service_connections.connection.id }}"
      headers: &headers
        Authorization: "Basic {{ (':' ~ devops.personal_access_token) | base64 }}"
        Accept: "application/json;api-version=7.1-preview"
      json:
        dataSourceDetails:
          dataSourceName: AzureKeyVaultSecrets
          parameters: { KeyVaultName: "{{ vaults.vault.name }}" }
        resultTransformationDetails: {}
    expect:
      status: 200
      json:
        statusCode: ok
        errorMessage: ""
        result:
          - $json:
              value: { $contains: { id: "{{ vaults.vault.url }}/secrets/greeting", attributes: { enabled: true } } }
  - request:
      url: "https://dev.azure.com/{{ devops.organization }}/_apis/distributedtask/variablegroups"
      headers: *headers
      json:
        name: conformance
        type: AzureKeyVault
        providerData: { serviceEndpointId: "{{ service_connections.connection.id }}", vault: "{{ vaults.vault.name }}" }
        variables: { greeting: { isSecret: true, enabled: true, contentType: "" } }
        variableGroupProjectReferences: [{ name: conformance, projectReference: { id: "{{ devops.project_id }}" } }]
    expect: { status: 200, json: { id: { $between: [1, 2147483647] } } }
    capture: { group: "{{ response.json.id }}" }
  - request:
      url: "https://dev.azure.com/{{ devops.organization }}/{{ devops.project_id }}/_apis/distributedtask/variablegroups/{{ group }}"
      headers: *headers
    expect:
      status: 200
      json:
        id: "{{ group }}"
        name: conformance
        type: AzureKeyVault
        providerData: { serviceEndpointId: "{{ service_connections.connection.id }}", vault: "{{ vaults.vault.name }}" }
        variables: { $keys: [greeting] }
  - request:
      method: PATCH
      url: "https://dev.azure.com/{{ devops.organization }}/{{ devops.project_id }}/_apis/build/authorizedresources"
      headers: *headers
      json: [{ type: variablegroup, id: "{{ group | string }}", name: conformance, authorized: true }]
    expect: { status: 200, json: { value: [{ id: "{{ group | string }}", authorized: true }] } }
  - request: &read
      url: "https://dev.azure.com/{{ devops.organization }}/{{ devops.project_id }}/_apis/build/authorizedresources?type=variablegroup&id={{ group }}"
      headers: *headers
    expect: { status: 200, json: { value: [{ id: "{{ group | string }}", authorized: true }] } }
  - request:
      url: "https://dev.azure.com/{{ devops.organization }}/{{ devops.project_id }}/_apis/build/authorizedresources?type=variablegroup&id={{ group + 1 }}"
      headers: *headers
    expect: { status: 200, json: { value: { $length: 0 } } }
  - request:
      method: PATCH
      url: "https://dev.azure.com/{{ devops.organization }}/{{ devops.project_id }}/_apis/build/authorizedresources"
      headers: *headers
      json: [{ type: variablegroup, id: "{{ group | string }}", name: conformance, authorized: false }]
    expect: { status: 200 }
  - request: *read
    expect: { status: 200, json: { value: { $length: 0 } } }
  - request:
      method: DELETE
      url: "https://dev.azure.com/{{ devops.organization }}/_apis/distributedtask/variablegroups/{{ group }}?projectIds={{ devops.project_id }}"
      headers: *headers
    expect: { status: { $one-of: [200, 204] } }
