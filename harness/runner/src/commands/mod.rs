//! What each command of the binary does. Each returns its exit code.

mod check;
mod doctor;
mod exec;
mod init_target;
mod install;
mod list;
mod plan;
pub mod report;
mod run;
mod schema;
mod serve;
mod subjects;

use std::io::Write;

pub use check::{check, check_clients};
pub use doctor::{Doctor, doctor};
pub(crate) use exec::ExecJob;
pub use exec::{Exec, exec};
pub use init_target::init_target;
pub use install::{Install, install};
pub use list::{List, list};
pub use run::{Run, run};
pub use schema::{SCHEMAS, schema};
pub use serve::{Serve, serve, set_world};

/// Like [`print`], on standard error.
fn note(text: &str) {
    let _ = std::io::stderr().write_all(text.as_bytes());
}

/// A reader that has gone, such as `head`, is no error, but a full disk is.
fn print(text: &str) -> std::io::Result<()> {
    let mut stdout = std::io::stdout();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}
