//! Has other programs read the reports: junitparser, a Markdown parser, a JSON Schema validator and Chromium.
//! The reports stay in `target/tmp/readers`, where a person can look at them.

#[path = "../samples/mod.rs"]
mod samples;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use azconform_report::{Baseline, CaseResult, Level, OutDir, Outcome, Results, gate, matrix, results_schema};
use libtest_mimic::{Arguments, Completion, Failed, Trial};

use samples::{HOSTILE, case, exchange, finding, gives_up, run, saturated};

/// The browser gets a network namespace of its own, with nothing in it to reach.
const SEALED: [&str; 4] = ["unshare", "--user", "--map-root-user", "--net"];

fn main() -> ExitCode {
    let imports = |modules: &str| ["python3".to_owned(), "-c".to_owned(), format!("import {modules}")].to_vec();
    let browser = [&SEALED[..], &["chromium", "--version"]].concat().into_iter().map(String::from).collect();
    let trials = vec![
        trial("files", &[], vec![imports("jsonschema, junitparser, markdown_it")]),
        trial("page", &SEALED, vec![imports("playwright"), browser]),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// Runs `test_NAME.py` under `wrapper`. Outside CI it is ignored unless each command in `needs` succeeds.
fn trial(name: &'static str, wrapper: &'static [&str], needs: Vec<Vec<String>>) -> Trial {
    Trial::ignorable_test(name, move || {
        let works = |words: &&Vec<String>| {
            Command::new(&words[0]).args(&words[1..]).output().is_ok_and(|out| out.status.success())
        };
        if env::var("CI").as_deref() != Ok("true")
            && let Some(words) = needs.iter().find(|words| !works(words))
        {
            return Ok(Completion::ignored_with(format!("needs `{}` to work", words.join(" "))));
        }
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/readers/test_{name}.py"));
        let words = [wrapper, &["python3", "-B"]].concat();
        let output =
            Command::new(words[0]).args(&words[1..]).arg(script).env("REPORTS", write_reports(name)?).output()?;
        if output.status.success() {
            Ok(Completion::Completed)
        } else {
            Err(String::from_utf8_lossy(&output.stderr).into())
        }
    })
}

fn write_reports(name: &str) -> Result<PathBuf, Failed> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("readers").join(name);
    for (name, mut results) in [("mixed", mixed()?), ("hostile", saturated(HOSTILE)), ("large", large())] {
        let out = OutDir::prepare(folder.join(name))?;
        let verdict = gate(&mut results, None);
        out.write(&results, &verdict)?;
        fs::write(out.path().join("matrix.md"), matrix(&results))?;
    }
    OutDir::prepare(folder.join("unfinished"))?;
    fs::write(folder.join("schema.json"), serde_json::to_string(&results_schema())?)?;
    Ok(folder)
}

fn pass(id: &str, subject: &str) -> CaseResult {
    CaseResult { trace: vec![exchange(0.2, 200)], ..case(id, subject, Outcome::Pass) }
}

/// Every outcome, on two clients.
fn mixed() -> Result<Results, Failed> {
    let (python, node) = ("python@1.14.1", "node");
    let mut results = run([
        case("arc/challenge", python, Outcome::Fail),
        case("arc/challenge", node, Outcome::Skip),
        case("entra/secret", python, Outcome::Error),
        CaseResult { flaky: true, ..pass("entra/secret", node) },
        pass("vm/retries-410", node),
        pass("vm/token", python),
        CaseResult { findings: vec![finding("step-1.patience", Level::Should)], ..pass("vm/token", node) },
    ]);
    let mut baseline = Baseline::default();
    baseline.update(&results, &azconform_report::Origin::default())?;
    results.baseline = Some(baseline);
    results.cases.push(gives_up(python));
    Ok(results)
}

fn large() -> Results {
    run((0..10_000).map(|index| pass(&format!("vm/case-{index:05}"), "az")))
}
