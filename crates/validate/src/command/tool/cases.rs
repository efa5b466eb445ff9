//! `pargate cases`: proven answers for a game to test its own solver against.

use std::io::Write;

use clap::Args;
use fastrand::Rng;
use pargate_levels::config::level_settings::{Choices, MetricName};
use pargate_levels::error::FileError;
use pargate_levels::level::Level;
use pargate_levels::text::quote;
use pargate_solver::{HINT_BUDGET, Limit, Metric, Outcome, Solution};
use serde::Serialize;

use super::origin::{Origin, Workbench};
use super::playground::{BuiltIn, Playground};
use crate::command::exit::{Exit, Failure};
use crate::command::output::print;
use crate::command::values;
use crate::gate::check;
use crate::gate::sitting::Referee;
use crate::gate::threads::{self, Crowded};
use crate::report::{human, json};
use crate::rules::failure::Setback;
use crate::sanitize;

#[derive(Debug, Args)]
pub(super) struct Flags {
    #[command(flatten)]
    origin: Origin,

    /// Only this level; may be repeated
    #[arg(long = "level", value_name = "ID")]
    levels: Vec<String>,

    /// Search work allowed for each position
    #[arg(long, value_name = "N", value_parser = values::budget, default_value_t = 5_000_000)]
    budget: u64,
}

#[derive(Serialize)]
struct CaseFile<'a> {
    version: u32,
    cases: Vec<Case<'a>>,
}

/// A built-in kind's doubles as a level for the embedded library.
#[derive(Serialize)]
struct Case<'a> {
    level: &'a str,
    kind: Option<&'a str>,
    after: After,
    rows: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edge: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    spare_goals: bool,
    verdict: &'a str,
    steps: Option<u32>,
    moves: Vec<String>,
}

#[derive(Serialize, PartialEq)]
#[serde(untagged)]
enum After {
    Letters(String),
    Names(Vec<String>),
}

/// Why a level gives no cases.
enum Gap {
    Invalid,
    Undecided(Limit),
    Failed(FileError),
}

pub(super) fn run(flags: &Flags) -> Result<Exit, Failure> {
    let choices = Choices { budget: Some(flags.budget), metric: Some(MetricName::Moves), ..Choices::default() };
    let (loaded, bench) = flags.origin.load(choices, &flags.levels)?;
    for unread in &loaded.unread {
        _ = writeln!(anstream::stderr(), "{}", human::file_warning(unread));
    }
    let found = check::each_level(&loaded.levels, threads::default_jobs(), |level| cases_of(level, &bench))?;

    let mut exit = Exit::Passed;
    let mut cases = Vec::new();
    for (level, found) in loaded.levels.iter().zip(found) {
        let (fault, why) = match found {
            Ok(found) => {
                cases.extend(found);
                continue;
            }
            Err(Gap::Invalid) => (Exit::Wrong, "it is invalid, as `validate` will explain"),
            Err(Gap::Undecided(Limit::Memory)) => {
                (Exit::Undecided, "memory ran out at its start; raise `--max-memory`")
            }
            Err(Gap::Undecided(_)) => (Exit::Undecided, "its start is undecided; raise `--budget`"),
            Err(Gap::Failed(error)) => {
                _ = writeln!(anstream::stderr(), "{}", human::file_error(&error));
                (Exit::NotChecked, "its rules failed")
            }
        };
        _ = writeln!(std::io::stderr(), "left out level {}: {why}", sanitize::line(&quote(&level.id)));
        exit = exit.max(fault);
    }
    print(&json::to_text(&CaseFile { version: 1, cases })).map(|()| exit)
}

fn cases_of<'a>(level: &'a Level, bench: &Workbench) -> Result<Result<Vec<Case<'a>>, Gap>, Crowded> {
    let Some(own) = level.custom() else {
        let Some(start) = level.board() else { return Ok(Err(Gap::Invalid)) };
        return Maker { level, playground: &BuiltIn { level, start, prover: &bench.prover } }.cases();
    };
    // Each level gets a process of its own, in which no other level can have left anything.
    let shared = bench.referee();
    let found = Referee { hosts: &shared.hosts.fresh(), ..shared }
        .sit(own, |sitting| Maker { level, playground: sitting }.cases())?;
    Ok(found.unwrap_or_else(|setback| {
        Err(match setback {
            Setback::Refused(_) => Gap::Invalid,
            Setback::Stopped(limit) => Gap::Undecided(limit),
            Setback::Failed(failure) => Gap::Failed(FileError::at(&level.source, level.at, *failure)),
        })
    }))
}

/// Makes the cases of one level.
struct Maker<'a, 'p, P> {
    level: &'a Level,
    playground: &'p P,
}

impl<'a, P: Playground> Maker<'a, '_, P> {
    /// The start, points along a shortest solution, and where random play leads from each.
    fn cases(&self) -> Result<Result<Vec<Case<'a>>, Gap>, P::Error> {
        let budget = self.level.settings.budget;
        let outcome = self.playground.prove(&[], budget)?;
        let route = outcome.solution().map_or_else(Vec::new, Solution::moves);
        let mut cases = match self.case(Vec::new(), &outcome)? {
            Ok(start) => vec![start],
            Err(limit) => return Ok(Err(Gap::Undecided(limit))),
        };
        for after in self.plays(&route)? {
            let outcome = self.playground.prove(&after, budget)?;
            if let Ok(case) = self.case(after, &outcome)?
                && !cases.iter().any(|earlier| earlier.shows_same_position_as(&case))
            {
                cases.push(case);
            }
        }
        Ok(Ok(cases))
    }

    fn plays(&self, route: &[String]) -> Result<Vec<Vec<String>>, P::Error> {
        let mut random = Rng::with_seed(1);
        let mut stray = |from: usize, steps| {
            let mut after = route[..from].to_vec();
            self.playground.stray(&mut after, steps, &mut random).map(|()| after)
        };
        let mut plays: Vec<_> = (1..=3).map(|third| route[..route.len() * third / 3].to_vec()).collect();
        plays.extend([stray(0, 4)?, stray(route.len() / 2, 4)?]);

        // Most lost positions are plain to see. The first that is not makes the better test.
        let strays = (0..24).map(|attempt| stray(route.len() * (attempt % 4) / 4, 6 + attempt));
        let strays = strays.collect::<Result<Vec<_>, _>>()?.into_iter();
        let (plain, subtle): (Vec<_>, Vec<_>) = strays.partition(|after| self.playground.is_plainly_lost(after));
        plays.extend(plain.into_iter().next());
        for after in subtle {
            if self.playground.solve(&after, HINT_BUDGET)? == Outcome::Unsolvable {
                plays.push(after);
                break;
            }
        }
        Ok(plays)
    }

    /// The position, whose search had this outcome, and all its neighbors must be decided.
    fn case(&self, after: Vec<String>, outcome: &Outcome) -> Result<Result<Case<'a>, Limit>, P::Error> {
        let settings = &self.level.settings;
        if let Some(limit) = outcome.limit() {
            return Ok(Err(limit));
        }
        let steps = outcome.lower_bound(Metric::Moves);
        let mut moves = Vec::new();
        for (name, cost) in self.playground.moves(&after)?.into_iter().filter(|_| steps.is_some()) {
            let onward = self.playground.solve(&[&after[..], std::slice::from_ref(&name)].concat(), settings.budget)?;
            if let Some(limit) = onward.limit() {
                return Ok(Err(limit));
            }
            if onward.lower_bound(Metric::Moves).and_then(|left| left.checked_add(cost)) == steps {
                moves.push(name);
            }
        }
        let is_built_in = self.level.custom().is_none();
        Ok(Ok(Case {
            level: &self.level.id,
            kind: self.level.kind_name(),
            rows: self.playground.rows(&after)?,
            after: if is_built_in { After::Letters(after.concat()) } else { After::Names(after) },
            goal: self.level.goal(),
            edge: (is_built_in && settings.edge_is_wall).then_some("wall"),
            spare_goals: is_built_in && settings.spare_goals,
            verdict: outcome.name(),
            steps,
            moves,
        }))
    }
}

impl Case<'_> {
    /// Rules need not draw.
    fn shows_same_position_as(&self, other: &Self) -> bool {
        if self.rows.is_empty() { self.after == other.after } else { self.rows == other.rows }
    }
}
