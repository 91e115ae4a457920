//! Providers that come through Terraform's own installer, from a mirror on disk.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Output};
use std::{env, fs, io};

use azconform_clients::{BuiltIn, Cache, Client, InstallError, Installed, Installer, Job, Pins, ThisMachine};
use libtest_mimic::{Arguments, Failed, Trial};
use tempfile::TempDir;

const SEALED: [&str; 4] = ["unshare", "--user", "--map-root-user", "--net"];
const PROVIDER: &str = "#!/bin/sh\n# From the mirror. It has ARM_USE_MSI.\n";
/// The namespace, the name and the version.
const MIRRORED: [[&str; 3]; 2] = [["hashicorp", "azurerm", "3.54.0"], ["microsoft", "azuredevops", "0.10.0"]];

/// Has a Terraform with no network, whose configuration names a mirror. Its `bin` comes first on PATH.
struct Machine {
    folder: TempDir,
    has_micromamba: bool,
}

impl Installer for Machine {
    fn locate(&self, program: &str) -> Option<PathBuf> {
        let own = Some(self.path("bin").join(program)).filter(|path| path.exists());
        own.or_else(|| ThisMachine.locate(program)).filter(|_| self.has_micromamba || program != "micromamba")
    }

    fn run(&self, job: &Job<'_>) -> io::Result<Output> {
        if job.command[0] == "micromamba" {
            return ThisMachine.run(job);
        }
        let command = [&SEALED.map(String::from), job.command].concat();
        let mut env = job.env.clone();
        env.insert("TF_CLI_CONFIG_FILE".into(), self.path("terraformrc").display().to_string());
        env.insert("PATH".into(), format!("{}:{}", self.path("bin").display(), env::var("PATH").unwrap_or_default()));
        ThisMachine.run(&Job { command: &command, env: &env, ..*job })
    }
}

impl Machine {
    fn new(has_micromamba: bool) -> io::Result<Self> {
        let machine = Self { folder: tempfile::tempdir()?, has_micromamba };
        let platform = if cfg!(target_arch = "aarch64") { "linux_arm64" } else { "linux_amd64" };
        for [namespace, name, version] in MIRRORED {
            let package = format!("mirror/mirror.test/{namespace}/{name}/{version}/{platform}");
            machine.write_program(&format!("{package}/terraform-provider-{name}_v{version}"), PROVIDER)?;
        }
        let mirror = machine.path("mirror");
        let configuration = format!("provider_installation {{\n filesystem_mirror {{ path = {mirror:?} }}\n}}");
        fs::write(machine.path("terraformrc"), configuration)?;
        Ok(machine)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write_program(&self, name: &str, text: &str) -> io::Result<()> {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap())?;
        fs::write(&path, text)?;
        Command::new("chmod").arg("+x").arg(&path).status().map(drop)
    }

    fn install(&self, label: &str) -> Result<Installed, InstallError> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../suites/clients");
        let read = |name| fs::read_to_string(root.join(name)).unwrap().replace(", source: ", ", source: mirror.test/");
        let names = [
            "terraform-azurerm/client.yaml",
            "terraform-azuredevops/client.yaml",
            "shared/terraform.yaml",
            "shared/terraform-provider.yaml",
            "az/client.yaml",
        ];
        let built_in = BuiltIn::new(names.map(|name| (name, read(name))));
        Client::resolve(label, &Pins::new(), &built_in)?.install(&Cache::at(&self.path("cache"))?, self)
    }
}

fn installs(has_micromamba: bool, [_, name, version]: [&str; 3]) -> Result<(), Failed> {
    let machine = Machine::new(has_micromamba)?;
    let installed = machine.install(&format!("terraform-{name}@{version}"))?;
    let absent = machine.install(&format!("terraform-{name}@0.9.9")).unwrap_err().to_string();
    fs::remove_dir_all(machine.path("mirror"))?;
    let copy = |path: &PathBuf| fs::read_to_string(path.join(format!("provider/terraform-provider-{name}"))).ok();
    assert_eq!(installed.visible.iter().find_map(copy).as_deref(), Some(PROVIDER));
    assert!(installed.packages.contains_key("terraform"), "{:?}", installed.packages);
    assert!(absent.contains("0.9.9"), "{absent}");
    Ok(())
}

/// Like those of tfenv, asdf and setup-terraform, the wrapper needs a variable that no client is given.
fn finds_the_binary_behind_a_wrapper() -> Result<(), Failed> {
    let (machine, real) = (Machine::new(false)?, ThisMachine.locate("terraform").unwrap());
    let wrapper = format!("#!/bin/sh\n: \"${{TF_DATA_DIR:?}}\"\necho \"[command]terraform $*\"\n{real:?} \"$@\"\n");
    machine.write_program("bin/terraform", &wrapper)?;
    let installed = machine.install("terraform-azurerm@3.54.0")?;
    let linked = installed.visible.iter().find_map(|path| path.join("terraform").read_link().ok());
    assert_eq!(linked.as_ref(), Some(&real));
    assert!(installed.visible.contains(&real), "{:?}", installed.visible);
    Ok(())
}

fn main() -> ExitCode {
    let can_seal =
        Command::new(SEALED[0]).args(&SEALED[1..]).arg("true").output().is_ok_and(|ran| ran.status.success());
    let is_ci = env::var("CI").is_ok_and(|ci| ci == "true");
    let unless = |runs: bool, why: &'static str| {
        move |trial: Trial| trial.with_kind(if runs { "" } else { why }).with_ignored_flag(!runs)
    };
    let has_terraform = can_seal && ThisMachine.locate("terraform").is_some();
    let with_terraform = [
        Trial::test("installs_from_a_filesystem_mirror", || installs(false, MIRRORED[0])),
        Trial::test("installs_the_devops_provider", || installs(false, MIRRORED[1])),
        Trial::test("finds_the_binary_behind_a_wrapper", finds_the_binary_behind_a_wrapper),
    ];
    let with_micromamba = Trial::test("installs_the_devops_provider_with_micromamba", || installs(true, MIRRORED[1]));
    let mut trials =
        Vec::from(with_terraform.map(unless(has_terraform || is_ci, "needs Terraform and user namespaces")));
    trials.push(unless(is_ci, "installs Terraform; set CI=true to run it")(with_micromamba));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
