//! Tries a client file and its driver in a sandbox: first where nothing answers, and then where all is well.

use std::time::Duration;

use azconform_clients::Installed;
use azconform_report::Outcome;
use azconform_sandbox::{Sandbox, Worker};
use azconform_spec::Platform;
use azconform_spec::library::Library;
use azconform_spec::protocol::Certificate;
use azconform_spec::scenario::Flow;
use azconform_spec::scenario::client::Credential;
use azconform_spec::world::World;
use futures_util::future::join_all;
use serde::{Deserialize, Serialize};

use super::SealedClient;
use super::controls::Controls;
use crate::{Error, Job, Judging, keyring};

const DEADLINE: Duration = Duration::from_secs(180);

#[derive(Serialize, Deserialize)]
pub struct SelfCheckJob {
    installed: Installed,
    certificate: Certificate,
}

/// One line for each fault.
pub async fn faults_of(installed: Installed, sandbox: &Sandbox) -> Result<Vec<String>, Error> {
    let certificate = keyring().app_credential("app", "current");
    let layout = super::install::layout(&installed, &World::default_for(Platform::Entra), sandbox);
    let reply = sandbox.run(&layout, SelfCheckJob { installed, certificate }.to_bytes(), DEADLINE).await?;
    Ok(serde_json::from_slice(&reply).map_err(std::io::Error::from)?)
}

/// Tries the simplest sign-in with each credential. Gives whether one worked, and a line for each that did not.
pub async fn failed_sign_ins(installed: Installed, sandbox: &Sandbox, library: &Library) -> (bool, Vec<String>) {
    let client = SealedClient::new(installed, sandbox.clone(), keyring());
    let controls = Controls::of(library, None);
    let attempts = controls.simplest().into_iter().map(async |entry| {
        let Flow::Client(scenario) = &entry.scenario.flow else { return None };
        // That needs `az`, which is large.
        if matches!(scenario.credential.as_deref(), Some(Credential::AzLogin(_))) {
            return None;
        }
        let result = client.run(entry, scenario, &library.requirements, Judging::default()).await;
        Some((&entry.id, result)).filter(|(_, result)| result.outcome != Outcome::Skip)
    });
    let results: Vec<_> = join_all(attempts).await.into_iter().flatten().collect();
    let failures = results.iter().filter(|(_, result)| !result.call_succeeded).map(|(id, result)| {
        let why = result.reason.as_ref().or(result.findings.first().map(|finding| &finding.actual));
        format!("{id}: {}", why.map_or("", String::as_str))
    });
    (results.iter().any(|(_, result)| result.call_succeeded), failures.collect())
}

impl Job for SelfCheckJob {
    const KIND: &str = "self-check";
    type Reply = Vec<String>;

    async fn run(&self, worker: &Worker) -> Vec<String> {
        self.installed
            .self_check(worker.home(), &super::basic_variables(worker.home()).collect(), &self.certificate)
            .await
    }
}
