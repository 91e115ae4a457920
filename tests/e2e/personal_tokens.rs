//! The personal access token, whose only proof is that Azure DevOps accepts it.

use azconform_report::Outcome;
use libtest_mimic::Trial;

use crate::support::{Folder, Need, test};

const SIGN_IN: &str = "devops/client-personal-token";
const REFUSED: &str = "devops/client-personal-token-refused";
const CLIENT: &str = r#"
env: { TOKEN: "{{ credential.secret }}", APIS: "{{ site.devops_url }}/_apis" }
credentials: { personal-access-token: {} }
actions: { sign-in: { steps: [{ run: [sh, "{{ folder }}/run.sh"] }], result: { token: printed.token } } }
"#;
const PRELUDE: &str = r#"
call() { test "$(curl -s -o /dev/null -w '%{http_code}' -X OPTIONS "$APIS" "$@")" = 200; }
quiet() { call -H 'X-TFS-FedAuthRedirect: Suppress' "$@"; }
"#;
const WITH_ENTRA: &str = r#"
token=$(curl -s "https://login.microsoftonline.com/$tenantId/oauth2/v2.0/token" -d "client_id=$servicePrincipalId" \
  -d "client_assertion=$idToken&grant_type=client_credentials&scope=499b84ac-1321-427f-aa17-267ca6975798/.default" \
  -d client_assertion_type=urn:ietf:params:oauth:client-assertion-type:jwt-bearer)
quiet -H "Authorization: Bearer $(echo "$token" | sed 's/.*"access_token":"\([^"]*\).*/\1/')"
"#;

/// The name, the case, the script, and the check that fails, if one does.
const TOOLS: [(&str, &str, &str, Option<&str>); 6] = [
    ("accepted", SIGN_IN, r#"quiet -u ":$TOKEN""#, None),
    ("refused", REFUSED, r#"quiet -u ":$TOKEN""#, None),
    ("handed_back", SIGN_IN, r#"printf '{"token":"%s"}' "$TOKEN""#, Some("step-1.result")),
    ("replaced_by_the_jobs", SIGN_IN, r#"quiet -u ":$SYSTEM_ACCESSTOKEN""#, Some("step-1.result")),
    ("replaced_by_entras", SIGN_IN, WITH_ENTRA, Some("step-1.identity")),
    ("refused_as_a_sign_in_page", REFUSED, r#"call -u ":$TOKEN""#, Some("step-1.should.outcome")),
];

/// The credential, the step, and why the scenario is refused.
const BAD_SCENARIOS: [(&str, &str, &str); 4] = [
    ("personal-access-token: {}", "do: sign-in, expect: { identity: app }", "has no claims"),
    ("personal-access-token: {}", "do: read-subscription, expect: { audience: devops }", "only at Azure DevOps"),
    ("az-login: { personal-access-token: {} }", "do: sign-in, expect: { identity: app }", "`az login` takes no"),
    ("secret: {}", "do: sign-in, expect: { audience: devops }", "does not say how the call ends"),
];

pub fn tests() -> Vec<Trial> {
    let tools = TOOLS.map(|(name, id, script, failing)| {
        test(format!("personal_tokens::{name}"), &[Need::Sandbox, Need::Program("curl")], move || {
            let folder = Folder::new();
            folder.write("tool/client.yaml", CLIENT);
            folder.write("tool/run.sh", format!("{PRELUDE}{script}\n"));
            folder.run(&format!("run {id} --strict --client tool/client.yaml"));
            let case = folder.case(id);
            let outcome = if failing.is_some() { Outcome::Fail } else { Outcome::Pass };
            let check = case.findings.first().map(|finding| finding.check.as_str());
            assert_eq!((case.outcome, check), (outcome, failing), "{case:#?}");
        })
    });
    tools.into_iter().chain([test("personal_tokens::a_scenario_cannot_ask_for_more", &[], bad_scenarios)]).collect()
}

fn bad_scenarios() {
    for (credential, step, why) in BAD_SCENARIOS {
        let folder = Folder::new();
        let head = "title: A case\nchecks: [CLIENT-PAT-1]";
        folder.write("own/devops/case.yaml", format!("{head}\ncredential: {{ {credential} }}\nsteps: [{{ {step} }}]"));
        folder.run("run --scenarios own").exits(2).says(why);
    }
}
