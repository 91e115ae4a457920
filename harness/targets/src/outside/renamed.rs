//! The ids and names that a target has in place of those in a scenario's world.

use std::collections::HashMap;

use azconform_spec::world::{CloudKind, World};

use super::bindings::{Binding, bindings, cloud_bindings};
use super::literals::Context;
use super::needs::Needs;
use super::path::{WorldPath, path};

/// A binding whose value differs. That matters only to a scenario that relies on the made-up value.
pub struct Renamed {
    pub made_up: String,
    /// Its key in a target file.
    pub key: String,
    path: WorldPath,
    contexts: &'static [Context],
    /// A request may name Azure's hosts, because routes lead those to the target.
    may_be_sent: bool,
}

pub fn renamed(wanted: &World, real: &World) -> Vec<Renamed> {
    let (mut wanted, mut real) = (wanted.unnamed(), real.unnamed());
    let mut all = Vec::new();
    let mut add = |made_up: &String, real: &String, key, path, contexts, may_be_sent| {
        if made_up != real {
            all.push(Renamed { made_up: made_up.clone(), key, path, contexts, may_be_sent });
        }
    };
    let is_azure = wanted.cloud.kind != CloudKind::Custom;
    for (binding, real) in cloud_bindings(&mut wanted.cloud).into_iter().zip(cloud_bindings(&mut real.cloud)) {
        add(binding.value, real.value, binding.key(), binding.path, &[][..], is_azure);
    }
    add(&wanted.test_issuer.url, &real.test_issuer.url, "issuer.url".into(), path!(test_issuer.url), &[], false);
    let real: HashMap<_, _> = bindings(&mut real).into_iter().map(|real| (real.path.to_string(), real.value)).collect();
    for Binding { path, value, contexts } in bindings(&mut wanted) {
        let key = path.to_string();
        if let Some(real) = real.get(&key) {
            add(value, real, key, path, contexts, false);
        }
    }
    all
}

impl Renamed {
    pub fn is_relied_on(&self, needs: &Needs) -> bool {
        let is_spelled_out = if self.may_be_sent {
            needs.literals.expected.contains(&self.made_up)
        } else {
            needs.literals.spell_out(&self.made_up, self.contexts)
        };
        is_spelled_out || needs.declared.iter().any(|declared| self.path.starts_with(declared))
    }
}
