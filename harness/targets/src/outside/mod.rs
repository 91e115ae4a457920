//! A target that we do not control: Azure itself, or a vendor's product.

mod bindings;
mod client_fixture;
mod draft;
mod file;
mod fit;
mod fixture;
mod gaps;
mod hooks;
mod issuer;
mod launch;
mod learn;
mod literals;
mod needs;
mod open;
mod path;
mod place;
mod renamed;
mod statement;
mod unstated;
mod writes;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use azconform_emulator::keys::Keyring;
use azconform_report::Subject;
use azconform_spec::library::{Case, Requirements};
use azconform_spec::requirement::Level;
use azconform_spec::scenario::Flow;
use azconform_spec::target_file::CloudName;
use azconform_spec::world::{CloudKind, World};
use azconform_spec::{Host, Period, Platform};
use azconform_wire::Secrets;
use azconform_wire::network::Network;
pub use client_fixture::ClientFixture;
pub use open::Opening;
use parking_lot::Mutex;
use tokio::sync::RwLock;
use tokio::task::JoinSet;

use self::fit::Provided;
use self::fixture::{OutsideFixture, Permit};
use self::hooks::Hooks;
use self::launch::Product;
use self::needs::Needs;
use self::writes::Writes;
use super::{Fixture, Target};
use crate::Unjudged;

/// How long a scenario may wait, unless the target allows more.
const USUAL_LONGEST_WAIT: Duration = Duration::from_secs(15);

#[derive(Clone)]
pub struct Outside(Arc<Shared>);

struct Shared {
    subject: Subject,
    areas: Vec<Platform>,
    longest_wait: Duration,
    /// Why no case can be judged, as when the product did not start.
    start_failure: Option<String>,
    provided: Provided,
    cloud_names: Vec<(CloudName, String)>,
    certificates: HashMap<String, open::AppCertificate>,
    keys: Arc<Keyring>,
    files: Option<PathBuf>,
    secrets: Secrets,
    network: Arc<Network>,
    has_answered: AtomicBool,
    writes: Writes,
    hooks: Option<Hooks>,
    /// Whether the target has left the world that its file states.
    is_set_up: AtomicBool,
    /// Cases that only read share the target. Any other case has it alone.
    permits: Arc<RwLock<()>>,
    product: Mutex<Option<Product>>,
    _issuer: Option<JoinSet<()>>,
}

fn only_on_emulator(what: &str) -> Unjudged {
    Unjudged::Skip(format!("it {what}, which only the built-in emulator allows"))
}

/// Finds the mistakes in a target file that show without running anything.
pub fn check(source: azconform_spec::Source) -> Result<(), azconform_spec::BadFile> {
    file::Reader::new(source, &Default::default()).map(drop)
}

/// Whether a vendor can be held to a case: it needs no fault and no other clock, and has a check that binds.
pub fn is_observable(case: &Case) -> bool {
    let Flow::Endpoint(scenario) = &case.scenario.flow else { return false };
    let needs = Needs::of(case, scenario);
    let binds = scenario.steps.iter().any(|step| step.expect.is_some() || step.should.is_some());
    binds && needs.emulator_only.is_none() && needs.waits <= USUAL_LONGEST_WAIT
}

pub fn checks_a_must(case: &Case, requirements: &Requirements) -> bool {
    let Flow::Endpoint(scenario) = &case.scenario.flow else { return false };
    let binding = scenario.steps.iter().filter(|step| step.expect.is_some());
    binding.filter_map(|step| scenario.cited(step, requirements, false)).any(|cited| cited.level == Level::Must)
}

impl Shared {
    fn check_runnable(&self, needs: &Needs) -> Result<(), Unjudged> {
        if let Some(what) = needs.emulator_only {
            return Err(only_on_emulator(what));
        }
        if needs.waits > self.longest_wait {
            let waits = Period::seconds(needs.waits.as_secs() as i64);
            return Err(Unjudged::Skip(format!("it may wait {waits}: add `longest-wait: {waits}` to a target file")));
        }
        self.start_failure.clone().map_or(Ok(()), |why| Err(Unjudged::Error(why)))
    }

    /// Undoes what a case that had the target alone did to it. Gives what could not be undone.
    async fn restore(&self) -> Vec<String> {
        let mut left = self.writes.clean_up(&self.network).await;
        let hooks = self.hooks.as_ref().filter(|hooks| hooks.reset.is_some() && self.is_set_up.load(Ordering::Relaxed));
        if let Some(hooks) = hooks {
            match hooks.reset().await {
                Ok(()) => self.is_set_up.store(false, Ordering::Relaxed),
                Err(why) => left.push(why),
            }
        }
        left
    }

    fn masked(&self, mut text: String) -> String {
        self.secrets.masker().mask(&mut text);
        text
    }

    fn masked_reason(&self, why: Unjudged) -> Unjudged {
        match why {
            Unjudged::Error(why) => Unjudged::Error(self.masked(why)),
            skip => skip,
        }
    }
}

impl Outside {
    pub fn is_azure(&self) -> bool {
        self.0.network.is_azure
    }

    async fn set_up(&self, hooks: &Hooks, case: &Case, needs: &Needs) -> Result<OutsideFixture, Unjudged> {
        let target = &self.0;
        target.provided.check_issuer(needs)?;
        let mut world = case.world.unnamed();
        if world.cloud.kind == target.provided.world.cloud.kind {
            bindings::rename_cloud(&mut world, &target.cloud_names);
        }
        world.test_issuer.url.clone_from(&target.provided.world.test_issuer.url);
        let all = target.permits.clone().write_owned().await;
        target.is_set_up.store(true, Ordering::Relaxed);
        let variables = match hooks.set_up(case, &world, &target.keys).await {
            Ok(variables) => variables,
            Err(why) => {
                target.restore().await;
                return Err(Unjudged::Error(why));
            }
        };
        Ok(OutsideFixture::new(target.clone(), Arc::new(world), Permit::SetUp { _exclusive: all, variables }))
    }

    async fn fixture_for(&self, case: &Case, needs: &Needs) -> Result<OutsideFixture, Unjudged> {
        let target = &self.0;
        target.check_runnable(needs)?;
        let permit = match (target.provided.fit(case, needs), &target.hooks) {
            (Ok(world), None) if needs.writes => {
                let (all, prefix) = (target.permits.clone().write_owned().await, target.writes.next_prefix());
                return Ok(OutsideFixture::new(target.clone(), world, Permit::Writing { _exclusive: all, prefix }));
            }
            (Ok(world), _) if !needs.writes => {
                let shared = target.permits.clone().read_owned().await;
                // Without `reset`, the first `set-up` ends the world that the file states.
                (!target.is_set_up.load(Ordering::Relaxed)).then_some((world, Permit::Reading { _shared: shared }))
            }
            (Err(why), None) => return Err(why),
            _ => None,
        };
        match (permit, &target.hooks) {
            (Some((world, permit)), _) => Ok(OutsideFixture::new(target.clone(), world, permit)),
            (None, hooks) => {
                self.set_up(hooks.as_ref().expect("only a target with `set-up` gets here"), case, needs).await
            }
        }
    }
}

#[async_trait]
impl Target for Outside {
    fn subject(&self) -> Subject {
        self.0.subject.clone()
    }

    fn is_meant_for(&self, case: &Case) -> bool {
        let (target, area) = (&self.0, case.platform);
        let world = &target.provided.world;
        if !target.areas.is_empty() {
            return target.areas.contains(&area);
        }
        let is_own_cloud =
            World::default_for(area).cloud.kind == world.cloud.kind || case.world.cloud.kind == world.cloud.kind;
        let is_own_host = [Host::Workstation, world.host].contains(&area.host()) || area.cloud() != CloudKind::Public;
        target.hooks.is_some() || (is_own_cloud && is_own_host)
    }

    async fn fixture(&self, case: &Case) -> Result<Arc<dyn Fixture>, Unjudged> {
        let Flow::Endpoint(scenario) = &case.scenario.flow else { unreachable!("a target takes endpoint scenarios") };
        match self.fixture_for(case, &Needs::of(case, scenario)).await {
            Ok(fixture) => Ok(Arc::new(fixture)),
            Err(why) => Err(self.0.masked_reason(why)),
        }
    }

    async fn close(&self) -> Vec<String> {
        let mut left = self.0.restore().await;
        let product = self.0.product.lock().take();
        if let Some(product) = product {
            left.extend(product.stop().await.err());
        }
        left.into_iter().map(|text| self.0.masked(text)).collect()
    }
}
