//! Tells a tool that cannot start from one that started and failed.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use azconform_sandbox::process;
use azconform_spec::client_file::StartCheck;
use azconform_spec::protocol::Success;
use regex::Regex;

use super::configured::{Configured, command};
use super::{Answer, OUTPUT_BYTES};
use crate::Installed;
use crate::templates::Files;

const DEADLINE: Duration = Duration::from_secs(30);
const HELP: &str = "A client gets a new home folder and none of your variables, and the sandbox empties /tmp. If this \
                    is a wrapper or a shim, name the real binary. If not, see that it is built for this machine, and \
                    that its interpreter and libraries are there.";

/// Whether a tool that never started could have given this answer.
pub(super) fn is_in_doubt(answer: &Answer, installed: &Installed) -> bool {
    match answer {
        Answer::Failure(_) | Answer::TimedOut | Answer::Broken(_) => true,
        // A script can lose the exit status of the program that it wraps.
        Answer::Success(success) => *success == Success::default() && installed.build.as_deref().is_some_and(is_script),
        Answer::Unsupported(_) => false,
    }
}

fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!"
}

/// The checks run without the credential, so that none of them can sign in.
pub(super) async fn run(configured: &Configured<'_>) -> Result<(), Answer> {
    let Some((source, checks)) = configured.installed.definition.list(|file| &file.start_checks) else { return Ok(()) };
    let (scope, folder) = (configured.names.in_file(source), configured.work_folder(&Files::new())?);
    for check in checks {
        let words = scope.words(&check.run)?;
        if let Some(fault) = fault_of(check, command(&words, &configured.env_without_credential, &folder)).await {
            let (name, words) = (&configured.installed.name, words.join(" "));
            return Err(Answer::Broken(format!("{name} cannot start: `{words}` {}\n{HELP}", fault.trim_end())));
        }
    }
    Ok(())
}

async fn fault_of(check: &StartCheck, command: std::process::Command) -> Option<String> {
    let finished = match process::run(command, DEADLINE, OUTPUT_BYTES).await {
        Ok(finished) => finished,
        Err(error) => return Some(format!("did not run: {error}")),
    };
    let output = format!("{}{}", finished.stderr, finished.stdout);
    let ending = match finished.status {
        Some(status) => format!("ended with {status}"),
        None => format!("did not end within {} s", DEADLINE.as_secs()),
    };
    match &check.prints {
        None => (!finished.succeeded()).then(|| format!("{ending}\n{output}")),
        Some(pattern) if Regex::new(pattern).is_ok_and(|regex| regex.is_match(&output)) => None,
        Some(pattern) => Some(format!("{ending}, and did not print `{}`\n{output}", pattern.value)),
    }
}
