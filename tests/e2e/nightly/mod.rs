//! The nightly kit's scripts, on emulated hosts and with a stand-in for `az`.

use azconform_report::Outcome;
use libtest_mimic::Trial;
use serde_json::{Value, json};

use crate::support::{BINARY, Folder, Need, REPOSITORY, Ran, test};

const NEEDS: [Need; 4] = [Need::Sandbox, Need::Program("curl"), Need::Program("jq"), Need::Program("python3")];
const HOSTS: [&str; 3] = ["vm", "app-service", "container-apps"];
const SECRET: &str = "planted~reader-secret";

pub fn tests() -> Vec<Trial> {
    let tests: [(&str, fn()); 6] = [
        ("every_host_reports_and_the_merge_passes", every_host_reports_and_the_merge_passes),
        ("a_silent_host_fails_the_night", a_silent_host_fails_the_night),
        ("drift_is_collected_and_fails_the_merge", drift_is_collected_and_fails_the_merge),
        ("a_crash_leaves_its_log_and_no_results", a_crash_leaves_its_log_and_no_results),
        ("a_restarted_app_listens_and_does_not_run_again", a_restarted_app_listens_and_does_not_run_again),
        ("missing_fixtures_are_explained", missing_fixtures_are_explained),
    ];
    tests.map(|(name, body)| test(format!("nightly::{name}"), &NEEDS, body)).into()
}

/// What Terraform would have made, as a host sees it.
fn world(platform: &str) -> Value {
    let made: Value = serde_json::from_str(include_str!("fixtures.json")).unwrap();
    let mut world = json!({
        "tenants": { "home": { "id": made["tenant"], "subscription": made["subscription"] } },
        "resource-group": made["resource-group"],
        "identities": made["identities"],
        "apps": { "app": made["apps"]["pipeline"] },
        "vaults": { "vault": { "name": made["vault"] } },
        "storage-accounts": { "state": { "name": made["storage"]["name"], "containers": ["kit", "results", "tfstate"] } },
    });
    if HOSTS.contains(&platform) {
        world["identities"]["system"] = made["hosts"][platform].clone();
    } else if platform == "entra" {
        world["apps"]["app"] = made["apps"]["reader"].clone();
        world["apps"]["app"]["secrets"] = json!({ "current": { "id": made["secret"]["id"], "value": SECRET } });
    }
    world
}

/// A pipeline's working folder, where `azconform` is the binary that it ships.
struct Night(Folder);

impl Night {
    /// The emulator takes no blob as large as the real binary, so a script travels in its place.
    fn new() -> Self {
        Self::shipping(&format!("exec '{BINARY}' \"$@\""))
    }

    /// For the tests that are about the plumbing.
    fn with_one_case() -> Self {
        Self::shipping(&format!("[ $1 != run ] || set -- \"$@\" '*default-is-system-assigned'\nexec '{BINARY}' \"$@\""))
    }

    fn shipping(script: &str) -> Self {
        let folder = Folder::new();
        folder.write("azconform", format!("#!/bin/sh\n{script}\n"));
        Self(folder)
    }

    fn in_world(&self, platform: &str, world: &Value, script: &str) -> Ran {
        self.0.write("world.yaml", world.to_string());
        let own = format!("{REPOSITORY}/tests/e2e/nightly");
        let mut command = self.0.command(&format!("exec --platform {platform} --world world.yaml --keep-changes"));
        // The checkout and the binary may lie under `/tmp`, of which the sandbox shows only what `--env` names.
        command.args(["--env", "SCRIPTS", "--env", &format!("SHIPPED={BINARY}"), "--"]);
        command.args(["sh", "-ec", &format!("chmod +x azconform; PATH='{own}':$SCRIPTS:$PATH; {script}")]).envs([
            ("SCRIPTS", &*format!("{REPOSITORY}/nightly/scripts")),
            ("EMULATED_PLATFORM", platform),
            ("READER_SECRET", SECRET),
            ("NIGHTLY_BINARY", "./azconform"),
            ("NIGHTLY_FIXTURES", &format!("{own}/fixtures.json")),
            ("NIGHTLY_OUT", "reports/latest"),
        ]);
        Ran::of(&mut command)
    }

    fn on(&self, platform: &str, script: &str) -> Ran {
        self.in_world(platform, &world(platform), script)
    }

    fn merge(&self, platforms: &[&str]) -> Ran {
        let mut command = self.0.command("report merge --suite");
        command.arg(format!("{REPOSITORY}/nightly/required.yaml"));
        Ran::of(command.args(platforms.iter().map(|platform| format!("reports/latest/hosts/{platform}.json"))))
    }

    fn log(&self, platform: &str) -> String {
        self.0.read(&format!("reports/latest/hosts/{platform}.log"))
    }
}

/// Each sandbox has a Blob storage of its own, so a host is started and collected in one.
fn round_trip(host: &str) -> String {
    format!("start.sh tonight; NIGHTLY_WAIT=300 collect.sh tonight {host}")
}

fn every_host_reports_and_the_merge_passes() {
    let night = Night::new();
    let run_on = |platform: &str| {
        let own = Night::new();
        let script = if HOSTS.contains(&platform) { round_trip(platform) } else { format!("run-here.sh {platform}") };
        own.on(platform, &script).exits(0);
        let name = format!("reports/latest/hosts/{platform}.json");
        let results = own.0.read(&name);
        assert!(!results.contains(SECRET) && !own.log(platform).contains(SECRET));
        night.0.write(&name, results);
    };
    // A live run keeps to Azure's rates, and so mostly waits.
    std::thread::scope(|scope| {
        for platform in HOSTS.into_iter().chain(["entra", "github-actions", "devops"]) {
            scope.spawn(move || run_on(platform));
        }
    });
    for pipeline in ["github-actions", "devops"] {
        let platforms = [&HOSTS[..], &["entra", pipeline]].concat();
        night.merge(&platforms).exits(0);
        let cases = night.0.results().cases;
        for platform in platforms {
            let label = format!("live/{platform}");
            assert!(cases.iter().any(|case| case.subject == label && case.outcome == Outcome::Pass), "{label}");
        }
    }
    night.merge(&[&HOSTS[..], &["entra"]].concat()).exits(1).says("github-actions,devops");
}

fn a_silent_host_fails_the_night() {
    let night = Night::with_one_case();
    night.on("app-service", &round_trip("app-service")).exits(0);
    let ran = night.on("vm", "night.sh github-actions").exits(1).says("matches live/app-service");
    assert!(!ran.text.contains("matches live/vm"), "{}", ran.text);
    assert!(night.log("app-service").contains("did not start"));

    night.on("vm", "rm reports/latest/hosts/*; NIGHTLY_WAIT=0 collect.sh never-started vm").says("vm left no results");
    assert!(night.log("vm").contains("did not report in time"));
}

fn drift_is_collected_and_fails_the_merge() {
    let night = Night::with_one_case();
    let mut changed = world("container-apps");
    changed["identities"]["system"]["object-id"] = "99999999-9999-4999-8999-999999999999".into();
    night.in_world("container-apps", &changed, &round_trip("container-apps")).exits(0);
    assert!(night.log("container-apps").ends_with("azconform exited with 1\n"));
    night.merge(&["container-apps"]).exits(1).says("99999999-9999");
    assert!(night.0.results().cases.iter().any(|case| case.outcome == Outcome::Fail));
}

fn a_crash_leaves_its_log_and_no_results() {
    let night = Night::shipping("mkdir out; echo unfinished >out/results.json; echo panicked >&2; exit 101");
    night.on("vm", &round_trip("vm")).exits(0).says("vm left no results");
    assert_eq!(night.log("vm"), "panicked\nazconform exited with 101\n");
}

fn a_restarted_app_listens_and_does_not_run_again() {
    let night = Night::shipping("echo ran >>/tmp/runs; exit 2");
    let restart = "PORT=8123 az webapp restart --ids app >/tmp/restart 2>&1
        timeout 60 sh -c 'until grep -q \"already done\" /tmp/restart; do sleep 0.1; done'
        curl --fail --silent --output /dev/null --retry 6 --retry-connrefused http://127.0.0.1:8123/
        cp /tmp/runs .";
    night.on("app-service", &format!("{}; {restart}", round_trip("app-service"))).exits(0);
    assert_eq!(night.0.read("runs"), "ran\n");
}

fn missing_fixtures_are_explained() {
    Night::new()
        .on("vm", "NIGHTLY_FIXTURES=none.json night.sh devops")
        .exits(2)
        .says("terraform output -json fixtures");
}
