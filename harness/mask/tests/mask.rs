//! Every secret here is made up, and those with a known format are put together so that no scanner takes them for real.

use azconform_mask::{Masker, is_secret_name, learn, learn_arguments, learn_variable, mask, mask_shapes, secrets_in};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rstest::rstest;

fn masked(secret: &str, text: &str) -> String {
    Masker::from_iter([secret]).masked(text).into_owned()
}

fn json(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

#[rstest]
#[case("client_secret", true)]
#[case("X-IDENTITY-HEADER", true)]
#[case("SYSTEM_ACCESSTOKEN", true)]
#[case("ACTIONS_ID_TOKEN_REQUEST_TOKEN", true)]
#[case("idToken", true)]
#[case("Proxy-Authorization", true)]
#[case("servicePrincipalKey", true)]
#[case("GITHUB_TOKEN", true)]
#[case("ARM_ACCESS_KEY", true)]
#[case("AZURE_DEVOPS_EXT_PAT", true)]
#[case("token", false)]
#[case("PWD", false)]
#[case("client_assertion_type", false)]
#[case("token_type", false)]
#[case("x-ms-continuationtoken", false)]
#[case("AZURE_FEDERATED_TOKEN_FILE", false)]
#[case("authorization_endpoint", false)]
fn knows_credentials_by_name(#[case] name: &str, #[case] is_secret: bool) {
    assert_eq!(is_secret_name(name), is_secret);
}

/// Each has `***` where the secret goes.
const FIELDS: &[&str] = &[
    "\u{feff}{\"access_token\":\"***\",\"token_type\":\"Bearer\"} trailing",
    "{\"refresh_token\" :\n  \"***",
    r#"{"token":"***"}"#,
    "{'secretText': '***', 'hint': 'abc'}",
    r#"{"primaryKey":"***","secondaryKey":"***","keyName":"root"}"#,
    r#"{"primaryMasterKey":"***","secondaryReadonlyMasterKey":"***","key1":"***"}"#,
    r#"{"keys":[{"keyName":"key1","value":"***"},{"keyName":"key2","value":"***"#,
    r#"{"value":"***","id":"https://v.vault.azure.net/secrets/a/1"#,
    r#"{"passwords":[{"name":"password2","value":"***"}]}"#,
    "https://a.blob.core.windows.net/c?sv=2022-11-02&sig=***&sp=r",
    "<Url>https://a.test/c?sv=1&amp;sig=***&amp;sp=r</Url>",
    "https://a.test/api/f?code=***",
    "next=https%3a%2f%2fa.test%2f%3fsig%3d***",
    "AccountName=a;AccountKey=***;EndpointSuffix=core.windows.net",
    "Endpoint=sb://a.test/;SharedAccessKeyName=root;SharedAccessKey=***",
    "Server=a;User ID=b;Password=***;Encrypt=true",
    "SharedAccessSignature sr=a&sig=***&se=1",
    "client_id=a&client_secret=***&scope=b",
    "client_secret=***&scope=b",
    "client_assertion_type=urn%3Aietf%3Aparams%3Aoauth%3Aclient-assertion-type%3Ajwt-bearer&client_assertion=***",
    "<UserDelegationKey><SignedOid>a</SignedOid><Value>***</Value></UserDelegationKey>",
    "<PrimaryKey>***</PrimaryKey><a:Password>***</a:Password>",
    r#"<input name="access_token" value="***"/><input name="state" value="kept"/>"#,
    "Driver={ODBC Driver 18};Uid=a;Pwd={***};Encrypt=yes",
    "Looking in indexes: https://user:***@index.test/simple, http://***@proxy.test:8080",
    "> api-key: ***\r\n> Ocp-Apim-Subscription-Key: ***\r\n> x-functions-key: ***\r\n",
    "Authorization: Bearer ***\nAuthorization: SharedKey ***",
    "sent Bearer *** twice",
    "map[Authorization:[Bearer ***] Metadata:[true]]",
    "Cookie: a=***; b=***\nSet-Cookie: fpc=***; path=/; HttpOnly",
    "ARM_CLIENT_SECRET=***\nAZURE_DEVOPS_EXT_PAT=***\ndeclare -x NPM_TOKEN=\"***\"",
    "client_secret = \"***\"",
    "`tool login --password *** --verbose` failed",
    "\u{1b}[1mpassword\u{1b}[0m=***",
];

#[rstest]
fn a_field_loses_its_secret_and_nothing_else(#[values("a1bcdefghijklmnopq", "Z9+abc/def+ghi/jklmn==")] secret: &str) {
    let mut wrong = Vec::new();
    for field in FIELDS.iter().filter(|field| !(secret.contains('/') && field.contains("***@"))) {
        let text = field.replace("***", secret);
        assert!(secrets_in(&text).iter().any(|found| found == secret), "{text}");
        let pairs = [(json(&json(&text)), json(&json(field))), (text, field.to_string()), (json(field), json(field))];
        wrong
            .extend(pairs.iter().filter(|(text, shown)| mask(text) != *shown).map(|(text, _)| mask(text).into_owned()));
    }
    assert_eq!(wrong, [""; 0]);
}

#[rstest]
#[case("Bearer authorization=\"https://login.windows.net/72f988bf\", resource=\"https://vault.azure.net\"")]
#[case("Bearer authorization_uri=https://login.windows.net/72f988bf error=\"invalid_token\"")]
#[case("Basic realm=/var/opt/azcmagent/tokens/0f2c4e1a-1111-2222-3333-444444444444.key")]
#[case("AADSTS7000215: Invalid client secret provided. Trace ID: 0f2c4e1a-1111-2222-3333-444444444444")]
#[case("could not acquire access token: clientCredentialsToken: received HTTP status 401")]
#[case("FAIL  Terraform, with a client secret: AADSTS7000215")]
#[case("system:serviceaccount:token:reader-0123456789abcdef")]
#[case("reading the secret: Forbidden")]
#[case("json.access_token: expected a string, got nothing")]
#[case("no `X-IDENTITY-HEADER` header on GET http://localhost:42356/msi/token")]
#[case("send it as `Authorization: Bearer <token>`, or set ARM_CLIENT_SECRET=$SECRET")]
#[case("headers: { X-IDENTITY-HEADER: \"{{ env.IDENTITY_HEADER }}\" }")]
#[case("expect: { json: { access_token: { $absent: true } } }")]
#[case(r#"{"error":{"code":"InvalidAuthenticationToken","message":"Bad secret:"},"typeKey":"Vss2Exception1234567"}"#)]
#[case(r#"{"value":"eastus","name":"location","isSecret2":true,"key":"0f2c4e1a-1111-2222-3333-444444444444"}"#)]
#[case("<Tag><Key>team</Key><Value>blue</Value></Tag>")]
#[case("PWD=/home/user1/project-folder\nARM_CLIENT_SECRET= ARM_USE_MSI=true")]
#[case("https://contoso@dev.azure.com/contoso and api://AzureADTokenExchange")]
fn ordinary_text_stays(#[case] text: &str) {
    assert_eq!(mask_shapes(text), text);
}

#[rstest]
#[case("eyJhbGciOiJub25lIn0.e30.c2ln".into())]
#[case(format!("abc8Q~{}", "x.Y_-~".repeat(5) + "abcd"))]
#[case(format!("{}JQQJ99{}AZDOabcd", "a1".repeat(26), "A".repeat(18)))]
#[case(format!("{}AzFuabcdeA==", "a_".repeat(22)))]
#[case(STANDARD.encode([0xfb; 64]))]
#[case(format!("ghs_{}", "a1".repeat(18)))]
#[case(format!("github_pat_{}", "a1_".repeat(27)))]
fn a_format_needs_no_name(#[case] secret: String) {
    assert_eq!(mask(&format!("got é{secret}, é")), "got é***, é");
}

#[test]
fn a_private_key_is_hidden() {
    assert_eq!(mask("-----BEGIN RSA PRIVATE KEY-----\nMIIE+/=\n-"), "***-");
}

#[test]
fn a_rule_finds_only_its_own_values() {
    learn("known-to-the-process-1");
    let text = "known-to-the-process-1 password=Unknown123 eyJhbGciOiJub25lIn0.e30.c2ln";
    assert_eq!(Masker::from_iter(["unrelated"]).find(text).count(), 0);
    assert_eq!(mask(text), "*** password=*** ***");
}

#[test]
fn the_process_learns_secrets_and_spares_its_own_words() {
    learn_variable("A_SECRET", "my-client-assertion-1");
    learn_variable("A_PASSWORD", "rotation");
    learn_variable("A_PROXY", "user:p%40ssw0rd@proxy.test");
    learn_arguments(["tool", "--api-key", "swordfish", "--region", "westeurope"]);
    assert_eq!(mask("my-client-assertion-1 rotation p@ssw0rd swordfish"), "*** *** *** ***");
    let ours = "entra/client-assertion entra/key-rotation http://proxy.test westeurope";
    assert_eq!(mask(ours), ours);
}

/// Reading on from each name to the end of such a text takes minutes.
#[rstest]
fn a_text_full_of_names_is_quick(#[values("primary-key-or-other-key=", "some-long-name-of-a-cookie:")] unit: &str) {
    let (text, started) = (unit.repeat(5000), std::time::Instant::now());
    assert_eq!(mask_shapes(&text), text);
    assert!(started.elapsed().as_secs() < 20);
}

/// One character in one of the ways in which servers write it.
fn spelled(c: char, way: u8) -> String {
    let percent = || c.to_string().bytes().map(|byte| format!("%{byte:02x}")).collect::<String>();
    match (way, c) {
        (0, _) => c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect(),
        (1, _) => format!("&#{};", u32::from(c)),
        (2, _) => format!("&#x{:X};", u32::from(c)),
        (3, _) => percent(),
        (4, _) => percent().to_uppercase(),
        (_, '&') => "&amp;".into(),
        (5, '+') => "&plus;".into(),
        (_, '/' | '"') => format!("\\{c}"),
        _ => c.into(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_secret_leaves_nothing_but_the_mask(secret in "[!-~ é]{6,60}", before in "[一-十]{0,9}", after in "[一-十]{0,9}") {
        let form: String = form_urlencoded::byte_serialize(secret.as_bytes()).collect();
        let json = json(&secret);
        for spelling in [&secret, &form, &json[1..json.len() - 1]] {
            prop_assert_eq!(masked(&secret, &format!("{before}{spelling}{after}")), format!("{before}***{after}"));
        }
    }

    #[test]
    fn any_mix_of_escapes_is_hidden(secret in "[a-z0-9+/&\"=~é😀]{8,40}", ways in prop::array::uniform32(0..9u8), depth in 0..3) {
        let spelling: String = secret.chars().zip(ways.iter().cycle()).map(|(c, way)| spelled(c, *way)).collect();
        let nested = |text: String| (0..depth).fold(text, |text, _| json(&text));
        prop_assert_eq!(masked(&secret, &nested(format!("[{spelling}]"))), nested("[***]".into()));
    }

    #[test]
    fn utf16_is_hidden(secret in "[a-z0-9]{20}") {
        let wide = |text: &str| text.chars().flat_map(|c| [c, '\0']).collect::<String>();
        prop_assert_eq!(mask(&wide(&format!("{{\"idToken\":\"{secret}\"}}"))).replace('\0', ""), "{\"idToken\":\"***\"}");
    }

    #[test]
    fn a_cut_secret_is_hidden(secret in "[a-zA-Z0-9~._-]{40}", start in 0..20usize, length in 12..20usize) {
        prop_assert_eq!(masked(&secret, &format!("<{}>", &secret[start..start + length])), "<***>");
    }

    #[test]
    fn base64_is_hidden_at_any_offset(secret in "[!-~]{24,60}", user in "[a-z]{0,3}") {
        let left = masked(&secret, &STANDARD.encode(format!("{user}{secret}")));
        prop_assert!(left.len() <= 4 + "***".len() + 4, "{left}");
    }

    #[test]
    fn other_text_is_untouched(secret in "[A-Z]{12,40}", text in "[a-d0-9 é\n:=%&;\\\\\"]{0,200}") {
        prop_assert_eq!(masked(&secret, &text), text);
    }

    #[test]
    fn masking_adds_no_text(text in "(secret|cookie|Bearer|value|<Value>|://|--key|\\\\u|&#|é|a1|[ -/:-@\\[-\\]{}\n\\x00\\x1b]){0,40}") {
        let masked = mask(&text);
        prop_assert!(masked.split('*').all(|shown| text.contains(shown)), "{masked}");
    }
}
