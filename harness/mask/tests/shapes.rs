//! What gives a secret away besides a plain name. Every value here is made up.

use azconform_mask::{is_secret_name, learn_arguments, learn_variable, mask, mask_shapes};
use rstest::rstest;

/// Each of these texts has `***` where the secret goes.
const NAMES: &[&str] = &[
    "TF_TOKEN_app_example_test=***\nAZURE_CLIENT_SECRET_PROD=***\nCLIENT_SECRET_2=***",
    "SECRET_KEY_BASE=*** SECRET_DB=*** INPUT_CREDS=*** ARM_CLIENT_CERTIFICATE=***",
    r#"{"clientSecret2":"***","dbPass":"***","secureValue":"***","token_value":"***"}"#,
    r#"{"device_code":"***","user_code":"Ab12Cd34Ef56","pfxBlob":"***"}"#,
    "user:\n  client-key-data: ***\n",
];
const SYNTAX: &[&str] = &[
    "a:\n  password: |\n    ***\n  user: b",
    "client_secret: >-\r\n  ***\r\nuser: b",
    "<Password><![CDATA[***]]></Password>",
    r#"<w:Password Type="Text">***</w:Password>"#,
    "Uid=a;Pwd={***};Encrypt=yes",
    "postgres://admin:***@db.test/a",
    "{'client_secret': b'***', 'password': ['***']}",
    r#"Config { client_secret: Some("***"), password: Some(Secret("***")) }"#,
    r#"{"client_secret"=>"***", "password" => "***"}"#,
    "[('client_secret', '***'), ('scope', 'a1')]",
    "~ client_secret = \"***\" -> \"***\"\n~ password = null -> \"***\"\n~ size = \"a1\" -> \"b2\"",
];
const PAIRS: &[&str] = &[
    "env:\n- name: AZURE_CLIENT_SECRET\n  value: ***\n- name: REGION\n  value: WestEurope2\n- value: EastAsia123",
    r#"<add key="ClientSecret" value="***" /><add value="***" key="Password"/><add value="WestEurope2"/>"#,
    "<p><name>fs.client.secret</name><value>***</value></p><p><value>WestEurope2</value></p>",
    "--b\r\nContent-Disposition: form-data; name=\"client_secret\"\r\n\r\n***\r\n--b--",
    r#"{"adminPassword":{"value":"***"},"region":{"value":"WestEurope2"}}"#,
    r#"{"a":{"sensitive": true,"value":"***"},"b":{"sensitive": false,"value":"WestEurope2"}}"#,
    r#"{"a":{"type":"SecureString","value":"***"}}"#,
    r#"{"secrets":[{"name":"a","value":"***"},{"name":"b","value":"***"}],"env":[{"value":"WestEurope2"}]}"#,
    "secrets:\n- name: a\n  value: ***\nenv:\n- name: b\n  value: WestEurope2",
    r#"{"kubeconfigs":[{"name":"admin","value":"***"}],"keys":[{"name":"default","value":"***"}]}"#,
    r#"{"functionKeys":{"default":"***"},"systemKeys":{"an_extension":"***"}}"#,
    r#"{"keys":[{"kty":"RSA","kid":"Ab12Cd34Ef56Gh78Ij90","n":"Ab12Cd34Ef56Gh78Ij90","d":"***"},{"k":"***"}]}"#,
    "https://a.test/back#code=***&state=1",
    "##vso[task.setvariable variable=a;issecret=true]***\n::add-mask::***",
];
const COMMANDS: &[&str] = &[
    "curl -u me:*** https://a.test",
    "az login --service-principal -u a -p *** --tenant b",
    "openssl pkcs12 -passin pass:*** -in a.pfx",
    "ConvertTo-SecureString \"***\" -AsPlainText",
    "command: [./a, --password, ***]",
    r#"["tool","--client-secret","***","--region","WestEurope2"]"#,
    "machine a.test login me password ***\nmachine b.test\n  login me\n  password ***",
];

#[rstest]
fn a_shape_loses_its_secret_and_nothing_else(
    #[values(NAMES, SYNTAX, PAIRS, COMMANDS)] shapes: &[&str],
    #[values("M@de#Up4Tests7xy", "bWFkZS11cC0x+/Zm9yLXRlc3Rz==", "0a1b2c3d4e5f60718293a4b5c6d7e8f9")] secret: &str,
) {
    let json = |text: &str| serde_json::Value::from(text).to_string();
    let texts = shapes.iter().flat_map(|shape| [shape.to_string(), json(shape)]);
    let masked = texts.map(|shape| (mask_shapes(&shape.replace("***", secret)).into_owned(), shape));
    let wrong: Vec<_> = masked.filter(|(masked, shape)| masked != shape).map(|(masked, _)| masked).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[rstest]
#[case("http://ab12cd34@a.test/b", "http://***@a.test/b")]
#[case("password: |\n  two words\n\n  and more\nuser: b", "password: |\n  ***\nuser: b")]
#[case("az login -u a -p swordfish", "az login -u a -p ***")]
#[case("- name: DB_PASSWORD\n  value: swordfish", "- name: DB_PASSWORD\n  value: ***")]
fn a_sure_place_hides_a_plain_value(#[case] text: &str, #[case] shown: &str) {
    assert_eq!(mask_shapes(text), shown);
}

#[rstest]
#[case("AZURE_CLIENT_SECRET_ID=0f2c4e1a-1111-2222-3333-444444444444 SECRET_NAME=MyDatabase2024")]
#[case("TOKEN_CACHE=/home/User1/cache KEY_VAULT=my-vault-westeurope-01 TOKEN_ISSUER=https://A1.test")]
#[case(r#"{"token_expiry":"2024-01-01T00:00:00Z","token_error":"AADSTS7000215","publicKeyData":"Ab12Cd34Ef56"}"#)]
#[case("docker run -u 1000:1000 -p 8080:80 a; mkdir -p /tmp/Build2024/out; az login -p <secret>")]
#[case("https://contoso2024@dev.azure.com/contoso2024 http://localhost:8080/users/me@a.test")]
#[case("give --client-secret, --tenant or --password, and one of ('client_secret', 'client_assertion')")]
#[case("##vso[task.setvariable variable=a;issecret=true]$(token)")]
fn ordinary_text_stays(#[case] text: &str) {
    assert_eq!(mask_shapes(text), text);
}

/// A result is masked, and once more when it is printed among others.
#[rstest]
fn a_masked_shape_hides_nothing_after_it(#[values(NAMES, SYNTAX, PAIRS, COMMANDS)] shapes: &[&str]) {
    for shape in shapes {
        let cut = &shape[..shape.find("***").unwrap() + "***".len()];
        for shown in [shape, cut, &shape.replace(['\r', '\n'], " ")] {
            let text = format!("  actual: {}\n  check: status\n\nFailed: 1\n", shown.replace('\n', "\n          "));
            assert_eq!(mask_shapes(&text), text);
        }
    }
}

#[test]
fn the_process_learns_by_these_shapes_and_the_rule_does_not() {
    learn_variable("CLIENT_SECRET_PROD", "FromA1Variable");
    learn_variable("INPUT_CREDS", r#"{"clientId":"An0rdinaryClientId","clientSecret":"FromSome2Json"}"#);
    learn_arguments(["-p", "FromAn4Option", "-passin", "pass:FromAn3Option"]);
    assert_eq!(mask("FromAn4Option"), "***");
    assert_eq!(mask("FromA1Variable FromSome2Json FromAn3Option An0rdinaryClientId"), "*** *** *** An0rdinaryClientId");
    assert!(!["CLIENT_SECRET_PROD", "INPUT_CREDS", "clientSecret2", "device_code"].into_iter().any(is_secret_name));
}

#[rstest]
fn a_text_full_of_signs_is_quick(#[values("{\"keys\":[", "a://b:c/", "value:\n", "a -p ", "<a b", " -> ")] unit: &str
) {
    let started = std::time::Instant::now();
    mask_shapes(&unit.repeat(20_000));
    assert!(started.elapsed().as_secs() < 20);
}
