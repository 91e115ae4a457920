//! One place in three worlds: the scenario's, the default one that it started from, and the target's.

use azconform_spec::world::World;
use indexmap::IndexMap;

use super::path::WorldPath;

/// Gives a variable with a [`Place`] to each field before the `;`. It compiles only if all fields are listed.
macro_rules! fields {
    ($place:ident => $kind:ident { $($field:ident),+; $($ignored:ident),* }) => {
        let $kind { $($field: _,)+ $($ignored: _,)* } = $place.wanted;
        $(let $field = $place.field(stringify!($field), |whole| &whole.$field);)+
    };
}
pub(super) use fields;

pub struct Place<'w, T> {
    pub path: WorldPath,
    pub wanted: &'w T,
    /// None inside an entry that the scenario added.
    pub default: Option<&'w T>,
    pub real: &'w T,
}

/// An entry of a map, in the scenario's world or the target's.
pub enum Entry<'w, T> {
    Both(Place<'w, T>),
    /// The target lacks it.
    Missing {
        path: WorldPath,
        is_stated: bool,
    },
    /// Only the target has it. The scenario may have removed it from the default world.
    Extra {
        path: WorldPath,
        is_removed: bool,
    },
}

impl<T> Entry<'_, T> {
    pub fn is_extra(&self) -> bool {
        matches!(self, Self::Extra { .. })
    }
}

impl<'w> Place<'w, World> {
    pub fn root(wanted: &'w World, default: &'w World, real: &'w World) -> Self {
        Self { path: WorldPath::default(), wanted, default: Some(default), real }
    }
}

impl<'w, T> Place<'w, T> {
    pub fn field<F>(&self, name: &'static str, get: impl Fn(&'w T) -> &'w F) -> Place<'w, F> {
        let path = self.path.clone().field(name);
        Place { path, wanted: get(self.wanted), default: self.default.map(&get), real: get(self.real) }
    }
}

impl<T: PartialEq> Place<'_, T> {
    /// Whether the scenario gave it another value than the default world has.
    pub fn is_stated(&self) -> bool {
        self.default != Some(self.wanted)
    }
}

impl<T> Place<'_, Option<T>> {
    /// A field that an added entry leaves out is not stated.
    pub fn optional(self) -> Self {
        Self { default: self.default.or(self.wanted.is_none().then_some(self.wanted)), ..self }
    }
}

impl<'w, T: PartialEq> Place<'w, IndexMap<String, T>> {
    /// The scenario's entries, and then those that only the target has.
    pub fn entries(&self) -> impl Iterator<Item = (&'w str, Entry<'w, T>)> {
        let Self { wanted, default, real, .. } = *self;
        let extra = real.keys().filter(|name| !wanted.contains_key(*name));
        wanted.keys().chain(extra).map(move |name| {
            let (path, default) = (self.path.clone().entry(name), default.and_then(|entries| entries.get(name)));
            let entry = match (wanted.get(name), real.get(name)) {
                (Some(wanted), Some(real)) => Entry::Both(Place { path, wanted, default, real }),
                (Some(wanted), None) => Entry::Missing { path, is_stated: default != Some(wanted) },
                (None, _) => Entry::Extra { path, is_removed: default.is_some() },
            };
            (name.as_str(), entry)
        })
    }
}
