//! `pargate cases`: proven answers for a game to test its own solver against.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use fastrand::Rng;
use pargate_solver::{Algorithm, Board, Direction, HINT_BUDGET, Limit, Metric, Outcome};
use serde::Serialize;

use super::subject::{Memory, load};
use crate::command::exit::{Exit, Failure};
use crate::command::output::print;
use crate::command::values;
use crate::config::terms::{Choices, MetricName};
use crate::gate::check;
use crate::gate::prover::{Crowded, Prover, Question};
use crate::inert;
use crate::input::level::Level;
use crate::report::{human, json};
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

    #[command(flatten)]
    memory: Memory,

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
    goal: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edge: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    spare_goals: bool,
    verdict: &'a str,
    steps: Option<u32>,
    moves: Vec<String>,
}

/// Why a level, or one position of it, gives no case.
enum Setback {
    Invalid,
    Undecided(Limit),
    Crowded,
}

pub(super) fn run(flags: &Flags) -> Result<Exit, Failure> {
    let choices = Choices { budget: Some(flags.budget), metric: Some(MetricName::Moves), ..Choices::default() };
    let loaded = load(&flags.file, flags.config.as_deref(), choices, &flags.levels)?;
    for doubt in &loaded.doubts {
        _ = writeln!(anstream::stderr(), "{}", human::file_warning(doubt));
    }
    let prover = &Prover::new(flags.memory.limit(), None, None);
    let found = check::each_level(&loaded.levels, check::default_jobs(), |level| {
        match level.board.as_ref().ok_or(Setback::Invalid).and_then(|start| Maker { level, start, prover }.cases()) {
            Err(Setback::Crowded) => Err(Crowded),
            found => Ok(found),
        }
    })?;

    let mut exit = Exit::Passed;
    let mut cases = Vec::new();
    for (level, found) in loaded.levels.iter().zip(found) {
        let (fault, why) = match found {
            Ok(found) => {
                cases.extend(found);
                continue;
            }
            Err(Setback::Invalid) => (Exit::Wrong, "it is invalid, as `validate` will explain"),
            Err(Setback::Undecided(Limit::Memory)) => {
                (Exit::Undecided, "memory ran out at its start; raise `--max-memory`")
            }
            Err(_) => (Exit::Undecided, "its start is undecided; raise `--budget`"),
        };
        _ = writeln!(std::io::stderr(), "left out level {}: {why}", inert::line(&quote(&level.id)));
        exit = exit.max(fault);
    }
    print(&json::to_text(&CaseFile { version: 1, cases })).map(|()| exit)
}

/// Makes the cases of one level.
struct Maker<'a, 'p> {
    level: &'a Level,
    start: &'a Board,
    prover: &'p Prover,
}

impl<'a> Maker<'a, '_> {
    /// The start, points along a shortest solution, and where random play leads from each.
    fn cases(&self) -> Result<Vec<Case<'a>>, Setback> {
        let mut cases = vec![self.case(String::new())?];
        for moves in self.plays()? {
            match self.case(moves) {
                Ok(case) if cases.iter().all(|earlier| earlier.rows != case.rows) => cases.push(case),
                Err(Setback::Crowded) => return Err(Setback::Crowded),
                _ => {}
            }
        }
        Ok(cases)
    }

    fn plays(&self) -> Result<Vec<String>, Setback> {
        let route = self.decide(self.start)?.solution().map_or_else(String::new, ToString::to_string);
        let mut random = Rng::with_seed(1);
        let mut stray = |from: usize, steps| self.stray(&route[..from], steps, &mut random);
        let mut plays: Vec<String> = (1..=3).map(|third| route[..route.len() * third / 3].to_owned()).collect();
        plays.extend([0, route.len() / 2].map(|from| stray(from, 4)));

        // Most lost positions are plain to see. The first that is not makes the better test.
        let strays = (0..24).map(|attempt| stray(route.len() * (attempt % 4) / 4, 6 + attempt));
        let (plain, subtle): (Vec<_>, Vec<_>) = strays.partition(|moves| self.after(moves).obstacle().is_some());
        plays.extend(plain.into_iter().next());
        for moves in subtle {
            if self.solve(&self.after(&moves), HINT_BUDGET)? == Outcome::Unsolvable {
                plays.push(moves);
                break;
            }
        }
        Ok(plays)
    }

    /// `prefix`, and then random legal moves, which stop at a win as a game would.
    fn stray(&self, prefix: &str, steps: usize, random: &mut Rng) -> String {
        let mut board = self.after(prefix);
        let mut moves = prefix.to_owned();
        for _ in 0..2 * steps {
            if !board.is_won() {
                moves.extend(board.step(Direction::ALL[usize::from(random.u8(..4))]).map(|step| step.to_string()));
            }
        }
        moves
    }

    fn after(&self, moves: &str) -> Board {
        self.start.after(moves).expect("these moves have been played")
    }

    fn solve(&self, board: &Board, budget: u64) -> Result<Outcome, Setback> {
        let mut question = Question::new(self.level, board, Algorithm::Auto);
        question.terms.budget = budget;
        let attempt = self.prover.attempt(&question, self.prover.start_clock());
        attempt.map(|attempt| attempt.outcome).map_err(|Crowded| Setback::Crowded)
    }

    fn decide(&self, board: &Board) -> Result<Outcome, Setback> {
        let outcome = self.solve(board, self.level.terms.budget)?;
        outcome.limit().map_or(Ok(outcome), |limit| Err(Setback::Undecided(limit)))
    }

    /// The position and all its neighbors must be decided.
    fn case(&self, after: String) -> Result<Case<'a>, Setback> {
        let terms = &self.level.terms;
        let board = self.after(&after);
        let outcome = self.decide(&board)?;
        let steps = outcome.lower_bound(Metric::Moves);
        let mut moves = Vec::new();
        for direction in Direction::ALL.into_iter().filter(|_| steps > Some(0)) {
            let mut next = board.clone();
            if let Some(step) = next.step(direction)
                && self.decide(&next)?.lower_bound(Metric::Moves).map(|left| left + 1) == steps
            {
                moves.push(step.to_string());
            }
        }
        Ok(Case {
            level: &self.level.id,
            kind: board.kind().to_string(),
            after,
            rows: board.rows(),
            goal: self.level.goal(),
            edge: terms.edge_is_wall.then_some("wall"),
            spare_goals: terms.spare_goals,
            verdict: outcome.name(),
            steps,
            moves,
        })
    }
}
