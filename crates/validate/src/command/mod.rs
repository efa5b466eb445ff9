//! Flags in, exit codes out.

pub(crate) mod validate;
mod values;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use crate::gate::Status;
use crate::report::inert;

/// How a command ends. Where several apply, the greatest wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Passed,
    Undecided,
    Wrong,
    NotChecked,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Ok => Self::Passed,
            Status::Undecided => Self::Undecided,
            _ => Self::Wrong,
        }
    }
}

/// Why a command could not do its job at all.
type Failure = Box<dyn std::error::Error>;

fn exit_code(result: Result<Exit, Failure>) -> ExitCode {
    let exit = result.unwrap_or_else(|failure| {
        _ = writeln!(std::io::stderr(), "error: {}", inert::line(&failure.to_string()));
        Exit::NotChecked
    });
    ExitCode::from(match exit {
        Exit::Passed => 0,
        Exit::Wrong => 1,
        Exit::NotChecked => 2,
        Exit::Undecided => 3,
    })
}

/// Writes to stdout, without colours where they are unwanted. A reader that has gone away, as
/// `head` does, changes no verdict.
fn print(text: &str) -> Result<(), Failure> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("cannot write the output: {error}").into()),
        _ => Ok(()),
    }
}
