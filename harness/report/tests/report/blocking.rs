use azconform_report::Outcome::*;
use azconform_report::{Baseline, CaseResult, Level, Look, Results, diff, gate, merge, terminal_report};
use azconform_spec::Source;
use rstest::rstest;

use crate::samples::{case, finding, run};
use crate::{baseline_of, written};

const CONTROL: &str = "arc/control";

/// A case that would have broken these checks.
fn blocked(checks: &[&str]) -> CaseResult {
    CaseResult {
        reason: Some(format!("blocked by {CONTROL}")),
        controls: vec![CONTROL.into()],
        blocked_by: Some(CONTROL.into()),
        inherited: checks.iter().map(|check| finding(check, Level::Must)).collect(),
        ..case("arc/a", "az", Blocked)
    }
}

fn with_unselected_control(blocked: CaseResult) -> Results {
    run([blocked, CaseResult { unselected: true, ..case(CONTROL, "az", Fail) }])
}

#[test]
fn the_fault_is_told_once_with_the_cases_that_it_blocks() {
    let mut results = run([blocked(&["a"]), case(CONTROL, "az", Fail)]);
    let verdict = gate(&mut results, None);
    assert_eq!((verdict.exit_code, verdict.counts.failed, verdict.counts.blocked), (1, 1, 1));
    assert!(terminal_report(&results, &verdict, Look::Plain).contains("blocks: arc/a\n"));
    let folder = tempfile::tempdir().unwrap();
    let junit = std::fs::read_to_string(written(folder.path(), "out", results, None).join("junit.xml")).unwrap();
    assert!(junit.contains(r#"<skipped type="blocked" message="blocked by arc/control""#), "{junit}");
}

#[rstest]
#[case::listed("known-failures: { az: { arc/a: { checks: [a] } } }", &["a"], 0)]
#[case::it_used_to_pass_by_declining("seen: [arc/a]", &[], 0)]
#[case::another_check("known-failures: { az: { arc/a: { checks: [a] } } }", &["b"], 1)]
#[case::it_used_to_succeed("seen: [arc/a]", &["a"], 1)]
#[case::the_control_used_to_pass("seen: [arc/a, arc/control]", &[], 1)]
#[case::an_empty_baseline("{}", &[], 1)]
fn a_baseline_without_controls_keeps_its_verdict(
    #[case] yaml: &'static str,
    #[case] checks: &[&str],
    #[case] code: u8,
) {
    let baseline = Baseline::parse(&Source::new("baseline.yaml", yaml)).unwrap();
    assert_eq!(gate(&mut with_unselected_control(blocked(checks)), Some(&baseline)).exit_code, code);
}

#[test]
fn a_control_that_breaks_after_the_baseline_was_written_fails_the_run() {
    let baseline = baseline_of(&run([CaseResult { controls: vec![CONTROL.into()], ..case("arc/a", "az", Pass) }]));
    assert_eq!(gate(&mut with_unselected_control(blocked(&[])), Some(&baseline)).exit_code, 1);
}

#[test]
fn a_blocked_case_is_not_green_beside_a_control_that_passed() {
    assert_eq!(gate(&mut run([blocked(&["a"]), case(CONTROL, "az", Pass)]), None).exit_code, 2);
}

#[test]
fn a_control_that_two_runs_bring_is_merged_once() {
    let folder = tempfile::tempdir().unwrap();
    let parts = ["arc/a", "arc/b"].map(|id| {
        written(folder.path(), id, with_unselected_control(CaseResult { id: id.into(), ..blocked(&[]) }), None)
    });
    assert_eq!(gate(&mut merge(&parts).unwrap(), None).counts.failed, 1);
}

#[rstest]
#[case(&["a"], 1)]
#[case(&[], 3)]
fn a_diff_is_not_green_once_a_pass_is_blocked(#[case] checks: &[&str], #[case] code: u8) {
    let before = run([case("arc/a", "az", Pass)]);
    assert_eq!(diff(&before, &with_unselected_control(blocked(checks))).unwrap().exit_code(), code);
}
