//! What the commands about one level share: finding it, and printing the answer.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use pargate_solver::{Board, BoardError};
use serde::Serialize;

use crate::command::{Exit, Failure, print, values};
use crate::input::{Choices, Files, Finding, Level, Loaded, MetricName, Severity};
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

    /// Use this file in place of the nearest pargate.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// What goes to stdout
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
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

/// The levels of `file` with these ids, or all of them.
pub(super) fn load(
    file: &Path,
    config: Option<&Path>,
    choices: &Choices,
    ids: &[String],
) -> Result<Vec<Level>, Failure> {
    let mut loaded = Loaded::new(&Files::open(&[file.into()], config), choices);
    if loaded.errors.is_empty() {
        loaded.select(ids);
    }
    match loaded.errors.into_iter().next() {
        Some(error) => Err(error.into()),
        None => Ok(loaded.levels),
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
        let levels = load(&self.file, self.config.as_deref(), &choices, self.level.as_slice())?;
        let level = match (&levels[..], &self.level) {
            ([level], _) => level,
            (_, Some(_)) => return Err(format!("{} levels of the file have that id", levels.len()).into()),
            _ => return Err(format!("the file has {} levels: choose one with `--level ID`", levels.len()).into()),
        };
        // A wrong par or stored solution does not stand in the way of solving the board.
        let board = level.board.as_ref().ok_or_else(|| level.findings.clone());
        let position = |board: &Board, rows: &str| {
            let fault =
                |error: BoardError| vec![Finding::error(error.code(), level.at, format!("in `--position`, {error}"))];
            board
                .with_position(&rows.trim_end_matches(['|', '\n']).split(['|', '\n']).collect::<Vec<_>>())
                .map_err(fault)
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
            findings: Vec<FindingEntry<'a>>,
        }
        let errors = findings.iter().filter(|finding| finding.severity == Severity::Error);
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
