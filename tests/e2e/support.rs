//! What the tests share: a folder to run the binary in, and a way to say what a test needs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use azconform_report::{CaseResult, Results};
use libtest_mimic::{Completion, Trial};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_azconform");
pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Clone, Copy)]
pub enum Need {
    Sandbox,
    /// A sandbox, and real clients or other packages. They are large, so only CI installs them unasked.
    Clients,
    /// A container engine with [`Self::IMAGE`].
    Image,
    Root,
    /// A program on PATH.
    Program(&'static str),
    /// Modules that `python3` can import.
    Python(&'static str),
}

impl Need {
    pub const IMAGE: &str = "azconform-test:local";

    fn lack(self) -> Option<String> {
        static HAS_SANDBOX: LazyLock<bool> =
            LazyLock::new(|| Folder::new().run("exec --platform entra -- true").code == 0);
        match self {
            Self::Sandbox => (!*HAS_SANDBOX).then(|| "needs a sandbox".into()),
            Self::Clients => Some("installs real clients; set CI=true to run it".into()),
            Self::Root => {
                let id = Command::new("id").arg("-u").output();
                (!id.is_ok_and(|id| id.stdout == b"0\n")).then(|| "needs root".into())
            }
            Self::Image => {
                let found = Command::new("docker").args(["image", "inspect", Self::IMAGE]).output();
                (!found.is_ok_and(|found| found.status.success()))
                    .then(|| "needs the image that .ci/docker makes".into())
            }
            Self::Python(modules) => {
                let import = Command::new("python3").args(["-c", &format!("import {modules}")]).output();
                (!import.is_ok_and(|output| output.status.success())).then(|| format!("needs Python with {modules}"))
            }
            Self::Program(name) => {
                let path = std::env::var_os("PATH").unwrap_or_default();
                (!std::env::split_paths(&path).any(|folder| folder.join(name).is_file()))
                    .then(|| format!("needs {name}"))
            }
        }
    }
}

/// A test that is ignored, with the reason, where something that it needs is missing. Under CI=true it always runs.
pub fn test(name: impl Into<String>, needs: &[Need], body: impl FnOnce() + Send + 'static) -> Trial {
    let needs = needs.to_vec();
    Trial::ignorable_test(name, move || {
        let is_required = std::env::var("CI").is_ok_and(|value| value == "true");
        if let Some(reason) = needs.iter().filter(|_| !is_required).find_map(|need| need.lack()) {
            return Ok(Completion::ignored_with(reason));
        }
        body();
        Ok(Completion::Completed)
    })
}

/// Sends a signal, such as `TERM`.
pub fn signal(child: &std::process::Child, name: &str) {
    Ran::of(Command::new("sh").args(["-c", &format!("kill -s {name} {}", child.id())])).exits(0);
}

/// An empty working folder.
pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    /// Standard output, and then standard error.
    pub text: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// azconform with these arguments, split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.path()).stdin(Stdio::null());
        // The runs under test must not annotate the CI job that tests them.
        command.env_remove("GITHUB_ACTIONS").env_remove("TF_BUILD");
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// Those in the default output folder.
    pub fn results(&self) -> Results {
        Results::read(&self.path().join("reports/latest")).unwrap()
    }

    pub fn case(&self, id: &str) -> CaseResult {
        self.results().cases.into_iter().find(|case| case.id == id).unwrap_or_else(|| panic!("{id} did not run"))
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code().unwrap_or(-1),
            text: String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into(),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn says(self, part: &str) -> Self {
        assert!(self.text.contains(part), "`{part}` is not in:\n{}", self.text);
        self
    }
}

/// A small scenario that passes on `vm`.
pub const VERSION_SCENARIO: &str = r#"title: IMDS gives a token
checks: [IMDS-1]
steps:
  - request:
      url: http://169.254.169.254/metadata/identity/oauth2/token
      query: { api-version: 2018-02-01, resource: "{{ cloud.arm }}" }
      headers: { Metadata: "true" }
    expect:
      status: 200
"#;
