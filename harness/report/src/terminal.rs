//! What a run prints when it ends. The verdict comes last, where the eye lands.

use std::collections::BTreeMap;

use crate::diagnostic::{self, Look, colour};
use crate::{CaseResult, Counts, Outcome, ProblemKind, Results, Standing, Verdict, text};

/// How many items a list shows before it gives only their number.
const LIST_ITEMS: usize = 50;
/// How many cases are named beside a reason that they share.
const EXAMPLES: usize = 3;
/// The rest of an observed reply is in the results.
const OBSERVED_CHARS: usize = 160;

/// A heading and its items, whose text is not yet made safe.
type List = (&'static str, Vec<String>);

/// Everything that did not simply pass, and the verdict.
pub fn terminal_report(results: &Results, verdict: &Verdict, look: Look) -> String {
    let mut page = Page::new(look);
    page.list("Skipped", by_cause(results, Outcome::Skip));
    let (heading, items) = blocked(results);
    page.list(heading, items);
    page.list("Known failures", results.cases_with(Outcome::KnownFailure).map(|case| one_line(case, results.strict)));
    page.list("Warnings", shared(warnings(results)));
    page.list("Flaky", results.cases.iter().filter(|case| case.flaky).map(CaseResult::name));
    let (heading, items) = observed(results);
    page.list(heading, items);

    // One cause, such as a failed install, often stops hundreds of cases. It is told once.
    for cases in group(results.cases_with(Outcome::Error).map(|case| (&case.reason, case))).into_values() {
        page.paragraph(&diagnostic::explain(cases[0], results.strict, look));
        if cases.len() > 1 {
            page.text += &format!("    also: {}\n", text::line(&examples(&cases[1..])));
        }
    }
    for case in results.cases_with(Outcome::Fail) {
        page.paragraph(&diagnostic::explain(case, results.strict, look));
        let blocked = blocked_by(results, case);
        if !blocked.is_empty() {
            page.text += &format!("  blocks: {}\n", text::line(&blocked).replace(", ", "\n          "));
        }
    }
    for (heading, items) in alarms(results, verdict) {
        page.list(heading, items);
        if heading == ProblemKind::Stale.heading() {
            page.text += "  If that is as it should be, run again with --update-baseline.\n";
        }
    }
    for section in &verdict.sections {
        page.list(&text::line(&section.heading), section.items.iter().cloned());
    }
    page.totals(results, verdict);
    page.finish()
}

/// What an update did to the baseline at `path`, in full.
pub fn baseline_changes(path: &str, changes: &[String]) -> String {
    let heading = if changes.is_empty() { format!("No entry of {path} changed.") } else { format!("Updated {path}:") };
    let lines = [heading].into_iter().chain(changes.iter().map(|change| format!("  {change}")));
    text::defuse(&lines.map(|line| format!("{}\n", text::line(&line))).collect::<String>()).into_owned()
}

pub(crate) struct Page {
    text: String,
    look: Look,
}

impl Page {
    pub(crate) fn new(look: Look) -> Self {
        Self { text: String::new(), look }
    }

    pub(crate) fn paragraph(&mut self, text: &str) {
        self.text.push('\n');
        self.text += text;
    }

    /// A heading and its items, or nothing if there are none.
    pub(crate) fn list(&mut self, heading: &str, items: impl IntoIterator<Item = String>) {
        let mut items = items.into_iter().peekable();
        if items.peek().is_some() {
            self.paragraph(&format!("{}\n", self.look.bold(&format!("{heading}:"))));
        }
        for item in items.by_ref().take(LIST_ITEMS) {
            self.text += &format!("  {}\n", diagnostic::indented(&item, 4));
        }
        if let more @ 1.. = items.count() {
            self.text += &format!("  … and {more} more\n");
        }
    }

    pub(crate) fn finish(self) -> String {
        text::defuse(&self.text).into_owned()
    }

    fn totals(&mut self, results: &Results, verdict: &Verdict) {
        self.text.push('\n');
        if results.subjects.len() > 1 || results.subjects.iter().any(|subject| subject.note.is_some()) {
            let width = results.subjects.iter().map(|it| it.description().chars().count()).max().unwrap_or(0);
            for subject in &results.subjects {
                let line = format!("  {:width$}  {}", subject.description(), Counts::of(results.cases_of(subject)));
                self.text += &format!("{}\n", text::line(&line));
            }
        }
        let mood = match verdict.exit_code {
            0 => Outcome::Pass,
            1 => Outcome::Fail,
            _ => Outcome::Error,
        };
        let word = self.look.paint(colour(mood).bold(), &format!("{}:", verdict.word()));
        self.text += &format!("{word} {}\n", text::line(&tally(results, verdict)));
    }
}

/// The counts, and what they are counts of.
pub(crate) fn tally(results: &Results, verdict: &Verdict) -> String {
    let mut tally = verdict.counts.to_string();
    if let [subject] = results.subjects.as_slice() {
        tally += &format!(" on {}", subject.heading());
    }
    tally += &format!(" in {}", text::duration(results.duration_ms));
    if let Some(shard) = results.shard {
        tally += &format!(" (shard {shard})");
    }
    tally
}

/// The failures, with those in new cases apart, and then the problems of the run as a whole.
pub(crate) fn alarms(results: &Results, verdict: &Verdict) -> Vec<List> {
    let failures = |in_new_cases| {
        let cases = results.cases_with(Outcome::Fail);
        let cases = cases.filter(|case| (case.standing == Some(Standing::NewCase)) == in_new_cases);
        cases.map(|case| one_line(case, results.strict)).collect()
    };
    let problems = verdict
        .problems
        .chunk_by(|a, b| a.kind == b.kind)
        .map(|problems| (problems[0].kind.heading(), problems.iter().map(|problem| problem.message.clone()).collect()));
    let heading = if results.baseline.is_some() { "Regressions" } else { "Failures" };
    [(heading, failures(false)), ("Failures in cases newer than the baseline", failures(true))]
        .into_iter()
        .chain(problems)
        .collect()
}

pub(crate) fn errors(results: &Results) -> List {
    ("Could not be judged", by_cause(results, Outcome::Error))
}

pub(crate) fn observed(results: &Results) -> List {
    let items = results.cases.iter().flat_map(|case| {
        case.observations.iter().map(move |seen| {
            let how = if seen.held { "as assumed" } else { "NOT as assumed" };
            format!("[{}] {how}, in {}: {}", seen.requirement.id, case.name(), text::clip(&seen.actual, OBSERVED_CHARS))
        })
    });
    ("Observed, where the requirement is assumed", items.collect())
}

/// The ids of the cases that a failure blocks.
fn blocked_by(results: &Results, control: &CaseResult) -> String {
    let blocked = results.cases_with(Outcome::Blocked).filter(|case| case.subject == control.subject);
    text::list(blocked.filter(|case| case.blocked_by.as_ref() == Some(&control.id)).map(|case| &case.id))
}

pub(crate) fn blocked(results: &Results) -> List {
    ("Blocked", by_cause(results, Outcome::Blocked))
}

fn one_line(case: &CaseResult, strict: bool) -> String {
    format!("{}: {}", case.name(), diagnostic::cause(case, strict))
}

fn by_cause(results: &Results, outcome: Outcome) -> Vec<String> {
    shared(results.cases_with(outcome).map(|case| (diagnostic::cause(case, results.strict), case)))
}

fn warnings(results: &Results) -> impl Iterator<Item = (String, &CaseResult)> {
    let is_told_elsewhere = |case: &&CaseResult| case.outcome.is_failure() || case.outcome == Outcome::Error;
    results.cases.iter().filter(move |case| !is_told_elsewhere(case)).flat_map(|case| {
        case.findings.iter().map(move |finding| {
            let sentence = finding.requirement.as_ref().map_or_else(|| finding.sentence(), |it| it.text.clone());
            (format!("[{}] {}", finding.code(), sentence.trim()), case)
        })
    })
}

fn group<'a, K: Ord>(cases: impl Iterator<Item = (K, &'a CaseResult)>) -> BTreeMap<K, Vec<&'a CaseResult>> {
    let mut groups = BTreeMap::<K, Vec<&CaseResult>>::new();
    for (key, case) in cases {
        let group = groups.entry(key).or_default();
        if !group.last().is_some_and(|last| std::ptr::eq(*last, case)) {
            group.push(case);
        }
    }
    groups
}

/// Each reason once, with the cases that share it.
fn shared<'a>(cases: impl Iterator<Item = (String, &'a CaseResult)>) -> Vec<String> {
    group(cases).into_iter().map(|(reason, cases)| format!("{reason}\n{}", examples(&cases))).collect()
}

fn examples(cases: &[&CaseResult]) -> String {
    let named = text::list(cases.iter().take(EXAMPLES).map(|case| case.name()));
    match cases.len().saturating_sub(EXAMPLES) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}
