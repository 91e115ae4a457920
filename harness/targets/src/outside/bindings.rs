//! The world that a target really has. An id that nobody stated is a placeholder, never a made-up value.

use azconform_spec::target_file::CloudName;
use azconform_spec::world::{HOME, SYSTEM, World, WorldChange, canonical_address, canonical_id};
use azconform_spec::{Period, Platform, Problem};
use azconform_wire::network::origin_of;
use serde_json::{Map, Value, json};

/// The fields that name a thing, and so differ from one target to the next. All others say what it is like.
const BINDINGS: [&str; 28] = [
    "resource-group",
    "custom-cloud.name",
    "custom-cloud.domain",
    "tenants.*.id",
    "tenants.*.domain",
    "tenants.*.subscription",
    "identities.*.client-id",
    "identities.*.object-id",
    "identities.*.resource-id",
    "apps.*.client-id",
    "apps.*.object-id",
    "apps.*.secrets.*.id",
    "apps.*.secrets.*.value",
    "service-connections.*.id",
    "vaults.*.name",
    "vaults.*.secrets.*",
    "storage-accounts.*.name",
    "devops.organization",
    "devops.organization-id",
    "devops.project",
    "devops.project-id",
    "devops.pipeline",
    "devops.personal-access-token",
    "github.owner",
    "github.repository",
    "github.git-ref",
    "aks.namespace",
    "aks.service-account",
];

/// The maps of named things, in which a target has only the entries that it states.
const COLLECTIONS: [&str; 6] =
    ["identities", "apps", "federated-credentials", "service-connections", "vaults", "storage-accounts"];

/// Placeholders are characters for private use, so that one shows in every value that is derived from it.
const FIRST_PLACEHOLDER: u32 = 0xF_0000;

/// Whether a path, in the spelling of templates, is that of a name.
pub fn is_binding(path: &[&str]) -> bool {
    let is = |pattern: &str, field: &str| {
        pattern == "*" || pattern.bytes().map(|byte| if byte == b'-' { b'_' } else { byte }).eq(field.bytes())
    };
    BINDINGS.iter().any(|binding| {
        binding.split('.').count() == path.len()
            && binding.split('.').zip(path).all(|(pattern, field)| is(pattern, field))
    })
}

/// Calls `visit` with the path and value of every name in a `world`, which is null where none is stated.
pub fn each_binding<E>(world: &mut Value, mut visit: impl FnMut(&str, &mut Value) -> Result<(), E>) -> Result<(), E> {
    fn walk<E>(
        value: &mut Value,
        pattern: &[&str],
        path: &str,
        visit: &mut impl FnMut(&str, &mut Value) -> Result<(), E>,
    ) -> Result<(), E> {
        let (Some((first, rest)), Value::Object(fields)) = (pattern.split_first(), &mut *value) else {
            return if pattern.is_empty() { visit(path, value) } else { Ok(()) };
        };
        if *first == "*" {
            return fields.iter_mut().try_for_each(|(name, entry)| walk(entry, rest, &format!("{path}.{name}"), visit));
        }
        let field = fields.entry(*first).or_insert_with(|| if rest.is_empty() { Value::Null } else { json!({}) });
        walk(field, rest, &format!("{path}.{first}"), visit)
    }
    BINDINGS.iter().try_for_each(|binding| walk(world, &binding.split('.').collect::<Vec<_>>(), "world", &mut visit))
}

/// Removes the nulls that [`each_binding`] leaves, and the sections that it added for them.
pub fn without_unstated(world: &mut Value, stated: &Value) {
    if let Value::Object(fields) = world {
        fields.retain(|name, _| stated.get(name).is_some());
        fields.iter_mut().for_each(|(name, field)| without_unstated(field, &stated[name]));
    }
}

/// Adds what was learned, wherever nothing is stated.
pub fn fill_from(world: &mut Value, learned: Value) {
    if let (Value::Object(fields), Value::Object(learned)) = (world, learned) {
        for (name, value) in learned.into_iter().filter(|(_, value)| !value.is_null()) {
            let field = fields.entry(name).or_insert_with(|| if value.is_object() { json!({}) } else { value.clone() });
            fill_from(field, value);
        }
    }
}

/// What each placeholder stands for: the key of the target file that would state it.
#[derive(Debug, Default)]
pub struct Unstated(Vec<String>);

impl Unstated {
    pub fn placeholder(&mut self, key: &str) -> String {
        self.0.push(key.to_owned());
        char::from_u32(FIRST_PLACEHOLDER + self.0.len() as u32 - 1).unwrap_or(char::MAX).into()
    }

    /// The key of the first placeholder in a text.
    pub fn in_text(&self, text: &str) -> Option<&str> {
        let index = text.chars().find_map(|character| u32::from(character).checked_sub(FIRST_PLACEHOLDER))?;
        self.0.get(index as usize).map(String::as_str)
    }

    pub fn in_value(&self, value: &Value) -> Option<&str> {
        match value {
            Value::String(text) => self.in_text(text),
            Value::Array(items) => items.iter().find_map(|item| self.in_value(item)),
            Value::Object(fields) => fields.values().find_map(|field| self.in_value(field)),
            _ => None,
        }
    }
}

fn changed(platform: Platform, statement: Value) -> Result<World, Problem> {
    let change: WorldChange = serde_json::from_value(statement)
        .map_err(|error| Problem::new(format!("in `world`: {error}"), "put ids and names in quotes"))?;
    World::default_for(platform).changed(&change, Period::default())
}

/// The world that a statement describes, on top of the default world.
pub fn with_defaults(platform: Platform, statement: &Value) -> Result<World, Problem> {
    changed(platform, statement.clone())
}

/// The world that holds only what a statement says.
pub fn only_stated(platform: Platform, statement: &Value, unstated: &mut Unstated) -> Result<World, Problem> {
    let mut filled = statement.clone();
    fill_from(&mut filled, json!({ "tenants": { HOME: {} } }));
    for (collection, parts) in
        [("apps", json!({ "certificates": {} })), ("storage-accounts", json!({ "containers": [] }))]
    {
        let entries = filled.get_mut(collection).and_then(Value::as_object_mut).into_iter().flat_map(Map::values_mut);
        entries.for_each(|entry| fill_from(entry, parts.clone()));
    }
    let Ok(()) = each_binding::<std::convert::Infallible>(&mut filled, |key, value| {
        if value.is_null() {
            *value = unstated.placeholder(key).into();
        }
        Ok(())
    });
    let mut world = changed(platform, filled.clone())?;

    // The default entries were needed only so that every reference could be checked.
    let [identities, apps, credentials, connections, vaults, accounts] =
        COLLECTIONS.map(|collection| move |name: &str| statement[collection][name].is_object());
    world.identities.retain(|name, _| identities(name));
    world.apps.retain(|name, _| apps(name));
    world.federated_credentials.retain(|name, _| credentials(name));
    world.service_connections.retain(|name, _| connections(name));
    world.vaults.retain(|name, _| vaults(name));
    world.storage_accounts.retain(|name, _| accounts(name));

    // The system-assigned identity is the host's, and has its id.
    let stated_id = filled["identities"][SYSTEM]["resource-id"].as_str();
    world.host_id =
        stated_id.map_or_else(|| unstated.placeholder("world.identities.system.resource-id"), canonical_address);
    if let Some(system) = world.identities.get_mut(SYSTEM) {
        system.resource_id.clone_from(&world.host_id);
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

/// Gives a world's cloud the names that the target has in place of Azure's.
pub fn rename_cloud(world: &mut World, names: &[(CloudName, String)]) {
    let cloud = &mut world.cloud;
    for (name, value) in names {
        let field = match name {
            CloudName::Name => &mut cloud.name,
            CloudName::Login => {
                cloud.login_aliases.clear();
                &mut cloud.login
            }
            CloudName::Issuer => &mut cloud.issuer,
            CloudName::Arm => &mut cloud.arm,
            CloudName::ArmAudience => &mut cloud.arm_audience,
            CloudName::Graph => &mut cloud.graph,
            CloudName::VaultSuffix => {
                cloud.vault = format!("https://{value}");
                &mut cloud.vault_suffix
            }
            CloudName::StorageSuffix => &mut cloud.storage_suffix,
        };
        field.clone_from(value);
    }
    world.place_resources();
}
