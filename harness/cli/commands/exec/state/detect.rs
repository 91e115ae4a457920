//! Finds the state files of Terraform and OpenTofu, whatever they are called.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use rayon::prelude::*;
use serde::Deserialize;
use walkdir::{DirEntry, WalkDir};

/// A state names its lineage near the top, so no other file is read to its end.
const HEAD_BYTES: u64 = 16 << 10;

/// What every state has, an encrypted one too.
#[derive(Deserialize)]
struct Header {
    #[serde(rename = "lineage")]
    _lineage: String,
    #[serde(rename = "serial")]
    _serial: u64,
}

/// The states at or under a path, and their locks. A link to one comes with its target, whose own name may give no sign.
pub fn states_under(path: &Path, is_candidate: impl Fn(&DirEntry) -> bool + Sync) -> BTreeSet<PathBuf> {
    let entries = WalkDir::new(path).follow_root_links(false).into_iter().flatten().par_bridge();
    let states = entries.filter(|entry| {
        !entry.file_type().is_dir() && is_candidate(entry) && (is_lock(entry.path()) || is_state(entry.path()))
    });
    let with_target = |entry: DirEntry| {
        let target = entry.path_is_symlink().then(|| entry.path().canonicalize().ok()).flatten();
        [entry.into_path()].into_iter().chain(target)
    };
    states.flat_map_iter(with_target).collect()
}

/// Terraform writes `.NAME.lock.info` beside the state that it locks, and deletes it even if another run wrote it.
pub fn is_lock(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.starts_with(b".") && name.ends_with(b".lock.info")
}

/// An empty file holds nothing to lose, and Terraform leaves one behind when it only locks.
fn is_state(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0)
        && (has_state_name(path) || has_state_header(path).unwrap_or(false))
}

/// This covers what has no readable header: the record of a backend, and a state that another tool has encrypted.
fn has_state_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    name.split('.').skip(1).any(|extension| extension == "tfstate") && !name.ends_with(".lock.info")
}

fn has_state_header(path: &Path) -> io::Result<bool> {
    // PowerShell saves the output of `terraform state pull` as UTF-16.
    let mut file = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(File::open(path)?);
    let mut head = Vec::with_capacity(HEAD_BYTES as usize);
    file.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let head = head.trim_ascii_start();
    Ok(head.starts_with(b"{")
        && String::from_utf8_lossy(head).contains("\"lineage\"")
        && serde_json::from_reader::<_, Header>(head.chain(BufReader::new(file))).is_ok())
}
