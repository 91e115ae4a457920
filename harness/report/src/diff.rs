//! What changed between two runs.

use std::collections::{BTreeMap, BTreeSet};

use crate::diagnostic::{self, Look, colour};
use crate::terminal::Page;
use crate::{CaseResult, Error, Outcome, Results, Subject, text};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// It breaks a check that held before, or breaks one in another way.
    Regression,
    /// It breaks fewer checks than before, or none.
    Fix,
    /// It did not exist in the first run, or was skipped there.
    New,
    /// One run did not judge it, which hides whether it got worse.
    Unknown,
    /// The second run does not have it.
    Gone,
    Same,
}

#[derive(Debug)]
pub struct Diff {
    /// The subjects that were compared, as "A to B".
    pairs: Vec<String>,
    /// Each case as the second run has it, or the first if it is gone, and what the first run made of it.
    cases: Vec<(Change, CaseResult, Option<Outcome>)>,
    strict: bool,
}

/// Compares subjects that have the same label, or else the same name, or the only subject of each run.
/// Baselines play no part, and the second run's `--strict` holds for both.
pub fn diff(before: &Results, after: &Results) -> Result<Diff, Error> {
    let mut diff = Diff { pairs: Vec::new(), cases: Vec::new(), strict: after.strict };
    let is_selected = |case: &&CaseResult| !case.unselected;
    let mut unpaired: BTreeSet<_> = before.subjects.iter().map(|subject| &subject.label).collect();
    for subject in &after.subjects {
        let mut earlier = BTreeMap::new();
        if let Some(partner) = partner(subject, before, after)? {
            diff.pairs.push(format!("{} to {}", partner.heading(), subject.heading()));
            unpaired.remove(&partner.label);
            earlier.extend(before.cases_of(partner).filter(is_selected).map(|case| (&case.id, case)));
        }
        for case in after.cases_of(subject).filter(is_selected) {
            let earlier = earlier.remove(&case.id);
            let change = match (earlier, case.outcome) {
                (Some(earlier), _) => change(earlier, case, before.strict, after.strict),
                (None, Outcome::Skip) => Change::New,
                (None, Outcome::Error) => Change::Unknown,
                (None, _) if before.catalog.has(&case.id) => Change::Unknown,
                (None, _) => Change::New,
            };
            diff.add(change, case, earlier);
        }
        earlier.into_values().for_each(|case| diff.add(Change::Gone, case, None));
    }
    for case in before.cases.iter().filter(|case| unpaired.contains(&case.subject)) {
        diff.add(Change::Gone, case, None);
    }
    let is_compared = |(change, case, earlier): &(Change, CaseResult, Option<Outcome>)| {
        earlier.is_some_and(|earlier| *change == Change::Unknown || ![earlier, case.outcome].contains(&Outcome::Skip))
    };
    if !diff.cases.iter().any(is_compared) {
        return Err(Error::Diff("no case ran against the same client or target in both".to_owned()));
    }
    Ok(diff)
}

fn partner<'a>(subject: &Subject, before: &'a Results, after: &Results) -> Result<Option<&'a Subject>, Error> {
    if let ([only], [_]) = (&before.subjects[..], &after.subjects[..]) {
        return Ok(Some(only));
    }
    let namesakes: Vec<_> = before.subjects.iter().filter(|other| other.key() == subject.key()).collect();
    match (before.subject(&subject.label), &namesakes[..]) {
        (Some(same), _) => Ok(Some(same)),
        (None, [] | [_]) => Ok(namesakes.first().copied()),
        (None, several) => {
            let labels = text::list(several.iter().map(|other| &other.label));
            Err(Error::Diff(text::line(&format!("{} could follow any of {labels}", subject.label)).into_owned()))
        }
    }
}

fn change(before: &CaseResult, after: &CaseResult, was_strict: bool, strict: bool) -> Change {
    let (was, is) = (broken(before, was_strict, strict), broken(after, strict, strict));
    let is_worse = is.iter().any(|(check, symptom)| {
        // Results that name no symptom agree with any.
        was.get(check).is_none_or(|earlier| earlier.zip(*symptom).is_some_and(|(earlier, now)| earlier != now))
    });
    match (before.outcome, after.outcome) {
        (Outcome::Skip, Outcome::Skip) => Change::Same,
        (_, Outcome::Error | Outcome::Skip) => Change::Unknown,
        (Outcome::Skip, _) => Change::New,
        (Outcome::Error, Outcome::Pass) if is.is_empty() => Change::New,
        (Outcome::Error, _) => Change::Unknown,
        // The control's own row says whether its fault has changed.
        (Outcome::Blocked, Outcome::Blocked) => Change::Same,
        (Outcome::Blocked, Outcome::Pass) if is.is_empty() => Change::Fix,
        (Outcome::Blocked, _) => Change::Unknown,
        _ if is_worse => Change::Regression,
        (Outcome::Pass, Outcome::Blocked) => Change::Unknown,
        _ if after.cut_short => Change::Unknown,
        _ if is.len() < was.len() => Change::Fix,
        _ => Change::Same,
    }
}

/// The checks that count as broken under `strict`, whichever way the case was run, and their symptoms.
fn broken(case: &CaseResult, ran_strict: bool, strict: bool) -> BTreeMap<&str, Option<&str>> {
    let is_unexplained = case.outcome.is_failure() && case.failures(ran_strict).next().is_none();
    let findings = case.findings.iter().chain(&case.inherited).filter(|finding| finding.fails(strict));
    let checks = findings.map(|finding| (&*finding.check, finding.symptom.as_deref()));
    checks.chain(is_unexplained.then_some(("outcome", None))).collect()
}

impl Diff {
    fn add(&mut self, change: Change, case: &CaseResult, earlier: Option<&CaseResult>) {
        let plain = |outcome: Outcome| if outcome.is_failure() { Outcome::Fail } else { outcome };
        let case = CaseResult { outcome: plain(case.outcome), standing: None, ..case.clone() };
        self.cases.push((change, case, earlier.map(|case| plain(case.outcome))));
    }

    pub fn cases(&self, change: Change) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(move |entry| entry.0 == change).map(|entry| &entry.1)
    }

    /// 1 on a regression; else 3 if a case could not be compared, or ran only in the first run; else 0.
    pub fn exit_code(&self) -> u8 {
        let gone = self.cases(Change::Gone).filter(|case| case.outcome != Outcome::Skip);
        match (self.cases(Change::Regression).next(), self.cases(Change::Unknown).chain(gone).next()) {
            (Some(_), _) => 1,
            (None, Some(_)) => 3,
            (None, None) => 0,
        }
    }

    pub fn render(&self, look: Look) -> String {
        let mut page = Page::new(look);
        for case in self.cases(Change::Regression).filter(|case| case.outcome != Outcome::Blocked) {
            page.paragraph(&diagnostic::explain(case, self.strict, look));
        }
        for (change, heading) in [
            (Change::Gone, "Only in the first run"),
            (Change::New, "New cases"),
            (Change::Fix, "Fixes"),
            (Change::Unknown, "Could not be compared"),
            (Change::Regression, "Regressions"),
        ] {
            let mut cases: Vec<_> = self.cases.iter().filter(|entry| entry.0 == change).collect();
            // A long list is cut, and must not hide the few that matter.
            cases.sort_by_key(|(_, case, _)| case.outcome == Outcome::Pass);
            page.list(heading, cases.into_iter().map(|(_, case, earlier)| self.line(case, *earlier)));
        }
        let (mood, word) = match self.exit_code() {
            0 => (Outcome::Pass, "No regression:"),
            1 => (Outcome::Fail, "Regressed:"),
            _ => (Outcome::Error, "Incomplete:"),
        };
        let count = |change| self.cases(change).count();
        let tally = format!(
            "{}, {} fixed, {} new, {} not compared, {} the same, from {}",
            text::plural(count(Change::Regression), "regression"),
            count(Change::Fix),
            count(Change::New),
            count(Change::Unknown) + count(Change::Gone),
            count(Change::Same),
            text::list(&self.pairs),
        );
        page.paragraph(&format!("{} {}\n", look.paint(colour(mood).bold(), word), text::line(&tally)));
        page.finish()
    }

    fn line(&self, case: &CaseResult, earlier: Option<Outcome>) -> String {
        let earlier = earlier.map(|outcome| format!("{} -> ", outcome.word())).unwrap_or_default();
        let line = format!("{} ({earlier}{})", case.name(), case.outcome.word());
        if case.outcome == Outcome::Pass { line } else { format!("{line}: {}", diagnostic::cause(case, self.strict)) }
    }
}
