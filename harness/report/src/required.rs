//! No quiet green: finds what a suite requires and the run left out.

use std::collections::{BTreeSet, HashMap, HashSet};

use globset::{Glob, GlobMatcher};

use crate::{Outcome, Problem, ProblemKind, Results, case_glob};

pub(crate) fn missing(results: &Results) -> Vec<Problem> {
    let mut messages = Vec::new();
    let required = &results.required;
    let of_subjects: Parse = |glob| Glob::new(glob).map_err(|error| error.to_string());
    let of_cases: Parse = |glob| case_glob(glob).map_err(|problem| problem.cause);
    for (globs, parse, check) in
        [(&required.subjects, of_subjects, subjects as Check), (&required.cases, of_cases, cases)]
    {
        for glob in globs {
            match parse(glob) {
                Ok(glob) => messages.extend(check(results, &glob.compile_matcher())),
                Err(error) => messages.push(error),
            }
        }
    }
    messages.into_iter().map(|message| ProblemKind::Missing.saying(message)).collect()
}

type Parse = fn(&str) -> Result<Glob, String>;
type Check = fn(&Results, &GlobMatcher) -> Vec<String>;

fn subjects(results: &Results, glob: &GlobMatcher) -> Vec<String> {
    let named: Vec<_> = results
        .subjects
        .iter()
        .filter(|subject| [&subject.name, &subject.label, &subject.key()].iter().any(|name| glob.is_match(name)))
        .collect();
    if named.is_empty() {
        return vec![format!("no client or target in the run matches {}", glob.glob())];
    }
    // One shard may well hold none of a subject's cases. The merge settles it.
    named
        .into_iter()
        .filter(|subject| {
            results.shard.is_none() && results.cases_of(subject).all(|case| case.outcome == Outcome::Skip)
        })
        .map(|subject| format!("{} ran no case", subject.label))
        .collect()
}

/// Each subject must run every case of its kind that matches. A subject on several hosts may do so on any of them.
fn cases(results: &Results, glob: &GlobMatcher) -> Vec<String> {
    let mut messages = Vec::new();
    let mut matched = false;
    let whole = |subject: &crate::Subject| {
        (subject.kind, if subject.platform.is_some() { &subject.name } else { &subject.label }.clone())
    };
    for (kind, name) in results.subjects.iter().map(whole).collect::<BTreeSet<_>>() {
        let (mut ran, mut skipped) = (HashSet::new(), HashMap::new());
        let hosts = results.subjects.iter().filter(|subject| whole(subject) == (kind, name.clone()));
        for case in hosts.flat_map(|subject| results.cases_of(subject)) {
            if case.outcome == Outcome::Skip {
                skipped.insert(&case.id, case.reason.as_deref().unwrap_or("no reason given"));
            } else {
                ran.insert(&case.id);
            }
        }
        for id in results.catalog.of(kind).iter().filter(|id| glob.is_match(id)) {
            matched = true;
            if !ran.contains(id) && results.covers(id) {
                messages.push(match skipped.get(id) {
                    Some(reason) => format!("{id} on {name} was skipped: {reason}"),
                    None => format!("{id} on {name} is missing"),
                });
            }
        }
    }
    if !matched {
        messages.push(format!("no case matches {}", glob.glob()));
    }
    messages
}
