//! `exec` never lets a command change Terraform state that was not made under it.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use libtest_mimic::Trial;

use crate::support::{Folder, Need, Ran, test};

const STATE: &str = r#"{"version": 4, "terraform_version": "1.11.4", "serial": 7, "lineage": "real", "resources": []}"#;
const DISCARDED: &str = "so no option lets emulated answers into it:\n";
const REAL: [(&str, &str); 9] = [
    ("terraform.tfstate", STATE),
    ("terraform.tfstate.1700000000.backup", STATE),
    ("terraform.tfstate.d/prod/terraform.tfstate", STATE),
    (".terraform/terraform.tfstate", r#"{"version": 3, "backend": {"type": "azurerm"}}"#),
    ("envs/prod/state.json", STATE),
    ("envs/prod/state.json.backup", STATE),
    ("tofu", r#"{"serial": 1, "lineage": "real", "meta": {}, "encrypted_data": "AAAA", "encryption_version": "v0"}"#),
    ("old.tfstate.gpg", "ciphertext"),
    ("store/opaque", "ciphertext"),
];

pub fn tests() -> Vec<Trial> {
    let bodies = [
        ("real_state_survives_every_kind_of_write", survives_writes as fn(Project)),
        ("real_state_survives_a_kill", survives_a_kill),
        ("real_state_survives_in_a_folder_that_is_not_utf_8", odd_folder),
        ("real_state_survives_in_utf_16", utf_16),
        ("the_lock_of_a_run_outside_stays", outside_lock),
        ("emulated_state_lasts_until_it_is_changed_outside", emulated_state),
        ("keep_changes_is_not_offered_for_real_state", not_offered),
    ];
    let mut trials = Vec::new();
    for (name, body) in bodies {
        trials.push(test(format!("exec::state::{name}"), &[Need::Sandbox], move || body(Project::new(""))));
        trials.push(test(format!("exec::state::{name}_in_a_container"), &[Need::Image], move || {
            body(Project::new(&format!("--image {}", Need::IMAGE)));
        }));
    }
    trials.push(test("exec::state::terraform_refresh_leaves_real_state", &[Need::Clients], terraform_refresh));
    trials
}

struct Project {
    folder: Folder,
    cache: Folder,
    options: String,
}

impl Project {
    fn new(options: &str) -> Self {
        Self { folder: Folder::new(), cache: Folder::new(), options: options.to_owned() }
    }

    fn command(&self, flag: &str, script: &str) -> Command {
        let mut command = self.folder.command(&format!("exec --platform vm {flag} {} -- sh -c", self.options));
        command.arg(script).env("AZCONFORM_CACHE", self.cache.path());
        command
    }

    fn keeping(&self, script: &str) -> Ran {
        Ran::of(&mut self.command("--keep-changes", script))
    }

    /// Each file's content, and where it leads if it is a link.
    fn contents(&self) -> BTreeMap<PathBuf, (Option<String>, Option<PathBuf>)> {
        fn walk(path: &Path) -> Vec<PathBuf> {
            let within = path.read_dir().into_iter().flatten().flat_map(|entry| walk(&entry.unwrap().path()));
            within.chain([path.to_owned()]).collect()
        }
        let described = |path: PathBuf| (path.clone(), (std::fs::read_to_string(&path).ok(), path.read_link().ok()));
        walk(self.folder.path()).into_iter().map(described).collect()
    }
}

fn survives_writes(project: Project) {
    REAL.iter().for_each(|(name, content)| drop(project.folder.write(name, content)));
    symlink("store/opaque", project.folder.path().join("linked.tfstate")).unwrap();
    std::fs::hard_link(project.folder.path().join("tofu"), project.folder.path().join("alias")).unwrap();
    let before = project.contents();
    let names = REAL.map(|(name, _)| name).join(" ");

    let overwrite = format!(
        "for file in {names} alias linked.tfstate terraform.tfstate.backup; do echo emulated > $file || exit 9; done
        cat terraform.tfstate"
    );
    project.keeping(&overwrite).exits(0).says("emulated\n").says(&format!("{DISCARDED}  .terraform/terraform.tfstate"));
    assert_eq!(project.contents(), before);

    // `ln -f` replaces its target by a rename.
    let replace = format!("echo emulated > new; for file in {names} linked.tfstate; do ln -f new $file; done; rm new");
    // The test image has no `mv`.
    let rename = project.options.is_empty().then_some("mv envs moved; mv envs/prod envs/old; mv tofu gone");
    for script in [&*replace, "rm -rf ./* .terraform"].into_iter().chain(rename) {
        project.keeping(script).says("could not change, replace or delete:\n  .terraform/terraform.tfstate");
        assert_eq!(project.contents(), before, "{script}");
    }

    project.folder.write("data.json", r#"{"lineage": "of a data set"}"#);
    project.keeping("echo kept > data.json; echo kept > envs/prod/new; ln envs/prod/new linked").exits(0);
    assert_eq!(["data.json", "envs/prod/new", "linked"].map(|name| project.folder.read(name)), ["kept\n"; 3]);
}

fn survives_a_kill(project: Project) {
    project.folder.write("terraform.tfstate", STATE);
    let script = "echo emulated > terraform.tfstate; echo kept > log; echo written; sleep 60";
    let mut child = project.command("--keep-changes", script).stdout(Stdio::piped()).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(), "written");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(["terraform.tfstate", "log"].map(|name| project.folder.read(name)), [STATE, "kept\n"]);
    project.keeping("true").exits(0);
    assert!(!project.folder.path().join("terraform.tfstate.backup").exists());
}

fn odd_folder(project: Project) {
    let folder = project.folder.path().join(OsStr::from_bytes(b"caf\xe9"));
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("terraform.tfstate"), STATE).unwrap();
    let before = project.contents();
    for flag in ["--keep-changes", ""] {
        let script = "for file in caf*/terraform.tfstate; do echo emulated > $file; done";
        Ran::of(&mut project.command(flag, script))
            .exits(0)
            .says(&format!("{DISCARDED}  caf\u{fffd}/terraform.tfstate"));
        assert_eq!(project.contents(), before);
    }
}

fn utf_16(project: Project) {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<_> = format!("\u{feff}{STATE}").encode_utf16().flat_map(order).collect();
        let path = project.folder.write("pulled.json", &bytes);
        project.keeping("echo emulated > pulled.json").exits(0).says(DISCARDED);
        assert_eq!(std::fs::read(path).unwrap(), bytes);
    }
}

fn outside_lock(project: Project) {
    let locks = [".terraform.tfstate.lock.info", "envs/.state.json.lock.info"];
    locks.iter().for_each(|name| drop(project.folder.write(name, r#"{"ID": "outside"}"#)));
    let before = project.contents();
    project
        .keeping(&format!("for file in {} .own.lock.info; do echo own > $file; rm $file; done", locks.join(" ")))
        .exits(0);
    assert_eq!(project.contents(), before);
}

fn emulated_state(project: Project) {
    for content in ["first", "second", "third"] {
        let ran = project.keeping(&format!("rm -f terraform.tfstate; echo {content} > terraform.tfstate")).exits(0);
        assert_eq!(project.folder.read("terraform.tfstate").trim(), content);
        assert!(!ran.text.contains("Terraform state"), "{}", ran.text);
    }
    project.folder.write("terraform.tfstate", STATE);
    project.keeping("cat terraform.tfstate > copy.tfstate").exits(0);
    for _ in 0..2 {
        project.keeping("echo emulated > terraform.tfstate; echo emulated > copy.tfstate").exits(0).says(DISCARDED);
        assert_eq!(["terraform.tfstate", "copy.tfstate"].map(|name| project.folder.read(name)), [STATE; 2]);
    }
}

fn not_offered(project: Project) {
    ["terraform.tfstate", "envs/prod/state.json"].iter().for_each(|name| drop(project.folder.write(name, STATE)));
    let overwrite = "echo emulated > terraform.tfstate; echo emulated > terraform.tfstate.backup; rm -r envs";
    let listed = format!("{DISCARDED}  envs/prod/state.json\n  terraform.tfstate\n  terraform.tfstate.backup\n");
    let ran = Ran::of(&mut project.command("", overwrite)).exits(0).says(&listed);
    assert!(!ran.text.contains("--keep-changes"), "{}", ran.text);
}

/// Each run of `exec` has a new emulator, in which the resource of an earlier run does not exist.
fn terraform_refresh() {
    let project = Project::new("--env ARM_USE_MSI=true --env ARM_SKIP_PROVIDER_REGISTRATION=true");
    let install = project.folder.command("install --describe --client terraform-azurerm@4.74.0").output().unwrap();
    let install: serde_json::Value = serde_json::from_slice(&install.stdout).unwrap();
    let prefix = install["prefix"].as_str().unwrap();
    let overrides = format!(r#""hashicorp/azurerm" = "{prefix}/provider""#);
    project.folder.write("cli.tfrc", format!("provider_installation {{\n dev_overrides {{ {overrides} }}\n}}"));
    let resource = r#"provider "azurerm" {
      features {}
    }
    data "azurerm_client_config" "own" {}
    resource "azurerm_federated_identity_credential" "new" {
      name     = "deploy"
      issuer   = "https://issuer.test"
      subject  = "main"
      audience = ["api://AzureADTokenExchange"]
      user_assigned_identity_id = "/subscriptions/${data.azurerm_client_config.own.subscription_id}/resourceGroups/conformance/providers/Microsoft.ManagedIdentity/userAssignedIdentities/deploy"
    }"#;
    project.folder.write("main.tf", resource);
    let terraform = |arguments: &str| {
        let settings =
            "ARM_SUBSCRIPTION_ID=$AZCONFORM_SUBSCRIPTION_ID CHECKPOINT_DISABLE=1 TF_CLI_CONFIG_FILE=cli.tfrc";
        let script = format!("{settings} {prefix}/terraform {arguments}");
        Ran::of(&mut project.command("--keep-changes --world world.yaml", &script)).exits(0)
    };
    project.folder.write("world.yaml", "format: 1\nidentities: { deploy: {} }");
    let holds_resource = || project.folder.read("terraform.tfstate").contains("issuer.test");

    terraform("apply -auto-approve");
    assert!(holds_resource());
    let real = project.folder.read("terraform.tfstate") + "\n";
    terraform("refresh");
    assert!(!holds_resource());

    project.folder.write("terraform.tfstate", real);
    let before = project.contents();
    terraform("refresh").says(&format!("{DISCARDED}  terraform.tfstate\n  terraform.tfstate.backup"));
    assert_eq!(project.contents(), before);
}
