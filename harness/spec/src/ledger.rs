//! Tells what a program wrote from what a user did, also after the program was killed.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use uuid::Uuid;

use crate::replace::{Access, replace_file_as};

/// The name of the ledger of a folder that users write to as well.
pub const OF_FOLDER: &str = ".azconform-serve";

/// A file of digests of what was written. One process at a time holds it, and the system frees it when that ends.
#[derive(Debug)]
pub struct Ledger {
    path: PathBuf,
    file: File,
    digests: Mutex<HashSet<String>>,
}

fn digest(content: &[u8]) -> String {
    Uuid::new_v5(&Uuid::NAMESPACE_OID, content).simple().to_string()
}

/// What a regular file holds. A missing one holds nothing, and a link, folder or device gives `None`.
pub fn content_of(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::symlink_metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Some(Vec::new())),
        found => found?.is_file().then(|| fs::read(path)).transpose(),
    }
}

impl Ledger {
    /// None if another process holds it.
    pub fn lock(path: &Path) -> io::Result<Option<Self>> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let file = Access::Owner.options().read(true).append(true).create(true).open(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            locked => locked?,
        }
        // Its last holder removed it while we opened it.
        if !path.exists() {
            return Self::lock(path);
        }
        Self::load(path, file).map(Some)
    }

    /// Writes beside whoever holds the folder's ledger. None if the folder has none.
    pub fn join(folder: &Path) -> io::Result<Option<Self>> {
        let path = folder.join(OF_FOLDER);
        path.exists().then(|| Self::load(&path, File::options().read(true).append(true).open(&path)?)).transpose()
    }

    fn load(path: &Path, mut file: File) -> io::Result<Self> {
        let mut text = String::new();
        file.read_to_string(&mut text)?;
        Ok(Self { path: path.to_owned(), file, digests: Mutex::new(text.lines().map(str::to_owned).collect()) })
    }

    fn digests(&self) -> std::sync::MutexGuard<'_, HashSet<String>> {
        self.digests.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    pub fn is_empty(&self) -> bool {
        self.file.metadata().is_ok_and(|file| file.len() == 0)
    }

    pub fn has(&self, content: &[u8]) -> bool {
        self.digests().contains(&digest(content))
    }

    /// Call it before the content is written, so that a kill between the two leaves nothing unknown.
    pub fn record(&self, content: &[u8]) -> io::Result<()> {
        let digest = digest(content);
        let line = format!("{digest}\n");
        if self.digests().insert(digest) { (&self.file).write_all(line.as_bytes()) } else { Ok(()) }
    }

    /// Writes a file, unless that would lose anything but what this ledger has.
    pub fn write(&self, path: &Path, content: &[u8], access: Access) -> io::Result<()> {
        if !content_of(path)?.is_some_and(|old| old.is_empty() || old == content || self.has(&old)) {
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, "it holds what azconform did not write"));
        }
        self.record(content)?;
        replace_file_as(path, access, |file| file.write_all(content))
    }

    /// Call it once nothing that was written is left.
    pub fn forget(&self) -> io::Result<()> {
        self.digests().clear();
        File::options().write(true).open(&self.path)?.set_len(0)
    }
}

impl Drop for Ledger {
    fn drop(&mut self) {
        if self.is_empty() {
            let _ = fs::remove_file(&self.path);
        }
    }
}
