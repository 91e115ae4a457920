//! Writes files that others may be reading.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Replaces a file in one step, so that a reader sees all of the old one or all of the new.
pub fn replace_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    // Unlike the usual temporary file, this one obeys the umask, so that another container's user can read it.
    let draft = tempfile::Builder::new().prefix(".azconform-").make_in(folder, |path| File::create_new(path))?;
    let mut buffered = BufWriter::with_capacity(1 << 16, draft);
    fill(&mut buffered)?;
    buffered.into_inner()?.persist(path)?;
    Ok(())
}
