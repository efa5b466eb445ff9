//! One interface for playing a level, by the built-in rules or by its game's own.

use fastrand::Rng;
use pargate_gate::memory::MemoryContention;
use pargate_gate::search::{SearchRequest, Searcher};
use pargate_host::error::SessionError;
use pargate_host::session::Session;
use pargate_host::session::search::SearchPlan;
use pargate_levels::level::Level;
use pargate_solver::{Algorithm, Board, Direction, Game, Limit, Outcome};

/// A level to play and search. A position is given as `after`, the names of the moves that lead to it from the start.
pub(super) trait Playable {
    type Error;

    /// Searches for a shortest solution from the position.
    fn solve(&self, after: &[String], budget: u64) -> Result<Outcome, Self::Error>;

    /// Searches like [`solve`](Self::solve), and also runs every audit that a verdict gets.
    fn prove(&self, after: &[String], budget: u64) -> Result<Outcome, Self::Error> {
        self.solve(after, budget)
    }

    /// Returns the name and the cost of each legal move. A won position has none.
    fn moves(&self, after: &[String]) -> Result<Vec<(String, u32)>, Self::Error>;

    /// Appends about `steps` random moves to `after`, and stops early at a win.
    fn random_walk(&self, after: &mut Vec<String>, steps: usize, random: &mut Rng) -> Result<(), Self::Error>;

    /// Returns the position as rows of text.
    fn rows(&self, after: &[String]) -> Result<Vec<String>, Self::Error>;

    /// Returns whether the position is provably lost without a search.
    fn is_obviously_lost(&self, _after: &[String]) -> bool {
        false
    }
}

pub(super) struct BuiltIn<'a> {
    pub level: &'a Level,
    pub start: &'a Board,
    pub searcher: &'a Searcher,
}

impl BuiltIn<'_> {
    fn board(&self, after: &[String]) -> Board {
        self.start.after(&after.concat()).expect("these moves have been played")
    }
}

impl Playable for BuiltIn<'_> {
    type Error = MemoryContention;

    fn solve(&self, after: &[String], budget: u64) -> Result<Outcome, MemoryContention> {
        let board = self.board(after);
        let mut request = SearchRequest::new(self.level, &board, Algorithm::Auto);
        request.settings.budget = budget;
        Ok(self.searcher.search(&request, self.searcher.start_clock())?.outcome)
    }

    fn moves(&self, after: &[String]) -> Result<Vec<(String, u32)>, MemoryContention> {
        let board = self.board(after);
        let moves = board.moves(&board).into_iter().flatten().filter(|_| !board.is_won());
        Ok(moves.map(|step| (step.name().into(), step.cost)).collect())
    }

    /// About every second direction is blocked, so this tries twice as many steps.
    fn random_walk(&self, after: &mut Vec<String>, steps: usize, random: &mut Rng) -> Result<(), MemoryContention> {
        let mut board = self.board(after);
        for _ in 0..2 * steps {
            if !board.is_won() {
                after.extend(board.step(Direction::ALL[usize::from(random.u8(..4))]).map(|step| step.to_string()));
            }
        }
        Ok(())
    }

    fn rows(&self, after: &[String]) -> Result<Vec<String>, MemoryContention> {
        Ok(self.board(after).rows())
    }

    fn is_obviously_lost(&self, after: &[String]) -> bool {
        self.board(after).obstacle().is_some()
    }
}

impl Playable for Session<'_> {
    type Error = SessionError;

    fn solve(&self, after: &[String], budget: u64) -> Result<Outcome, SessionError> {
        still_running(
            self.search(&self.open(after, Algorithm::Auto)?, SearchPlan::new(Algorithm::Auto, budget))?.outcome,
        )
    }

    fn prove(&self, after: &[String], budget: u64) -> Result<Outcome, SessionError> {
        still_running(self.search_and_audit(after, SearchPlan::new(Algorithm::Auto, budget))?.outcome)
    }

    fn moves(&self, after: &[String]) -> Result<Vec<(String, u32)>, SessionError> {
        Session::moves(self, after)
    }

    fn random_walk(&self, after: &mut Vec<String>, steps: usize, random: &mut Rng) -> Result<(), SessionError> {
        for _ in 0..steps {
            let mut moves = Session::moves(self, after)?;
            if moves.is_empty() {
                break;
            }
            let (name, _cost) = moves.swap_remove(random.u32(..moves.len() as u32) as usize);
            after.push(name);
        }
        Ok(())
    }

    fn rows(&self, after: &[String]) -> Result<Vec<String>, SessionError> {
        Ok(self.open(after, Algorithm::Bfs)?.frame)
    }
}

/// Turns any limit other than the budget into an error, since such a limit has killed the process.
fn still_running(outcome: Outcome) -> Result<Outcome, SessionError> {
    outcome
        .limit()
        .filter(|&limit| limit != Limit::Budget)
        .map_or(Ok(outcome), |limit| Err(SessionError::Stopped(limit)))
}
