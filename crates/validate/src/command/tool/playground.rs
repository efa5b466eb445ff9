//! A level to play in and ask about, by whichever rules it has. A position is the names of the moves that lead to it.

use fastrand::Rng;
use pargate_levels::level::Level;
use pargate_solver::{Algorithm, Board, Direction, Game, Limit, Outcome};

use crate::gate::prover::{Prover, Question};
use crate::gate::sitting::Sitting;
use crate::gate::threads::Crowded;
use crate::rules::failure::Setback;

pub(super) trait Playground {
    type Error;

    fn solve(&self, after: &[String], budget: u64) -> Result<Outcome, Self::Error>;

    /// The same, with every check that a verdict gets.
    fn prove(&self, after: &[String], budget: u64) -> Result<Outcome, Self::Error> {
        self.solve(after, budget)
    }

    /// Each with its cost. A won position has none.
    fn moves(&self, after: &[String]) -> Result<Vec<(String, u32)>, Self::Error>;

    /// Adds about so many random moves, which stop at a win as a game would.
    fn stray(&self, after: &mut Vec<String>, steps: usize, random: &mut Rng) -> Result<(), Self::Error>;

    fn rows(&self, after: &[String]) -> Result<Vec<String>, Self::Error>;

    /// Whether it is lost in a way that needs no search.
    fn is_plainly_lost(&self, _after: &[String]) -> bool {
        false
    }
}

pub(super) struct BuiltIn<'a> {
    pub level: &'a Level,
    pub start: &'a Board,
    pub prover: &'a Prover,
}

impl BuiltIn<'_> {
    fn board(&self, after: &[String]) -> Board {
        self.start.after(&after.concat()).expect("these moves have been played")
    }
}

impl Playground for BuiltIn<'_> {
    type Error = Crowded;

    fn solve(&self, after: &[String], budget: u64) -> Result<Outcome, Crowded> {
        let board = self.board(after);
        let mut question = Question::new(self.level, &board, Algorithm::Auto);
        question.settings.budget = budget;
        Ok(self.prover.attempt(&question, self.prover.start_clock())?.outcome)
    }

    fn moves(&self, after: &[String]) -> Result<Vec<(String, u32)>, Crowded> {
        let board = self.board(after);
        let moves = board.moves(&board).into_iter().flatten().filter(|_| !board.is_won());
        Ok(moves.map(|step| (step.name().into(), step.cost)).collect())
    }

    /// About every second direction is blocked.
    fn stray(&self, after: &mut Vec<String>, steps: usize, random: &mut Rng) -> Result<(), Crowded> {
        let mut board = self.board(after);
        for _ in 0..2 * steps {
            if !board.is_won() {
                after.extend(board.step(Direction::ALL[usize::from(random.u8(..4))]).map(|step| step.to_string()));
            }
        }
        Ok(())
    }

    fn rows(&self, after: &[String]) -> Result<Vec<String>, Crowded> {
        Ok(self.board(after).rows())
    }

    fn is_plainly_lost(&self, after: &[String]) -> bool {
        self.board(after).obstacle().is_some()
    }
}

impl Playground for Sitting<'_> {
    type Error = Setback;

    fn solve(&self, after: &[String], budget: u64) -> Result<Outcome, Setback> {
        still_running(self.search(&self.open(after, Algorithm::Auto)?, budget)?.outcome)
    }

    fn prove(&self, after: &[String], budget: u64) -> Result<Outcome, Setback> {
        still_running(self.decide(after, Algorithm::Auto, budget)?.outcome)
    }

    fn moves(&self, after: &[String]) -> Result<Vec<(String, u32)>, Setback> {
        Sitting::moves(self, after)
    }

    fn stray(&self, after: &mut Vec<String>, steps: usize, random: &mut Rng) -> Result<(), Setback> {
        for _ in 0..steps {
            let mut moves = Sitting::moves(self, after)?;
            if moves.is_empty() {
                break;
            }
            after.push(moves.swap_remove(random.u32(..moves.len() as u32) as usize).0);
        }
        Ok(())
    }

    fn rows(&self, after: &[String]) -> Result<Vec<String>, Setback> {
        Ok(self.open(after, Algorithm::Bfs)?.frame)
    }
}

/// Any limit but the budget has ended the process, and with it the level.
fn still_running(outcome: Outcome) -> Result<Outcome, Setback> {
    outcome.limit().filter(|&limit| limit != Limit::Budget).map_or(Ok(outcome), |limit| Err(Setback::Stopped(limit)))
}
