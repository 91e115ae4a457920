//! `serve`: the emulator on loopback. The only client here is curl, whose every URL or proxy is on loopback.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use libtest_mimic::Trial;

use crate::support::{Folder, Need, Ran, signal, test};

const SIGN_IN: &str = r#"set -a; . ./azure.env
    curl -sSf "$AZURE_AUTHORITY_HOST/$AZURE_TENANT_ID/oauth2/v2.0/token?secret=$AZURE_CLIENT_SECRET" \
        -d grant_type=client_credentials -d client_id="$AZURE_CLIENT_ID" -d scope=https://vault.azure.net/.default \
        --data-urlencode client_secret="$AZURE_CLIENT_SECRET""#;
const PROJECTED_TOKEN: &str = r#". ./azure.env; cat "$AZURE_FEDERATED_TOKEN_FILE" "$SSL_CERT_FILE""#;

pub fn tests() -> Vec<Trial> {
    vec![
        test("serve::the_env_file_signs_a_client_in", &[Need::Program("curl")], || {
            let (client, log) = with_server("--platform entra --log", SIGN_IN);
            client.exits(0).says("access_token");
            assert!(log.starts_with("200 POST https://login.microsoftonline.com/") && !log.contains("secret"), "{log}");
        }),
        test("serve::the_hosts_files_are_where_the_env_file_says", &[], || {
            let (client, log) = with_server("--platform aks --files 'my files'", PROJECTED_TOKEN);
            client.exits(0).says("eyJ").says("BEGIN CERTIFICATE");
            assert_eq!(log, "");
        }),
        test("serve::keeps_a_file_that_it_did_not_write", &[], || {
            let folder = Folder::new();
            folder.write(".env", "MINE=1\n");
            folder.run("serve --platform vm --env-file .env").exits(2).says("`serve` did not write it");
            assert_eq!(folder.read(".env"), "MINE=1\n");
        }),
        test("serve::writes_no_env_file_unless_it_listens", &[], || {
            let (folder, taken) = (Folder::new(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
            let port = taken.local_addr().unwrap().port();
            folder
                .run(&format!("serve --platform vm --env-file azure.env --port {port}"))
                .exits(2)
                .says("cannot listen");
            assert!(!folder.path().join("azure.env").exists());
        }),
    ]
}

/// Runs a script beside a server, which must then end cleanly. Returns the script's result and the server's log.
fn with_server(options: &str, script: &str) -> (Ran, String) {
    let folder = Folder::new();
    let mut server =
        folder.command(&format!("serve --env-file azure.env {options}")).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stderr, mut greeting, mut log) =
        (BufReader::new(server.stderr.take().unwrap()), String::new(), String::new());
    stderr.read_line(&mut greeting).unwrap();
    let client = Ran::of(Command::new("sh").args(["-ec", script]).current_dir(folder.path()));
    signal(&server, "TERM");
    stderr.read_to_string(&mut log).unwrap();
    assert!(server.wait().unwrap().success() && greeting.starts_with("Serving"), "{greeting}{log}");
    assert!(!folder.path().join("azure.env").exists());
    (client, log)
}
