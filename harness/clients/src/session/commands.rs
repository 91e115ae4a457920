//! Clients that are commands, each of which runs to its end.

use std::path::PathBuf;

use azconform_sandbox::process;
use azconform_spec::Source;
use azconform_spec::client_file::{ResultFields, Step};
use azconform_spec::protocol::{Expiry, Success};
use minijinja::Value;
use parking_lot::Mutex;
use tokio::time::Instant;

use super::configured::{Configured, Planned, cannot, command};
use super::{Answer, OUTPUT_BYTES};
use crate::templates::{Files, Names, Scope, Variables};

/// What the user would have seen.
#[derive(Default)]
pub(super) struct Transcript(Mutex<String>);

impl Transcript {
    pub fn add(&self, text: &str) {
        self.0.lock().extend(text.lines().flat_map(|line| [line, "\n"]));
    }

    pub fn into_text(self) -> String {
        self.0.into_inner()
    }
}

/// Steps that share a folder.
struct Script<'a> {
    source: &'a Source,
    names: Names,
    saved: Variables,
    env: Variables,
    folder: PathBuf,
    until: Instant,
    transcript: &'a Transcript,
}

impl Script<'_> {
    /// Gives what the last step printed, which is not yet in the transcript.
    async fn run(&mut self, steps: &[Step]) -> Result<String, Answer> {
        let mut printed = String::new();
        for step in steps {
            let Some(words) = self.names.in_file(self.source).command(step)? else { continue };
            self.transcript.add(&printed);
            printed = self.run_one(&words).await?;
            if let Some(name) = &step.save {
                self.saved.insert(name.clone(), std::mem::take(&mut printed).trim().to_owned());
                self.names = self.names.clone().with_sparse("saved", &self.saved);
            }
        }
        Ok(printed)
    }

    async fn run_one(&self, words: &[String]) -> Result<String, Answer> {
        let left = self.until.saturating_duration_since(Instant::now());
        let finished = process::run(command(words, &self.env, &self.folder), left, OUTPUT_BYTES).await;
        let finished = finished.map_err(cannot(&format!("run `{}`", words[0])))?;
        let (stdout, stderr) = (finished.stdout.to_string(), finished.stderr.to_string());
        self.transcript.add(&stderr);
        if finished.succeeded() {
            return Ok(stdout);
        }
        self.transcript.add(&stdout);
        let message = format!("{}\n{}", stderr.trim(), stdout.trim()).trim().to_owned();
        Err(match finished.status {
            None => Answer::TimedOut,
            // A shell's or a loader's way to say that the program never ran, or a signal from outside.
            Some(status) if matches!(status.code(), None | Some(126 | 127)) => {
                Answer::Broken(format!("`{}` ended with {status}\n{message}", words[0]))
            }
            Some(_) => Answer::Failure(message),
        })
    }
}

pub(super) async fn log_in(
    configured: &mut Configured<'_>,
    until: Instant,
    transcript: &Transcript,
) -> Result<(), Answer> {
    let Some((source, steps)) = configured.installed.definition.list(|file| &file.login) else { return Ok(()) };
    let folder = configured.work_folder(&Files::new())?;
    let (names, env) = (configured.names.clone(), configured.env.clone());
    let mut script = Script { source, names, saved: configured.saved.clone(), env, folder, until, transcript };
    transcript.add(&script.run(steps).await?);
    (configured.names, configured.saved) = (script.names, script.saved);
    Ok(())
}

pub(super) async fn act(
    configured: &Configured<'_>,
    planned: &Planned<'_>,
    until: Instant,
    transcript: &Transcript,
) -> Answer {
    let Planned { source, action, names } = planned;
    let attempt = async {
        let mut env = configured.env.clone();
        env.extend(names.in_file(source).variables(&action.env)?);
        let folder = configured.work_folder(&names.in_file(source).files(&action.files)?)?;
        let mut script =
            Script { source, names: names.clone(), saved: configured.saved.clone(), env, folder, until, transcript };
        let printed = script.run(&action.steps).await?;
        let result = action.result.as_ref().zip(serde_json::from_str::<serde_json::Value>(&printed).ok());
        let Some((fields, json)) = result else {
            transcript.add(&printed);
            return Ok(Success::default());
        };
        Ok(read_result(fields, &script.names.with("printed", json).in_file(source)))
    };
    attempt.await.map_or_else(|answer: Answer| answer, Answer::Success)
}

fn read_result(fields: &ResultFields, scope: &Scope<'_>) -> Success {
    let [token, expires_on, value] =
        [&fields.token, &fields.expires_on, &fields.value].map(|field| scope.lookup(field.as_ref()?));
    let text = |value: Value| value.to_string();
    Success { token: token.map(text), expires_on: expires_on.map(text).map(read_expiry), value: value.map(text) }
}

fn read_expiry(text: String) -> Expiry {
    let seconds = text.parse::<f64>().ok().filter(|seconds| seconds.is_finite());
    let time = || Some(text.parse::<jiff::Timestamp>().ok()?.as_second() as f64);
    seconds.or_else(time).map_or(Expiry::Unreadable(text), Expiry::At)
}
