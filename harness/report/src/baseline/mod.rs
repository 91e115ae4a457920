//! The failures that a team already knows of.

mod comments;
mod file;
mod origin;
mod update;

use std::collections::{BTreeMap, BTreeSet};

use azconform_spec::yaml::refuse;
use azconform_spec::{BadFile, Format, Problem, Source};
pub use origin::Origin;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use crate::model::is_default;
use crate::{CaseResult, Finding, Outcome, Standing, Subject};

type KnownFailures = BTreeMap<String, BTreeMap<String, KnownFailure>>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Baseline {
    #[serde(default)]
    pub format: Format,
    /// By the name of the client or target, then by case id.
    #[serde(default, deserialize_with = "perhaps_emptied")]
    pub known_failures: KnownFailures,
    /// The cases that had run when the file was written, and their controls. A failure in any other is shown apart, as
    /// new.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seen: BTreeSet<String>,
}

/// One known failure.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct KnownFailure {
    /// The checks that fail. A break in any other still fails the run.
    #[serde(deserialize_with = "at_least_one")]
    pub checks: BTreeSet<String>,
    /// For a check, the requirement that it breaks and how. If it breaks in another way, the run fails.
    #[serde(default, skip_serializing_if = "is_default")]
    pub symptoms: BTreeMap<String, String>,
    /// The file of a scenario that is not built in, relative to the baseline.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scenario: Option<String>,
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

impl KnownFailure {
    /// A check that is listed without a symptom may break in any way.
    fn lists(&self, finding: &Finding) -> bool {
        let symptom = self.symptoms.get(&finding.check);
        self.checks.contains(&finding.check) && symptom.is_none_or(|listed| finding.pin().as_ref() == Some(listed))
    }
}

impl Baseline {
    pub fn parse(source: &Source) -> Result<Self, BadFile> {
        source.parse()
    }

    fn entry(&self, key: &str, id: &str) -> Option<&KnownFailure> {
        self.known_failures.get(key)?.get(id)
    }

    /// How a case stands to the baseline, if it failed. `cases` are all those of the run.
    pub(crate) fn standing(
        &self,
        subject: &Subject,
        case: &CaseResult,
        cases: &[CaseResult],
        strict: bool,
    ) -> Option<Standing> {
        if !case.outcome.is_failure() {
            return None;
        }
        let key = subject.key();
        let standing = match self.entry(&key, &case.id) {
            Some(entry) => compare(entry, case, strict),
            None if self.seen.contains(&case.id) => Standing::Regression,
            None if self.accepts_what_it_blocks(&key, case, cases, strict) => {
                let reason = "the baseline accepts the cases that it blocks; `--update-baseline` lists it";
                Standing::Known { reason: Some(reason.into()) }
            }
            None if self.seen.is_empty() => Standing::Regression,
            None => Standing::NewCase,
        };
        Some(if case.cut_short && matches!(standing, Standing::Known { .. }) { Standing::CutShort } else { standing })
    }

    /// A baseline that was written without controls knows an unselected one only through the cases that it blocks.
    fn accepts_what_it_blocks(&self, key: &str, control: &CaseResult, cases: &[CaseResult], strict: bool) -> bool {
        let is_accepted = |case: &CaseResult| {
            let mut failing = case.inherited.iter().filter(|finding| finding.fails(strict));
            match self.entry(key, &case.id) {
                Some(entry) => failing.all(|finding| entry.lists(finding)),
                None => self.seen.contains(&case.id) && failing.next().is_none(),
            }
        };
        let is_blocked =
            |case: &&CaseResult| case.subject == control.subject && case.blocked_by.as_ref() == Some(&control.id);
        control.unselected && cases.iter().filter(is_blocked).all(is_accepted)
    }
}

fn compare(entry: &KnownFailure, case: &CaseResult, strict: bool) -> Standing {
    let unlisted = case.failures(strict).filter(|finding| !entry.lists(finding));
    let checks: BTreeSet<_> = unlisted.map(|finding| finding.check.clone()).collect();
    if case.failures(strict).next().is_none() {
        Standing::Regression
    } else if checks.is_empty() {
        Standing::Known { reason: entry.reason.clone() }
    } else {
        let mut listed = entry.symptoms.clone();
        listed.retain(|check, _| checks.contains(check) && entry.checks.contains(check));
        Standing::Different { checks, listed }
    }
}

/// The finding by which a listed check is still broken, be it through the case's control.
pub(crate) fn still_broken<'c>(case: &'c CaseResult, check: &str) -> Option<&'c Finding> {
    case.findings.iter().chain(&case.inherited).find(|finding| finding.check == check)
}

/// Whether a result shows what its entry should say.
pub(crate) fn settles_its_entry(case: &CaseResult) -> bool {
    case.outcome == Outcome::Pass || (case.outcome.is_failure() && !case.cut_short)
}
