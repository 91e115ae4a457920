//! What IMDS tells about the machine.

use azconform_spec::world::{CloudKind, Route, World, id_of};
use serde_json::{Value, json};

use super::refusal;
use crate::Reply;
use crate::hosts::endpoint::plain;
use crate::service::ServiceCall;

#[rustfmt::skip]
const VERSIONS: &[&str] = &[
    "2017-03-01", "2017-04-02", "2017-08-01", "2017-10-01", "2017-12-01", "2018-02-01", "2018-04-02", "2018-10-01",
    "2019-02-01", "2019-03-11", "2019-04-30", "2019-06-01", "2019-06-04", "2019-08-01", "2019-08-15", "2019-11-01",
    "2020-06-01", "2020-07-15", "2020-09-01", "2020-10-01", "2020-12-01", "2021-01-01", "2021-02-01", "2021-03-01",
    "2021-05-01", "2021-08-01", "2021-10-01", "2021-11-01", "2021-11-15", "2021-12-13", "2023-07-01", "2023-11-15",
    "2024-03-15", "2024-07-17", "2025-04-07",
];

pub(super) fn answer(call: &ServiceCall<'_>) -> Reply {
    let path = call.request.segments();
    let path: Vec<&str> = path.iter().map(AsRef::as_ref).collect();
    let has_version = call.request.query.get("api-version").is_some_and(|version| VERSIONS.contains(&version));
    match path.as_slice() {
        ["metadata", "versions"] => Reply::json(200, &json!({ "apiVersions": VERSIONS })),
        ["metadata", "attested" | "loadbalancer" | "scheduledevents", ..] => Reply::not_emulated(call.request),
        ["metadata", "instance", ..] | ["metadata", "identity", "info"] if !has_version => bad_version(),
        ["metadata", "instance", keys @ ..] => walk(call, keys),
        ["metadata", "identity", "info"] => Reply::json(200, &json!({ "tenantId": call.world.home().id })),
        _ => not_found(),
    }
}

fn not_found() -> Reply {
    refusal(Route::Instance, 404, "Not found")
}

fn bad_version() -> Reply {
    let message = "Bad request. api-version is invalid or was not specified in the request. \
                   For more information refer to aka.ms/azureimds";
    let newest: Vec<_> = VERSIONS.iter().rev().take(3).collect();
    Reply::json(400, &json!({ "error": message, "newest-versions": newest }))
}

fn walk(call: &ServiceCall<'_>, keys: &[&str]) -> Reply {
    let tree = tree(&call.world);
    let node = keys.iter().try_fold(&tree, |node, key| node.get(key).or_else(|| node.get(key.parse::<usize>().ok()?)));
    match node {
        // A real machine has many more keys than sign-in needs.
        None => not_found().assumed("IMDS-A8"),
        Some(Value::String(leaf)) if call.request.query.get("format") == Some("text") => plain(200, leaf),
        Some(Value::String(_)) => refusal(Route::Instance, 400, "Query parameter format=text is required for a leaf"),
        Some(branch) => Reply::json(200, branch),
    }
}

fn tree(world: &World) -> Value {
    let (environment, location) = match world.cloud.kind {
        CloudKind::Public => ("AzurePublicCloud", "eastus"),
        CloudKind::UsGovernment => ("AzureUSGovernmentCloud", "usgovvirginia"),
        CloudKind::China => ("AzureChinaCloud", "chinanorth3"),
        CloudKind::Custom | CloudKind::AzureStack | CloudKind::AzureStackAdfs => (world.cloud.name.as_str(), "local"),
    };
    json!({
        "compute": {
            "azEnvironment": environment,
            "location": location,
            "name": world.host_id.rsplit('/').next(),
            "osType": "Linux",
            "provider": "Microsoft.Compute",
            "resourceGroupName": world.resource_group,
            "resourceId": world.host_id,
            "subscriptionId": world.home().subscription,
            "tags": "",
            "vmId": id_of("host", "vm"),
            "vmScaleSetName": "",
            "vmSize": "Standard_D2s_v5",
            "zone": "",
        },
        "network": {
            "interface": [{
                "ipv4": {
                    "ipAddress": [{ "privateIpAddress": "10.0.0.4", "publicIpAddress": "" }],
                    "subnet": [{ "address": "10.0.0.0", "prefix": "24" }],
                },
                "ipv6": { "ipAddress": [] },
                "macAddress": "000D3A000004",
            }],
        },
    })
}
