use std::{
    env,
    io::{self, Write},
    path::Path,
    process::{self, Command},
};

use crate::protocol::{ENTRY_ARGUMENT, Ending, frames};

pub(crate) const HOME: &str = "/.sandbox/home";

/// This process, sealed in: it has only loopback, where every IPv4 address is local and every port can be bound, and
/// every name but `localhost` is asked of 127.0.0.1:53.
pub struct Worker {
    pub(crate) job: Vec<u8>,
    #[cfg(target_os = "linux")]
    pub(crate) channel: std::os::unix::net::UnixStream,
    #[cfg(not(target_os = "linux"))]
    pub(crate) channel: std::fs::File,
}

/// Call this first in `main`, before any thread starts. It returns `None` unless [`crate::Sandbox`] started this
/// process, and then it returns only inside a sandbox that it has checked.
pub fn worker_entry() -> Option<Worker> {
    let mut arguments = env::args_os().skip(1);
    if arguments.next()? != ENTRY_ARGUMENT {
        return None;
    }
    #[cfg(target_os = "linux")]
    return Some(crate::inside::enter(arguments));
    #[cfg(not(target_os = "linux"))]
    None
}

impl Worker {
    pub fn job(&self) -> &[u8] {
        &self.job
    }

    /// A new, empty home folder.
    pub fn home(&self) -> &'static Path {
        Path::new(HOME)
    }

    /// Runs the one command of a [`crate::Sandbox::run_attached`], with the caller's streams and signals and with only
    /// the variables set on it. Returns its exit code as a shell would: 128 + N after signal N.
    pub async fn run_attached(&self, mut command: Command) -> io::Result<u8> {
        crate::process::clear_inherited_environment(&mut command);
        #[cfg(target_os = "linux")]
        return crate::inside::run_attached(command, &self.channel).await;
        #[cfg(not(target_os = "linux"))]
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Sends the reply and ends the sandbox, with every process in it.
    pub fn finish(self, reply: &[u8]) -> ! {
        #[cfg(target_os = "linux")]
        let discarded = crate::inside::discarded_changes();
        #[cfg(not(target_os = "linux"))]
        let discarded = Vec::new();
        end(&self.channel, &Ending::Finished { discarded }, reply)
    }
}

pub(crate) fn end(mut channel: impl Write, ending: &Ending, reply: &[u8]) -> ! {
    let _ = io::stdout().flush();
    let sent = serde_json::to_vec(ending).map_err(io::Error::from);
    let sent = sent.and_then(|ending| channel.write_all(&frames(&[&ending, reply])));
    process::exit(sent.is_err().into())
}
