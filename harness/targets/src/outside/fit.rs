//! Whether a target has the world that a scenario assumes. Where it may not, the case is skipped and nobody is blamed.

use std::sync::{Arc, OnceLock};

use azconform_spec::library::Case;
use azconform_spec::world::{CloudKind, FederatedCredential, Identity, Resource, SYSTEM, World};
use azconform_spec::{Period, Platform};
use serde_json::Value;

use super::bindings::{Unstated, is_binding};
use super::literals::Context;
use super::needs::Needs;
use crate::Unjudged;
use crate::machine::Variables;

/// What a target has, as far as anyone has said or a first token has shown.
pub struct Provided {
    pub world: Arc<World>,
    pub unstated: Unstated,
    pub variables: Variables,
    /// Why the host's identities are not known, if they are not.
    pub identity_unknown: Option<Unjudged>,
    /// A token does not say which roles its owner has.
    pub roles_are_unknown: bool,
    pub has_issuer: bool,
    /// As `APP/NAME`.
    pub certificates: Vec<String>,
    /// Most scenarios start from a default world, which is compared once.
    pub compared: [OnceLock<Arc<Comparison>>; Platform::ALL.len()],
}

/// A scenario's world, held against the target's.
pub struct Comparison {
    /// The target's world under the scenario's names.
    world: Arc<World>,
    json: Value,
    gaps: Vec<Gap>,
    renamed: Vec<Renamed>,
}

struct Gap {
    matters: Matters,
    advice: String,
}

/// When a difference between the two worlds can change a scenario's result.
enum Matters {
    Always,
    IfUsed(Vec<String>),
    IfHostIsUsed,
    IfHostIsAsked,
    IfRoleIsNeeded(Resource),
    IfTrusted(String),
    /// The scenario works on the federated credentials of the identity with this resource id.
    IfListed(Vec<String>),
}

/// A name that the target has in place of the one in the scenario's world.
struct Renamed {
    made_up: String,
    path: Vec<String>,
    key: String,
    /// A request may name Azure's hosts, which routes lead to the target.
    only_if_expected: bool,
}

fn json_of(world: &World) -> Value {
    serde_json::to_value(world).expect("a world is plain data")
}

/// A path as a target file spells it.
fn key_of(path: &[impl AsRef<str>]) -> String {
    let path: Vec<_> = path.iter().map(|field| field.as_ref().replace('_', "-")).collect();
    format!("world.{}", path.join("."))
}

fn attached(world: &World) -> impl Iterator<Item = (&String, &Identity)> {
    world.identities.iter().filter(|(_, identity)| identity.attached)
}

impl Provided {
    /// The world in which the scenario runs, or what the target lacks.
    pub fn fit(&self, case: &Case, needs: &Needs) -> Result<Arc<World>, Unjudged> {
        let skip = |advice: String| Err(Unjudged::Skip(advice));
        let compare = || Arc::new(self.compare(&case.world, case.platform));
        let is_default = Arc::ptr_eq(&case.world, &World::default_for(case.platform));
        let comparison =
            if is_default { self.compared[case.platform as usize].get_or_init(compare).clone() } else { compare() };

        let (wanted, real) = (&case.world, &self.world);
        if wanted.cloud.kind != real.cloud.kind {
            return skip(format!("it needs a target with `world.cloud: {}`", json_of(wanted)["cloud"]["kind"]));
        }
        if needs.uses_host && wanted.host != real.host {
            return skip(format!(
                "it needs a target whose host is `{}`, and this one's is `{}`",
                wanted.host, real.host
            ));
        }
        if let Some(why) =
            self.identity_unknown.as_ref().filter(|_| needs.asks_host || !needs.issuers.is_empty() && needs.uses_host)
        {
            return Err(why.clone());
        }
        if let Some(gap) = comparison.gaps.iter().find(|gap| gap.matters.to(needs)) {
            return skip(gap.advice.clone());
        }
        if let Some(key) = needs.paths.iter().find_map(|path| self.unbound(&comparison.json, path)) {
            return skip(format!("add `{key}` to a target file"));
        }
        if let Some(name) = needs.variables.iter().find(|name| !self.variables.contains_key(*name)) {
            return skip(format!("the host does not set {name}: set it, or add `env.{name}` to a target file"));
        }
        if let Some(Renamed { made_up, key, .. }) = comparison.renamed.iter().find(|name| name.is_spelled_out(needs)) {
            return skip(format!("it spells out `{made_up}`, so it needs a target with that as `{key}`"));
        }
        if let Some(name) = needs.certificates.iter().find(|name| !self.certificates.contains(name)) {
            return skip(format!("add the files of `certificates.{name}` to a target file"));
        }
        if self.roles_are_unknown && !needs.roles.is_empty() {
            let help = "state it in a target file, and under `denied` the resources where it has none";
            return skip(format!("it needs an identity with a role on {}: {help}", needs.roles[0]));
        }
        self.check_issuer(needs).map(|()| comparison.world.clone())
    }

    pub fn check_issuer(&self, needs: &Needs) -> Result<(), Unjudged> {
        if !self.has_issuer && needs.issuers.iter().any(|name| name == FederatedCredential::TEST_ISSUER) {
            return Err(Unjudged::Skip("it signs tokens as an issuer: add `issuer` to a target file".into()));
        }
        Ok(())
    }

    /// The key that a target file lacks for a template to use this path.
    fn unbound(&self, world: &Value, path: &[String]) -> Option<String> {
        let mut value = world.get(&path[0])?;
        for (depth, field) in path.iter().enumerate().skip(1) {
            match value.as_object().map(|fields| fields.get(field)) {
                Some(Some(inner)) => value = inner,
                Some(None) => return Some(key_of(&path[..=depth])),
                None => break,
            }
        }
        self.unstated.in_value(value).map(Into::into)
    }

    /// Lets any of the target's user-assigned identities stand for one that the scenario calls by another name.
    fn under_names_of(&self, wanted: &World) -> Arc<World> {
        let mut world = None;
        for (name, identity) in wanted.identities.iter().filter(|(name, _)| *name != SYSTEM) {
            let identities = &world.as_ref().unwrap_or(&*self.world).identities;
            let spare = identities.iter().position(|(own, spare)| {
                let is_alike = spare.attached == identity.attached && spare.denied == identity.denied;
                let is_trusting =
                    self.world.federated_credentials.values().any(|credential| credential.principal == *own);
                !is_trusting && own != SYSTEM && !wanted.identities.contains_key(own) && is_alike
            });
            if let Some(index) = spare.filter(|_| !identities.contains_key(name)) {
                let world = world.get_or_insert_with(|| self.world.unnamed());
                world.identities.replace_index(index, name.clone()).expect("the name is free");
            }
        }
        world.map_or_else(|| self.world.clone(), Arc::new)
    }

    fn compare(&self, wanted: &World, platform: Platform) -> Comparison {
        let world = self.under_names_of(wanted);
        let json = json_of(&world);
        let mut comparison = Comparison { world, json: Value::Null, gaps: Vec::new(), renamed: Vec::new() };
        comparison.compare_identities(wanted);
        let default = World::default_for(platform);
        comparison.walk(&mut Vec::new(), [&json_of(wanted), &json_of(&default), &json], wanted);
        Comparison { json, ..comparison }
    }
}

impl Comparison {
    fn gap(&mut self, matters: Matters, advice: String) {
        self.gaps.push(Gap { matters, advice });
    }

    /// A request that names no identity gets the system-assigned one, or else the only one.
    fn compare_identities(&mut self, wanted: &World) {
        let has_system = |world| attached(world).any(|(name, _)| name == SYSTEM);
        let [count, real_count] = [wanted, &self.world].map(|world| attached(world).count());
        let advice = match (has_system(wanted), has_system(&self.world)) {
            (true, false) => "it needs a system-assigned identity: add `world.identities.system`".into(),
            (false, true) => "it needs a host without a system-assigned identity".into(),
            (false, false) if count.min(2) != real_count.min(2) => {
                format!("it needs a host with {count} user-assigned identities, and this one has {real_count}")
            }
            _ => return,
        };
        self.gap(Matters::IfHostIsAsked, advice);
    }

    /// Compares one place in the scenario's world, the default world and the target's.
    fn walk<'w>(&mut self, path: &mut Vec<&'w str>, [wanted, default, real]: [&'w Value; 3], world: &World) {
        let is_stated = wanted != default;
        let key = key_of(path);
        match (&path[..], wanted, real) {
            _ if wanted == real => {}
            (["host" | "host_id" | "clouds" | "revocations"] | [_, _, "url"], ..) => {}
            (["vaults" | "storage_accounts", _, "resource_id"], ..) => {}
            (["cloud", _] | ["test_issuer", "url"], Value::String(made_up), _) => {
                let is_azure = world.cloud.kind != CloudKind::Custom && path[0] == "cloud";
                let key = if path[0] == "cloud" { key.replace("world.cloud", "urls") } else { "issuer.url".into() };
                self.renamed.push(Renamed {
                    made_up: made_up.clone(),
                    path: path.iter().map(|&field| field.into()).collect(),
                    key,
                    only_if_expected: is_azure,
                });
            }
            (["cloud", _], ..) => {}
            (_, Value::String(made_up), Value::String(_)) if is_binding(path) => {
                self.renamed.push(Renamed {
                    made_up: made_up.clone(),
                    path: path.iter().map(|&field| field.into()).collect(),
                    key,
                    only_if_expected: false,
                });
            }
            (_, Value::Object(fields), Value::Object(real_fields)) => {
                let extra = real_fields.keys().filter(|name| !fields.contains_key(*name));
                for name in fields.keys().chain(extra) {
                    path.push(name);
                    self.walk(path, [&wanted[name], &default[name], &real[name]], world);
                    path.pop();
                }
            }
            // A thing that only the target has is in the way if the scenario removed it, or counts its kind.
            (["federated_credentials", _], Value::Null, _) if lists_own_credentials(world) => {
                self.gap(Matters::Always, format!("it needs a target without `{key}`"));
            }
            (["federated_credentials", _], Value::Null, _) if !is_stated => {
                let owner = ["identities", real["principal"].as_str().unwrap_or_default(), "resource_id"];
                self.gap(Matters::IfListed(owner.map(Into::into).into()), format!("it needs a target without `{key}`"));
            }
            (_, Value::Null, Value::Object(_)) | ([_, _, "secrets", _], Value::Null, _) => {
                if is_stated && path[..] != ["identities", SYSTEM] {
                    self.gap(Matters::Always, format!("it needs a target without `{key}`"));
                }
            }
            ([_, _, "denied"], Value::Array(_), Value::Array(denied)) if !is_stated => {
                for resource in denied.iter().filter_map(|resource| serde_json::from_value(resource.clone()).ok()) {
                    self.gap(Matters::IfRoleIsNeeded(resource), format!("it needs a role that `{key}` denies"));
                }
            }
            ([_, _, "containers"], Value::Array(items), Value::Array(real))
                if items.iter().all(|item| real.contains(item)) => {}
            // Only whether it has expired shows.
            ([.., "expires_in"], ..) if (wanted.as_i64() > Some(0)) == (real.as_i64() > Some(0)) => {}
            (_, _, Value::Null) if wanted.is_object() || is_binding(path) => {
                self.gap(Matters::of(path, is_stated, world), format!("add `{key}` to a target file"));
            }
            _ => self.gap(
                Matters::of(path, is_stated, world),
                format!("it needs a target with `{key}: {}`", shown(path, wanted)),
            ),
        }
    }
}

fn lists_own_credentials(world: &World) -> bool {
    !world.federated_credentials.keys().eq(World::default_for(Platform::Entra).federated_credentials.keys())
}

/// A value as a file would state it. Worlds hold lengths of time in seconds.
fn shown(path: &[&str], value: &Value) -> String {
    match (path.last(), value.as_i64()) {
        (Some(&("age" | "expires_in" | "token_life" | "propagation")), Some(seconds)) => {
            Period::seconds(seconds).to_string()
        }
        _ => value.to_string(),
    }
}

impl Matters {
    /// What a scenario states always matters. What it takes from the default world matters only if it is used.
    fn of(path: &[&str], is_stated: bool, world: &World) -> Self {
        let if_used = |fields: &[&str]| Self::IfUsed(fields.iter().map(|&field| field.to_owned()).collect());
        match path {
            ["apps", _, "secrets" | "certificates", _, ..] => if_used(&path[..4]),
            _ if is_stated => Self::Always,
            ["behaviour", "token_life"] => Self::Always,
            ["identities", SYSTEM, ..] | ["host_options", ..] => Self::IfHostIsAsked,
            ["federated_credentials", name, ..] => Self::IfTrusted(world.federated_credentials[*name].trusts.clone()),
            ["service_connections", ..] if world.host == azconform_spec::Host::Devops => Self::IfHostIsUsed,
            ["devops" | "github" | "aks", ..] => Self::IfHostIsUsed,
            ["behaviour" | "custom_cloud" | "test_issuer", ..] => if_used(path),
            _ => if_used(&path[..path.len().min(2)]),
        }
    }

    fn to(&self, needs: &Needs) -> bool {
        match self {
            Self::Always => true,
            Self::IfUsed(path) => needs.uses(path),
            Self::IfHostIsUsed => needs.uses_host,
            Self::IfHostIsAsked => needs.asks_host,
            Self::IfRoleIsNeeded(resource) => needs.roles.contains(resource),
            Self::IfListed(path) => needs.uses(path) && needs.literals.sent.contains("/federatedIdentityCredentials"),
            Self::IfTrusted(issuer) => needs.issuers.contains(issuer),
        }
    }
}

impl Renamed {
    fn is_spelled_out(&self, needs: &Needs) -> bool {
        use Context::{After, Before};
        let path: Vec<_> = self.path.iter().map(String::as_str).collect();
        let contexts: &[Context] = match path[..] {
            ["resource_group"] => &[After("resourcegroups/")],
            ["vaults", _, "name"] => &[After("vaults/"), Before(".vault.")],
            ["storage_accounts", _, "name"] => &[After("storageaccounts/"), Before(".blob.")],
            ["devops", "organization"] => &[After("dev.azure.com/"), After("sc://")],
            ["devops", "project"] => &[After("projects/"), Before("/_apis")],
            ["github", "owner"] => &[After("repo:")],
            ["github", "repository"] => &[Before(":ref:"), Before(":environment:"), Before(":pull_request")],
            ["aks", "namespace"] => &[After("serviceaccount:")],
            ["aks", "service_account"] => &[After(":")],
            _ => &[],
        };
        needs.declared.iter().any(|declared| self.path.starts_with(declared))
            || if self.only_if_expected {
                needs.literals.expected.contains(&self.made_up)
            } else {
                needs.literals.spell_out(&self.made_up, contexts)
            }
    }
}
