//! Each endpoint case is a test. It passes on the emulator, and fails on a stand-in that says yes to everything.
//! With `AZCONFORM_MUTANT` set, it judges a mutant of the emulator instead; see docs/mutation-testing.md.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use azconform_emulator::keys::{Certificate, Keyring};
use azconform_report::{CaseResult, Look, Outcome, Subject, explain};
use azconform_runner::target::{Emulated, SendError, SendOptions, Stage, Target};
use azconform_runner::{Incoming, Judging, Outgoing, Unjudged, endpoint, variables};
use azconform_spec::Source;
use azconform_spec::library::{Entry, Library, holds_requirements, read_folder};
use azconform_spec::scenario::Flow;
use azconform_spec::scenario::endpoint::Sign;
use azconform_spec::world::{Fault, World, WorldChange};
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
    let library =
        Arc::new(Library::load(sources, Default::default(), variables).unwrap_or_else(|bad| panic!("\n{bad}")));
    let emulator =
        Arc::new(Emulated::new(Arc::new(Keyring::cached_in(Path::new(env!("CARGO_TARGET_TMPDIR")).join("keys")))));
    let entries = library.entries.iter().filter(|entry| !entry.scenario.is_for_clients());
    if std::env::var_os("AZCONFORM_MUTANT").is_some() {
        return judge_mutant(&library, entries.collect(), &emulator);
    }
    let trial = |entry: &Entry| {
        let (library, emulator, entry) = (library.clone(), emulator.clone(), entry.clone());
        Trial::test(entry.id.clone(), move || test(&library, &entry, emulator))
    };
    libtest_mimic::run(&arguments, entries.map(trial).collect()).exit_code()
}

fn run(library: &Library, entry: &Entry, target: &dyn Target, strict: bool) -> CaseResult {
    let Flow::Endpoint(scenario) = &entry.scenario.flow else { unreachable!() };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime starts");
    let record = runtime.block_on(endpoint::run(entry, scenario, &library.requirements, target));
    CaseResult { id: entry.id.clone(), ..record.conclude(Judging { strict, full_traces: false }) }
}

fn test(library: &Library, entry: &Entry, emulator: Arc<Emulated>) -> Result<(), Failed> {
    let result = run(library, entry, &*emulator, true);
    if result.outcome != Outcome::Pass {
        return Err(explain(&result, true, Look::Plain).into());
    }
    match run(library, entry, &YesToEverything(emulator), false).outcome {
        Outcome::Fail => Ok(()),
        other => Err(format!("a stand-in that answers 200 {{}} to everything gets {other:?}, not a failure").into()),
    }
}

/// Stops at the first case that does not pass on the emulator twice in a row, so that a busy machine kills no mutant.
fn judge_mutant(library: &Library, mut entries: Vec<&Entry>, emulator: &Emulated) -> ExitCode {
    // To save time, the area that the changed file is named for goes first.
    let changed = Command::new("git").args(["diff", "--name-only", "--", "../emulator"]).output().expect("git runs");
    let changed = String::from_utf8_lossy(&changed.stdout).replace('_', "-").replace("imds", "vm");
    entries.sort_by_key(|entry| !changed.contains(&format!("/{}", entry.platform)));
    let failure = |entry| Some(run(library, entry, emulator, true)).filter(|result| result.outcome != Outcome::Pass);
    let Some(result) = entries.into_iter().find_map(|entry| failure(entry).and_then(|_| failure(entry))) else {
        return ExitCode::SUCCESS;
    };
    println!("killed by {} ({:?})\n{}", result.id, result.outcome, explain(&result, true, Look::Plain));
    ExitCode::FAILURE
}

/// The emulator's names, keys and clock, with none of its answers.
struct YesToEverything<T: ?Sized>(Arc<T>);

#[async_trait]
impl Target for YesToEverything<Emulated> {
    fn subject(&self) -> Subject {
        self.0.subject()
    }

    async fn stage(&self, entry: &Entry) -> Result<Arc<dyn Stage>, Unjudged> {
        Ok(Arc::new(YesToEverything(self.0.stage(entry).await?)))
    }
}

#[async_trait]
impl Stage for YesToEverything<dyn Stage> {
    async fn send(&self, _: &Outgoing, _: &SendOptions) -> Result<Incoming, SendError> {
        Ok(Incoming { status: 200, headers: Default::default(), body: "{}".into() })
    }

    fn world(&self) -> Arc<World> {
        self.0.world()
    }

    fn variables(&self) -> Vec<(String, String)> {
        self.0.variables()
    }

    fn read_file(&self, path: &str) -> Option<String> {
        self.0.read_file(path)
    }

    fn now(&self) -> i64 {
        self.0.now()
    }

    async fn wait(&self, time: Duration) {
        self.0.wait(time).await;
    }

    fn change(&self, change: &WorldChange) -> Result<(), Unjudged> {
        self.0.change(change)
    }

    fn inject(&self, fault: &Fault) -> Result<(), Unjudged> {
        self.0.inject(fault)
    }

    fn certificate(&self, sign: &Sign) -> Certificate {
        self.0.certificate(sign)
    }

    fn sign(&self, sign: &Sign, header: serde_json::Value, claims: &serde_json::Value) -> String {
        self.0.sign(sign, header, claims)
    }

    fn is_bound_by_assumptions(&self) -> bool {
        self.0.is_bound_by_assumptions()
    }
}
