use azconform_report::Outcome::*;
use azconform_report::{Results, Shard, gate, merge};
use proptest::prelude::*;
use rstest::rstest;

use crate::samples::{case, run};
use crate::{any_run, baseline_of, seeded, written};

fn shard(index: u32, count: u32) -> Shard {
    format!("{index}/{count}").parse().unwrap()
}

fn part(whole: &Results, shard: Shard) -> Results {
    let mut part = Results { shard: Some(shard), ..whole.clone() };
    part.cases.retain(|case| shard.contains(&case.id));
    part
}

fn merged(parts: impl IntoIterator<Item = Results>) -> Result<Results, String> {
    let folder = tempfile::tempdir().unwrap();
    let write = |(index, part)| written(folder.path(), &format!("part-{index}"), part, None);
    merge(&parts.into_iter().enumerate().map(write).collect::<Vec<_>>()).map_err(|error| error.to_string())
}

fn twenty_passes() -> Results {
    run((0..20).map(|index| case(&format!("vm/case-{index}"), "az", Pass)))
}

#[rstest]
fn a_bad_shard_is_refused(#[values("0/4", "5/4", "1/0", "2", "a/b", "-1/4", "1/2/3", "")] text: &str) {
    assert!(text.parse::<Shard>().unwrap_err().to_string().contains("write I/N"));
}

/// The expected shards come from Python's `uuid.uuid5(uuid.NAMESPACE_URL, id).int % 2**64 % 7 + 1`.
#[rstest]
#[case("vm/retries-410", 5)]
#[case("entra/expired-secret", 1)]
fn a_case_keeps_its_shard_in_every_release(#[case] id: &str, #[case] index: u32) {
    assert!(shard(index, 7).contains(id));
}

#[test]
fn shards_are_about_even() {
    for index in 1..=4 {
        let size = (0..2000).filter(|case| shard(index, 4).contains(&format!("vm/case-{case}"))).count();
        assert!((440..560).contains(&size), "shard {index} has {size} of 2000");
    }
}

#[test]
fn an_empty_shard_is_no_error() {
    let mut whole = run([case("vm/retries-410", "az", Pass)]);
    whole.required.subjects.insert("az".into());
    whole.required.cases.insert("vm/*".into());
    for index in 1..=3 {
        assert_eq!(gate(&mut part(&whole, shard(index, 3)), None).exit_code, 0);
    }
}

#[rstest]
#[case(&[(1, 3), (3, 3)], "shard 2/3 is missing")]
#[case(&[(1, 2), (2, 2), (2, 2)], "shard 2/2 is repeated")]
#[case(&[(1, 2), (2, 3)], "is shard 1/2, but")]
#[case(&[], "no results were given")]
fn a_merge_needs_each_shard_once(#[case] shards: &[(u32, u32)], #[case] cause: &str) {
    let error = merged(shards.iter().map(|&(index, count)| part(&twenty_passes(), shard(index, count)))).unwrap_err();
    assert!(error.contains(cause), "{error}");
}

#[rstest]
#[case(|results: &mut Results| results.strict = true, "differ in --strict")]
#[case(|results: &mut Results| results.catalog.client.clear(), "differ in which cases exist")]
#[case(|results: &mut Results| results.baseline = Some(baseline_of(results)), "differ in the baseline")]
#[case(|results: &mut Results| results.selection.globs.push("vm/*".into()), "is missing")]
#[case(|results: &mut Results| results.subjects[0].version = Some("2".into()), "az is 2 here, but 1")]
fn shards_of_different_runs_do_not_merge(#[case] change: fn(&mut Results), #[case] cause: &str) {
    let mut whole = twenty_passes();
    whole.subjects[0].version = Some("1".into());
    let mut second = part(&whole, shard(2, 2));
    change(&mut second);
    let error = merged([part(&whole, shard(1, 2)), second]).unwrap_err();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn one_run_given_twice_is_refused() {
    let error = merged([twenty_passes(), twenty_passes()]).unwrap_err();
    assert!(error.contains("vm/case-0 on az is repeated"), "{error}");
}

#[test]
fn a_run_in_which_nothing_ran_is_not_lost_in_a_merge() {
    let mut both = merged([twenty_passes(), run([case("arc/a", "az", Skip)])]).unwrap();
    assert_eq!(gate(&mut both, None).exit_code, 2);
    let mut again = merged([both, run([case("vm/a", "node", Pass)])]).unwrap();
    assert_eq!(gate(&mut again, None).exit_code, 2);
}

#[test]
fn hosts_merge_and_together_meet_what_is_required() {
    let host = |platform: &str| {
        let outcome = |id: &str| if id.starts_with(platform) || id.starts_with("entra") { Pass } else { Skip };
        let mut results = run(["arc/a", "entra/a", "vm/a"].map(|id| case(id, "live", outcome(id))));
        results.subjects[0].platform = Some(platform.into());
        results.required.subjects.extend(["live/vm".into(), "live/arc".into()]);
        results.required.cases.insert("*".into());
        results
    };
    let mut both = merged([host("vm"), host("arc")]).unwrap();
    let verdict = gate(&mut both, None);
    assert_eq!((verdict.exit_code, verdict.counts.passed), (0, 4));
    assert_eq!(both.subjects.iter().map(|subject| &subject.label).collect::<Vec<_>>(), ["live/vm", "live/arc"]);
    assert_eq!(gate(&mut merged([host("vm")]).unwrap(), None).exit_code, 1);
}

#[test]
fn one_runs_baseline_does_not_excuse_another_run() {
    let baseline = baseline_of(&run([case("vm/a", "az", Fail), case("vm/a", "node", Fail)]));
    let mut az = run([case("vm/a", "az", Fail)]);
    gate(&mut az, Some(&baseline));
    let counts = gate(&mut merged([az, run([case("vm/a", "node", Fail)])]).unwrap(), None).counts;
    assert_eq!((counts.known_failures, counts.failed), (1, 1));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_case_is_in_one_shard(id in ".*", count in 1..20u32) {
        prop_assert_eq!((1..=count).filter(|index| shard(*index, count).contains(&id)).count(), 1);
    }

    #[test]
    fn four_shards_merged_equal_one_run(
        mut whole in any_run(),
        earlier in prop::option::of(any_run()),
        required in prop::option::of("vm/case-[0-3]"),
        order in Just(vec![1, 2, 3, 4]).prop_shuffle(),
    ) {
        whole.required.cases.extend(required);
        whole.baseline = earlier.as_ref().map(baseline_of);
        let mut parts: Vec<_> = order.into_iter().map(|index| part(&whole, shard(index, 4))).collect();
        let verdict = gate(&mut whole, None);
        let some_shard_fails = parts.iter_mut().any(|part| gate(part, None).exit_code == 1);
        prop_assert_eq!(some_shard_fails, verdict.exit_code == 1);
        let mut merged = merged(parts).unwrap();
        prop_assert_eq!(gate(&mut merged, None), verdict);
        prop_assert_eq!(merged, whole);
    }
}
