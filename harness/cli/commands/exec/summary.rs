//! What a command asked for, with each kind of request on one line.

use std::sync::Arc;

use azconform_diagnose::remedies::Seen;
use azconform_diagnose::rules::Observer;
use azconform_emulator::journal::Entry;
use azconform_report::{Event, EventDetail};
use azconform_spec::world::World;
use azconform_wire::{Secrets, Traced};

const MOST_LINES: usize = 40;
const LONGEST_REFUSAL: usize = 200;
const NOTHING: &str = "It made no request. A connection to an address that this host lacks, such as 169.254.169.254 \
                       on App Service, is refused and leaves no trace.";

pub struct Summary {
    world: Arc<World>,
    kinds: Vec<Kind>,
    /// How many requests came for which there was no line left.
    others: usize,
    /// Those in the first request of each kind.
    secrets: Secrets,
}

struct Kind {
    request: String,
    refusal: String,
    count: usize,
    host: Option<String>,
    is_lookup: bool,
}

impl Observer for Summary {
    fn observe(&mut self, entry: &Entry) {
        let mut secrets = Secrets::default();
        let event = Traced::from_journal(entry, 0).in_full(&mut secrets);
        let (host, is_lookup) = (host_of(&event), matches!(event.detail, EventDetail::Dns { .. }));
        // A lookup is worth a line only if no connection goes with it.
        if !is_lookup {
            self.kinds.retain(|kind| !(kind.is_lookup && kind.host == host));
        } else if self.kinds.iter().any(|kind| !kind.is_lookup && kind.host == host) {
            return;
        }
        let probe = entry.exchange().is_some_and(|exchange| exchange.probe);
        let Some((request, refusal)) = describe(&event, probe, &self.world) else { return };
        if let Some(kind) = self.kinds.iter_mut().find(|kind| kind.request == request) {
            kind.count += 1;
        } else if self.kinds.len() < MOST_LINES {
            self.kinds.push(Kind { request, refusal, count: 1, host, is_lookup });
            self.secrets.extend(&secrets);
        } else if !is_lookup {
            self.others += 1;
        }
    }
}

impl Summary {
    pub fn new(world: Arc<World>) -> Self {
        Self { world, kinds: Vec::new(), others: 0, secrets: Secrets::default() }
    }

    /// The lines are masked.
    pub fn lines(&self, secrets: &mut Secrets) -> Vec<String> {
        secrets.extend(&self.secrets);
        let masker = secrets.masker();
        let mut lines = vec![if self.kinds.is_empty() { NOTHING } else { "It asked for:" }.to_owned()];
        for Kind { request, refusal, count, .. } in &self.kinds {
            let (mut request, mut refusal) = (request.clone(), refusal.clone());
            masker.mask(&mut request);
            masker.mask(&mut refusal);
            lines.push(if *count > 1 { format!("  {request} ({count} times)") } else { format!("  {request}") });
            let refusal: String =
                refusal.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(LONGEST_REFUSAL).collect();
            lines.extend((!refusal.is_empty()).then(|| format!("       {refusal}")));
        }
        lines.extend((self.others > 0).then(|| format!("  and {} more", self.others)));
        lines
    }
}

/// The request with its status, and the reason for a refusal.
fn describe(event: &Event, probe: bool, world: &World) -> Option<(String, String)> {
    let seen = match &event.detail {
        EventDetail::Dns { name } => return Some((format!("DNS  {name}"), String::new())),
        EventDetail::Connection { address, what } => return Some((format!("---  {address}: {what}"), String::new())),
        EventDetail::Exchange(_) => Seen::new(event)?,
    };
    let exchange = seen.exchange;
    let status = exchange.status.map_or("---".into(), |status| status.to_string());
    let mut request = format!("{status}  {} {}{}", exchange.method, seen.origin(), seen.url.path());
    if let Some(resource) = seen.resource() {
        request += &format!(", a token for {resource}");
    }
    let holder = seen
        .claims("access_token")
        .and_then(|claims| world.principals().find(|known| claims["oid"] == known.object_id));
    if let Some(holder) = holder {
        request += &format!(" as `{}`", holder.name);
    }
    if exchange.fault {
        request += " (injected)";
    } else if probe {
        request += " (probe)";
    }
    let refusal = (!seen.succeeded() && !probe).then(|| exchange.response_body.clone());
    Some((request, exchange.error.clone().or(refusal).unwrap_or_default()))
}

fn host_of(event: &Event) -> Option<String> {
    match &event.detail {
        EventDetail::Dns { name } => Some(name.clone()),
        EventDetail::Connection { address, .. } => Some(address.clone()),
        EventDetail::Exchange(_) => Some(Seen::new(event)?.url.host()?.to_string()),
    }
}
