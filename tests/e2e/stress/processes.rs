//! Clients and targets that misbehave, and runs that are cut short.

use std::fs;
use std::process::{Command, Stdio};

use azconform_report::Outcome;
use libtest_mimic::Trial;

use super::{MEMORY_CAP, wait_until};
use crate::support::{Folder, Need, REPOSITORY, Ran, VERSION_SCENARIO, signal, test};

const CASE: &str = "vm/client-managed-identity";

pub fn tests() -> Vec<Trial> {
    vec![
        test("stress::processes::a_client_that_hangs_fails", &[Need::Sandbox], hanging_client),
        test("stress::processes::none_outlives_a_signal", &[Need::Sandbox], signals),
        test(
            "stress::processes::a_started_target_ends_with_a_killed_run",
            &[Need::Program("pgrep")],
            killed_with_a_target,
        ),
        test("stress::processes::a_run_does_not_use_up_the_ports", &[Need::Sandbox], ports),
        test("stress::processes::an_unruly_target_is_an_error", &[Need::Sandbox, Need::Python("http")], unruly_target),
    ]
}

/// A client that never ends, ignores polite signals and starts a daemon. Both name the folder in their arguments.
pub fn with_stubborn_client() -> Folder {
    let folder = Folder::new();
    let client = r#"
credentials: { managed-identity: {} }
actions:
  get-token:
    steps: [{ run: [sh, -c, "trap '' TERM HUP INT; setsid sh -c 'sleep 999; :' $0 & sleep 999; :", "{{ folder }}/mark"] }]
"#;
    folder.write("tool/client.yaml", client);
    folder
}

/// How many processes name a path of the folder's in this file of theirs.
pub fn naming(folder: &Folder, path: &str, file: &str) -> usize {
    let path = folder.path().canonicalize().unwrap().join(path);
    let texts = fs::read_dir("/proc").unwrap().filter_map(|entry| fs::read(entry.ok()?.path().join(file)).ok());
    texts.filter(|text| String::from_utf8_lossy(text).contains(path.to_str().unwrap())).count()
}

/// It takes the minute that every call is allowed.
fn hanging_client() {
    let folder = with_stubborn_client();
    folder.run(&format!("run {CASE} --client tool/client.yaml")).exits(1).says("no end within 60 s");
    assert_eq!(folder.case(CASE).findings[0].check, "step-1.outcome");
    assert_eq!(naming(&folder, "tool/mark", "cmdline"), 0);
}

fn signals() {
    for name in ["KILL", "INT", "TERM"] {
        let folder = with_stubborn_client();
        let mut run = folder.command(&format!("run {CASE} --client tool/client.yaml"));
        let mut run = run.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| naming(&folder, "tool/mark", "cmdline") >= 2);
        assert!(naming(&folder, "tool", "mountinfo") > 0);
        signal(&run, name);
        let code = run.wait().unwrap().code();
        // The sandbox's own processes count too, since they hold its mounts.
        wait_until(|| naming(&folder, "tool/mark", "cmdline") + naming(&folder, "tool", "mountinfo") == 0);
        if name == "KILL" {
            folder.run("report merge reports/latest --out merged").exits(2).says("never finished");
        } else {
            assert_eq!(code, Some(3));
            folder.assert_case(CASE, Outcome::Error, "interrupted");
        }
    }
}

/// The command never listens, so the run dials only its port on loopback.
fn killed_with_a_target() {
    let folder = Folder::new();
    let mark = folder.path().canonicalize().unwrap().join("mark");
    let command = format!(r#"[sh, -c, "sh -c 'sleep 200; :' $0; :", {mark:?}]"#);
    folder.write("target.yaml", format!("target: mine\nplatform: vm\ndefault-world: true\ncommand: {command}"));
    let mut run = folder.command("run vm/host-token-claims --target target.yaml").spawn().unwrap();
    // The run's second child is the watchdog, which starts a moment after the command.
    let is_watched = || Ran::of(Command::new("pgrep").args(["-c", "-P", &run.id().to_string()])).text.trim() == "2";
    wait_until(|| naming(&folder, "mark", "cmdline") == 2 && is_watched());
    run.kill().unwrap();
    run.wait().unwrap();
    wait_until(|| naming(&folder, "mark", "cmdline") == 0);
}

pub fn with_unruly_target() -> Folder {
    let folder = Folder::new();
    folder.write("target.py", fs::read(format!("{REPOSITORY}/tests/e2e/python/unruly_target.py")).unwrap());
    folder.write(
        "target.yaml",
        "target: mine\nplatform: vm\ndefault-world: true\ncommand: [python3, target.py, '{{ port }}']",
    );
    folder
}

fn unruly_target() {
    let folder = with_unruly_target();
    let ways = [
        ("stall", "1s", "timed out"),
        ("drip", "1s", "timed out"),
        ("reset", "30s", "reset"),
        ("gigabyte", "30s", "larger than 4 MiB"),
        ("headers", "30s", "too large"),
    ];
    for (way, timeout, _) in ways.into_iter().chain([("well", "30s", "")]) {
        let request = format!("{{ url: 'http://169.254.169.254/{way}', timeout: {timeout} }}");
        folder.scenario(&format!("vm/{way}"), &format!("steps: [{{ request: {request}, expect: {{ status: 200 }} }}]"));
    }
    folder.on_host("entra", &format!("{MEMORY_CAP}; azconform run --scenarios own --target target.yaml")).exits(3);
    for (way, _, reason) in ways {
        folder.assert_case(&format!("vm/{way}"), Outcome::Error, reason);
    }
    folder.assert_case("vm/well", Outcome::Pass, "");
}

/// The sandbox's network holds only this run's sockets.
fn ports() {
    let folder = Folder::new();
    for n in 0..50 {
        folder.write(&format!("own/vm/case-{n}.yaml"), VERSION_SCENARIO);
    }
    let in_time_wait = "grep -c ' 06 ' /proc/net/tcp";
    let script = format!("azconform run --scenarios own && echo \"$({in_time_wait}) ports are held\"");
    folder.on_host("entra", &script).exits(0).says("\n0 ports are held");
}
