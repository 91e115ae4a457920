//! The failures that a team already knows of.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use azconform_spec::yaml::refuse;
use azconform_spec::{BadFile, Format, Problem, Source};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use crate::model::is_default;
use crate::{CaseResult, Error, Outcome, Results, Standing, Subject, files};

type KnownFailures = BTreeMap<String, BTreeMap<String, Entry>>;

const HEADER: &str = "\
# Failures that azconform already knows of. `azconform run --update-baseline` writes this file.
# Say why a case fails in its `reason`: an update keeps reasons, but not comments.
";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Baseline {
    #[serde(default)]
    pub format: Format,
    /// By the name of the client or target, then by case id.
    #[serde(default, deserialize_with = "perhaps_emptied")]
    pub known_failures: KnownFailures,
    /// The cases that had run when the file was written. A failure in any other is shown apart, as new.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seen: BTreeSet<String>,
}

/// One known failure.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Entry {
    /// The checks that fail. A break in any other still fails the run.
    #[serde(deserialize_with = "at_least_one")]
    pub checks: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: Option<String>,
}

/// Deleting the last entry under a key by hand leaves that key with no value.
fn perhaps_emptied<'de, D: Deserializer<'de>>(deserializer: D) -> Result<KnownFailures, D::Error> {
    let subjects = Option::<BTreeMap<String, Option<_>>>::deserialize(deserializer)?;
    Ok(subjects.into_iter().flatten().filter_map(|(key, entries)| Some((key, entries?))).collect())
}

fn at_least_one<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeSet<String>, D::Error> {
    let checks = BTreeSet::deserialize(deserializer)?;
    if checks.is_empty() {
        return Err(refuse(Problem::new("the entry pins no check", "list the checks that fail, or remove the entry")));
    }
    Ok(checks)
}

impl Baseline {
    pub fn parse(source: &Source) -> Result<Self, BadFile> {
        source.parse()
    }

    /// Replaces the file atomically.
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        let yaml = serde_saphyr::to_string(self).expect("maps of strings are valid YAML");
        files::replace(path, |file| write!(file, "{HEADER}{yaml}"))
    }

    /// Makes the baseline agree with the results, and says whether that changed it. It keeps every reason, and the
    /// entries of cases that were not selected or ended in an error.
    pub fn update(&mut self, results: &Results) -> Result<bool, Error> {
        let mut updated = self.clone();
        let mut settled = BTreeMap::new();
        for subject in &results.subjects {
            let key = subject.key();
            let entries = updated.known_failures.entry(key.clone()).or_default();
            entries.retain(|id, _| results.catalog.of(subject.kind).contains(id));
            for case in results.cases_of(subject).filter(|case| case.outcome != Outcome::Error) {
                let entry = self.entry_after(&key, case, results.strict);
                let (first, agreed) = settled.entry((key.clone(), &case.id)).or_insert((&subject.label, entry.clone()));
                if *agreed != entry {
                    let (first, second) = (first.to_string(), subject.label.clone());
                    return Err(Error::VersionsDisagree { first, second, case: case.id.clone() });
                }
                match entry {
                    Some(entry) => entries.insert(case.id.clone(), entry),
                    None => entries.remove(&case.id),
                };
                updated.seen.insert(case.id.clone());
            }
        }
        updated.known_failures.retain(|_, entries| !entries.is_empty());
        updated.seen.retain(|id| results.catalog.client.contains(id) || results.catalog.endpoint.contains(id));
        let changed = *self != updated;
        *self = updated;
        Ok(changed)
    }

    /// A pinned `should` that still breaks stays pinned, so one baseline serves runs with and without `--strict`.
    fn entry_after(&self, key: &str, case: &CaseResult, strict: bool) -> Option<Entry> {
        let mut entry = self.entry(key, &case.id).cloned().unwrap_or_default();
        entry.checks.retain(|check| still_breaks(case, check));
        entry.checks.extend(case.failing_checks(strict).into_iter().map(str::to_owned));
        (!entry.checks.is_empty()).then_some(entry)
    }

    fn entry(&self, key: &str, id: &str) -> Option<&Entry> {
        self.known_failures.get(key)?.get(id)
    }

    /// How a case stands to the baseline, if it failed.
    pub(crate) fn standing(&self, subject: &Subject, case: &CaseResult, strict: bool) -> Option<Standing> {
        if !case.outcome.is_failure() {
            return None;
        }
        let Some(entry) = self.entry(&subject.key(), &case.id) else {
            let is_new = !self.seen.is_empty() && !self.seen.contains(&case.id);
            return Some(if is_new { Standing::NewCase } else { Standing::Regression });
        };
        let failing = case.failing_checks(strict);
        let checks: BTreeSet<_> =
            failing.iter().filter(|check| !entry.checks.contains(**check)).map(|check| check.to_string()).collect();
        Some(if failing.is_empty() {
            Standing::Regression
        } else if checks.is_empty() {
            Standing::Known { reason: entry.reason.clone() }
        } else {
            Standing::Different { checks }
        })
    }
}

pub(crate) fn still_breaks(case: &CaseResult, check: &str) -> bool {
    case.outcome.is_judged() && case.findings.iter().any(|finding| finding.check == check)
}
