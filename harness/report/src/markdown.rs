//! `summary.md`, for the page of a CI run, and the matrix for publishing.

use std::collections::{BTreeMap, HashMap};

use crate::diagnostic::{self, Look};
use crate::terminal;
use crate::{CaseResult, Counts, Outcome, Results, Verdict, text};

pub(crate) const FILE: &str = "summary.md";
pub(crate) const MARK: &str = "## azconform: ";

// Together these keep a summary under the 1 MiB that GitHub allows.
const LIST_ITEMS: usize = 50;
const ITEM_CHARS: usize = 500;
const EXPLAINED_FAILURES: usize = 10;
const EXPLANATION_CHARS: usize = 8000;

pub(crate) fn summary(results: &Results, verdict: &Verdict) -> String {
    let mut page = format!("{MARK}{}\n\n{}\n", verdict.word(), escape(&terminal::tally(results, verdict)));
    let rows = results.subjects.iter().map(|subject| {
        let Counts { passed, failed, errors, known_failures, blocked, skipped, .. } =
            Counts::of(results.cases_of(subject));
        let counts = [passed, failed, errors, known_failures, blocked, skipped].map(|count| count.to_string());
        row([escape(&subject.description())].into_iter().chain(counts))
    });
    if !results.subjects.is_empty() {
        page += &table(
            ["", "Passed", "Failed", "Errors", "Known failures", "Blocked", "Skipped"].map(String::from),
            "--:",
            rows,
        );
    }
    let lists = terminal::alarms(results, verdict).into_iter().chain([
        terminal::errors(results),
        terminal::blocked(results),
        terminal::observed(results),
    ]);
    let sections = verdict.sections.iter().map(|section| (escape(&section.heading), section.items.clone()));
    let lists = sections.chain(lists.map(|(heading, items)| (heading.to_owned(), items)));
    for (heading, items) in lists.filter(|(_, items)| !items.is_empty()) {
        page += &format!("\n### {heading}\n\n");
        for item in items.iter().take(LIST_ITEMS) {
            page += &format!("- {}\n", escape(&text::clip(&item.replace('\n', ": "), ITEM_CHARS)));
        }
        if items.len() > LIST_ITEMS {
            page += &format!("- … and {} more\n", items.len() - LIST_ITEMS);
        }
    }
    for case in results.cases_with(Outcome::Fail).take(EXPLAINED_FAILURES) {
        let explanation = diagnostic::explain(case, results.strict, Look::Plain);
        let explanation = fenced(&text::clip(explanation.trim_end(), EXPLANATION_CHARS));
        let name = minijinja::HtmlEscape(&text::line(&case.name())).to_string();
        page += &format!("\n<details><summary>{name}</summary>\n{explanation}\n</details>\n");
    }
    // People print this file into logs.
    text::defuse(&page).into_owned()
}

/// A page for publishing: how each subject did in each area, and then every case that failed for some subject.
pub fn matrix(results: &Results) -> String {
    let header = |first: &str| {
        [first.to_owned()]
            .into_iter()
            .chain(results.subjects.iter().map(|it| escape(&it.heading())))
            .collect::<Vec<_>>()
    };
    let mut areas = BTreeMap::<_, HashMap<_, Vec<_>>>::new();
    let mut cases = BTreeMap::<_, HashMap<_, _>>::new();
    for case in &results.cases {
        areas.entry(case.area()).or_default().entry(&case.subject).or_default().push(case);
        cases.entry(&case.id).or_default().insert(&case.subject, case);
    }
    cases.retain(|_, cells| {
        cells.values().any(|case| !matches!(case.outcome, Outcome::Pass | Outcome::Skip | Outcome::Blocked))
    });

    let strict = if results.strict { ", with `--strict`" } else { "" };
    let mut page = format!(
        "# Conformance matrix\n\nWritten by azconform {} from a run on {}{strict}.\n\n## Areas\n\n\
         Cases passed, of those that apply.\n",
        escape(&results.tool_version),
        results.started.strftime("%Y-%m-%d"),
    );
    let rows = areas.iter().map(|(area, cells)| {
        let scores =
            results.subjects.iter().map(|subject| score(cells.get(&subject.label).into_iter().flatten().copied()));
        row([escape(area)].into_iter().chain(scores))
    });
    page += &table(header("Area"), ":-:", rows);

    if !cases.is_empty() {
        page += "\n## Cases that failed somewhere\n\n\
                 ✅ passed, ⚠️ passed with a warning, ❌ failed, ⛔ blocked by another failure, ❓ could not be judged, \
                 – does not apply.\n";
        let rows = cases.iter().map(|(id, cells)| {
            let cells: Vec<_> = results.subjects.iter().map(|subject| cells.get(&subject.label).copied()).collect();
            let title = cells.iter().flatten().next().map_or("", |case| &case.title);
            let marks = cells.into_iter().map(|case| mark(case).to_owned());
            row([format!("{}: {}", escape(id), escape(title))].into_iter().chain(marks))
        });
        page += &table(header("Case"), ":-:", rows);
    }

    let rows = results.subjects.iter().map(|subject| {
        let packages = text::list(subject.packages.iter().map(|(name, version)| format!("{name} {version}")));
        row([escape(&subject.description()), escape(&packages)])
    });
    page + "\n## Versions\n" + &table(["Under test", "Packages"].map(String::from), "---", rows)
}

fn score<'a>(cases: impl Iterator<Item = &'a CaseResult>) -> String {
    let counts = Counts::of(cases);
    match counts.judged() + counts.errors + counts.blocked {
        0 => "–".to_owned(),
        all if all == counts.passed => format!("{all}/{all}"),
        all => format!("**{}/{all}**", counts.passed),
    }
}

fn mark(case: Option<&CaseResult>) -> &'static str {
    match case.map(|case| case.outcome) {
        Some(Outcome::Pass) if case.is_some_and(CaseResult::has_warnings) => "⚠️",
        Some(Outcome::Pass) => "✅",
        Some(Outcome::Fail | Outcome::KnownFailure) => "❌",
        Some(Outcome::Blocked) => "⛔",
        Some(Outcome::Error) => "❓",
        Some(Outcome::Skip) | None => "–",
    }
}

fn table(header: impl Into<Vec<String>>, alignment: &str, rows: impl Iterator<Item = String>) -> String {
    let header = header.into();
    let rule = format!("|---|{}", format!("{alignment}|").repeat(header.len() - 1));
    format!("\n{}{rule}\n{}", row(header), rows.collect::<String>())
}

fn row(cells: impl IntoIterator<Item = String>) -> String {
    format!("| {} |\n", cells.into_iter().collect::<Vec<_>>().join(" | "))
}

/// A block that nothing in the text can end.
pub(crate) fn fenced(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("\n{fence}text\n{}\n{fence}\n", text.trim_end())
}

/// Text that Markdown shows as it is: no markup, HTML, link, maths or cell border.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let text = text::line(text.trim());
    for (at, c) in text.char_indices() {
        let starts_a_list = "-+.)".contains(c)
            && text[..at].bytes().all(|byte| byte.is_ascii_digit())
            && !text[at + 1..].starts_with(char::is_alphanumeric);
        if starts_a_list || "\\`*_[]<>&#|~$".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped.replace("://", "\\://").replace("www.", "www\\.")
}
