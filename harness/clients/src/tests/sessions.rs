use std::time::Duration;

use azconform_spec::protocol::{Call, Certificate, Credential, CredentialKind, Expiry, Success};
use rstest::rstest;

use super::{Bench, secret};
use crate::{Answer, BuiltIn, Client, Pins, Session, Setup, ThisMachine};

const SIGN_IN: Call = Call::SignIn { tenant_id: None };
const READY: &str = r#"read start; echo '{"outcome":"ready","protocol":1}' >&3"#;

fn commands(script: &str) -> Bench {
    let bench = Bench::with(
        r#"
credentials:
  secret: { args: ["{{ credential.secret }}", "--id={{ credential.client_id }}", "{{ env.UNSET }}"] }
actions:
  get-token:
    steps: [{ run: [sh, "{{ folder }}/script", "{{ args }}", "{{ call.scope }}"] }]
    result: { token: printed.token, expires-on: printed.expiry }
"#,
    );
    bench.write("script", script);
    bench
}

fn driver(script: &str) -> Bench {
    let bench =
        Bench::with("credentials: { secret: {} }\nactions: { get-token: {} }\ndriver: [sh, '{{ folder }}/script']");
    bench.write("script", script);
    bench
}

fn replying(reply: &str) -> Bench {
    driver(&format!("{READY}\nwhile read call; do echo '{reply}' >&3; done"))
}

async fn sign_in(bench: &Bench, setup: Setup) -> (Answer, String) {
    let installed = bench.install("").unwrap();
    let mut session = Session::start(&installed, setup);
    (session.perform(&SIGN_IN, 1).await.remove(0), session.output().await)
}

fn token(expires_on: Expiry) -> Answer {
    Answer::Success(Success { token: Some("t".into()), expires_on: Some(expires_on), value: None })
}

#[rstest]
#[case(commands(r#"echo '{"token":"t","expiry":60}'; echo log >&2"#), token(Expiry::At(60.0)), "log\n")]
#[case(commands(r#"echo '{"token":"t","expiry":"1970-01-01T01:01:00+01:00"}'"#), token(Expiry::At(60.0)), "")]
#[case(commands(r#"echo '{"token":"t","expiry":"NaN"}'"#), token(Expiry::Unreadable("NaN".into())), "")]
#[case(commands("echo done"), Answer::Success(Success::default()), "done\n")]
#[case(commands("echo refused >&2; exit 1"), Answer::Failure("refused".into()), "refused\n")]
#[case(replying(r#"{"outcome":"success","token":"t","expires_on":"NaN"}"#), token(Expiry::Unreadable("NaN".into())), "")]
#[case(replying(r#"{"outcome":"failure","message":"refused"}"#), Answer::Failure("refused".into()), "refused\n")]
#[case(driver(r#"echo noise; echo '{"outcome":"unsupported","reason":"old"}' >&3"#), Answer::Unsupported("old".into()), "noise\n")]
#[tokio::test]
async fn results_and_output_are_kept_apart(#[case] bench: Bench, #[case] answer: Answer, #[case] output: &str) {
    assert_eq!(sign_in(&bench, bench.setup(secret("s"))).await, (answer, output.into()));
}

#[rstest]
#[case(commands("a-program-that-nobody-has"), "exit status: 127")]
#[case(driver("echo cannot load >&2"), "the driver ended without a reply on descriptor 3\ncannot load")]
#[case(driver(r#"echo '{"outcome":"ready","protocol":2}' >&3"#), "speaks protocol 2, not 1")]
#[case(replying(r#"{"outcome":"success","tokn":"t"}"#), "unknown field `tokn`")]
#[case(replying(r#"{"outcome":"ready","protocol":1}"#), "answered a call with `ready`")]
#[case(
    Bench::with("credentials: { secret: {} }\nactions: { get-token: {} }\ndriver: ['{{ fodler }}']"),
    "mine.yaml:3:"
)]
#[tokio::test]
async fn a_fault_of_ours_is_no_failure_of_the_client(#[case] bench: Bench, #[case] expected: &str) {
    let (answer, _) = sign_in(&bench, bench.setup(secret("s"))).await;
    assert!(matches!(&answer, Answer::Broken(why) if why.contains(expected)), "{answer:?}");
}

#[rstest]
#[case("true", 0)]
#[case("false", 1)]
#[tokio::test]
async fn start_checks_run_once_and_only_after_a_failure(#[case] tool: &str, #[case] checks: usize) {
    let bench = Bench::with(&format!(
        r#"
credentials: {{ secret: {{ env: {{ SECRET: given }} }} }}
start-checks: [{{ run: [sh, -c, 'echo "$SECRET" >> "$HOME/count"'] }}]
env: {{ HOME: "{{{{ home }}}}" }}
actions: {{ sign-in: {{ steps: [{{ run: ["{tool}"] }}] }} }}"#
    ));
    bench.write("count", "");
    let installed = bench.install("").unwrap();
    let mut session = Session::start(&installed, bench.setup(secret("s")));
    let answers = [session.perform(&SIGN_IN, 2).await, session.perform(&SIGN_IN, 1).await].concat();
    assert!(answers.iter().all(|answer| matches!(answer, Answer::Success(_) | Answer::Failure(_))), "{answers:?}");
    assert_eq!(std::fs::read_to_string(bench.path("count")).unwrap(), "\n".repeat(checks));
}

#[tokio::test]
async fn a_command_that_hangs_times_out() {
    let bench = commands("sleep 600");
    let setup = Setup { deadline: Duration::from_millis(1), ..bench.setup(secret("s")) };
    assert_eq!(sign_in(&bench, setup).await.0, Answer::TimedOut);
}

#[tokio::test]
async fn values_stay_text_and_absent_ones_are_left_out() {
    let (bench, value) = (commands(r#"printf '<%s>' "$@""#), "a b'\"$(id) {{ version }}");
    let (_, output) = sign_in(&bench, bench.setup(secret(value))).await;
    assert_eq!(output, format!("<{value}><https://management.azure.com/.default>\n"));
}

#[tokio::test]
async fn one_driver_serves_all_calls() {
    let reply = r#"n=$((n + 1)); echo "{\"outcome\":\"success\",\"value\":\"$n\"}" >&3"#;
    let bench = driver(&format!("{READY}\nwhile read call; do {reply}; {reply}; done"));
    let installed = bench.install("").unwrap();
    let mut session = Session::start(&installed, bench.setup(secret("s")));
    let answers = [session.perform(&SIGN_IN, 2).await, session.perform(&SIGN_IN, 2).await].concat();
    let numbered = |n: &str| Answer::Success(Success { value: Some(n.into()), ..Success::default() });
    assert_eq!(answers, ["1", "2", "3", "4"].map(numbered));
}

#[rstest]
#[case("right", Answer::Success(Success::default()), "right on none\n")]
#[case("wrong", Answer::Broken("tool could not make the login: ".into()), "")]
#[tokio::test]
async fn a_companion_makes_the_login(#[case] given: &str, #[case] answer: Answer, #[case] output: &str) {
    let tool = r#"
env: { TOOL: "on" }
credentials: { secret: { env: { SECRET: "{{ credential.secret }}" } } }
login: [{ run: [sh, -c, 'test $SECRET = right && echo $SECRET | tee "$0/login"', "{{ home }}"] }]
actions: { sign-in: { steps: [{ run: ["true"] }] } }"#;
    let mine = r#"
credentials: { az-login: { companion: tool } }
actions: { sign-in: { steps: [{ run: [sh, -c, 'echo $(cat "$0/login") $TOOL ${SECRET:-none}', "{{ home }}"] }] } }"#;
    let built_in = BuiltIn::new([("tool/client.yaml", tool), ("mine/client.yaml", mine)]);
    let (bench, client) = (Bench::with(""), Client::resolve("mine", &Pins::new(), &built_in).unwrap());
    let mut installed = client.install(&bench.cache(), &ThisMachine).unwrap();
    client.install_companion(&mut installed, &bench.cache(), &ThisMachine).unwrap();

    let login =
        Credential { kind: CredentialKind::AzLogin, login: Some(secret(given).into()), ..Credential::default() };
    let mut session = Session::start(&installed, bench.setup(login));
    assert_eq!((session.perform(&SIGN_IN, 1).await, session.output().await), (vec![answer], output.into()));
}

#[rstest]
#[case(commands("echo refused; exit 1"), None)]
#[case(commands("true"), Some("`get-token` with `secret`: it reports success, though no server answered"))]
#[case(commands("false"), Some("`get-token` with `secret`: it fails without a message"))]
#[case(driver("true"), Some("`get-token` with `secret`: the driver ended without a reply on descriptor 3"))]
#[tokio::test]
async fn the_self_check_names_the_fault(#[case] bench: Bench, #[case] expected: Option<&str>) {
    let Setup { home, env, .. } = bench.setup(secret("s"));
    let unused = Certificate { key_pem: String::new(), certificate_pem: String::new() };
    assert_eq!(bench.install("").unwrap().self_check(&home, &env, &unused).await, Vec::from_iter(expected));
}
