//! `azconform init-target`: writes a target file to start from.

use std::io::Write;
use std::path::Path;

use azconform_runner::subject::quoted;
use azconform_runner::{BuiltIn, Error};
use azconform_spec::Problem;

pub fn init_target(path: &Path, is_for_azure: bool, built_in: &BuiltIn) -> Result<u8, Error> {
    let kind = if is_for_azure { "azure" } else { "vendor" };
    let starter = built_in.named_or_file("starter", "suites/targets/starters/", kind)?;
    std::fs::File::create_new(path).and_then(|mut file| file.write_all(starter.text.as_bytes())).map_err(|error| {
        Problem::new(format!("cannot write {}: {error}", path.display()), "name a file that does not exist yet")
    })?;
    let (path, suite) = (quoted(&path.to_string_lossy()), if is_for_azure { "" } else { " --suite vendor" });
    super::print(&format!("Wrote {path}. Fill it in, and then run\n  azconform run{suite} --target {path}\n"))?;
    Ok(0)
}
