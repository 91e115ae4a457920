//! Everything that can go wrong around a run. docs/contributing/stress.md lists what each test shows.

mod disks;
mod limits;
mod mutations;
mod overlap;
mod processes;

use std::process::Command;
use std::time::Duration;

use libtest_mimic::Trial;

use crate::support::{BINARY, Folder, Ran};

/// A program that asks for more than 512 MiB is aborted.
const MEMORY_CAP: &str = "ulimit -d 524288";

pub fn tests() -> Vec<Trial> {
    [disks::tests(), limits::tests(), mutations::tests(), overlap::tests(), processes::tests()]
        .into_iter()
        .flatten()
        .collect()
}

impl Folder {
    fn run_capped(&self, arguments: &str) -> Ran {
        self.script(&mut Command::new("sh"), &format!("{MEMORY_CAP}; azconform {arguments}"))
    }

    fn script(&self, shell: &mut Command, script: &str) -> Ran {
        shell.args(["-c", &format!("azconform() {{ \"$0\" \"$@\"; }}\n{script}"), BINARY]).current_dir(self.path());
        Ran::of(shell.env("AZCONFORM_CACHE", self.path().join("cache")).env_remove("GITHUB_ACTIONS"))
    }
}

/// It gives up before a client's call would time out, which would end its processes too.
#[track_caller]
fn wait_until(holds: impl Fn() -> bool) {
    for _ in 0..600 {
        if holds() {
            return;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    panic!("it never came about");
}
