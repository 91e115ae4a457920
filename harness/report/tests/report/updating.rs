use std::fs;

use azconform_report::Outcome::{self, *};
use azconform_report::{Baseline, CaseResult, Origin, Results, gate};
use azconform_spec::Source;
use proptest::prelude::*;
use rstest::rstest;

use crate::samples::{HOSTILE, case, run};
use crate::{any_run, baseline_of, breaking, seeded};

const LISTED: &str = "known-failures: { python: { vm/a: { checks: [a], reason: upstream bug } } }\n";

/// The file after an update, and the changes.
fn updated(yaml: &str, results: &Results) -> Result<(String, Vec<String>), String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("baseline.yaml");
    fs::write(&path, yaml).unwrap();
    let done = Baseline::update_file(&path, results, &Origin::new(&path, None)).map_err(|error| error.to_string());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "no lock is left");
    let (baseline, changes) = done.inspect_err(|_| assert_eq!(fs::read_to_string(&path).unwrap(), yaml))?;
    assert_eq!(Baseline::parse(&Source::read(&path).unwrap()).unwrap(), baseline);
    Ok((fs::read_to_string(&path).unwrap(), changes))
}

#[test]
fn it_writes_a_sorted_file_that_tightens_entries_and_keeps_reasons() {
    let results = run([breaking("vm/a", "python@2", &["a"], false), breaking("arm/z", "az", &["b"], false)]);
    let (file, changes) = updated(LISTED, &results).unwrap();
    let expected = "\
format: 1
known-failures:
  az:
    arm/z:
      checks:
      - b
      symptoms:
        b: CLIENT-RETRY-2, failure after 410 on identity
  python:
    vm/a:
      checks:
      - a
      symptoms:
        a: CLIENT-RETRY-2, failure after 410 on identity
      reason: upstream bug
seen:
- arm/z
- vm/a
";
    assert_eq!(file, expected);
    assert!(changes[0].starts_with("added arm/z on az: b (") && changes[1].starts_with("changed vm/a on python"));
}

#[rstest]
fn it_keeps_the_entry_of_a_case_that_was_not_judged(#[values(Error, Skip, Blocked)] outcome: Outcome) {
    let mut results = run([case("vm/a", "python", outcome), case("vm/b", "python", Pass)]);
    let (file, changes) = updated(LISTED, &results).unwrap();
    assert!(file.contains("upstream bug") && changes.is_empty(), "{file}");
    assert!(gate(&mut results, Some(&Baseline::parse(&Source::new("", file)).unwrap())).problems.is_empty());
}

#[test]
fn it_records_no_failure_that_came_with_an_error() {
    let (file, _) = updated("", &run([CaseResult { cut_short: true, ..case("vm/a", "python", Fail) }])).unwrap();
    assert!(!file.contains("python"), "{file}");
}

#[test]
fn it_says_what_it_removes() {
    let (file, changes) = updated(LISTED, &run([case("vm/a", "python", Pass)])).unwrap();
    assert!(!file.contains("python"), "{file}");
    assert_eq!(changes, ["removed vm/a on python: a. Its reason was: upstream bug"]);
}

#[test]
fn it_keeps_an_entry_that_may_be_another_folders() {
    let mut results = run([case("vm/b", "python", Pass)]);
    let (file, changes) = updated(LISTED, &results).unwrap();
    assert!(file.contains("upstream bug") && changes[0].starts_with("kept vm/a"), "{file}");
    let baseline = Baseline::parse(&Source::new("", file)).unwrap().own_part(&Origin::default(), &results.catalog);
    assert_eq!(gate(&mut results, Some(&baseline)).exit_code, 0);
}

#[test]
fn it_keeps_comments_where_they_were() {
    let before = "\
# The team's list.
known-failures:
  python: # owned by the SDK team
    # See the tracker.
    vm/a:
      checks: [a, mended] # since 1.14
      reason: 'issue # 12' # ask before you remove it
    # It was flaky.
    vm/b: { checks: [a] }
# The end.
";
    let results = run([breaking("vm/a", "python", &["a"], false), case("vm/b", "python", Pass)]);
    let after = "\
# The team's list.
format: 1
known-failures:
  python: # owned by the SDK team
    # See the tracker.
    vm/a:
      checks: # since 1.14
      - a
      symptoms:
        a: CLIENT-RETRY-2, failure after 410 on identity
      reason: \"issue # 12\" # ask before you remove it
seen:
- vm/a
- vm/b
# On python vm/b, now removed: It was flaky.
# The end.
";
    assert_eq!(updated(before, &results).unwrap().0, after);
}

#[rstest]
#[case(HOSTILE)]
#[case("no")]
#[case("2027-01-02")]
#[case("See #12: two\nlines\n")]
#[case("# Not a comment\n\n  and indented\n\n")]
fn a_reason_survives_beside_a_comment(#[case] reason: &str) {
    let reason_json =
        serde_json::to_string(reason).unwrap().replace('\u{ffff}', r"\uffff").replace('\u{9b}', r"\u009b");
    let yaml = format!(
        "known-failures:\n  az:\n    vm/a:\n      checks: [a]\n      reason: {reason_json} # why\n# last\nseen: [x]"
    );
    let (file, _) = updated(&yaml, &run([breaking("vm/a", "az", &["a"], false)])).unwrap();
    assert!(file.contains("# why\n") && file.contains("# last\nseen:"), "{file}");
    assert_eq!(
        Baseline::parse(&Source::new("", file)).unwrap().known_failures["az"]["vm/a"].reason.as_deref(),
        Some(reason)
    );
}

#[test]
fn two_versions_that_differ_cannot_update_one_entry() {
    let error = updated(LISTED, &run([case("vm/a", "python@1", Fail), case("vm/a", "python@2", Pass)])).unwrap_err();
    assert!(error.starts_with("python@1 and python@2 share one baseline entry"), "{error}");
}

#[test]
fn updates_at_the_same_time_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("new/baseline.yaml");
    let whole = run((0..16).map(|index| case(&format!("vm/{index}"), "az", Fail)));
    std::thread::scope(|scope| {
        for case in &whole.cases {
            let part = Results { cases: vec![case.clone()], ..whole.clone() };
            scope.spawn(move || Baseline::update_file(path, &part, &Origin::new(path, None)).unwrap());
        }
    });
    assert_eq!(Baseline::parse(&Source::read(path).unwrap()).unwrap(), baseline_of(&whole));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn no_comment_is_lost_wherever_it_stands(earlier in any_run(), later in any_run(), beside: u64, above: u64) {
        let (plain, _) = updated("", &earlier).unwrap();
        let note = |bits: u64, number: usize, name| (bits >> (number % 64) & 1 == 1).then(|| format!(" # {name} {number}."));
        let notes = |number| [note(above, number, "above"), note(beside, number, "beside")];
        let lines = plain.lines().enumerate().map(|(number, line)| {
            let [above, beside] = notes(number).map(Option::unwrap_or_default);
            format!("{above}\n{line}{beside}\n")
        });
        let (file, _) = updated(&lines.collect::<String>(), &later).unwrap();
        for note in (0..plain.lines().count()).flat_map(notes).flatten() {
            prop_assert_eq!(file.matches(&note[2..]).count(), 1, "{} in\n{}", note, file);
        }
    }
}
