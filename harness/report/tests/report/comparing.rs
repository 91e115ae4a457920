use azconform_report::Outcome::*;
use azconform_report::{CaseResult, Change, Look, Results, diff, gate};
use proptest::prelude::*;
use rstest::rstest;

use crate::samples::{case, run};
use crate::{any_run, baseline_of, breaking, seeded};

fn described(subject: &str, kind: &str) -> Results {
    let varied: Option<CaseResult> = match kind {
        "absent" => None,
        "skip" => Some(case("vm/a", subject, Skip)),
        "error" => Some(case("vm/a", subject, Error)),
        checks => Some(breaking("vm/a", subject, &checks.split_whitespace().collect::<Vec<_>>(), false)),
    };
    run(varied.into_iter().chain([case("vm/steady", subject, Pass)]))
}

#[rstest]
#[case("", "a", Change::Regression, 1)]
#[case("a", "a b", Change::Regression, 1)]
#[case("a", "b", Change::Regression, 1)]
#[case("a", "", Change::Fix, 0)]
#[case("a b", "a", Change::Fix, 0)]
#[case("a", "a", Change::Same, 0)]
#[case("", "should", Change::Same, 0)]
#[case("absent", "a", Change::New, 0)]
#[case("skip", "a", Change::New, 0)]
#[case("", "error", Change::Unknown, 3)]
#[case("absent", "error", Change::Unknown, 3)]
#[case("", "skip", Change::Unknown, 3)]
#[case("error", "a", Change::Unknown, 3)]
#[case("", "absent", Change::Gone, 3)]
#[case("skip", "absent", Change::Gone, 0)]
fn each_change_is_told_apart(#[case] before: &str, #[case] after: &str, #[case] change: Change, #[case] code: u8) {
    let diff = diff(&described("python@1", before), &described("python@2", after)).unwrap();
    assert!(diff.cases(change).any(|case| case.id == "vm/a"), "{diff:#?}");
    assert_eq!(diff.exit_code(), code);
}

#[test]
fn a_case_that_the_first_run_left_out_is_not_new() {
    let mut before = described("python@1", "absent");
    before.catalog.client.insert("vm/a".into());
    assert_eq!(diff(&before, &described("python@2", "")).unwrap().exit_code(), 3);
}

#[rstest]
#[case(Some("no end"), 1)]
#[case(None, 0)]
fn another_symptom_is_a_regression(#[case] earlier: Option<&str>, #[case] code: u8) {
    let mut before = described("python@1", "a");
    before.cases[0].findings[0].symptom = earlier.map(Into::into);
    assert_eq!(diff(&before, &described("python@2", "a")).unwrap().exit_code(), code);
}

#[test]
fn a_baseline_hides_no_regression() {
    let mut after = described("python@2", "a");
    let baseline = baseline_of(&after);
    gate(&mut after, Some(&baseline));
    let report = diff(&described("python@1", ""), &after).unwrap().render(Look::Plain);
    assert!(report.contains("Regressions:\n  vm/a on python@2 (pass -> fail): [CLIENT-RETRY-2]"), "{report}");
    assert!(report.ends_with("1 regression, 0 fixed, 0 new, 0 not compared, 1 the same, from python@1 to python@2\n"));
}

#[test]
fn subjects_are_paired_by_name() {
    let before = run([case("vm/a", "az@1", Fail), case("vm/a", "node@1", Pass)]);
    let after = run([case("vm/a", "node@2", Fail), case("vm/a", "az@2", Fail)]);
    let diff = diff(&before, &after).unwrap();
    assert_eq!(diff.cases(Change::Regression).map(|case| &case.subject).collect::<Vec<_>>(), ["node@2"]);
}

#[rstest]
#[case(&["az", "node"], "no case ran against the same")]
#[case(&["python@1", "python@2"], "python@3 could follow any of python@1, python@2")]
fn runs_that_cannot_be_paired_are_refused(#[case] earlier: &[&str], #[case] cause: &str) {
    let before = run(earlier.iter().map(|subject| case("vm/a", subject, Pass)));
    let error = diff(&before, &run([case("vm/a", "python@3", Fail)])).unwrap_err();
    assert!(error.to_string().contains(cause), "{error}");
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_fix_one_way_is_a_regression_the_other(a in any_run(), b in any_run()) {
        if a.strict == b.strict && let (Ok(forth), Ok(back)) = (diff(&a, &b), diff(&b, &a)) {
            for fixed in forth.cases(Change::Fix) {
                prop_assert!(back.cases(Change::Regression).any(|it| it.id == fixed.id && it.subject == fixed.subject));
            }
        }
    }
}
