//! Keeps requests under Azure's documented rates, and waits as long as a reply asks.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use azconform_spec::host::IMDS;
use http::header::RETRY_AFTER;
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, sleep_until};

use crate::transport::unexpected;
use crate::{Incoming, SendError};

/// IMDS takes five at once, and the machine's own programs need one.
const AT_ONCE: usize = 4;
const LONGEST_PAUSE: Duration = Duration::from_secs(90);

#[derive(Default)]
pub(super) struct Pace {
    lanes: Mutex<HashMap<(String, Duration), Lane>>,
    /// By origin.
    paused_until: Mutex<HashMap<String, Instant>>,
}

struct Lane {
    next_turn: Instant,
    permits: Arc<Semaphore>,
}

/// The least time between two requests of one kind.
fn gap(origin: &str, path: &str) -> Duration {
    Duration::from_millis(match path.to_ascii_lowercase() {
        // A user-assigned identity takes one write or listing in 4 seconds.
        path if path.contains("/userassignedidentities") => 4000,
        // 5 a second.
        path if origin == IMDS && !path.starts_with("/metadata/identity/") => 250,
        // Half of the 20 a second that IMDS allows for tokens. Every other service allows more.
        _ => 100,
    })
}

impl Pace {
    /// The request may be sent on return, and counts as under way until the result is dropped.
    pub async fn wait_for_turn(
        &self,
        origin: &str,
        path: &str,
        is_limited: bool,
    ) -> Result<Option<OwnedSemaphorePermit>, SendError> {
        if !is_limited {
            return self.wait_for_pause(origin).await.map(|_| None);
        }
        let key = (origin.to_owned(), gap(origin, path));
        let lane = || Lane { next_turn: Instant::now(), permits: Arc::new(Semaphore::new(AT_ONCE)) };
        let permits = self.lanes.lock().entry(key.clone()).or_insert_with(lane).permits.clone();
        let permit = permits.acquire_owned().await.ok();
        loop {
            let turn = {
                let mut lanes = self.lanes.lock();
                let lane = lanes.get_mut(&key).expect("it was added above");
                let turn = lane.next_turn.max(Instant::now());
                lane.next_turn = turn + key.1;
                turn
            };
            sleep_until(turn).await;
            // After a pause, those who waited must not all go at once.
            if !self.wait_for_pause(origin).await? {
                return Ok(permit);
            }
        }
    }

    /// Returns whether the origin had asked for a pause.
    async fn wait_for_pause(&self, origin: &str) -> Result<bool, SendError> {
        let mut has_waited = false;
        loop {
            let until = self.paused_until.lock().get(origin).copied();
            let Some(until) = until.filter(|until| *until > Instant::now()) else { return Ok(has_waited) };
            let left = until - Instant::now();
            if left > LONGEST_PAUSE {
                return Err(unexpected(format!("{origin} asked for no more requests for {} s", left.as_secs())));
            }
            sleep_until(until).await;
            has_waited = true;
        }
    }

    pub fn note_retry_after(&self, origin: &str, reply: &Incoming) {
        if let Some(pause) = retry_after(reply).filter(|_| reply.status >= 400) {
            let until = Instant::now() + pause.min(Duration::from_hours(24));
            self.paused_until
                .lock()
                .entry(origin.to_owned())
                .and_modify(|known| *known = until.max(*known))
                .or_insert(until);
        }
    }
}

fn retry_after(reply: &Incoming) -> Option<Duration> {
    let text = reply.headers.get(RETRY_AFTER)?.to_str().ok()?;
    let as_date =
        || jiff::fmt::rfc2822::parse(text).ok()?.timestamp().duration_since(jiff::Timestamp::now()).try_into().ok();
    text.parse().ok().map(Duration::from_secs).or_else(as_date)
}
