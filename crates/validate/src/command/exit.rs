//! How a command ends.

use std::io::Write;
use std::process::ExitCode;

use pargate_levels::error::FileError;
use pargate_solver::Outcome;

use crate::gate::verdict::{Checked, Grade};
use crate::report::human;
use crate::{interrupt, sanitize};

/// Where several apply, the greatest wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Passed,
    Undecided,
    Wrong,
    NotChecked,
}

impl From<&Checked> for Exit {
    fn from(checked: &Checked) -> Self {
        match checked.grade() {
            Grade::Ok | Grade::KnownFailure => Self::Passed,
            Grade::Undecided => Self::Undecided,
            Grade::Wrong => Self::Wrong,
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
pub(super) type Failure = Box<dyn std::error::Error>;

pub(super) fn exit_code(result: Result<Exit, Failure>) -> ExitCode {
    let exit = result.unwrap_or_else(|failure| {
        let plain = || format!("error: {}", sanitize::line(&failure.to_string()));
        _ = writeln!(
            anstream::stderr(),
            "{}",
            failure.downcast_ref::<FileError>().map_or_else(plain, human::file_error)
        );
        Exit::NotChecked
    });
    if let Some(interruption) = interrupt::received() {
        return interruption.exit_code().into();
    }
    ExitCode::from(match exit {
        Exit::Passed => 0,
        Exit::Wrong => 1,
        Exit::NotChecked => 2,
        Exit::Undecided => 3,
    })
}
