//! What `solve`, `hint` and `trace` share: choosing one level, and printing the answer about it.

use clap::{Args, ValueEnum};
use pargate_gate::exit::Exit;
use pargate_host::error::SessionError;
use pargate_host::session::Session;
use pargate_levels::config::level_settings::{MetricName, PartialLevelSettings};
use pargate_levels::error::FileError;
use pargate_levels::finding::{Fault, Finding, Severity};
use pargate_levels::level::{CustomLevel, Level};
use pargate_levels::load::LoadedLevels;
use pargate_solver::{Board, rows};
use serde::Serialize;

use super::input::{InputFlags, Resources};
use crate::command::exit::CommandError;
use crate::command::output::print;
use crate::command::values;
use crate::report::human;
use crate::report::json::{self, FindingEntry};

#[derive(Debug, Args)]
pub(super) struct LevelFlags {
    #[command(flatten)]
    input: InputFlags,

    /// The level's id or name; needed unless the file has only one
    #[arg(long, value_name = "ID")]
    level: Option<String>,

    /// Search work allowed
    #[arg(long, value_name = "N", value_parser = values::budget)]
    pub budget: Option<u64>,

    /// The format of stdout
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Human)]
    format: Format,
}

#[derive(Debug, Args)]
pub(super) struct MetricFlag {
    /// What the solution should have the fewest of [default: moves]
    #[arg(long, ignore_case = true)]
    pub metric: Option<MetricName>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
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
pub(super) struct ChosenLevel<'a> {
    flags: &'a LevelFlags,
    pub level: Level,
    pub resources: Resources,
}

impl LevelFlags {
    /// Loads the one level that the flags name.
    pub fn choose(&self, metric: Option<MetricName>) -> Result<ChosenLevel<'_>, CommandError> {
        let choices = PartialLevelSettings { budget: self.budget, metric, ..PartialLevelSettings::default() };
        let (LoadedLevels { mut levels, .. }, resources) = self.input.load(choices, self.level.as_slice())?;
        match (levels.len(), &self.level) {
            (1, _) => Ok(ChosenLevel { flags: self, level: levels.remove(0), resources }),
            (count, Some(_)) => Err(format!("{count} levels of the file have that id or name").into()),
            (count, None) => Err(format!("the file has {count} levels: choose one with `--level ID`").into()),
        }
    }
}

impl ChosenLevel<'_> {
    /// Prints the reply that `ask` gives for the level's board, or the findings if the level is invalid.
    ///
    /// With `rows`, the board is in that position and not at its start.
    pub fn answer<T: Serialize>(
        &self,
        rows: Option<&str>,
        ask: impl FnOnce(&Board) -> Result<Reply<T>, CommandError>,
    ) -> Result<Exit, CommandError> {
        let level = &self.level;
        // The findings matter only if there is no board. A level with a wrong par or stored solution can still be
        // solved.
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

    /// Prints the reply that `ask` gives for a level under its game's own rules, or why those refuse the level.
    pub fn answer_by_own_rules<T: Serialize>(
        &self,
        custom: &CustomLevel,
        ask: impl Fn(&Session) -> Result<Result<Reply<T>, CommandError>, SessionError>,
    ) -> Result<Exit, CommandError> {
        let level = &self.level;
        match self.resources.sessions().run(custom, ask).expect("a search that runs alone has all the memory") {
            Ok(reply) => self.print(&reply?),
            Err(SessionError::Refused(fault)) => self.invalid(&[fault.at(level.at)]),
            Err(SessionError::Failed(failure)) => Err(FileError::at(&level.source, level.at, *failure).into()),
            Err(SessionError::Stopped(limit)) => {
                Err(format!("the rules reached the {limit} limit before the search").into())
            }
        }
    }

    fn invalid(&self, findings: &[Finding]) -> Result<Exit, CommandError> {
        #[derive(Serialize)]
        struct Invalid<'a> {
            verdict: &'a str,
            findings: Vec<FindingEntry>,
        }
        let level = &self.level;
        let errors = findings.iter().filter(|finding| finding.fault.severity() == Severity::Error);
        let human = errors.clone().map(|finding| human::finding(level, finding) + "\n").collect();
        let findings = errors.map(|finding| FindingEntry::new(level, finding)).collect();
        self.print(&Reply { exit: Exit::Wrong, human, json: Invalid { verdict: "invalid", findings } })
    }

    fn print<T: Serialize>(&self, reply: &Reply<T>) -> Result<Exit, CommandError> {
        if self.flags.format == Format::Json {
            print(&json::to_text(&reply.json))?
        } else {
            print(&reply.human)?
        }
        Ok(reply.exit)
    }
}
