//! What the commands about one level share: finding it, and printing the answer.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use pargate_solver::{Board, rows};
use serde::Serialize;

use crate::command::exit::{Exit, Failure};
use crate::command::output::print;
use crate::command::values;
use crate::config::terms::{Choices, MetricName};
use crate::gate::memory;
use crate::input::discover::Files;
use crate::input::finding::{Fault, Finding, Severity};
use crate::input::level::Level;
use crate::input::load::Loaded;
use crate::report::human;
use crate::report::json::{self, FindingEntry};

#[derive(Debug, Args)]
pub(super) struct Subject {
    /// A level file; `-` is standard input
    file: PathBuf,

    /// The level's id; needed unless the file has only one
    #[arg(long, value_name = "ID")]
    level: Option<String>,

    /// Search work allowed
    #[arg(long, value_name = "N", value_parser = values::budget)]
    pub budget: Option<u64>,

    #[command(flatten)]
    pub memory: Memory,

    /// Use this file in place of the nearest pargate.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// What goes to stdout
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Human)]
    format: Format,
}

#[derive(Debug, Args)]
pub(super) struct Memory {
    /// Memory for the searches, such as 2G [default: half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = values::size)]
    max_memory: Option<u64>,
}

impl Memory {
    pub fn limit(&self) -> u64 {
        self.max_memory.unwrap_or_else(memory::default_limit)
    }
}

#[derive(Debug, Args)]
pub(super) struct Fewest {
    /// What to have fewest of [default: moves]
    #[arg(long, ignore_case = true)]
    pub metric: Option<MetricName>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Human,
    Json,
}

/// A command's answer in both formats.
pub(super) struct Reply<T> {
    pub exit: Exit,
    pub human: String,
    pub json: T,
}

/// The levels of `file` with these ids, or all of them. What is in doubt is an error only if they are not there.
pub(super) fn load(file: &Path, config: Option<&Path>, choices: Choices, ids: &[String]) -> Result<Loaded, Failure> {
    let mut loaded = Loaded::new(&Files::open_even_if_excluded(file, config, choices));
    if loaded.errors.is_empty() {
        loaded.select(ids);
    }
    let doubt = loaded.doubts.first().filter(|_| loaded.levels.is_empty());
    match doubt.or(loaded.errors.first()) {
        Some(error) => Err(error.clone().into()),
        None => Ok(loaded),
    }
}

impl Subject {
    /// Prints what `ask` says of the level, at its start or in the position of `rows`, or why it has no board.
    pub fn answer<T: Serialize>(
        &self,
        metric: Option<MetricName>,
        rows: Option<&str>,
        ask: impl FnOnce(&Level, &Board) -> Result<Reply<T>, Failure>,
    ) -> Result<Exit, Failure> {
        let choices = Choices { budget: self.budget, metric, ..Choices::default() };
        let levels = load(&self.file, self.config.as_deref(), choices, self.level.as_slice())?.levels;
        let level = match (&levels[..], &self.level) {
            ([level], _) => level,
            (_, Some(_)) => return Err(format!("{} levels of the file have that id", levels.len()).into()),
            _ => return Err(format!("the file has {} levels: choose one with `--level ID`", levels.len()).into()),
        };
        // A wrong par or stored solution does not stand in the way of solving the board.
        let board = level.board.as_ref().ok_or_else(|| level.findings.clone());
        let position = |board: &Board, text: &str| {
            let position = board.with_position(&Vec::from_iter(rows::split(text)));
            position.map_err(|error| vec![Fault::Position(error).at(level.at)])
        };
        match board.and_then(|board| rows.map_or_else(|| Ok(board.clone()), |rows| position(board, rows))) {
            Ok(board) => self.print(&ask(level, &board)?),
            Err(findings) => self.invalid(level, &findings),
        }
    }

    fn invalid(&self, level: &Level, findings: &[Finding]) -> Result<Exit, Failure> {
        #[derive(Serialize)]
        struct Invalid<'a> {
            verdict: &'a str,
            findings: Vec<FindingEntry>,
        }
        let errors = findings.iter().filter(|finding| finding.fault.severity() == Severity::Error);
        let human = errors.clone().map(|finding| human::finding(level, finding) + "\n").collect();
        let findings = errors.map(|finding| FindingEntry::new(&level.source, finding)).collect();
        self.print(&Reply { exit: Exit::Wrong, human, json: Invalid { verdict: "invalid", findings } })
    }

    fn print<T: Serialize>(&self, reply: &Reply<T>) -> Result<Exit, Failure> {
        if self.format == Format::Json {
            print(&json::to_text(&reply.json))?
        } else {
            print(&reply.human)?
        }
        Ok(reply.exit)
    }
}
