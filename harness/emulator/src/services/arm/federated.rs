//! The federated credentials of user-assigned identities. They are kept in the world, where Entra finds them.

use azconform_spec::Period;
use azconform_spec::world::{FederatedCredential, Identity, World};
use serde_json::{Value, json};

use super::operations::{CREDENTIAL, Scope};
use super::{list, resources};
use crate::Reply;
use crate::service::ServiceCall;
use crate::services::issuers::{self, Trust};
use crate::tokens::as_identities_spell;

const MOST_CREDENTIALS: usize = 20;
const LONGEST_VALUE: usize = 600;
const INCOMPLETE: &str = "The request format was unexpected. \
                          Federated Identity Credential must specify 'issuer', 'subject' and 'audience'.";

/// An identity's credential, with the values that the world left to their defaults.
struct Stored {
    /// Its key in the world. One that ARM made is `IDENTITY/NAME`, since two identities may use the same name.
    key: String,
    trust: Trust,
}

impl Stored {
    fn name(&self) -> &str {
        self.key.rsplit('/').next().unwrap_or_default()
    }

    fn is_named(&self, scope: &Scope<'_>) -> bool {
        self.name().eq_ignore_ascii_case(&scope.names[3])
    }

    fn shown(&self, identity: &Identity) -> Value {
        let Trust { issuer, subject, audience } = &self.trust;
        let parent = as_identities_spell(&identity.resource_id);
        json!({
            "id": format!("{parent}/federatedIdentityCredentials/{}", self.name()),
            "name": self.name(),
            "type": "Microsoft.ManagedIdentity/userAssignedIdentities/federatedIdentityCredentials",
            "properties": { "issuer": issuer, "subject": subject, "audiences": [audience] },
        })
    }
}

fn stored(world: &World, principal: &str) -> Vec<Stored> {
    let credentials = world.federated_credentials.iter().filter(|(_, credential)| credential.principal == principal);
    credentials.map(|(key, credential)| Stored { key: key.clone(), trust: issuers::trust(world, credential) }).collect()
}

fn with_parent(scope: &Scope<'_>, answer: impl FnOnce(&str, &Identity) -> Reply) -> Reply {
    match resources::named_identity(scope) {
        Some((name, identity)) => answer(name, identity),
        None => Reply::error(404, "ParentResourceNotFound", "The parent user-assigned identity doesn't exist."),
    }
}

pub(super) fn all(scope: &Scope<'_>) -> Reply {
    with_parent(scope, |principal, identity| {
        list(stored(&scope.call.world, principal).iter().map(|credential| credential.shown(identity)))
    })
}

pub(super) fn one(scope: &Scope<'_>) -> Reply {
    with_parent(scope, |principal, identity| {
        match stored(&scope.call.world, principal).iter().find(|credential| credential.is_named(scope)) {
            Some(credential) => Reply::json(200, &credential.shown(identity)),
            None => Reply::error(404, "NotFound", "The federated identity credential was not found."),
        }
    })
}

pub(super) fn delete(scope: &Scope<'_>) -> Reply {
    with_parent(scope, |principal, _| {
        let removed = scope.call.edit_world(|world| {
            let credential = stored(world, principal).into_iter().find(|credential| credential.is_named(scope))?;
            world.federated_credentials.shift_remove(&credential.key)
        });
        Reply::empty(if removed.is_some() { 200 } else { 204 })
    })
}

pub(super) fn put(scope: &Scope<'_>) -> Reply {
    with_parent(scope, |principal, identity| {
        let written = requested(scope).and_then(|trust| {
            // The checks and the write share one lock, so that racing writes cannot pass the limit.
            scope.call.edit_world(|world| write(scope, world, principal, trust))
        });
        match written {
            Ok((status, credential)) => Reply::json(status, &credential.shown(identity)),
            Err(message) => Reply::error(400, "BadRequest", &message),
        }
    })
}

fn requested(scope: &Scope<'_>) -> Result<Trust, String> {
    let name = &scope.names[3];
    let is_legal = (3..=120).contains(&name.len())
        && name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.chars().all(|character| character.is_ascii_alphanumeric() || "-_".contains(character));
    if !is_legal {
        return Err(format!("Federated Identity Credential name '{name}' is invalid."));
    }
    let body = scope.call.request.json().unwrap_or_default();
    let properties = &body["properties"];
    if properties["audiences"].as_array().is_some_and(|audiences| audiences.len() != 1) {
        return Err("Federated identity credentials must have exactly one audience.".into());
    }
    let text = |value: &Value| match value.as_str().unwrap_or_default() {
        "" => Err(INCOMPLETE.to_owned()),
        long if long.chars().count() > LONGEST_VALUE => {
            Err(format!("A value of the Federated Identity Credential is longer than {LONGEST_VALUE} characters."))
        }
        text => Ok(text.to_owned()),
    };
    Ok(Trust {
        issuer: text(&properties["issuer"])?,
        subject: text(&properties["subject"])?,
        audience: text(&properties["audiences"][0])?,
    })
}

fn write(scope: &Scope<'_>, world: &mut World, principal: &str, trust: Trust) -> Result<(u16, Stored), String> {
    let (mut same, others): (Vec<_>, Vec<_>) =
        stored(world, principal).into_iter().partition(|credential| credential.is_named(scope));
    if others.iter().any(|other| other.trust.issuer == trust.issuer && other.trust.subject == trust.subject) {
        return Err("Issuer and subject combination already exists for this Managed Identity.".into());
    }
    if others.len() >= MOST_CREDENTIALS {
        return Err(format!("A Managed Identity can have at most {MOST_CREDENTIALS} Federated Identity Credentials."));
    }
    let (status, key) = match same.pop() {
        Some(old) if old.trust == trust => return Ok((200, old)),
        Some(old) => (200, old.key),
        None => (201, format!("{principal}/{}", scope.names[3])),
    };
    let credential = FederatedCredential {
        principal: principal.to_owned(),
        issuer: Some(trust.issuer.clone()),
        subject: Some(trust.subject.clone()),
        audience: Some(trust.audience.clone()),
        // Made just now, so it has yet to propagate.
        age: Period(-scope.call.elapsed().0),
        ..FederatedCredential::default()
    };
    world.federated_credentials.insert(key.clone(), credential);
    Ok((status, Stored { key, trust }))
}

/// The refusal of a write that overlaps another. The emulator's writes take no time, so only a fault brings it.
pub(super) fn concurrent_write(call: &ServiceCall<'_>) -> Option<Reply> {
    let [subscription, group, identity, _] = call.request.path_fits(CREDENTIAL)?;
    let message = format!(
        "Too many Federated Identity Credentials are written concurrently for the managed identity \
         '/subscriptions/{subscription}/resourcegroups/{group}/providers/microsoft.managedidentity/\
         userassignedidentities/{identity}'. Concurrent Federated Identity Credentials writes under the same managed \
         identity are not supported."
    );
    Some(Reply::error(409, "ConcurrentFederatedIdentityCredentialsWritesForSingleManagedIdentity", &message))
}
