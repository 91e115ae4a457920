//! Runs cases side by side, and loses none of them when the run is interrupted.

use std::cmp::Reverse;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use azconform_report::{CaseResult, Progress};
use futures_util::FutureExt;
use parking_lot::Mutex;
use tokio::sync::Semaphore;
use tokio::task::JoinSet;

use crate::subject::{Case, Context};

/// A client that will sleep in a back-off needs its place only this long, to start.
const START_UP: Duration = Duration::from_secs(2);
/// An endpoint case that takes longer is waiting for its target. A quick target thus gets few connections.
const QUICK_REPLY: Duration = Duration::from_millis(5);
/// Cases that have given up their place still hold memory.
const BEDS_PER_JOB: usize = 5;
/// Even a busy client spends most of its time waiting, in short back-offs that no scenario declares.
pub const JOBS_PER_CORE: usize = 4;

/// For a case that mostly waits, how long it is busy first.
fn busy_time(case: &Case) -> Option<Duration> {
    let scenario = &case.entry.scenario;
    if scenario.is_for_clients() {
        (scenario.takes().duration() > START_UP).then_some(START_UP)
    } else {
        Some(QUICK_REPLY)
    }
}

pub struct Schedule {
    pub context: Context,
    pub jobs: usize,
    pub progress: Progress,
}

impl Schedule {
    /// Gives one result for each case. Those that `interrupted` cuts short are errors.
    pub async fn run(self, mut cases: Vec<Case>, interrupted: impl Future<Output = ()>) -> Vec<CaseResult> {
        cases.sort_by_key(|case| (busy_time(case).is_none(), Reverse(case.entry.scenario.takes())));
        let finished = Arc::new(Mutex::new(vec![None; cases.len()]));
        let mut tasks = JoinSet::new();
        tokio::select! {
            () = Arc::new(self).run_all(&cases, &finished, &mut tasks) => {}
            () = interrupted => {}
        }
        tasks.shutdown().await;
        let finished = std::mem::take(&mut *finished.lock());
        let results = cases.iter().zip(finished);
        results
            .map(|(case, result)| result.unwrap_or_else(|| case.not_run("not run: the run was interrupted")))
            .collect()
    }

    async fn run_all(
        self: Arc<Self>,
        cases: &[Case],
        finished: &Arc<Mutex<Vec<Option<CaseResult>>>>,
        tasks: &mut JoinSet<()>,
    ) {
        let places = Arc::new(Semaphore::new(self.jobs));
        let beds = Arc::new(Semaphore::new(self.jobs * BEDS_PER_JOB));
        let (sleepers, busy) = cases.split_at(cases.partition_point(|case| busy_time(case).is_some()));
        let (mut sleepers, mut busy) =
            (sleepers.iter().enumerate(), busy.iter().enumerate().map(|(at, case)| (at + sleepers.len(), case)));
        loop {
            // Sleepers start first, but while they have no bed the places go to the others.
            let bed = if busy.len() == 0 {
                beds.clone().acquire_owned().await.ok()
            } else {
                beds.clone().try_acquire_owned().ok()
            };
            let next = bed.and_then(|bed| Some((sleepers.next()?, Some(bed)))).or_else(|| Some((busy.next()?, None)));
            let Some(((index, case), bed)) = next else { break };
            let place = places.clone().acquire_owned().await;
            let (schedule, case, finished) = (self.clone(), case.clone(), finished.clone());
            tasks.spawn(async move {
                let running = schedule.run_one(&case);
                tokio::pin!(running);
                let early = match busy_time(&case) {
                    Some(time) => tokio::time::timeout(time, &mut running).await.ok(),
                    None => Some((&mut running).await),
                };
                drop(place);
                let result = match early {
                    Some(result) => result,
                    None => running.await,
                };
                finished.lock()[index] = Some(result);
                drop(bed);
            });
            while tasks.try_join_next().is_some() {}
        }
        while tasks.join_next().await.is_some() {}
    }

    async fn run_one(&self, case: &Case) -> CaseResult {
        self.progress.began(&case.entry.id);
        let ended = AssertUnwindSafe(case.run(&self.context)).catch_unwind().await;
        let result = ended.unwrap_or_else(|_| case.not_run("azconform crashed in this case; please report it"));
        self.progress.finished(&result);
        result
    }
}
