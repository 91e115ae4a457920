//! `azconform run`: files, plan, run, verdict, reports.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use azconform_report::{Baseline, Catalog, OutDir, Progress, Results, Shard, gate, millis, publish};
use azconform_spec::library::{Entry, Library};
use azconform_spec::suite::Suite;
use azconform_spec::{Platform, Problem, Source};

use crate::built_in::{parse_suite, required_by};
use crate::interruption::interruption;
use crate::schedule::{JOBS_PER_CORE, Schedule};
use crate::selection::Selection;
use crate::subject::{Case, Subject};
use crate::{BuiltIn, Error, Judging, client};

#[derive(Debug, Clone, Default)]
pub struct Run {
    pub globs: Vec<String>,
    pub suite: Option<String>,
    pub scenarios: Option<PathBuf>,
    pub targets: Vec<String>,
    pub platform: Option<Platform>,
    pub clients: Vec<String>,
    pub pins: Vec<String>,
    pub strict: bool,
    pub baseline: Option<String>,
    pub update_baseline: bool,
    pub shard: Option<Shard>,
    pub jobs: Option<NonZeroUsize>,
    pub sandbox: Option<azconform_sandbox::Kind>,
    pub allow_writes: bool,
    pub out: PathBuf,
}

pub async fn run(mut run: Run, built_in: &BuiltIn) -> Result<u8, Error> {
    let started = Instant::now();
    // Whatever else fails, no earlier report may stand for this run.
    let (out, library) = rayon::join(|| OutDir::prepare(&run.out), || built_in.library(run.scenarios.as_deref()));
    let (out, suite, library) = (out?, run.take_in_suite(built_in)?, library?);
    let selection = Selection::new(&run.globs, run.platform, &suite)?;
    selection.check(&library)?;
    let mut baseline = run.read_baseline(built_in)?;
    let clients = client::install::resolve(&run.clients, &run.pins, built_in)?;

    let has_subject = |entry: &Entry| {
        if entry.scenario.is_for_clients() {
            !clients.is_empty()
        } else {
            clients.is_empty() || !run.targets.is_empty()
        }
    };
    let mut entries: Vec<_> =
        library.entries.iter().filter(|entry| has_subject(entry) && selection.holds(entry)).collect();
    if entries.is_empty() {
        let help =
            "client scenarios need `--client`, and endpoint scenarios run without it; `azconform list` shows both";
        return Err(Problem::new("no case is selected", help).into());
    }
    let judging = Judging { strict: run.strict, full_traces: entries.len() == 1 };
    entries.retain(|entry| run.shard.is_none_or(|shard| shard.contains(&entry.id)));
    let subjects = run.subjects(&clients, &entries, built_in).await?;
    let mut cases = Vec::new();
    for subject in &subjects {
        cases.extend(
            subject.own(&entries).into_iter().map(|entry| Case { entry: entry.clone(), subject: subject.clone() }),
        );
    }

    let mut results = run.empty_results(&suite, &library, &subjects);
    if baseline.is_some() && run.scenarios.is_some() {
        // The built-in cases still exist, so their entries are not stale.
        add_to_catalog(&mut results.catalog, &built_in.library(None)?);
    }
    let progress = Progress::start(&results, baseline.as_ref(), cases.len());
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let jobs = run.jobs.map_or(cores * JOBS_PER_CORE, NonZeroUsize::get);
    let schedule = Schedule { requirements: library.requirements, judging, jobs, progress };
    // On a worker thread, starting a case wakes no other thread.
    results.cases = tokio::spawn(schedule.run(cases, interruption()?)).await.map_err(std::io::Error::from)?;
    let is_tidy = close(&subjects).await;
    results.duration_ms = millis(started.elapsed());

    let updated = match (&mut baseline, &run.baseline) {
        (Some(baseline), Some(path)) if run.update_baseline => update(baseline, Path::new(path), &results),
        _ => Ok(()),
    };
    let verdict = gate(&mut results, baseline.as_ref());
    publish(&results, &verdict, &out)?;
    updated?;
    // The process is about to end, which frees thousands of cases at once.
    std::mem::forget((library.entries, results));
    Ok(if verdict.exit_code == 0 && !is_tidy { 3 } else { verdict.exit_code })
}

/// Whether everything that the run did to its targets could be undone.
async fn close(subjects: &[Arc<Subject>]) -> bool {
    let mut is_tidy = true;
    for target in subjects.iter().filter_map(|subject| subject.target()) {
        for left in target.close().await {
            super::note(&format!("error: {}\n", left.escape_debug()));
            is_tidy = false;
        }
    }
    is_tidy
}

/// Writes only what has changed, since a write drops comments.
fn update(baseline: &mut Baseline, path: &Path, results: &Results) -> Result<(), azconform_report::Error> {
    if baseline.update(results)? || !path.exists() { baseline.write(path) } else { Ok(()) }
}

impl Run {
    /// Fills in from the suite what the command line leaves open.
    fn take_in_suite(&mut self, built_in: &BuiltIn) -> Result<Suite, Error> {
        let Some(name) = &self.suite else { return Ok(Suite::default()) };
        let suite = parse_suite(&built_in.named_or_file("suite", "suites/", name)?)?;
        let folder = Path::new(name).parent().unwrap_or(Path::new("")).to_owned();
        let beside = |name: &String| {
            let is_file = [".yaml", ".yml"].iter().any(|extension| name.ends_with(extension));
            if is_file { folder.join(name).display().to_string() } else { name.clone() }
        };
        if self.targets.is_empty() && self.clients.is_empty() {
            self.targets = suite.targets.iter().map(beside).collect();
            self.clients = suite.clients.iter().map(beside).collect();
        }
        self.baseline = self.baseline.take().or_else(|| suite.baseline.as_ref().map(beside));
        self.strict |= suite.strict;
        Ok(suite)
    }

    fn read_baseline(&self, built_in: &BuiltIn) -> Result<Option<Baseline>, Error> {
        let source = match &self.baseline {
            None if self.update_baseline => {
                return Err(Problem::new("there is no baseline to update", "name its file with `--baseline`").into());
            }
            None => return Ok(None),
            Some(path) if self.update_baseline && !Path::new(path).exists() => return Ok(Some(Baseline::default())),
            Some(path) if self.update_baseline => Source::read(Path::new(path))?,
            Some(name) => built_in.named_or_file("baseline", "suites/baselines/", name)?,
        };
        Ok(Some(Baseline::parse(&source)?))
    }

    /// The cases that a target must pass in each area. Globs and shards take none away.
    fn profiles(suite: &Suite, library: &Library) -> BTreeMap<String, BTreeSet<String>> {
        let whole = Selection::new(&[], None, suite).expect("the suite's globs were checked");
        let mut profiles = BTreeMap::<_, BTreeSet<_>>::new();
        for entry in library.entries.iter().filter(|entry| whole.holds(entry)) {
            let must = crate::target::checks_a_must(entry, &library.requirements).then(|| entry.id.clone());
            profiles.entry(entry.platform.to_string()).or_default().extend(must);
        }
        profiles
    }

    fn empty_results(&self, suite: &Suite, library: &Library, subjects: &[Arc<Subject>]) -> Results {
        let mut catalog = Catalog::default();
        add_to_catalog(&mut catalog, library);
        Results {
            strict: self.strict,
            shard: self.shard,
            selection: azconform_report::Selection {
                suite: self.suite.clone(),
                globs: self.globs.clone(),
                platform: self.platform.map(|platform| platform.to_string()),
            },
            required: required_by(suite),
            subjects: subjects.iter().map(|subject| subject.description.clone()).collect(),
            profiles: if suite.profile { Self::profiles(suite, library) } else { BTreeMap::new() },
            catalog,
            ..Results::default()
        }
    }
}

fn add_to_catalog(catalog: &mut Catalog, library: &Library) {
    for entry in &library.entries {
        let ids = if entry.scenario.is_for_clients() { &mut catalog.client } else { &mut catalog.endpoint };
        ids.insert(entry.id.clone());
    }
}
