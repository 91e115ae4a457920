//! The files that a host gives to programs, such as a projected token.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use azconform_spec::ledger::Ledger;
use azconform_spec::{Access, replace_file_as};
use parking_lot::Mutex;

pub(crate) struct Files {
    contents: Mutex<HashMap<String, String>>,
    root: Option<PathBuf>,
    first_error: Mutex<Option<io::Error>>,
}

impl Files {
    pub fn new(root: Option<PathBuf>) -> Self {
        Self { contents: Mutex::default(), root, first_error: Mutex::default() }
    }

    pub fn read(&self, path: &str) -> Option<String> {
        self.contents.lock().get(path).cloned()
    }

    pub fn write(&self, path: &str, content: &str) {
        self.contents.lock().insert(path.to_owned(), content.to_owned());
        if let Some(on_disk) = self.on_disk(path)
            && let Err(error) = self.store(&on_disk, content.as_bytes())
        {
            let error = io::Error::new(error.kind(), format!("cannot write {}: {error}", on_disk.display()));
            self.first_error.lock().get_or_insert(error);
        }
    }

    /// A folder with a ledger may hold the user's own files too.
    fn store(&self, path: &Path, content: &[u8]) -> io::Result<()> {
        match self.root.as_deref().map(Ledger::join).transpose()?.flatten() {
            Some(ledger) => ledger.write(path, content, Access::Owner),
            None => replace_file_as(path, Access::Owner, |file| file.write_all(content)),
        }
    }

    pub fn take_error(&self) -> Option<io::Error> {
        self.first_error.lock().take()
    }

    pub fn on_disk(&self, path: &str) -> Option<PathBuf> {
        Some(self.root.as_ref()?.join(path.trim_start_matches('/')))
    }
}
