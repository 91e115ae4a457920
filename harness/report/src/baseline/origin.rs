//! Which entries are about the scenarios of a run, since several folders of scenarios may share one baseline.

use std::path::{Component, Path, PathBuf};

use super::{Baseline, KnownFailure};
use crate::Catalog;

/// Where a baseline lies, and where a run's scenarios come from.
#[derive(Debug, Clone, Default)]
pub struct Origin {
    /// The real path of the baseline's folder.
    base: PathBuf,
    /// The user's scenarios, as typed and as a real path.
    scenarios: Option<(PathBuf, PathBuf)>,
}

fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    // A new baseline, and even its folder, may not exist yet.
    let existing =
        path.ancestors().find_map(|known| Some((known.canonicalize().ok()?, path.strip_prefix(known).ok()?)));
    existing.map_or_else(|| path.clone(), |(known, rest)| follow(&known, rest))
}

/// `base` has no symbolic link, so `..` leads to its parent.
fn follow(base: &Path, relative: &Path) -> PathBuf {
    relative.components().fold(base.to_owned(), |mut path, part| {
        match part {
            Component::ParentDir => drop(path.pop()),
            Component::CurDir => {}
            part => path.push(part),
        }
        path
    })
}

impl Origin {
    pub fn new(baseline: &Path, scenarios: Option<&Path>) -> Self {
        Self {
            base: real(baseline).parent().map(Path::to_owned).unwrap_or_default(),
            scenarios: scenarios.map(|typed| (typed.to_owned(), real(typed))),
        }
    }

    /// What an entry calls a scenario file of this run. A built-in one needs no name.
    pub(super) fn name_of(&self, file: &str) -> Option<String> {
        let (typed, folder) = self.scenarios.as_ref()?;
        let path = follow(folder, Path::new(file).strip_prefix(typed).ok()?);
        let relative = pathdiff::diff_paths(&path, &self.base).unwrap_or(path);
        Some(relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
    }

    /// Whether the entry is about a scenario that this run has, or that it would have if the file were still there.
    pub(super) fn owns(&self, id: &str, entry: &KnownFailure, catalog: &Catalog) -> bool {
        let Some(name) = &entry.scenario else { return true };
        let path = follow(&self.base, Path::new(name));
        let is_in_folder = self.scenarios.as_ref().is_some_and(|(_, folder)| path.starts_with(folder));
        let has_moved_here = || catalog.has(id) && !path.exists();
        is_in_folder || has_moved_here()
    }
}

impl Baseline {
    /// Without the entries of other folders, which neither excuse a case of this run nor go stale in it.
    pub fn own_part(mut self, origin: &Origin, catalog: &Catalog) -> Self {
        for entries in self.known_failures.values_mut() {
            entries.retain(|id, entry| origin.owns(id, entry, catalog));
        }
        self
    }
}
