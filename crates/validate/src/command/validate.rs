//! `validate`: the gate.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Parser, ValueEnum};
use pargate_solver::{Algorithm, DEFAULT_BUDGET};

use super::{Exit, Failure, exit_code, print, values};
use crate::gate::{self, Gate, Prover};
use crate::input::{self, FileError, Loaded};
use crate::report::progress::Progress;
use crate::report::{self, Run};
use crate::text::quote;

/// Proves every level solvable, and its par equal to the shortest solution.
#[derive(Debug, Parser)]
#[command(name = "validate", version)]
struct Flags {
    /// Level files; `-` is standard input [default: levels/levels.json, else levels.json]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// What goes to stdout
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,

    /// Search work allowed for each level; the default is about a minute and under 2 GiB
    #[arg(long, value_name = "N", value_parser = values::budget, default_value_t = DEFAULT_BUDGET)]
    budget: u64,

    /// Wall-clock limit for each level
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    timeout: Option<Duration>,

    /// Memory for all searches together, such as 2G [default: half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = values::size)]
    max_memory: Option<u64>,

    /// Levels to check at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Check only this level; may be repeated
    #[arg(long = "level", value_name = "ID")]
    levels: Vec<String>,

    /// How to search
    #[arg(long, value_enum, default_value_t = GateAlgorithm::Auto)]
    algorithm: GateAlgorithm,

    /// Add times to the reports
    #[arg(long)]
    timings: bool,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Format {
    Human,
    Json,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum GateAlgorithm {
    /// The fastest search for each kind of puzzle
    Auto,
    /// The plain breadth-first search that defines par
    Bfs,
}

/// Runs `validate` on the process's arguments.
pub fn main() -> ExitCode {
    exit_code(run(&Flags::parse()))
}

fn run(flags: &Flags) -> Result<Exit, Failure> {
    let started = Instant::now();
    let Loaded { mut levels, mut errors } = input::load(&flags.paths);
    for id in flags.levels.iter().filter(|&id| levels.iter().all(|level| level.id != *id)) {
        errors.push(FileError::new("--level", format!("no level has the id {}", quote(id))));
    }
    levels.retain(|level| flags.levels.is_empty() || flags.levels.contains(&level.id));

    let gate = Gate {
        algorithm: match flags.algorithm {
            GateAlgorithm::Auto => Algorithm::Auto,
            GateAlgorithm::Bfs => Algorithm::Bfs,
        },
        budget: flags.budget,
        jobs: flags.jobs.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN),
        prover: Prover::new(flags.max_memory.unwrap_or_else(gate::default_max_memory), flags.timeout),
    };
    let levels = Progress::during(levels.len(), |progress| gate.check(levels, progress))?;
    let run = Run { levels, errors, time: flags.timings.then(|| started.elapsed()) };
    print(&match flags.format {
        Format::Human => report::human::render(&run),
        Format::Json => report::json::render(&run),
    })?;

    let exits = run.levels.iter().map(|checked| Exit::from(checked.verdict.status));
    Ok(exits.chain(run.errors.first().map(|_| Exit::NotChecked)).max().unwrap_or(Exit::Passed))
}
