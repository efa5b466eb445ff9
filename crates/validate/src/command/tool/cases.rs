//! `pargate cases`: proven answers for a game to test its own solver against.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use fastrand::Rng;
use pargate_solver::{Board, Direction, Metric, Options, Outcome};
use rayon::prelude::*;
use serde::Serialize;

use super::subject::load;
use crate::command::{Exit, Failure, print, values};
use crate::inert;
use crate::input::{Choices, Level};
use crate::report::json;
use crate::text::quote;

#[derive(Debug, Args)]
pub(super) struct Flags {
    /// A level file; `-` is standard input
    file: PathBuf,

    /// Only this level; may be repeated
    #[arg(long = "level", value_name = "ID")]
    levels: Vec<String>,

    /// Search work allowed for each position
    #[arg(long, value_name = "N", value_parser = values::budget, default_value_t = 5_000_000)]
    budget: u64,

    /// Use this file in place of the nearest pargate.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

#[derive(Serialize)]
struct CaseFile<'a> {
    version: u32,
    cases: Vec<Case<'a>>,
}

/// It doubles as a level for the embedded library.
#[derive(Serialize)]
struct Case<'a> {
    level: &'a str,
    kind: String,
    after: String,
    rows: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edge: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    spare_goals: bool,
    verdict: &'a str,
    steps: Option<u32>,
    moves: Vec<String>,
}

pub(super) fn run(flags: &Flags) -> Result<Exit, Failure> {
    let levels = load(&flags.file, flags.config.as_deref(), &Choices::default(), &flags.levels)?;
    let options = Options::new().budget(flags.budget);
    let found: Vec<_> = levels.par_iter().map(|level| Some(cases(level, level.board.as_ref()?, &options))).collect();
    let (mut exit, mut cases) = (Exit::Passed, Vec::new());
    for (level, found) in levels.iter().zip(found) {
        let (fault, why) = match found {
            None => (Exit::Wrong, "it is invalid, as `validate` will explain"),
            Some(found) if found.is_empty() => (Exit::Undecided, "its start is undecided; raise `--budget`"),
            Some(found) => {
                cases.extend(found);
                continue;
            }
        };
        _ = writeln!(std::io::stderr(), "left out level {}: {why}", inert::line(&quote(&level.id)));
        exit = exit.max(fault);
    }
    print(&json::to_text(&CaseFile { version: 1, cases })).map(|()| exit)
}

/// The start, points along a shortest solution, and where random play leads from each.
fn cases<'a>(level: &'a Level, start: &Board, options: &Options) -> Vec<Case<'a>> {
    let Some(first) = case(level, start, String::new(), options) else { return Vec::new() };
    let route = solve(start, options).solution().map_or_else(String::new, ToString::to_string);
    let mut plays: Vec<String> = (1..=3).map(|third| route[..route.len() * third / 3].to_owned()).collect();
    let mut random = Rng::with_seed(1);
    plays.extend([0, route.len() / 2].map(|from| stray(start, &route[..from], 4, &mut random)));
    // Most lost positions are plain to see. The first that is not makes the better test.
    let strays =
        (0..24).map(|attempt| stray(start, &route[..route.len() * (attempt % 4) / 4], 6 + attempt, &mut random));
    let lost = strays.filter_map(|moves| Some((start.after(&moves).ok()?, moves)));
    let (plain, subtle): (Vec<_>, Vec<_>) = lost.partition(|(board, _)| board.obstacle().is_some());
    let quick = options.clone().budget(pargate_solver::HINT_BUDGET);
    plays.extend(plain.into_iter().take(1).map(|(_, moves)| moves));
    plays.extend(
        subtle.into_iter().find(|(board, _)| solve(board, &quick) == Outcome::Unsolvable).map(|(_, moves)| moves),
    );

    let mut cases = vec![first];
    for case in plays.into_iter().filter_map(|moves| case(level, start, moves, options)) {
        if cases.iter().all(|earlier| earlier.rows != case.rows) {
            cases.push(case);
        }
    }
    cases
}

/// `prefix`, and then random legal moves, which stop at a win as a game would.
fn stray(start: &Board, prefix: &str, steps: usize, random: &mut Rng) -> String {
    let (mut board, mut moves) = (start.after(prefix).expect("it is part of a solution"), prefix.to_owned());
    for _ in 0..2 * steps {
        if !board.is_won() {
            moves.extend(board.step(Direction::ALL[usize::from(random.u8(..4))]).map(|step| step.to_string()));
        }
    }
    moves
}

fn solve(board: &Board, options: &Options) -> Outcome {
    board.search(options).expect("every kind has the default algorithm").finish()
}

/// `None` unless the position and all its neighbors are decided.
fn case<'a>(level: &'a Level, start: &Board, after: String, options: &Options) -> Option<Case<'a>> {
    let decide = |board: &Board| Some(solve(board, options)).filter(|outcome| outcome.limit().is_none());
    let board = start.after(&after).ok()?;
    let outcome = decide(&board)?;
    let (steps, mut moves) = (outcome.lower_bound(Metric::Moves), Vec::new());
    for direction in Direction::ALL.into_iter().filter(|_| steps > Some(0)) {
        let mut next = board.clone();
        if let Some(step) = next.step(direction)
            && decide(&next)?.lower_bound(Metric::Moves).map(|left| left + 1) == steps
        {
            moves.push(step.to_string());
        }
    }
    Some(Case {
        level: &level.id,
        kind: board.kind().to_string(),
        after,
        rows: board.rows(),
        goal: level.goal.as_ref().map(|goal| goal.rows.iter().map(AsRef::as_ref).collect()),
        edge: level.terms.edge_is_wall.then_some("wall"),
        spare_goals: level.terms.spare_goals,
        verdict: outcome.name(),
        steps,
        moves,
    })
}
