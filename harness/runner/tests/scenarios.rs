//! Each endpoint case is a test. It passes on the emulator, and fails on a stand-in that lets it sign in and then says
//! yes to everything.
//! With `AZCONFORM_MUTANT` set, it judges a mutant of the emulator instead; see docs/contributing/mutation-testing.md.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use async_trait::async_trait;
use azconform_emulator::keys::{Certificate, Keyring};
use azconform_report::{CaseResult, Look, Outcome, Subject, explain};
use azconform_runner::{Judging, endpoint, variables};
use azconform_spec::Source;
use azconform_spec::library::{Case, Library, holds_requirements, read_folder};
use azconform_spec::scenario::Flow;
use azconform_spec::scenario::endpoint::Sign;
use azconform_spec::world::{Fault, World, WorldChange};
use azconform_targets::{Emulated, Fixture, Target, Unjudged};
use azconform_wire::{Incoming, Outgoing, SendError, SendOptions};
use libtest_mimic::{Arguments, Failed, Trial};

fn main() -> ExitCode {
    let arguments = Arguments::from_args();
    let mut sources =
        read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios")).expect("the folder is there");
    // nextest starts a process for each test, which need not load the others.
    if let Some((_, name)) = arguments.filter.as_deref().filter(|_| arguments.exact).and_then(|id| id.split_once('/')) {
        sources.retain(|source: &Source| {
            holds_requirements(source) || Path::new(&source.name).file_stem() == Some(name.as_ref())
        });
    }
    let library = Arc::new(Library::load(sources, variables).unwrap_or_else(|bad| panic!("\n{bad}")));
    let emulator =
        Arc::new(Emulated::new(Arc::new(Keyring::cached_in(Path::new(env!("CARGO_TARGET_TMPDIR")).join("keys")))));
    let cases = library.cases.iter().filter(|case| !case.scenario.is_for_clients());
    if std::env::var_os("AZCONFORM_MUTANT").is_some() {
        return judge_mutant(&library, cases.collect(), &emulator);
    }
    let trial = |case: &Case| {
        let (library, emulator, case) = (library.clone(), emulator.clone(), case.clone());
        Trial::test(case.id.clone(), move || test(&library, &case, emulator))
    };
    libtest_mimic::run(&arguments, cases.map(trial).collect()).exit_code()
}

fn run(library: &Library, case: &Case, target: &dyn Target, strict: bool) -> CaseResult {
    let Flow::Endpoint(scenario) = &case.scenario.flow else { unreachable!() };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime starts");
    let record = runtime.block_on(endpoint::run(case, scenario, &library.requirements, target));
    CaseResult { id: case.id.clone(), ..record.conclude(Judging { strict, full_traces: false }) }
}

fn test(library: &Library, case: &Case, emulator: Arc<Emulated>) -> Result<(), Failed> {
    let result = run(library, case, &*emulator, true);
    if result.outcome != Outcome::Pass {
        return Err(explain(&result, true, Look::Plain).into());
    }
    match run(library, case, &StandIn { emulator, honest: opening_captures(case).into() }, false).outcome {
        Outcome::Fail => Ok(()),
        other => Err(format!("a stand-in that answers 200 {{}} to everything gets {other:?}, not a failure").into()),
    }
}

/// Stops at the first case that does not pass on the emulator twice in a row, so that a busy machine kills no mutant.
fn judge_mutant(library: &Library, mut cases: Vec<&Case>, emulator: &Emulated) -> ExitCode {
    // To save time, the area that the changed file is named for goes first.
    let changed = Command::new("git").args(["diff", "--name-only", "--", "../emulator"]).output().expect("git runs");
    let changed = String::from_utf8_lossy(&changed.stdout).replace('_', "-").replace("imds", "vm");
    cases.sort_by_key(|case| !changed.contains(&format!("/{}", case.platform)));
    let failure = |case| Some(run(library, case, emulator, true)).filter(|result| result.outcome != Outcome::Pass);
    let Some(result) = cases.into_iter().find_map(|case| failure(case).and_then(|_| failure(case))) else {
        return ExitCode::SUCCESS;
    };
    println!("killed by {} ({:?})\n{}", result.id, result.outcome, explain(&result, true, Look::Plain));
    ExitCode::FAILURE
}

/// How many requests only fetch what later ones need. Failing at those would show nothing about the case's own checks.
fn opening_captures(case: &Case) -> usize {
    let Flow::Endpoint(scenario) = &case.scenario.flow else { unreachable!() };
    let requests: Vec<_> = scenario.steps.iter().filter(|step| step.request.is_some()).collect();
    let last_that_binds = requests.iter().rposition(|step| step.expect.is_some()).unwrap_or(0);
    requests[..last_that_binds].iter().take_while(|step| !step.capture.is_empty()).count()
}

/// The emulator's names, keys and clock, with only its first answers.
struct StandIn<T: ?Sized> {
    honest: AtomicUsize,
    emulator: Arc<T>,
}

#[async_trait]
impl Target for StandIn<Emulated> {
    fn subject(&self) -> Subject {
        self.emulator.subject()
    }

    async fn fixture(&self, case: &Case) -> Result<Arc<dyn Fixture>, Unjudged> {
        Ok(Arc::new(StandIn { emulator: self.emulator.fixture(case).await?, honest: self.honest.load(Relaxed).into() }))
    }
}

#[async_trait]
impl Fixture for StandIn<dyn Fixture> {
    async fn send(&self, request: &Outgoing, options: &SendOptions) -> Result<Incoming, SendError> {
        if self.honest.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_ok() {
            return self.emulator.send(request, options).await;
        }
        Ok(Incoming { status: 200, headers: Default::default(), body: "{}".into() })
    }

    fn world(&self) -> Arc<World> {
        self.emulator.world()
    }

    fn variables(&self) -> Vec<(String, String)> {
        self.emulator.variables()
    }

    fn read_file(&self, path: &str) -> Option<String> {
        self.emulator.read_file(path)
    }

    fn now(&self) -> i64 {
        self.emulator.now()
    }

    async fn wait(&self, time: Duration) {
        self.emulator.wait(time).await;
    }

    fn change(&self, change: &WorldChange) -> Result<(), Unjudged> {
        self.emulator.change(change)
    }

    fn inject(&self, fault: &Fault) -> Result<(), Unjudged> {
        self.emulator.inject(fault)
    }

    fn certificate(&self, sign: &Sign) -> Certificate {
        self.emulator.certificate(sign)
    }

    fn sign(&self, sign: &Sign, header: serde_json::Value, claims: &serde_json::Value) -> String {
        self.emulator.sign(sign, header, claims)
    }

    fn is_bound_by_assumptions(&self) -> bool {
        self.emulator.is_bound_by_assumptions()
    }
}
