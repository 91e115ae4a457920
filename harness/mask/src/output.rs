//! The only code that writes to the terminal.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::{self, Write};

use crate::mask;

/// Writes to standard output. A reader that has gone, such as `head`, is no error, but a full disk is.
pub fn print(text: &str) -> io::Result<()> {
    print_unmasked(&mask(text))
}

/// Like [`print`], for output that a program reads and that must stay whole, such as the variables of `serve`.
pub fn print_unmasked(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Writes to standard error. If that fails there is nowhere to say so, and the work goes on.
pub fn note(text: &str) {
    let _ = io::stderr().write_all(mask(text).as_bytes());
}

/// Sends the message of a panic through [`note`], since it may quote any value.
pub fn mask_panics() {
    std::panic::set_hook(Box::new(|panic| {
        note(&format!("azconform {panic}\n"));
        let backtrace = Backtrace::capture();
        if backtrace.status() == BacktraceStatus::Captured {
            note(&backtrace.to_string());
        }
    }));
}
