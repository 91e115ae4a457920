//! The world's resource group, storage accounts, vaults and identities, as ARM shows them.

use azconform_spec::world::{Identity, StorageAccount};
use serde_json::{Value, json};

use super::gateway::refusal;
use super::list;
use super::operations::Scope;
use crate::Reply;
use crate::services::storage;
use crate::tokens::as_identities_spell;

/// The id of a resource in a group has this many parts.
const ID_DEPTH: usize = 8;

pub(super) fn groups(scope: &Scope<'_>) -> Reply {
    list([the_group(scope)])
}

pub(super) fn group(scope: &Scope<'_>) -> Reply {
    Reply::json(200, &the_group(scope))
}

fn the_group(scope: &Scope<'_>) -> Value {
    let name = &scope.call.world.resource_group;
    json!({
        "id": format!("{}/resourceGroups/{name}", scope.subscription_id()),
        "name": name,
        "type": "Microsoft.Resources/resourceGroups",
        "location": scope.location(),
        "properties": { "provisioningState": "Succeeded" },
    })
}

pub(super) fn accounts(scope: &Scope<'_>) -> Reply {
    let world = &scope.call.world;
    let is_callers = |account: &&StorageAccount| world.tenants[&account.tenant].id == scope.caller.tenant.id;
    list(world.storage_accounts.values().filter(is_callers).map(|account| shown_account(scope, account)))
}

pub(super) fn account(scope: &Scope<'_>) -> Reply {
    found(scope, named_account(scope).map(|account| shown_account(scope, account)))
}

pub(super) fn account_keys(scope: &Scope<'_>) -> Reply {
    let keys = |account| {
        let keys = storage::account_keys(account);
        json!({ "keys": keys.map(|(name, value)| json!({ "keyName": name, "value": value, "permissions": "FULL" })) })
    };
    found(scope, named_account(scope).map(keys))
}

fn named_account<'s>(scope: &'s Scope<'_>) -> Option<&'s StorageAccount> {
    scope.call.world.storage_accounts.values().find(|account| is_named(scope, &account.resource_id))
}

fn shown_account(scope: &Scope<'_>, account: &StorageAccount) -> Value {
    let fields = json!({
        "kind": "StorageV2",
        "sku": { "name": "Standard_LRS", "tier": "Standard" },
        "properties": {
            "provisioningState": "Succeeded",
            "allowBlobPublicAccess": false,
            "primaryEndpoints": { "blob": format!("{}/", account.url) },
        },
    });
    shown(scope, &account.resource_id, "Microsoft.Storage/storageAccounts", fields)
}

pub(super) fn vault(scope: &Scope<'_>) -> Reply {
    let vault = scope.call.world.vaults.values().find(|vault| is_named(scope, &vault.resource_id));
    let vault = vault.map(|vault| {
        let properties = json!({
            "tenantId": scope.caller.tenant.id,
            "sku": { "family": "A", "name": "standard" },
            "accessPolicies": [],
            "enableRbacAuthorization": true,
            "vaultUri": format!("{}/", vault.url),
            "provisioningState": "Succeeded",
        });
        shown(scope, &vault.resource_id, "Microsoft.KeyVault/vaults", json!({ "properties": properties }))
    });
    found(scope, vault)
}

pub(super) fn identity(scope: &Scope<'_>) -> Reply {
    let identity = named_identity(scope).map(|(_, identity)| {
        let properties = json!({
            "tenantId": scope.caller.tenant.id,
            "principalId": identity.object_id,
            "clientId": identity.client_id,
        });
        let kind = "Microsoft.ManagedIdentity/userAssignedIdentities";
        shown(scope, &as_identities_spell(&identity.resource_id), kind, json!({ "properties": properties }))
    });
    found(scope, identity)
}

/// The identity that the request's path starts with, and its name in the world.
pub(super) fn named_identity<'s>(scope: &'s Scope<'_>) -> Option<(&'s String, &'s Identity)> {
    scope.call.world.identities.iter().find(|(_, identity)| is_named(scope, &identity.resource_id))
}

fn is_named(scope: &Scope<'_>, resource_id: &str) -> bool {
    format!("/{}", scope.call.request.segments()[..ID_DEPTH].join("/")).eq_ignore_ascii_case(resource_id)
}

fn shown(scope: &Scope<'_>, id: &str, kind: &str, mut fields: Value) -> Value {
    fields["id"] = id.into();
    fields["name"] = id.rsplit('/').next().into();
    fields["type"] = kind.into();
    fields["location"] = scope.location().into();
    fields["tags"] = json!({});
    fields
}

fn found(scope: &Scope<'_>, body: Option<Value>) -> Reply {
    body.map(|body| Reply::json(200, &body)).unwrap_or_else(|| {
        let resource = scope.call.request.segments()[5..ID_DEPTH].join("/");
        let message = format!(
            "The Resource '{resource}' under resource group '{}' was not found. For more details please go to \
             https://aka.ms/ARMResourceNotFoundFix",
            scope.names[1]
        );
        refusal(404, "ResourceNotFound", &message)
    })
}
