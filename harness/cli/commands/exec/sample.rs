//! A bounded choice of a command's requests, from which remedies are drawn.

use std::hash::{BuildHasher, RandomState};

use azconform_diagnose::remedies::Seen;
use azconform_diagnose::rules::Observer;
use azconform_diagnose::{entra_code, succeeded};
use azconform_emulator::journal::Entry;
use azconform_wire::Traced;

/// Successes and refusals each get this much room, so that a flood of one cannot push out the other.
const MOST_EXCHANGES: usize = 64;
const MOST_BYTES: usize = 16 << 20;

/// The latest exchange of each kind, in order.
#[derive(Default)]
pub struct Sample {
    kept: Vec<Kept>,
    hasher: RandomState,
}

struct Kept {
    entry: Entry,
    succeeded: bool,
    /// A hash of what it tried to get.
    aim: u64,
    /// A hash of that, of whom it asked as whom, and of the answer.
    kind: u64,
}

impl Observer for Sample {
    fn observe(&mut self, entry: &Entry) {
        let Some(exchange) = entry.exchange() else { return };
        let seen = Seen::new(exchange);
        let (succeeded, aim) = (succeeded(exchange), self.hasher.hash_one(seen.aim()));
        let asked = (seen.origin(), &exchange.request.path, seen.field("client_id"), seen.secret());
        let kind = self.hasher.hash_one((aim, asked, exchange.status(), entra_code(exchange), seen.is_injected()));
        self.kept.retain(|kept| kept.kind != kind);
        self.kept.push(Kept { entry: entry.clone(), succeeded, aim, kind });
        while let Some(index) = self.excess(succeeded) {
            let gone = self.kept.remove(index);
            // Without this success, the refusals that the command got past would seem to stand.
            if gone.succeeded {
                self.kept.retain(|kept| kept.succeeded || kept.aim != gone.aim || kept.entry.at > gone.entry.at);
            }
        }
    }
}

impl Sample {
    pub fn trace(&self) -> Vec<Traced> {
        self.kept.iter().map(|kept| Traced::from_journal(&kept.entry, 0)).collect()
    }

    /// The index of the success or refusal that must go. The first ones show how it began, and the last how it ended.
    fn excess(&self, succeeded: bool) -> Option<usize> {
        let alike: Vec<_> = (0..self.kept.len()).filter(|&index| self.kept[index].succeeded == succeeded).collect();
        let size = |index: &usize| self.kept[*index].entry.size();
        if alike.iter().map(size).sum::<usize>() > MOST_BYTES {
            return alike.into_iter().max_by_key(size);
        }
        (alike.len() > MOST_EXCHANGES).then(|| alike[MOST_EXCHANGES / 2])
    }
}
