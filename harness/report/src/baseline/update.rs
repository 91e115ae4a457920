//! Makes a baseline agree with a run. It changes only what the run has shown.

use std::collections::BTreeMap;

use super::{Baseline, KnownFailure, Origin, settles_its_entry, still_broken};
use crate::{CaseResult, Error, Outcome, Results, Subject, text};

/// In place of a scenario's file. No run owns such an entry until it has a case of that id.
const UNKNOWN_SCENARIO: &str = "unknown";

impl Baseline {
    /// Gives a line for each entry that it adds, changes or removes.
    pub fn update(&mut self, results: &Results, origin: &Origin) -> Result<Vec<String>, Error> {
        let mut updated = self.clone();
        let mut settled = BTreeMap::new();
        for subject in &results.subjects {
            let key = subject.key();
            let entries = updated.known_failures.entry(key.clone()).or_default();
            retire(entries, subject, results, origin);
            for case in results.cases_of(subject).filter(|case| settles_its_entry(case)) {
                let entry = entry_after(self.entry(&key, &case.id), case, results, origin)?;
                let (first, agreed) = settled.entry((key.clone(), &case.id)).or_insert((&subject.label, entry.clone()));
                if *agreed != entry {
                    let (first, second) = (first.to_string(), subject.label.clone());
                    return Err(Error::VersionsDisagree { first, second, case: case.id.clone() });
                }
                match entry {
                    Some(entry) => entries.insert(case.id.clone(), entry),
                    None => entries.remove(&case.id),
                };
            }
        }
        let ran = results.cases.iter().filter(|case| case.outcome != Outcome::Error);
        updated.seen.extend(ran.flat_map(|case| case.controls.iter().chain([&case.id])).cloned());
        updated.known_failures.retain(|_, entries| !entries.is_empty());
        let changes = changes(self, &updated);
        *self = updated;
        Ok(changes)
    }
}

/// Removes the entries whose scenario is known to be gone. One that names no scenario may be another folder's.
fn retire(entries: &mut BTreeMap<String, KnownFailure>, subject: &Subject, results: &Results, origin: &Origin) {
    entries.retain(|id, entry| {
        if results.catalog.of(subject.kind).contains(id) || !origin.owns(id, entry, &results.catalog) {
            return true;
        }
        entry.scenario.get_or_insert_with(|| UNKNOWN_SCENARIO.into()) == UNKNOWN_SCENARIO
    });
}

/// A pinned `should` that still breaks stays pinned, so one baseline serves runs with and without `--strict`.
fn entry_after(
    before: Option<&KnownFailure>,
    case: &CaseResult,
    results: &Results,
    origin: &Origin,
) -> Result<Option<KnownFailure>, Error> {
    if let Some(other) = before.filter(|entry| !origin.owns(&case.id, entry, &results.catalog)) {
        if case.outcome == Outcome::Pass {
            return Ok(Some(other.clone()));
        }
        return Err(Error::SharedId { case: case.name(), other: other.scenario.clone().unwrap_or_default() });
    }
    let listed = before.iter().flat_map(|entry| &entry.checks).filter_map(|check| still_broken(case, check));
    let mut entry = KnownFailure {
        scenario: origin.name_of(&case.file),
        reason: before.and_then(|entry| entry.reason.clone()),
        ..KnownFailure::default()
    };
    for finding in listed.chain(case.failures(results.strict)) {
        entry.checks.insert(finding.check.clone());
        entry.symptoms.extend(finding.pin().map(|pin| (finding.check.clone(), pin)));
    }
    Ok((!entry.checks.is_empty()).then_some(entry))
}

fn changes(before: &Baseline, after: &Baseline) -> Vec<String> {
    fn each(baseline: &Baseline) -> impl Iterator<Item = (&String, &String, &KnownFailure)> {
        let subjects = baseline.known_failures.iter();
        subjects.flat_map(|(key, entries)| entries.iter().map(move |(id, entry)| (key, id, entry)))
    }
    let removed = each(before).filter(|(key, id, _)| after.entry(key, id).is_none()).map(|(key, id, entry)| {
        let reason = entry.reason.as_ref().map(|reason| format!(". Its reason was: {}", reason.trim()));
        format!("removed {id} on {key}: {}{}", pins(entry), reason.unwrap_or_default())
    });
    let others = each(after).filter_map(|(key, id, entry)| match before.entry(key, id) {
        None => Some(format!("added {id} on {key}: {}", pins(entry))),
        Some(earlier) if earlier == entry => None,
        Some(_) if entry.scenario.as_deref() == Some(UNKNOWN_SCENARIO) => {
            Some(format!("kept {id} on {key}, which no scenario of this run has: remove it if the case is gone"))
        }
        Some(earlier) if pins(earlier) == pins(entry) => Some(format!("changed {id} on {key}: its scenario's file")),
        Some(earlier) => Some(format!("changed {id} on {key}: from {} to {}", pins(earlier), pins(entry))),
    });
    removed.chain(others).collect()
}

fn pins(entry: &KnownFailure) -> String {
    text::list(entry.checks.iter().map(|check| match entry.symptoms.get(check) {
        Some(symptom) => format!("{check} ({symptom})"),
        None => check.clone(),
    }))
}
