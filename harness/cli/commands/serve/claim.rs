//! The files that `serve` writes. It replaces and removes only what its ledgers show to be its own.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use azconform_spec::ledger::{Ledger, OF_FOLDER, content_of};
use azconform_spec::{Access, Problem, replace_file_as};

fn lock(ledger: &Path, claimed: &Path, kind: &str) -> Result<Ledger, Problem> {
    let help = format!("name another {kind}");
    let locked = Ledger::lock(ledger).map_err(|error| cannot_write(claimed, &error, &help))?;
    locked.ok_or_else(|| {
        Problem::new(format!("a `serve` that is running uses {}", claimed.display()), format!("stop it, or {help}"))
    })
}

fn cannot_write(path: &Path, error: &io::Error, help: &str) -> Problem {
    Problem::new(format!("cannot write {}: {error}", path.display()), help)
}

pub fn shared_by_outputs(path: &Path) -> Problem {
    Problem::new(format!("two outputs of `serve` would go to {}", path.display()), "give each a name of its own")
}

/// The folder of `--files`.
pub struct Folder {
    pub path: PathBuf,
    ledger: Ledger,
}

impl Folder {
    pub const HELP: &str = "give `--files` another folder, or move this file away";

    pub fn claim(path: PathBuf) -> Result<Self, Problem> {
        Ok(Self { ledger: lock(&path.join(OF_FOLDER), &path, "folder")?, path })
    }

    pub fn write(&self, name: &str, text: &str, access: Access) -> Result<PathBuf, Problem> {
        let path = self.path.join(name);
        self.ledger.write(&path, text.as_bytes(), access).map_err(|error| cannot_write(&path, &error, Self::HELP))?;
        Ok(path)
    }
}

/// The part of a file that is either ours or the user's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Line,
    Whole,
}

/// A file that holds our text only while the emulator listens, so that a script can wait for it.
pub struct WhileServing {
    path: PathBuf,
    unit: Unit,
    ledger: Ledger,
    content_at_claim: Vec<u8>,
}

impl WhileServing {
    const HELP: &str = "name another file";

    pub fn claim(path: &Path, unit: Unit) -> Result<Self, Problem> {
        let failed = |error| cannot_write(path, &error, Self::HELP);
        let refuse =
            |why: &str| Problem::new(format!("{} {why}", path.display()), "name another file, or delete this one");
        let foreign = || refuse("exists, and `serve` did not write it");
        let (content_at_claim, name) = content_of(path).map_err(failed)?.zip(path.file_name()).ok_or_else(foreign)?;
        let ledger = lock(&path.with_file_name(format!("{OF_FOLDER}.{}", name.display())), path, "file")?;
        let claimed = Self { path: path.to_owned(), unit, ledger, content_at_claim };
        if claimed.users_part().map_err(failed)?.is_empty() {
            Ok(claimed)
        } else if claimed.ledger.is_empty() {
            Err(foreign())
        } else if unit == Unit::Whole {
            Err(refuse("was changed after `serve` wrote it"))
        } else {
            Ok(claimed)
        }
    }

    fn units<'t>(&self, text: &'t [u8]) -> impl Iterator<Item = &'t [u8]> {
        text.split_inclusive(|byte| *byte == b'\n' && self.unit == Unit::Line)
    }

    fn users_part(&self) -> io::Result<Vec<u8>> {
        let text = content_of(&self.path)?.ok_or_else(|| io::Error::other("it is no longer a file"))?;
        Ok(self.units(&text).filter(|unit| !self.ledger.has(unit.trim_ascii_end())).flatten().copied().collect())
    }

    /// The user's lines come after ours, and so prevail.
    pub fn write(&self, text: &str) -> Result<(), Problem> {
        // Only the content shows every way in which two names can be one file, and which files the host has.
        if content_of(&self.path).is_ok_and(|content| content.as_ref() != Some(&self.content_at_claim)) {
            return Err(shared_by_outputs(&self.path));
        }
        let write = || {
            let whole = [text.as_bytes(), &self.users_part()?].concat();
            self.units(text.as_bytes()).try_for_each(|unit| self.ledger.record(unit.trim_ascii_end()))?;
            replace_file_as(&self.path, Access::Owner, |file| file.write_all(&whole))
        };
        write().map_err(|error| cannot_write(&self.path, &error, Self::HELP))
    }

    fn withdraw(&self) -> io::Result<()> {
        let kept = self.users_part()?;
        if kept.is_empty() {
            // The user may have deleted it already.
            let _ = fs::remove_file(&self.path);
            if self.path.exists() { Ok(()) } else { self.ledger.forget() }
        } else if self.unit == Unit::Line {
            replace_file_as(&self.path, Access::Owner, |file| file.write_all(&kept))
        } else {
            Ok(())
        }
    }
}

impl Drop for WhileServing {
    fn drop(&mut self) {
        if !self.ledger.is_empty() {
            let _ = self.withdraw();
        }
    }
}
