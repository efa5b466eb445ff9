//! The `pargate` command. Each subcommand has a file here.

mod analyze;
mod cases;
mod generate;
mod hint;
mod init;
mod input;
mod one_level;
mod playable;
mod solve;
mod trace;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use pargate_gate::exit::Exit;

use super::exit::{CommandError, exit_code};
use super::output::{completions, print};
use super::{gate_flags, validate};
use crate::report::json;
use crate::{explain, memory_limit, schema};

const AFTER_HELP: &str = "\
Examples:
  pargate init
  pargate validate --fix
  pargate explain par-mismatch
  pargate solve levels.json --level spiral --algorithm astar
  pargate hint levels.json --level cellar --after rrdd
  pargate trace levels.json --level budget-demo
  pargate analyze levels.json
  pargate generate --kind sokoban --count 20 --seed 1 --size 8x8 --boxes 2..4 --par 15..60";

/// Gates, solves, explains and makes puzzle levels.
#[derive(Debug, Parser)]
#[command(name = "pargate", version, after_help = AFTER_HELP)]
enum Command {
    /// Find a game's levels, and write its pargate.toml
    Init(init::Flags),
    /// Prove every level solvable, and its par the shortest solution; the same as `validate`
    Validate(Box<gate_flags::Flags>),
    /// Say what a code in a report means, and how to fix it
    Explain {
        /// A status or a finding's code, such as par-mismatch [default: list them all]
        code: Option<String>,
    },
    /// Find a shortest solution of one level
    Solve(solve::Flags),
    /// Give the next move of a shortest solution, from any position
    Hint(hint::Flags),
    /// Show the plain breadth-first search, layer by layer
    Trace(one_level::LevelFlags),
    /// Count each level's solutions, and find its dead ends and the mechanics that it needs
    Analyze(analyze::Flags),
    /// Print test cases for a game's own solver
    Cases(cases::Flags),
    /// Print new levels, easiest first, each with its par proved
    Generate(generate::Flags),
    /// Print a JSON Schema, for editors
    Schema {
        #[arg(default_value = "levels", ignore_case = true)]
        of: SchemaName,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum SchemaName {
    /// A level file
    Levels,
    /// pargate.toml
    Config,
}

fn print_explanation(code: Option<&str>) -> Result<Exit, CommandError> {
    let text = match code {
        Some(code) => explain::one(code)?,
        None => explain::list(),
    };
    print(&text).map(|()| Exit::Passed)
}

fn print_schema(of: SchemaName) -> Result<Exit, CommandError> {
    let schema = match of {
        SchemaName::Levels => schema::levels::schema(),
        SchemaName::Config => schema::config::schema(),
    };
    print(&json::to_text(&schema)).map(|()| Exit::Passed)
}

/// Runs `pargate`. The first argument is the program's name.
pub fn main(arguments: impl IntoIterator<Item: Into<OsString> + Clone>) -> ExitCode {
    memory_limit::return_freed_memory();
    exit_code(match Command::parse_from(arguments) {
        Command::Init(flags) => init::run(&flags),
        Command::Validate(flags) => validate::run(&flags),
        Command::Explain { code } => print_explanation(code.as_deref()),
        Command::Solve(flags) => solve::run(&flags),
        Command::Hint(flags) => hint::run(&flags),
        Command::Trace(flags) => trace::run(&flags),
        Command::Analyze(flags) => analyze::run(&flags),
        Command::Cases(flags) => cases::run(&flags),
        Command::Generate(flags) => generate::run(&flags),
        Command::Schema { of } => print_schema(of),
        Command::Completions { shell } => completions::<Command>(shell),
    })
}
