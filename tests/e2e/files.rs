//! Users' files: bad ones are refused before anything runs, and untidy ones mean what was typed.

use std::path::Path;

use azconform_spec::library::yaml_files;
use libtest_mimic::Trial;

use crate::support::{Folder, Need, REPOSITORY, Ran, VERSION_SCENARIO, test};

/// The name, what to replace in a good scenario and by what, the line, the cause, and the suggestion.
const MISTAKES: &[(&str, &str, &str, u32, &str, &str)] = &[
    ("key", "status:", "stauts:", 9, "unknown key `stauts`", "did you mean `status`?"),
    ("requirement", "IMDS-1]", "IMSD-1]", 2, "unknown requirement `IMSD-1`", "did you mean `IMDS-1`?"),
    ("name", "cloud.arm", "cloud.amr", 6, "`amr` is unknown", "did you mean `arm`?"),
    ("variable", "cloud.arm", "env.IDENTITY_ENDPOINT", 6, "`IDENTITY_ENDPOINT` is unknown", "none to choose from"),
    ("filter", "cloud.arm", "cloud.arm | lowr", 6, "unknown filter `lowr`", "did you mean `lower`?"),
    ("operator", "status: 200", "status: { $oneof: [200] }", 9, "unknown operator `$oneof`", "`$one-of`"),
    ("regex", "status: 200", "body: { $matches: '(' }", 9, "bad regular expression", "escape"),
    ("empty_expect", "expect:\n      status: 200", "expect: {}", 8, "checks nothing", "add `status`"),
    ("empty_pattern", "status: 200", "json: {}", 9, "checks nothing", "name a field"),
    ("no_expect", "    expect:\n      status: 200\n", "", 4, "has no `expect`", "add at least"),
    ("repeated_key", "steps:", "title: again\nsteps:", 3, "title", "help:"),
    ("two_actions", "    expect:", "    wait: 1s\n    expect:", 4, "exactly one thing", "`request`, `sign`"),
    ("period", "steps:", "takes: 5\nsteps:", 3, "not a length of time", "`70s`"),
    ("platform", "steps:", "platforms: [app-servce]\nsteps:", 3, "unknown value", "did you mean `app-service`?"),
    ("reference", "steps:", "world: { vaults: { v: { tenant: hom } } }\nsteps:", 3, "unknown tenant `hom`", "`home`"),
    ("later_format", "steps:", "format: 2\nsteps:", 3, "not format 2", "upgrade"),
    ("no_value", "IMDS gives a token", "", 1, "has no value", "fill it in"),
    ("number", "    expect:", "    burst: 256\n    expect:", 8, "not a whole number", "from 0 to 255"),
    ("switch", "steps:", "one-process: yes\nsteps:", 3, "not a switch", "`true` or `false`"),
    ("empty_file", VERSION_SCENARIO, "", 1, "the file is empty", "fill it in"),
    ("fence", "title:", "```yaml\ntitle:", 1, "Markdown fence", "remove the lines"),
    ("no_break_space", "checks: ", "checks:\u{a0}", 2, "U+00A0", "type a plain space"),
    ("no_break_indent", "      status", "\u{a0}\u{a0}    status", 9, "U+00A0", "type a plain space"),
    ("list_for_text", "IMDS gives a token", "[a, b]", 1, "expected text, found a list", "write one value"),
    ("text_for_map", "expect:\n      status: 200", "expect: ok", 8, "expected a map, found text", "`status`"),
    ("list_for_map", "{ Metadata: \"true\" }", "[Metadata]", 7, "expected a map, found a list", "NAME: VALUE"),
    ("list_for_name", "steps:", "world: { host: [vm] }\nsteps:", 3, "expected one name, found a list", "`arc`"),
    ("two_in_one", "[IMDS-1]", "IMDS-1, IMDS-2", 2, "expected a list, found text", "`[first, second]`"),
    ("lone_item", "[IMDS-1]", "IMSD-1", 2, "unknown requirement `IMSD-1`", "bad.yaml:2:9"),
    ("bare_template", "\"{{ cloud.arm }}\"", "{{ cloud.arm }}", 6, "starts with `{`", "in quotes"),
    ("list_of_statuses", "200", "[400, 401]", 9, "a list never fits", "$one-of"),
    ("list_of_headers", "status: 200", "headers: { server: [a, b] }", 9, "a list never fits", "$one-of"),
    ("list_of_bodies", "status: 200", "body: [a, b]", 9, "a list never fits", "$one-of"),
    ("curly_template", "\"{{ cloud.arm }}\"", "“{{ cloud.arm }}”", 6, "curly quote", "straight"),
    ("curly_name", "[IMDS-1]", "[‘IMDS-1’]", 2, "curly quote", "straight"),
    ("id_for_name", "steps:", "world: { apps: 11111111-1111-1111-1111-111111111111 }\nsteps:", 3, "not a name", "KEY"),
    ("file_for_name", "steps:", "world: { apps: { app: { certificates: app.pem } } }\nsteps:", 3, "not a name", "KEY"),
    ("multiplication", "cloud.arm", "'a' * 99999999", 6, "may not multiply", "`repeat`"),
];

pub fn tests() -> Vec<Trial> {
    let mistakes = MISTAKES.iter().map(|&(name, good, bad, line, cause, help)| {
        test(format!("files::bad::{name}"), &[], move || {
            let folder = Folder::new();
            folder.write("mine/vm/good.yaml", VERSION_SCENARIO);
            folder.write("mine/vm/bad.yaml", VERSION_SCENARIO.replace(good, bad));
            for command in ["check mine", "run --scenarios mine"] {
                let ran =
                    folder.run(command).exits(2).says(&format!("mine/vm/bad.yaml:{line}:")).says(cause).says(help);
                assert!(!ran.text.contains("PASS"), "{}", ran.text);
            }
        })
    });
    let others = [
        test("files::bad::repeated_case_id", &[], repeated_case_id),
        test("files::bad::past_the_limits", &[], past_the_limits),
        test("files::as_editors_save_them", &[], as_editors_save_them),
        test("files::unquoted_values_mean_what_was_typed", &[], unquoted_values),
        test("files::a_number_that_yaml_would_change_is_refused", &[], changed_numbers),
        test("files::short_forms_mean_the_full_ones", &[], short_forms),
        test("files::short_forms_fit_the_schemas", &[Need::Python("jsonschema, ruamel.yaml")], short_forms_fit),
        test("files::bad::a_command_line_is_not_one_argument", &[], command_lines),
        test("files::bad::a_secret_is_not_taken_for_a_name", &[], bare_secrets),
        test("files::bad::a_comment_in_json", &[], json_comments),
        test("files::bad::a_targets_template", &[], targets_templates),
        #[cfg(unix)]
        test("files::bad::a_script_with_crlf", &[], crlf_scripts),
        test("files::any_may_name_its_schema", &[], named_schemas),
        test("files::bad::an_unquoted_glob", &[], unquoted_globs),
        #[cfg(unix)]
        test("files::a_replaced_file_keeps_its_permissions", &[], replaced_files),
        test("files::shipped_ones_are_valid", &[], shipped_ones),
    ];
    mistakes.chain(others).collect()
}

fn repeated_case_id() {
    let folder = Folder::new();
    folder.write("mine/vm/same.yaml", VERSION_SCENARIO);
    folder.write("mine/common/same.yaml", format!("platforms: [vm]\n{VERSION_SCENARIO}"));
    folder.run("run --scenarios mine").exits(2).says("`vm/same` is also used by mine/common/same.yaml");
}

fn past_the_limits() {
    let aliases: String =
        (1..12).map(|n| format!("        l{n}: &l{n} [{}]\n", vec![format!("*l{}", n - 1); 9].join(", "))).collect();
    let cases = [
        (format!("{VERSION_SCENARIO}{}", "# padding\n".repeat(500_000)), "larger than 4 MiB"),
        (format!("{VERSION_SCENARIO}      json: {}1{}\n", "[".repeat(100), "]".repeat(100)), "32 levels"),
        (format!("{VERSION_SCENARIO}      json:\n        l0: &l0 [1]\n{aliases}"), "250000 values"),
        (format!("{VERSION_SCENARIO}{}", "  - wait: 1s\n".repeat(200)), "more than 200 steps"),
    ];
    for (text, cause) in cases {
        let folder = Folder::new();
        folder.write("vm/big.yaml", text);
        folder.run("check vm/big.yaml").exits(2).says(cause);
    }
}

fn as_editors_save_them() {
    let folder = Folder::new();
    let windows = format!("\u{feff}{}", VERSION_SCENARIO.replace('\n', "\r\n"));
    folder.write("mine/vm/notepad.yml", &windows);
    folder.write("mine/vm/powershell.YAML", windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.write("mine/vm/.#lock.yaml", "an editor's lock");
    folder.run("run --scenarios mine").exits(0).says("2 passed");

    folder.write("mine/vm/latin-1.yaml", [VERSION_SCENARIO.as_bytes(), b"# caf\xe9\n"].concat());
    folder.run("check mine").exits(2).says("latin-1.yaml:10:").says("not UTF-8");
}

fn unquoted_values() {
    let folder = Folder::new();
    let scenario = "
title: 1.10
checks: [ENTRA-1]
world:
  tenants: { home: { id: 12345678-1234-1234-1234-123456789012 } }
  apps: { app: { client-id: 1e100000-0000-0000-0000-000000000000, secrets: { current: { value: 0012345.60 } } } }
steps:
  - request:
      url: https://login.microsoftonline.com/12345678-1234-1234-1234-123456789012/oauth2/token
      query: { api-version: 1.0, since: 2018-02-01, flag: no }
      form:
        grant_type: client_credentials
        client_id: 1e100000-0000-0000-0000-000000000000
        client_secret: '0012345.60'
        resource: https://vault.azure.net
    expect: { status: 200 }
";
    folder.write("mine/entra/typed.yaml", scenario);
    folder.run("run --scenarios mine").exits(0);
    assert_eq!(folder.case("entra/typed").title, "1.10");
    assert!(folder.read("reports/latest/results.json").contains("api-version=1.0&since=2018-02-01&flag=no"));
}

fn changed_numbers() {
    let places = [
        ("status: 200", "json: { é: [{ a: VALUE }] }"),
        ("status: 200", "body: { $contains: VALUE }"),
        ("headers: { Metadata: \"true\" }", "json: { é: [{ a: VALUE }] }"),
    ];
    let changed = ["007", "1.10", "1e3", "12e45678", "0x1F", "1_000", "True", "12345678901234567890123"];
    let kept = ["7", "-1", "1.5", "1.0", "true", "'007'", "2018-02-01", "1e100000-0000-0000-0000-000000000000"];
    let folder = Folder::new();
    for (place, (old, new)) in places.into_iter().enumerate() {
        for (name, values) in [("changed", &changed[..]), ("kept", &kept)] {
            for (index, value) in values.iter().enumerate() {
                let scenario = VERSION_SCENARIO.replace(old, &new.replace("VALUE", value));
                folder.write(&format!("{name}/vm/{place}-{index}.yaml"), scenario);
            }
        }
    }
    folder.run("check kept").exits(0);
    let text = folder.run("check changed").exits(2).text;
    for value in changed {
        assert_eq!(text.matches(&format!("write `\"{value}\"` for the text")).count(), places.len(), "{text}");
    }
}

/// The format, a file's name, and the file in short forms.
const SHORT_FORMS: [(&str, &str, &str); 8] = [
    (
        "scenario",
        "mine/common/chain.yaml",
        "title: A\nchecks: CLIENT-HOST-1\nplatforms: vm\ncredential: default-chain\nenv:\n\
         steps:\n  do: sign-in\n  expect: { identity: system, requests: { on: identity, at-most: 1 } }",
    ),
    (
        "scenario",
        "mine/entra/login.yaml",
        "title: A\nchecks: CLIENT-HOST-1\ncredential:\n  az-login: secret\n\
         steps: { do: sign-in, expect: { identity: app } }",
    ),
    (
        "scenario",
        "mine/vm/no-value.yaml",
        "title: A\nchecks: CLIENT-HOST-1\nworld: { identities: [deploy] }\ncredential:\n  managed-identity:\n\
         steps: { do: sign-in, expect: { identity: deploy } }",
    ),
    ("suite", "suite.yaml", "include: vm/*\nexclude: '*/{a,b}'\ntargets: emulator\nrequire: { cases: vm/busy }"),
    ("target", "target.yaml", "target: mine\nareas: vm\ncommand: ./server\nworld: { apps: { app: { denied: arm } } }"),
    ("target", "image.yaml", "target: mine\nimage: mine:1.0"),
    ("client", "tool.yaml", "credentials: [secret]\ndriver: ./driver\nactions: sign-in\ninstall: { needs: sh }"),
    ("baseline", "known.yaml", "known-failures: { tool: { vm/busy: { checks: step-1.status } } }"),
];

fn short_forms() {
    let folder = Folder::new();
    for (_, name, text) in SHORT_FORMS {
        folder.write(name, text);
    }
    let busy = "world:\n  faults: { on: identity, status: 429 }\nsteps:";
    let scenario = VERSION_SCENARIO.replace("[IMDS-1]", "IMDS-1").replace("steps:", busy).replace("200", "429");
    folder.write("mine/vm/busy.yaml", &scenario);
    folder.write("mine/vm/a.yaml", &scenario);
    folder.write("mine/common/other.yaml", format!("platforms: china\n{scenario}"));
    folder.run("check mine target.yaml image.yaml tool.yaml known.yaml").exits(0);
    folder.run("run --scenarios mine --suite suite.yaml").exits(0).says("1 passed");
    assert_eq!(folder.case("vm/busy").outcome, azconform_report::Outcome::Pass);
}

fn short_forms_fit() {
    const VALIDATE: &str = "import json, sys, jsonschema, ruamel.yaml
jsonschema.validate(ruamel.yaml.YAML(typ='safe').load(sys.argv[2]), json.loads(sys.argv[1]))";
    let refused = [
        ("target", "target: mine\ncommand: node server.js"),
        ("world", "vaults: { v: { secrets: [a] } }"),
        ("world", "apps: { app: { secrets: a } }"),
    ];
    let accepted = SHORT_FORMS.map(|(format, _, text)| (format, text));
    for (files, code) in [(&accepted[..], 0), (&refused, 1)] {
        for (format, text) in files {
            let text = &format!("$schema: x\n{text}");
            let schema: serde_json::Value = Folder::new().run(&format!("schema {format}")).text.parse().unwrap();
            let arguments = ["-c", VALIDATE, &schema.to_string(), text];
            Ran::of(std::process::Command::new("python3").args(arguments)).exits(code);
        }
    }
}

fn command_lines() {
    let files = ["target: mine\ncommand: node server.js", "vars: {}\ndriver: python3 {{ here }}/driver.py"];
    for text in files {
        let folder = Folder::new();
        folder.write("file.yaml", text);
        folder.run("check file.yaml").exits(2).says("file.yaml:2:").says("expected a list, found text with a space");
    }
}

fn bare_secrets() {
    const SECRET: &str = "Zq8vLm3xTr9wPk";
    let places = [
        ("apps:\n  app:\n    secrets: VALUE", "secrets: {current: {value: …}}"),
        ("target: mine\nworld:\n  apps:\n    app:\n      secrets: VALUE", "secrets: {current: {value: …}}"),
        ("vaults:\n  vault:\n    secrets: VALUE", "{ NAME: VALUE }"),
        ("target: mine\nenv: VALUE", "{ NAME: VALUE }"),
    ];
    for (text, help) in places {
        for value in [SECRET.to_owned(), format!("[{SECRET}]"), format!("{SECRET} and more")] {
            let folder = Folder::new();
            folder.write("file.yaml", text.replace("VALUE", &value));
            let ran = folder.run("check file.yaml").exits(2).says(help);
            assert!(!text.contains("secrets") || !ran.text.contains(SECRET), "{}", ran.text);
        }
    }
}

const JSON_SCENARIO: &str = r#"{
"title": "A // b", "checks": "IMDS-1",
"steps": [{ "request": { "url": "http://169.254.169.254/" }, "expect": { "status": 400 } }] }"#;

fn json_comments() {
    for (key, line) in [("\"title", 2), ("\"steps", 3)] {
        for comment in ["// Why.", "/* Why. */"] {
            let folder = Folder::new();
            folder.write("mine/vm/a.json", JSON_SCENARIO.replace(key, &format!("{comment}\n{key}")));
            folder.run("check mine").exits(2).says("JSON has no comments").says(&format!("a.json:{line}:1"));
        }
    }
}

fn named_schemas() {
    let folder = Folder::new();
    for (_, name, text) in SHORT_FORMS {
        folder.write(name, format!("$schema: x\n{text}"));
    }
    folder.write("mine/vm/a.json", JSON_SCENARIO.replacen('{', r#"{ "$schema": "x","#, 1));
    folder.write("world.yaml", "$schema: x\nidentities: deploy");
    folder.run("check mine target.yaml tool.yaml known.yaml world.yaml").exits(0).says("8 files");
}

fn targets_templates() {
    let folder = Folder::new();
    let start = "target: mine\naddress: 127.0.0.1:9\n";
    let secret =
        |value| format!("{start}world:\n  apps:\n    app:\n      secrets:\n        current:\n          value: {value}");
    for (text, line) in [(secret("a{{b"), 8), (format!("{start}version: a{{{{b"), 3)] {
        folder.write("t.yaml", text);
        folder.run("check t.yaml").exits(2).says("never closed").says(&format!("t.yaml:{line}:"));
    }
    folder.write("t.yaml", secret("\"{{ file('nope') }}\"") + "\nplatform: entra");
    folder.run("run entra/v2-secret --target t.yaml").exits(2).says("t.yaml:8:").says("help: check the path");
}

#[cfg(unix)]
fn crlf_scripts() {
    for interpreter in ["/bin/sh", "/usr/bin/env sh"] {
        let folder = Folder::new();
        let script = folder.write("go.sh", format!("#!{interpreter}\r\nexit\r\n"));
        std::fs::set_permissions(script, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        folder.write("t.yaml", "target: mine\nplatform: entra\ncommand: ./go.sh");
        folder.run("run entra/v2-secret --target t.yaml").says("cannot start `./go.sh`").says("CRLF");
    }
}

fn unquoted_globs() {
    for globs in ["*/client-*", "{vm,aks}/x", "[vm/*, */client-*]", "\n  - '*/a'\n  - {vm,aks}/*", "*", "*-retries"] {
        let folder = Folder::new();
        folder.write("suite.yaml", format!("title: Mine\ninclude: {globs}\n"));
        let ran = folder.run("check suite.yaml").exits(2).says("in quotes");
        assert!(!ran.text.contains("indent"), "{}", ran.text);
    }
}

#[cfg(unix)]
fn replaced_files() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    folder.write("mine/vm/token.yaml", VERSION_SCENARIO);
    folder.run("run --scenarios mine").exits(0);
    let modes = [("results.json", 0o600), ("junit.xml", 0o664)];
    let path = |name| folder.path().join("reports/latest").join(name);
    for (name, mode) in modes {
        std::fs::set_permissions(path(name), PermissionsExt::from_mode(mode)).unwrap();
    }
    folder.run("run --scenarios mine").exits(0);
    assert_eq!(modes.map(|(name, _)| (name, path(name).metadata().unwrap().permissions().mode() & 0o777)), modes);
}

fn shipped_ones() {
    let mut files = yaml_files(&Path::new(REPOSITORY).join("suites")).unwrap();
    // These are parts of client files, and are checked through those that include them.
    files.retain(|file| !file.parent().unwrap().ends_with("clients/shared"));
    Ran::of(Folder::new().command(&format!("check '{REPOSITORY}/scenarios'")).args(files)).exits(0);
}
