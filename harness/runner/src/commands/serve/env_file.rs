//! The `KEY=VALUE` lines that point a client at the emulator.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use azconform_spec::{Problem, replace_file};

use crate::subject::quoted;

/// The first variable, by which a file is known to be ours.
pub const MARK: &str = "AZCONFORM_URL";

/// Values are bare wherever a shell allows it, because `docker run --env-file` keeps quotes.
pub fn lines(variables: &[(String, String)]) -> String {
    let is_special = |c: char| c.is_whitespace() || "\"'`$\\&|;<>()#".contains(c);
    let line = |(name, value): &(String, String)| {
        let is_bare = !value.contains(is_special) && !value.starts_with('~') && !value.contains(":~");
        format!("{name}={}\n", if is_bare { value.clone() } else { quoted(value) })
    };
    variables.iter().map(line).collect()
}

/// Exists only while the emulator listens, so that a script can wait for it.
pub struct WhileServing(PathBuf);

impl WhileServing {
    /// An earlier file is replaced only if it starts with `mark`.
    pub fn write(path: &Path, lines: &str, mark: &str) -> Result<Self, Problem> {
        let failed =
            |error: io::Error| Problem::new(format!("cannot write {}: {error}", path.display()), "name another file");
        if !is_replaceable(path, mark).map_err(failed)? {
            let cause = format!("{} exists, and `serve` did not write it", path.display());
            return Err(Problem::new(cause, "name another file, or delete this one"));
        }
        replace_file(path, |file| file.write_all(lines.as_bytes())).map_err(failed)?;
        Ok(Self(path.to_owned()))
    }
}

impl Drop for WhileServing {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

/// A project's own `.env` must not be lost.
fn is_replaceable(path: &Path, mark: &str) -> io::Result<bool> {
    match fs::symlink_metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(true),
        Ok(metadata) if !metadata.is_file() => Ok(false),
        found => {
            let mut start = Vec::new();
            found.and(File::open(path))?.take(mark.len() as u64).read_to_end(&mut start)?;
            Ok(start.is_empty() || start == mark.as_bytes())
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("https://127.0.0.1:1/a?b=c", "A=https://127.0.0.1:1/a?b=c\n")]
    #[case("emu8Q~x", "A=emu8Q~x\n")]
    #[case("/my files/$(id)", "A='/my files/$(id)'\n")]
    fn a_value_is_quoted_only_if_a_shell_needs_it(#[case] value: &str, #[case] line: &str) {
        assert_eq!(lines(&[("A".into(), value.into())]), line);
    }

    #[rstest]
    #[case("", true)]
    #[case("AZCONFORM_URL=http://127.0.0.1:1\n", true)]
    #[case("DATABASE_URL=postgres://\n", false)]
    fn only_an_empty_or_earlier_file_is_replaced(#[case] before: &str, #[case] replaced: bool) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(".env");
        fs::write(&path, before).unwrap();
        let written = WhileServing::write(&path, "new", MARK);
        assert_eq!(written.is_ok(), replaced);
        assert_eq!(fs::read_to_string(&path).unwrap(), if replaced { "new" } else { before });
        drop(written);
        assert_eq!(path.exists(), !replaced);
    }
}
