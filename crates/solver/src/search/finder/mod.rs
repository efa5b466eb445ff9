//! The finder for any [`Game`]: a search for any solution, which knows nothing of the game but its keys and its
//! [`estimate`](Game::estimate).
//!
//! | Module | Role |
//! |---|---|
//! | [`greedy`] | Looks for a first solution, with two orders of expansion that take turns |
//! | [`novelty`] | Measures how unlike the earlier keys a new one is |
//! | [`neighbourhood`] | Looks for a shorter solution among the positions near the known one |
//! | [`portfolio`] | Lets the finder and the exact search take turns |
//!
//! Each solution is replayed from a fresh start before it counts. If the finder finds none, that proves nothing.

mod greedy;
mod neighbourhood;
mod novelty;
pub(super) mod portfolio;
#[cfg(test)]
mod tests;

use self::greedy::GreedySearch;
use self::neighbourhood::Neighbourhood;
use super::cross_check;
use super::interner::Id;
use super::registry::StateRegistry;
use super::replay::play_through;
use crate::game::error::GameError;
use crate::game::rules::{Expansion, Game};
use crate::game::solution::Solution;

/// The finder of one level. It is given the game at each tick, since the exact search may own that.
struct GameFinder<State> {
    stage: Stage<State>,
    /// The finder gives up once a stage holds this many positions.
    max_positions: usize,
    /// The number of moves that the game has returned.
    work: u64,
    /// The number of positions of the search for a first solution.
    visited: u64,
}

enum Stage<State> {
    NotStarted,
    Finding(Box<GreedySearch<State>>),
    Shortening(Box<Neighbourhood<State>>),
    Ended,
}

/// The result of one tick of a stage.
enum Progress {
    Searching,
    /// The stage believes that these moves win, at a lower cost than any earlier ones.
    Found(Vec<String>),
    Exhausted,
}

/// Returns all the moves of these positions' states, and adds their number to `work`.
///
/// The game may omit none, because it might later omit one from the exact search as a repeat of these.
fn expand<G: Game>(
    game: &G,
    registry: &StateRegistry,
    ids: &[Id],
    states: &[G::State],
    work: &mut u64,
) -> Result<Vec<Expansion<G::State>>, GameError> {
    let locate = |(index, error): (usize, GameError)| error.after(&registry.names_to(registry.node(ids[index]).edge));
    let expansions = game.expand(states, &vec![None; states.len()]).map_err(locate)?;
    *work += expansions.iter().map(|expansion| expansion.moves.len() as u64).sum::<u64>();
    Ok(expansions)
}

impl<State> GameFinder<State> {
    fn new(max_positions: usize) -> Self {
        Self { stage: Stage::NotStarted, max_positions, work: 0, visited: 0 }
    }

    /// Expands one batch of states. Returns a solution if that gave one which is shorter than the last.
    fn tick<G: Game<State = State>>(&mut self, game: &G) -> Result<Option<Solution>, GameError> {
        let (progress, positions) = match &mut self.stage {
            Stage::NotStarted => {
                self.stage = Stage::Finding(Box::new(GreedySearch::new(game)?));
                return Ok(None);
            }
            Stage::Finding(search) => {
                let progress = search.tick(game, &mut self.work)?;
                self.visited = search.positions() as u64;
                (progress, search.positions())
            }
            Stage::Shortening(search) => (search.tick(game, &mut self.work)?, search.positions()),
            Stage::Ended => return Ok(None),
        };
        match progress {
            Progress::Found(names) => return self.start_shortening(game, names).map(Some),
            Progress::Searching if positions < self.max_positions => {}
            Progress::Searching | Progress::Exhausted => self.end(),
        }
        Ok(None)
    }

    fn start_shortening<G: Game<State = State>>(
        &mut self,
        game: &G,
        names: Vec<String>,
    ) -> Result<Solution, GameError> {
        self.end();
        let played = play_through(game, &names).map_err(cross_check::unrepeatable)?;
        let cost = played.costs_left[0];
        self.work += names.len() as u64;
        self.stage = Stage::Shortening(Box::new(Neighbourhood::new(game, played.states, &names, cost)));
        Ok(Solution::of_names(names, cost))
    }

    /// Ends the finder, and frees its states.
    fn end(&mut self) {
        self.stage = Stage::Ended;
    }

    fn has_ended(&self) -> bool {
        matches!(self.stage, Stage::Ended)
    }

    fn bytes(&self) -> u64 {
        match &self.stage {
            Stage::Finding(search) => search.bytes(),
            Stage::Shortening(search) => search.bytes(),
            Stage::NotStarted | Stage::Ended => 0,
        }
    }
}
