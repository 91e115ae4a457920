//! Reads and writes files so that nothing is lost and no old verdict stands for a new run.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use azconform_spec::replace_file;

use crate::{Error, Results, Verdict, drift, gate, html, json, junit, markdown, masking};

/// Each report, and what marks it as ours near its start.
const REPORTS: [(&str, &str); 5] = [
    (drift::FILE, drift::MARK),
    (junit::FILE, junit::MARK),
    (json::FILE, json::MARK),
    (html::FILE, html::MARK),
    (markdown::FILE, markdown::MARK),
];
const MARK_WITHIN_BYTES: u64 = 8192;

/// The contents of the reports.
pub(crate) struct Reports {
    json: String,
    summary: String,
    drift: Option<String>,
    junit: io::Result<Vec<u8>>,
}

impl Reports {
    pub fn of(results: &Results, verdict: &Verdict) -> Self {
        let mut junit = Vec::new();
        Self {
            json: json::render(results, verdict),
            summary: markdown::summary(results, verdict),
            drift: drift::page(results),
            junit: junit::write(results, verdict, &mut junit).map(|()| junit),
        }
    }
}

/// The folder that a run reports into.
#[derive(Debug)]
pub struct OutDir(PathBuf);

impl OutDir {
    /// Call it before the run. It replaces earlier reports with ones that say the run is unfinished, which also proves
    /// that the folder can be written. It refuses to replace a file that azconform did not write.
    pub fn prepare(path: impl Into<PathBuf>) -> Result<Self, Error> {
        let out = Self(path.into());
        let mut stand_in = Results { unfinished: true, ..Results::default() };
        let verdict = gate(&mut stand_in, None);
        let files = REPORTS.iter().map(|(name, mark)| (out.file(name), mark));
        let prepared = files.clone().try_for_each(|(path, mark)| refuse_foreign(&path, mark));
        if let Err(error) = prepared.and_then(|()| out.store(Reports::of(&stand_in, &verdict))) {
            // Even a full disk lets us take our old reports away. The first error is the one to tell.
            for (path, _) in files.filter(|(path, mark)| refuse_foreign(path, mark).is_ok()) {
                let _ = fs::remove_file(path);
            }
            return Err(error);
        }
        Ok(out)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// Writes every report, and prints nothing.
    pub fn write(&self, results: &Results, verdict: &Verdict) -> Result<(), Error> {
        self.store(masking::render(results, verdict, Reports::of))
    }

    pub(crate) fn store(&self, Reports { json, summary, drift, junit }: Reports) -> Result<(), Error> {
        // The files that other programs judge by come last, so they say "unfinished" if the disk fills up.
        replace(&self.file(html::FILE), |file| html::write(&json, file))?;
        replace(&self.file(markdown::FILE), |file| file.write_all(summary.as_bytes()))?;
        let path = self.file(drift::FILE);
        match drift {
            Some(page) => replace(&path, |file| file.write_all(page.as_bytes()))?,
            None if path.exists() => fs::remove_file(&path).map_err(|cause| Error::Write { path, cause })?,
            None => {}
        }
        replace(&self.file(json::FILE), |file| file.write_all(json.as_bytes()))?;
        replace(&self.file(junit::FILE), |file| file.write_all(&junit?))
    }
}

fn refuse_foreign(path: &Path, mark: &str) -> Result<(), Error> {
    if !path.exists() {
        return Ok(());
    }
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MARK_WITHIN_BYTES).read_to_end(&mut start))
        .map_err(|cause| Error::Read { path: path.to_owned(), cause })?;
    if start.is_empty() || encoding_rs::UTF_8.decode_without_bom_handling(&start).0.contains(mark) {
        Ok(())
    } else {
        Err(Error::Foreign(path.to_owned()))
    }
}

/// Through a symbolic link, it is the file behind the link that is meant.
pub(crate) fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    replace_file(&real, fill).map_err(|cause| Error::Write { path: path.to_owned(), cause })
}
