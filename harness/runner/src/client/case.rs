//! One client case, as it runs inside its sandbox.

use std::sync::Arc;

use azconform_clients::{Installed, Session};
use azconform_diagnose::remedies::Known;
use azconform_diagnose::rules::{Observed, Rules};
use azconform_emulator::keys::ExportedKeys;
use azconform_report::CaseResult;
use azconform_sandbox::Worker;
use azconform_spec::library::Requirements;
use azconform_spec::scenario::Scenario;
use azconform_spec::scenario::client::Step;
use azconform_spec::world::World;
use azconform_spec::{Period, Platform, Source};
use azconform_targets::Unjudged;
use serde::{Deserialize, Serialize};

use super::basic_variables;
use super::intent::Intent;
use super::judge::unjudged;
use super::steps::Steps;
use crate::Job;
use crate::record::{Judging, Record};
use crate::sealed::SealedAzure;

#[derive(Serialize, Deserialize)]
pub struct CaseJob {
    pub source: Source,
    pub platform: Platform,
    /// Those that the scenario and the rules cite.
    pub requirements: Requirements,
    pub installed: Installed,
    pub keys: ExportedKeys,
    pub judging: Judging,
}

impl Job for CaseJob {
    const KIND: &str = "case";
    type Reply = CaseResult;

    async fn run(&self, worker: &Worker) -> CaseResult {
        let mut record = Record::default();
        if let Err(why) = self.run_steps(worker, &mut record).await {
            record.unjudged = Some(why);
        }
        record.conclude(self.judging)
    }
}

impl CaseJob {
    async fn run_steps(&self, worker: &Worker, record: &mut Record) -> Result<(), Unjudged> {
        let scenario: Scenario<Step> = self.source.parse().map_err(Unjudged::error)?;
        let change = scenario.world.as_ref().map(|change| (*change.value).clone()).unwrap_or_default();
        let world =
            Arc::new(World::default_for(self.platform).changed(&change, Period::default()).map_err(Unjudged::error)?);
        let azure = SealedAzure::start(world.clone(), &change.faults.unwrap_or_default(), self.keys.clone()).await;
        let azure = azure.map_err(|error| Unjudged::Error(format!("cannot start the emulator: {error}")))?;
        let intent = Intent::new(&azure.emulator, world.clone());

        let mut env = azure.variables();
        env.extend(basic_variables(worker.home()));
        intent.adjust(&mut env, &scenario)?;
        let credential = intent.credential(&scenario)?;
        let given = credential.login.as_deref().unwrap_or(&credential);
        given.secret.iter().chain(&given.assertion).for_each(|secret| record.secrets.add(secret));
        env.iter().for_each(|(name, value)| record.secrets.add_named(name, value));
        record.secrets.add_world(&world);

        let rules = Rules::for_client(world.clone(), &env, &credential);
        record.known = Known { host: Some(world.host), variables: env.clone(), world: Some(world.clone()) };
        let mut session = Session::start(&self.installed, intent.setup(&scenario, worker.home(), env, credential));
        let login = session.make_login().await;
        // The requests that made an `az login` are not this client's.
        let rules = &Observed::start(&azure.emulator, rules);
        let mut steps = Steps {
            source: &self.source,
            requirements: &self.requirements,
            installed: &self.installed,
            scenario: &scenario,
            intent,
            emulated: Some((&azure.emulator, rules)),
            journal: Vec::new(),
            record,
        };
        steps.take_journal(0)?;
        let ended = match login {
            Ok(()) => steps.run(&mut session).await,
            Err(answer) => Err(unjudged(&answer).unwrap_or_else(|| Unjudged::error("the login could not be made"))),
        };
        steps.record.output = session.output().await;
        steps.record.findings.extend(rules.lock().findings(&steps.record.output, &self.requirements));
        steps.take_journal(0)?;
        ended
    }
}
