//! One client case, as it runs inside its sandbox.

use std::sync::Arc;

use azconform_clients::{Answer, Installed, Session};
use azconform_diagnose::remedies::Known;
use azconform_diagnose::rules::{Observed, Rules};
use azconform_emulator::Emulator;
use azconform_emulator::journal::Entry;
use azconform_emulator::keys::ExportedKeys;
use azconform_report::CaseResult;
use azconform_sandbox::Worker;
use azconform_spec::library::Requirements;
use azconform_spec::scenario::Scenario;
use azconform_spec::scenario::client::Step;
use azconform_spec::world::World;
use azconform_spec::{Located, Period, Platform, Source};
use azconform_targets::Unjudged;
use azconform_wire::Traced;
use serde::{Deserialize, Serialize};

use super::basic_variables;
use super::intent::Intent;
use super::judge::{CallJudge, unjudged};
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

struct Run<'a> {
    job: &'a CaseJob,
    scenario: &'a Scenario<Step>,
    emulator: &'a Emulator,
    intent: Intent,
    journal: Vec<Entry>,
    rules: &'a Observed<Rules>,
    record: &'a mut Record,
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
        let emulator = &azure.emulator;
        let mut run = Run { job: self, scenario: &scenario, emulator, intent, journal: Vec::new(), rules, record };
        run.take_journal(0)?;
        let ended = match login {
            Ok(()) => run.all_steps(&mut session).await,
            Err(answer) => Err(unjudged(&answer).unwrap_or_else(|| Unjudged::error("the login could not be made"))),
        };
        run.record.output = session.output().await;
        run.record.findings.extend(rules.lock().findings(&run.record.output, &self.requirements));
        run.take_journal(0)?;
        ended
    }
}

impl Run<'_> {
    async fn all_steps(&mut self, session: &mut Session<'_>) -> Result<(), Unjudged> {
        for (number, step) in (1..).zip(self.scenario.steps.iter()) {
            if let Some(call) = self.intent.call(step)? {
                let began = self.emulator.now().as_second();
                let answers = session.perform(&call, step.concurrent.unwrap_or(1)).await;
                // Later steps build on this one, so they could only repeat its failure.
                if !self.judge(number, step, began, &answers)? {
                    break;
                }
            } else if let Some(wait) = step.wait {
                tokio::time::sleep(wait.duration()).await;
            } else if let Some(fault) = &step.fault {
                self.emulator.inject(fault);
            } else if let Some(change) = &step.change {
                self.emulator.change(change).map_err(Unjudged::error)?;
                let world = self.intent.world.changed(change, Period::default()).map_err(Unjudged::error)?;
                self.record.secrets.add_world(&world);
                self.intent = Intent::new(self.emulator, Arc::new(world));
                self.rules.lock().change_world(self.intent.world.clone());
            }
        }
        Ok(())
    }

    /// Whether everything that must hold did.
    fn judge(&mut self, number: u32, step: &Located<Step>, began: i64, answers: &[Answer]) -> Result<bool, Unjudged> {
        let earlier = self.journal.len();
        self.take_journal(number)?;
        let call = CallJudge {
            source: &self.job.source,
            requirements: &self.job.requirements,
            installed: &self.job.installed,
            scenario: self.scenario,
            step,
            number,
            intent: &self.intent,
            began,
            journal: Some(&self.journal),
            during: &self.journal[earlier..],
        };
        call.judge(answers, self.record)
    }

    fn take_journal(&mut self, step: u32) -> Result<(), Unjudged> {
        let page = self.emulator.take_journal();
        self.record.trace.extend(page.entries.iter().map(|entry| Traced::from_journal(entry, step)));
        self.journal.extend(page.entries);
        if page.dropped > 0 {
            return Err(Unjudged::Error(format!(
                "the client sent more than the journal holds: {} entries were lost",
                page.dropped
            )));
        }
        self.emulator.take_file_error().map_or(Ok(()), |error| Err(Unjudged::error(error)))
    }
}
