//! What the commands about one level share: finding it, and printing the answer.

use clap::{Args, ValueEnum};
use pargate_levels::config::level_settings::{Choices, MetricName};
use pargate_levels::error::FileError;
use pargate_levels::finding::{Fault, Finding, Severity};
use pargate_levels::level::{CustomLevel, Level};
use pargate_levels::load::Loaded;
use pargate_solver::{Board, rows};
use serde::Serialize;

use super::origin::{Origin, Workbench};
use crate::command::exit::{Exit, Failure};
use crate::command::output::print;
use crate::command::values;
use crate::gate::sitting::Sitting;
use crate::report::human;
use crate::report::json::{self, FindingEntry};
use crate::rules::failure::Setback;

#[derive(Debug, Args)]
pub(super) struct Subject {
    #[command(flatten)]
    origin: Origin,

    /// The level's id or name; needed unless the file has only one
    #[arg(long, value_name = "ID")]
    level: Option<String>,

    /// Search work allowed
    #[arg(long, value_name = "N", value_parser = values::budget)]
    pub budget: Option<u64>,

    /// What goes to stdout
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Human)]
    format: Format,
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

/// The one level that a command is about.
pub(super) struct Chosen<'a> {
    subject: &'a Subject,
    pub level: Level,
    pub bench: Workbench,
}

impl Subject {
    pub fn choose(&self, metric: Option<MetricName>) -> Result<Chosen<'_>, Failure> {
        let choices = Choices { budget: self.budget, metric, ..Choices::default() };
        let (Loaded { mut levels, .. }, bench) = self.origin.load(choices, self.level.as_slice())?;
        match (levels.len(), &self.level) {
            (1, _) => Ok(Chosen { subject: self, level: levels.remove(0), bench }),
            (count, Some(_)) => Err(format!("{count} levels of the file have that id or name").into()),
            (count, None) => Err(format!("the file has {count} levels: choose one with `--level ID`").into()),
        }
    }
}

impl Chosen<'_> {
    /// Prints what `ask` says of the board, at its start or in the position of `rows`, or why there is none.
    pub fn answer<T: Serialize>(
        &self,
        rows: Option<&str>,
        ask: impl FnOnce(&Board) -> Result<Reply<T>, Failure>,
    ) -> Result<Exit, Failure> {
        let level = &self.level;
        // A wrong par or stored solution does not stand in the way of solving the board.
        let board = level.board().ok_or_else(|| level.findings.clone());
        let position = |board: &Board, text: &str| {
            let position = board.with_position(&Vec::from_iter(rows::split(text)));
            position.map_err(|error| vec![Fault::Position(error).at(level.at)])
        };
        match board.and_then(|board| rows.map_or_else(|| Ok(board.clone()), |rows| position(board, rows))) {
            Ok(board) => self.print(&ask(&board)?),
            Err(findings) => self.invalid(&findings),
        }
    }

    /// Prints what `ask` says of a level with its game's own rules, or why they refuse it.
    pub fn answer_by_own_rules<T: Serialize>(
        &self,
        own: &CustomLevel,
        ask: impl Fn(&Sitting) -> Result<Result<Reply<T>, Failure>, Setback>,
    ) -> Result<Exit, Failure> {
        let level = &self.level;
        match self.bench.referee().sit(own, ask).expect("a search that runs alone is never crowded") {
            Ok(reply) => self.print(&reply?),
            Err(Setback::Refused(fault)) => self.invalid(&[fault.at(level.at)]),
            Err(Setback::Failed(failure)) => Err(FileError::at(&level.source, level.at, *failure).into()),
            Err(Setback::Stopped(limit)) => {
                Err(format!("the rules reached the {limit} limit before the search").into())
            }
        }
    }

    fn invalid(&self, findings: &[Finding]) -> Result<Exit, Failure> {
        #[derive(Serialize)]
        struct Invalid<'a> {
            verdict: &'a str,
            findings: Vec<FindingEntry>,
        }
        let level = &self.level;
        let errors = findings.iter().filter(|finding| finding.fault.severity() == Severity::Error);
        let human = errors.clone().map(|finding| human::finding(level, finding) + "\n").collect();
        let findings = errors.map(|finding| FindingEntry::new(&level.source, finding)).collect();
        self.print(&Reply { exit: Exit::Wrong, human, json: Invalid { verdict: "invalid", findings } })
    }

    fn print<T: Serialize>(&self, reply: &Reply<T>) -> Result<Exit, Failure> {
        if self.subject.format == Format::Json {
            print(&json::to_text(&reply.json))?
        } else {
            print(&reply.human)?
        }
        Ok(reply.exit)
    }
}
