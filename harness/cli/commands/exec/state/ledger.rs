//! Remembers which state files were made under `exec`. A file that it does not know counts as real.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use aws_lc_rs::digest::{SHA256, digest};
use azconform_clients::Cache;

pub fn fingerprint(state: &Path) -> io::Result<String> {
    Ok(hash(&fs::read(state)?))
}

/// Whether `exec` left this very content at this very path. The same content elsewhere may be a real original.
pub fn is_emulated(state: &Path) -> bool {
    let noted = entry_for(state).and_then(fs::read_to_string);
    noted.is_ok_and(|noted| fingerprint(state).is_ok_and(|found| found == noted))
}

pub fn note_emulated(state: &Path, fingerprint: &str) -> io::Result<()> {
    let entry = entry_for(state)?;
    entry.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(entry, fingerprint)
}

/// Each state has a file of its own, so runs at the same time need no lock.
fn entry_for(state: &Path) -> io::Result<PathBuf> {
    let name = hash(state.canonicalize()?.as_os_str().as_encoded_bytes());
    Ok(Cache::of_user().map_err(io::Error::other)?.folder().join("emulated-states").join(name))
}

fn hash(bytes: &[u8]) -> String {
    hex::encode(digest(&SHA256, bytes))
}
