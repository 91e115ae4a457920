//! Tries a client file and its driver in a sandbox where nothing answers.

use std::time::Duration;

use azconform_clients::Installed;
use azconform_sandbox::{Sandbox, Worker};
use azconform_spec::Platform;
use azconform_spec::protocol::Certificate;
use azconform_spec::world::World;
use serde::{Deserialize, Serialize};

use crate::worker::Job;
use crate::{Error, keyring};

const DEADLINE: Duration = Duration::from_secs(180);

#[derive(Serialize, Deserialize)]
pub(crate) struct SelfCheckJob {
    installed: Installed,
    certificate: Certificate,
}

/// One line for each fault.
pub(crate) async fn faults_of(installed: Installed, sandbox: &Sandbox) -> Result<Vec<String>, Error> {
    let certificate = keyring().app_credential("app", "current");
    let layout = super::install::layout(&installed, &World::default_for(Platform::Entra), sandbox);
    let reply = sandbox
        .run(&layout, Job::SelfCheck(Box::new(SelfCheckJob { installed, certificate })).to_bytes(), DEADLINE)
        .await?;
    Ok(serde_json::from_slice(&reply).map_err(std::io::Error::from)?)
}

impl SelfCheckJob {
    pub async fn run(&self, worker: &Worker) -> Vec<String> {
        self.installed
            .self_check(worker.home(), &super::basic_variables(worker.home()).collect(), &self.certificate)
            .await
    }
}
