//! Tells the user which changes did not reach the working folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::state;

const MOST_FILES_NAMED: usize = 10;
const KEEPABLE: &str = "Discarded these changes to the working folder; `--keep-changes` keeps them:";
const PROTECTED: &str = "Discarded the changes to this Terraform state. It was not made under `exec`, or has changed \
                         since, so no option lets emulated answers into it:";
const PINNED: &str = "Protected this Terraform state, which the command could not change, replace or delete:";

/// For a run whose writes were all thrown away.
pub fn all_discarded(discarded: &[PathBuf], folder: &Path) -> Vec<String> {
    let (mut keepable, mut protected) = (Vec::new(), BTreeSet::new());
    for path in discarded {
        let reached = state::reached_by(path, folder);
        keepable.extend(reached.is_empty().then_some(path));
        protected.extend(reached);
    }
    [listed(KEEPABLE, keepable), listed(PROTECTED, &protected)].concat()
}

/// For a run whose writes were kept, except those to the protected files.
pub fn some_discarded(discarded: &[PathBuf], protected: &[PathBuf], folder: &Path) -> Vec<String> {
    let unchanged = protected.iter().filter(|path| !discarded.contains(path) && folder.join(path).exists());
    [listed(PROTECTED, discarded), listed(PINNED, unchanged)].concat()
}

fn listed<'a>(heading: &str, paths: impl IntoIterator<Item = &'a PathBuf>) -> Vec<String> {
    let mut paths = paths.into_iter().peekable();
    let mut lines = Vec::from_iter(paths.peek().map(|_| heading.to_owned()));
    lines.extend(paths.by_ref().take(MOST_FILES_NAMED).map(|path| format!("  {}", path.display())));
    lines.extend(Some(paths.count()).filter(|rest| *rest > 0).map(|rest| format!("  and {rest} more")));
    lines
}
