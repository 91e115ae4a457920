//! `azconform report`: works on the results of earlier runs.

use std::path::{Path, PathBuf};

use azconform_report::{Look, OutDir, Results, gate, publish};
use azconform_runner::suite_file::required_by;
use azconform_runner::{BuiltIn, Error};

/// `suite` adds what it requires, which lets the runs on several hosts be held to one list.
pub fn merge(inputs: &[PathBuf], suite: Option<&str>, out: &Path, built_in: &BuiltIn) -> Result<u8, Error> {
    let merged = azconform_report::merge(inputs).map_err(Error::from).and_then(|mut results| {
        if let Some(name) = suite {
            let required = required_by(&built_in.suite(name)?.1);
            results.required.subjects.extend(required.subjects);
            results.required.cases.extend(required.cases);
        }
        Ok(results)
    });
    // A refused merge must not leave an older report standing, nor wipe one of its own inputs.
    let is_input = |input: &PathBuf| {
        input.canonicalize().is_ok_and(|input| out.canonicalize().is_ok_and(|out| input.starts_with(out)))
    };
    let out = if merged.is_err() && inputs.iter().any(is_input) { None } else { Some(OutDir::prepare(out)?) };
    let mut results = merged?;
    let verdict = gate(&mut results, None);
    out.map_or(Ok(()), |out| publish(&results, &verdict, &out))?;
    Ok(verdict.exit_code)
}

pub fn diff(before: &Path, after: &Path) -> Result<u8, Error> {
    let diff = azconform_report::diff(&Results::read(before)?, &Results::read(after)?)?;
    super::print(&diff.render(Look::of_stdout()))?;
    Ok(diff.exit_code())
}

pub fn matrix(results: &Path) -> Result<u8, Error> {
    super::print(&azconform_report::matrix(&Results::read(results)?))?;
    Ok(0)
}
