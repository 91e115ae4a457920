//! What a target file states and a target shows of itself, in the form of a file's `world`, and the world that it makes.

use azconform_spec::world::{SYSTEM, World, WorldChange, canonical_address, canonical_id};
use azconform_spec::{Period, Platform, Problem};
use azconform_wire::network::origin_of;
use serde::Deserialize;
use serde_json::{Value, json};

use super::path::{WorldPath, path};

/// Adds what was learned, wherever nothing is stated.
pub fn fill_from(world: &mut Value, learned: Value) {
    if let (Value::Object(fields), Value::Object(learned)) = (world, learned) {
        for (name, value) in learned.into_iter().filter(|(_, value)| !value.is_null()) {
            let field = fields.entry(name).or_insert_with(|| if value.is_object() { json!({}) } else { value.clone() });
            fill_from(field, value);
        }
    }
}

fn change_of(statement: &Value) -> Result<WorldChange, Problem> {
    WorldChange::deserialize(statement)
        .map_err(|error| Problem::new(format!("in `world`: {error}"), "put ids and names in quotes"))
}

/// The world that a statement describes, on top of the default world.
pub fn with_defaults(platform: Platform, statement: &Value) -> Result<World, Problem> {
    World::default_for(platform).changed(&change_of(statement)?, Period::default())
}

/// The world that has only the things that a statement lists. Their unstated ids are still made up.
pub fn only_listed(platform: Platform, statement: &Value) -> Result<World, Problem> {
    let is_stated = |path: WorldPath| path.is_stated_in(statement);
    let mut change = change_of(statement)?;
    for (app, fields) in change.apps.iter_mut().filter_map(|(name, app)| Some((name, app.as_mut()?))) {
        fields.secrets.retain(|_, _| is_stated(path!(apps[app].secrets)));
        fields.certificates.retain(|_, _| is_stated(path!(apps[app].certificates)));
    }
    let mut world = World::default_for(platform).changed(&change, Period::default())?;

    // The default entries were needed only so that every reference could be checked.
    world.identities.retain(|name, _| is_stated(path!(identities[name])));
    world.apps.retain(|name, _| is_stated(path!(apps[name])));
    world.federated_credentials.retain(|name, _| is_stated(path!(federated_credentials[name])));
    world.service_connections.retain(|name, _| is_stated(path!(service_connections[name])));
    world.vaults.retain(|name, _| is_stated(path!(vaults[name])));
    world.storage_accounts.retain(|name, _| is_stated(path!(storage_accounts[name])));
    for (name, vault) in &mut world.vaults {
        vault.secrets.retain(|_, _| is_stated(path!(vaults[name].secrets)));
    }
    for (name, account) in &mut world.storage_accounts {
        account.containers.retain(|_| is_stated(path!(storage_accounts[name].containers)));
    }

    // The system-assigned identity is the host's, and has its id.
    let stated = change.identities.get(SYSTEM).and_then(Option::as_ref);
    if let Some((stated, system)) = stated.zip(world.identities.get_mut(SYSTEM)) {
        system.resource_id = canonical_address(&stated.resource_id);
        world.host_id.clone_from(&system.resource_id);
    }
    Ok(world)
}

/// Spells a variable that a user or a `set-up` states as Azure would. A secret may look like a GUID, so names decide.
pub fn respell_variable(name: &str, value: &mut String) {
    if name.to_ascii_uppercase().ends_with("ID") {
        *value = canonical_id(value);
    } else if origin_of(value).is_some() && !value.contains(['@', '?']) {
        *value = canonical_address(value);
    }
}
