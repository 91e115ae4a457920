//! Keeps emulated answers out of real Terraform state, which is any that was not made under `exec`.

mod detect;
mod ledger;

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use detect::{is_lock, states_under};

const BACKUP: &str = "backup";

/// The real state of a working folder that a command can write to.
pub struct RealState {
    folder: PathBuf,
    began: SystemTime,
    files: BTreeSet<PathBuf>,
    fingerprints: HashSet<String>,
    /// Only a file that exists can be protected, so a missing backup is an empty file for the length of the run.
    placeholders: Vec<PathBuf>,
}

impl RealState {
    /// `folder` must be canonical.
    pub fn find(folder: &Path) -> Self {
        let mut files = real_states_under(folder, folder);
        let fingerprints = files.iter().filter_map(|file| ledger::fingerprint(file).ok()).collect();
        let mut placeholders: Vec<_> = files.iter().filter_map(|file| backup_of(file)).collect();
        placeholders.retain(|backup| File::create_new(backup).is_ok() || is_empty(backup));
        files.extend(
            files.iter().filter_map(|file| backup_of(file)).filter(|backup| backup.exists()).collect::<Vec<_>>(),
        );
        Self { folder: folder.to_owned(), began: SystemTime::now(), files, fingerprints, placeholders }
    }

    /// What the sandbox must protect, relative to the folder.
    pub fn files(&self) -> Vec<PathBuf> {
        relative(&self.files, &self.folder).collect()
    }

    /// Notes the states that the command made, so that a later one may change them.
    pub fn note_emulated(&self) -> io::Result<()> {
        let is_new = |entry: &walkdir::DirEntry| {
            let modified = entry.metadata().ok().and_then(|found| found.modified().ok());
            entry.file_type().is_file()
                && !is_lock(entry.path())
                && modified.is_some_and(|modified| modified >= self.began)
        };
        for state in states_under(&self.folder, is_new).difference(&self.files) {
            let fingerprint = ledger::fingerprint(state)?;
            // A copy of real state is real too.
            if !self.fingerprints.contains(&fingerprint) {
                ledger::note_emulated(state, &fingerprint)?;
            }
        }
        Ok(())
    }
}

impl Drop for RealState {
    fn drop(&mut self) {
        for placeholder in self.placeholders.iter().filter(|placeholder| is_empty(placeholder)) {
            // One that stays does no harm, and the next run takes it away.
            let _ = fs::remove_file(placeholder);
        }
    }
}

/// The real state that a change to this path would have reached. Both are relative to the folder.
pub fn reached_by(change: &Path, folder: &Path) -> Vec<PathBuf> {
    let path = folder.join(change);
    let is_backup = path.extension().is_some_and(|extension| extension == BACKUP);
    let original = path.with_extension("");
    if is_backup && original.is_file() && !real_states_under(&original, folder).is_empty() {
        return vec![change.to_owned()];
    }
    relative(&real_states_under(&path, folder), folder).collect()
}

/// What lies outside the folder is read-only to the command as it is.
fn real_states_under(path: &Path, folder: &Path) -> BTreeSet<PathBuf> {
    let mut states = states_under(path, |_| true);
    states.retain(|state| state.starts_with(folder) && !ledger::is_emulated(state));
    states
}

fn backup_of(state: &Path) -> Option<PathBuf> {
    let has_one = !is_lock(state) && state.extension().is_none_or(|extension| extension != BACKUP);
    has_one.then(|| state.with_added_extension(BACKUP))
}

fn is_empty(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|found| found.is_file() && found.len() == 0)
}

fn relative<'a>(paths: &'a BTreeSet<PathBuf>, folder: &'a Path) -> impl Iterator<Item = PathBuf> {
    paths.iter().filter_map(move |path| Some(path.strip_prefix(folder).ok()?.to_owned()))
}
