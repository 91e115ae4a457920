//! Updates a baseline's file, which the shards of a run may do at the same time.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use azconform_spec::Source;
use same_file::Handle;

use super::{Baseline, Origin, comments};
use crate::{Error, Results, files};

const HEADER: &str = "\
# Failures that azconform already knows of. `azconform run --update-baseline` writes this file.
# Say why a case fails in its `reason`.
";

impl Baseline {
    /// Applies [`Self::update`] to the file as it is now, and keeps its comments. Gives the result and the changes.
    pub fn update_file(path: &Path, results: &Results, origin: &Origin) -> Result<(Self, Vec<String>), Error> {
        let _lock = Lock::beside(path).map_err(|cause| Error::Write { path: path.to_owned(), cause })?;
        let source = path.exists().then(|| Source::read(path)).transpose().map_err(Box::new)?;
        let before = source.as_ref().map(Self::parse).transpose().map_err(Box::new)?;
        let mut baseline = before.clone().unwrap_or_default();
        let changes = baseline.update(results, origin)?;
        if before.as_ref() != Some(&baseline) {
            let yaml = serde_saphyr::to_string(&baseline).expect("maps of strings are valid YAML");
            let yaml = comments::carry_over(source.as_ref().map_or(HEADER, |source| &source.text), &yaml);
            files::replace(path, |file| file.write_all(yaml.as_bytes()))?;
        }
        Ok((baseline, changes))
    }
}

/// The baseline itself cannot hold the lock, since an update puts a new file in its place.
struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Lock {
    fn beside(baseline: &Path) -> io::Result<Self> {
        let real = baseline.canonicalize().or_else(|_| std::path::absolute(baseline))?;
        let path = real.with_file_name(format!(".{}.azconform-lock", real.file_name().unwrap_or_default().display()));
        real.parent().map_or(Ok(()), fs::create_dir_all)?;
        loop {
            let file = Handle::from_file(File::options().append(true).create(true).open(&path)?)?;
            file.as_file().lock()?;
            // The last holder has removed the file, and a lock on a removed file keeps nobody out.
            if Handle::from_path(&path).is_ok_and(|current| current == file) {
                return Ok(Self { path, _file: file });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
