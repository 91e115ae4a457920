//! `serve`: the emulator on loopback. The only client here is curl, whose every URL or proxy is on loopback.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, ChildStderr, Command, Stdio};

use libtest_mimic::Trial;

use crate::support::{Folder, Need, Ran, signal, test};

const SIGN_IN: &str = r#"set -a; . ./azure.env
    curl -sSf "$AZURE_AUTHORITY_HOST/$AZURE_TENANT_ID/oauth2/v2.0/token?secret=$AZURE_CLIENT_SECRET" \
        -d grant_type=client_credentials -d client_id="$AZURE_CLIENT_ID" -d scope=https://vault.azure.net/.default \
        --data-urlencode client_secret="$AZURE_CLIENT_SECRET""#;
const PROJECTED_TOKEN: &str = r#". ./azure.env; cat "$AZURE_FEDERATED_TOKEN_FILE" "$SSL_CERT_FILE""#;
const EVERY_FILE: &str = "--platform aks --files out --env-file azure.env --target-file served.yaml";
const TOKEN_FILE: &str = "out/var/run/secrets/azure/tokens/azure-identity-token";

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
        test("serve::refuses_to_write_two_outputs_to_one_file", &[], || {
            let clashes = [
                "--env-file out/ca.pem",
                "--env-file out/../out/ca.pem",
                "--target-file out/ca.pem",
                "--env-file out",
                &format!("--env-file {TOKEN_FILE}"),
                "--env-file same --target-file ./same",
            ];
            for options in clashes {
                Server::refusal(&Folder::new(), &format!("--platform aks --files out {options}")).says("two outputs");
            }
        }),
        test("serve::keeps_the_users_files_in_its_folder", &[], users_files),
        test("serve::keeps_the_lines_that_the_user_added", &[], users_lines),
        test("serve::keeps_a_target_file_that_the_user_changed", &[], changed_target_file),
        test("serve::leaves_a_running_servers_files_alone", &[], second_server),
        test("serve::starts_again_however_it_ended", &[], restarts),
        test("serve::removes_its_files_on_hangup", &[], || {
            let folder = Folder::new();
            Server::start(&folder, "--platform vm --env-file azure.env --target-file served.yaml").stop("HUP");
            assert_eq!(folder.path().read_dir().unwrap().count(), 0);
        }),
        test("serve::only_its_user_can_read_its_secrets", &[], private_secrets),
        test("serve::spells_a_guid_as_azure_does", &[], || {
            let folder = Folder::new();
            folder.write("world.yaml", "tenants: { home: { id: {A1000000-0000-4000-8000-00000000000B} } }");
            let _server = Server::start(&folder, "--platform entra --world world.yaml --env-file azure.env");
            assert!(folder.read("azure.env").contains("AZURE_TENANT_ID=a1000000-0000-4000-8000-00000000000b\n"));
        }),
    ]
}

/// It is killed when it is dropped.
struct Server {
    child: Child,
    stderr: BufReader<ChildStderr>,
}

impl Server {
    /// What it said in place of its greeting, if it did not start.
    fn try_start(folder: &Folder, options: &str) -> Result<Self, Ran> {
        let mut child = folder.command(&format!("serve {options}")).stderr(Stdio::piped()).spawn().unwrap();
        let (mut server, mut text) =
            (Self { stderr: BufReader::new(child.stderr.take().unwrap()), child }, String::new());
        server.stderr.read_line(&mut text).unwrap();
        if text.starts_with("Serving") {
            return Ok(server);
        }
        server.stderr.read_to_string(&mut text).unwrap();
        Err(Ran { code: server.child.wait().unwrap().code().unwrap_or(-1), text })
    }

    fn start(folder: &Folder, options: &str) -> Self {
        Self::try_start(folder, options).unwrap()
    }

    fn refusal(folder: &Folder, options: &str) -> Ran {
        Self::try_start(folder, options).err().unwrap_or_else(|| panic!("it started with {options}")).exits(2)
    }

    /// Gives its log. Unless it is killed, it must end cleanly.
    fn stop(mut self, how: &str) -> String {
        let mut log = String::new();
        signal(&self.child, how);
        self.stderr.read_to_string(&mut log).unwrap();
        assert!(self.child.wait().unwrap().success() || how == "KILL", "{log}");
        log
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Runs a script beside a server, which must then end cleanly. Returns the script's result and the server's log.
fn with_server(options: &str, script: &str) -> (Ran, String) {
    let folder = Folder::new();
    let server = Server::start(&folder, &format!("--env-file azure.env {options}"));
    let client = Ran::of(Command::new("sh").args(["-ec", script]).current_dir(folder.path()));
    let log = server.stop("TERM");
    assert!(!folder.path().join("azure.env").exists());
    (client, log)
}

fn users_files() {
    for name in ["out/ca.pem", "out/keys/app.pem", "out/keys/issuer.pem", TOKEN_FILE] {
        for has_served in [false, true] {
            let folder = Folder::new();
            if has_served {
                Server::start(&folder, EVERY_FILE).stop("TERM");
            }
            folder.write(name, "mine");
            Server::refusal(&folder, EVERY_FILE).says(name).says("did not write");
            assert_eq!(folder.read(name), "mine");
            assert!(!folder.path().join("azure.env").exists());
        }
    }
}

fn users_lines() {
    const OPTIONS: &str = "--platform entra --env-file azure.env";
    const MINE: &str = "# mine\nAZURE_CLIENT_ID=my-own\n";
    for ending in ["TERM", "KILL"] {
        let folder = Folder::new();
        let server = Server::start(&folder, OPTIONS);
        let ours = folder.read("azure.env");
        // An editor saves a new file in place of the old one.
        std::fs::rename(folder.write("draft", format!("{ours}{MINE}")), folder.path().join("azure.env")).unwrap();
        server.stop(ending);
        let server = Server::start(&folder, OPTIONS);
        let again = folder.read("azure.env");
        assert_eq!(again.strip_suffix(MINE).map(|ours| ours.lines().count()), Some(ours.lines().count()), "{again}");
        server.stop("TERM");
        assert_eq!(folder.read("azure.env"), MINE);
    }
}

fn changed_target_file() {
    let folder = Folder::new();
    let server = Server::start(&folder, EVERY_FILE);
    let changed = folder.read("served.yaml").replace("azconform-serve", "mine");
    folder.write("served.yaml", &changed);
    server.stop("TERM");
    Server::refusal(&folder, EVERY_FILE).says("served.yaml was changed");
    assert_eq!(folder.read("served.yaml"), changed);
}

fn second_server() {
    let folder = Folder::new();
    let _first = Server::start(&folder, EVERY_FILE);
    let files = || ["azure.env", "served.yaml", "out/ca.pem"].map(|name| folder.read(name));
    let before = files();
    for option in ["--env-file azure.env", "--target-file served.yaml", "--files out --env-file other.env"] {
        Server::refusal(&folder, &format!("--platform vm {option}")).says("is running");
        assert_eq!(files(), before);
    }
}

fn restarts() {
    let folder = Folder::new();
    let mut authorities = std::collections::HashSet::new();
    for ending in ["KILL", "KILL", "TERM", "TERM"] {
        let server = Server::start(&folder, EVERY_FILE);
        assert!(authorities.insert(folder.read("out/ca.pem")));
        assert_eq!(folder.read("azure.env").matches("AZCONFORM_URL=").count(), 1);
        server.stop(ending);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

fn private_secrets() {
    let folder = Folder::new();
    let usual = folder.write("azure.env", "").metadata().unwrap().permissions().mode() & 0o777;
    let _server = Server::start(&folder, EVERY_FILE);
    let mode = |name: &str| folder.path().join(name).metadata().unwrap().permissions().mode() & 0o777;
    let secrets = ["azure.env", "served.yaml", "out/keys/app.pem", "out/keys/issuer.pem", TOKEN_FILE];
    assert_eq!(secrets.map(mode), [0o600; 5]);
    assert_eq!(mode("out/ca.pem"), usual);
}
