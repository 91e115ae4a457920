//! `exec` judges every request of a busy program, in bounded memory.

use libtest_mimic::Trial;

use crate::support::{Folder, Need, Ran, test};

/// Sends a secret in a URL.
const BREACH: &str = r#"curl -so /dev/null "https://vault.vault.azure.net/secrets?key=$AZURE_CLIENT_SECRET""#;
const SIGN_IN: &str = r#"sign_in() {
  curl -s "https://login.microsoftonline.com/$AZURE_TENANT_ID/oauth2/v2.0/token?$3" -d "client_secret=$1" \
    -d "grant_type=client_credentials&client_id=$AZURE_CLIENT_ID&scope=$2/.default" >/dev/null
}"#;

pub fn tests() -> Vec<Trial> {
    let needs = &[Need::Sandbox, Need::Program("curl")];
    vec![
        test("exec::floods::a_flood_hides_no_breach_and_no_remedy", needs, hides_nothing),
        test("exec::floods::a_flood_revives_no_refusal_that_was_overcome", needs, revives_nothing),
        test(
            "exec::floods::distinct_tokens_take_no_more_memory",
            &[needs[0], needs[1], Need::Python("resource")],
            memory,
        ),
    ]
}

fn folder_with(script: &str) -> Folder {
    let folder = Folder::new();
    folder.write("run.sh", format!("{SIGN_IN}\n{script}\n"));
    folder
}

fn hides_nothing() {
    let flood = "curl -s -H \"Padding: $(printf %01000d 0)\" \
                 'https://management.azure.com/subscriptions/[1-12000]?api-version=2022-12-01' >/dev/null";
    folder_with(&format!("{BREACH}; sign_in mistyped https://vault.azure.net; {flood}"))
        .run("exec --platform entra --strict -- sh run.sh")
        .exits(1)
        .says("CLIENT-TRUST-4")
        .says("cause:")
        .says("and 11962 more");
}

fn revives_nothing() {
    let successes = "curl -s \"https://login.microsoftonline.com/common/v2.0/.well-known/openid-configuration?n=[1-200]\" >/dev/null";
    let script = format!(
        "sign_in mistyped https://vault.azure.net; {successes}
        sign_in $AZURE_CLIENT_SECRET https://vault.azure.net; {successes}"
    );
    let ran = folder_with(&script).run("exec --platform entra --strict -- sh run.sh").exits(0).says("(400 times)");
    assert!(!ran.text.contains("cause:"), "{}", ran.text);
}

fn memory() {
    let peak_megabytes = |tokens: u32| {
        let folder = folder_with(&format!("sign_in $AZURE_CLIENT_SECRET https://vault.azure.net 'n=[1-{tokens}]'"));
        let measure = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); \
                       print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10)";
        let mut command = std::process::Command::new("python3");
        command.args(["-c", measure, crate::support::BINARY, "exec", "--platform", "entra", "--", "sh", "run.sh"]);
        let ran = Ran::of(command.current_dir(folder.path())).exits(0).says(&format!("({tokens} times)"));
        ran.text.lines().next().unwrap().parse::<u32>().unwrap()
    };
    let (few, many) = (peak_megabytes(2), peak_megabytes(2000));
    assert!(many < few + 10, "{few} MB for 2 tokens, and {many} MB for 2,000");
}
