//! Flags in, exit codes out.

mod gate_flags;
pub(crate) mod tool;
pub(crate) mod validate;
mod values;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use pargate_solver::Outcome;

use crate::gate::Status;
use crate::inert;
use crate::input::FileError;
use crate::report::human;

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

impl From<&Outcome> for Exit {
    fn from(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Solved(_) => Self::Passed,
            Outcome::Unsolvable => Self::Wrong,
            Outcome::Undecided { .. } => Self::Undecided,
        }
    }
}

/// Why a command could not do its job at all.
type Failure = Box<dyn std::error::Error>;

fn exit_code(result: Result<Exit, Failure>) -> ExitCode {
    let exit = result.unwrap_or_else(|failure| {
        let plain = || format!("error: {}", inert::line(&failure.to_string()));
        _ = writeln!(
            anstream::stderr(),
            "{}",
            failure.downcast_ref::<FileError>().map_or_else(plain, human::file_error)
        );
        Exit::NotChecked
    });
    ExitCode::from(match exit {
        Exit::Passed => 0,
        Exit::Wrong => 1,
        Exit::NotChecked => 2,
        Exit::Undecided => 3,
    })
}

fn completions<C: clap::CommandFactory>(shell: clap_complete::Shell) -> Result<Exit, Failure> {
    let (mut command, mut script) = (C::command(), Vec::new());
    clap_complete::generate(shell, &mut command, C::command().get_name(), &mut script);
    print_bytes(std::io::stdout().lock(), &script).map(|()| Exit::Passed)
}

/// Writes to stdout, without colours where they are unwanted.
fn print(text: &str) -> Result<(), Failure> {
    print_bytes(anstream::stdout().lock(), text.as_bytes())
}

/// A reader that has gone away, as `head` does, changes no verdict.
fn print_bytes(mut stream: impl Write, bytes: &[u8]) -> Result<(), Failure> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("cannot write the output: {error}").into()),
        _ => Ok(()),
    }
}
