//! `pargate`: the solver for people and programs that want more than a verdict.

mod solve;
mod subject;

use std::process::ExitCode;

use clap::Parser;

use super::{Exit, completions, exit_code, print};
use crate::input::schema;
use crate::report::json;

const AFTER_HELP: &str = "\
Examples:
  pargate solve levels.json --level spiral --algorithm astar

To check every level's par, run `validate`.";

/// Solves, explains and makes puzzle levels.
#[derive(Debug, Parser)]
#[command(name = "pargate", version, after_help = AFTER_HELP)]
enum Command {
    /// Find a shortest solution of one level
    Solve(solve::Flags),
    /// Print the JSON Schema of levels.json
    Schema,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs `pargate` on the process's arguments.
pub fn main() -> ExitCode {
    exit_code(match Command::parse() {
        Command::Solve(flags) => solve::run(&flags),
        Command::Schema => print(&json::to_text(&schema::levels())).map(|()| Exit::Passed),
        Command::Completions { shell } => completions::<Command>(shell),
    })
}
