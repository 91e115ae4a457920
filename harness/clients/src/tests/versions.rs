//! The built-in client files, with a recipe that installs nothing.

use std::io;
use std::path::PathBuf;
use std::process::{ExitStatus, Output};

use azconform_spec::protocol::CredentialKind::{self, AzLogin, GithubOidc, PersonalAccessToken, Pipelines, Secret};
use azconform_spec::protocol::{ActionKind, Credential};
use rstest::rstest;

use super::{Bench, built_in};
use crate::{Client, Installed, Installer, Job, Needs, Pins};

struct DoesNothing;

impl Installer for DoesNothing {
    fn locate(&self, program: &str) -> Option<PathBuf> {
        Some(program.into())
    }

    fn run(&self, _: &Job<'_>) -> io::Result<Output> {
        Ok(Output { status: ExitStatus::default(), stdout: Vec::new(), stderr: Vec::new() })
    }
}

fn described(label: &str) -> Installed {
    let bench = Bench::with("");
    Client::resolve(label, &Pins::new(), &built_in()).unwrap().install(&bench.cache(), &DoesNothing).unwrap()
}

fn has(label: &str, kind: CredentialKind) -> bool {
    described(label).supports(&Credential { kind, ..Credential::default() }, &[], Needs::default()).is_ok()
}

#[rstest]
#[case("terraform-azuredevops", Secret, ["0.11.0", "1.0.0"])]
#[case("terraform-azuredevops", Pipelines, ["1.10.0", "1.11.0"])]
#[case("terraform-azuredevops", AzLogin, ["1.10.0", "1.11.0"])]
#[case("kubelogin", GithubOidc, ["0.0.33", "0.0.34"])]
#[case("kubelogin", Pipelines, ["0.2.10", "0.2.11"])]
fn a_version_is_skipped_for_what_came_later(#[case] name: &str, #[case] kind: CredentialKind, #[case] pair: [&str; 2]) {
    assert_eq!(pair.map(|version| has(&format!("{name}@{version}"), kind)), [false, true]);
}

#[test]
fn the_devops_provider_always_had_personal_access_tokens() {
    assert!(
        has("terraform-azuredevops@0.10.0", PersonalAccessToken) && has("terraform-azuredevops", PersonalAccessToken)
    );
}

#[test]
fn only_the_backends_write_to_sign_in() {
    let built_in = built_in();
    let writers = built_in.names().filter(|name| described(name).only_reads(ActionKind::SignIn).is_err());
    assert_eq!(writers.collect::<Vec<_>>(), ["opentofu-backend", "terraform-backend"]);
}
