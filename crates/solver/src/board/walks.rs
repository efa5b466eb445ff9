//! Normalizes the player's square for hints, when pushes are counted and walking is therefore free.
//!
//! Equally good solutions may start with different pushes. If each hint searched from the player's real square,
//! successive hints could send the player back and forth between two of those pushes. A hint therefore searches from
//! one fixed square of the area that the player can walk to.

use super::game::{mover_in_key, steps};
use super::play::Board;
use super::search::{NEVER_FAILS, directions};
use crate::game::error::GameError;
use crate::game::outcome::Outcome;
use crate::game::rules::{Game, Move};
use crate::game::solution::{Metric, Solution};
use crate::grid::rules::Position;
use crate::search::best_first::BestFirst;
use crate::search::mode::Mode;
use crate::search::slices::SlicedSearch;

/// Moves the player to the lowest-numbered square that free steps can reach. The board is unchanged if `metric` has no
/// free steps.
pub(super) fn normalize_player(board: &Board, metric: Metric) -> Board {
    let mut search = WalkGame { board, metric, target: None }.into_search().keeping_engine();
    search.finish().expect(NEVER_FAILS);
    let reachable = search.engine().into_iter().flat_map(|engine| engine.registry().positions());
    let first = reachable.map(|(key, _)| board.rules.grid().index(mover_in_key(board, key))).min();
    board.at(Position { mover: first.unwrap_or(board.position.mover), ..board.position.clone() })
}

/// Converts a solution of the normalized board into a solution of `board`, by replacing its opening walk with the
/// shortest walk from the player's real square.
pub(super) fn from_real_player(board: &Board, solution: &Solution, metric: Metric) -> Solution {
    let free = solution.steps().iter().take_while(|step| !step.counts(metric)).count();
    let (walk, rest) = solution.steps().split_at(free);
    let mut there = if rest.is_empty() { board.clone() } else { normalize_player(board, metric) };
    for step in walk {
        there.step(step.direction);
    }
    let outcome = WalkGame { board, metric, target: Some(there.position) }.into_search().finish();
    let Ok(Outcome::Solved(walk)) = outcome else { unreachable!("a walk can be retraced") };
    let mut directions = directions(walk.route());
    directions.extend(rest.iter().map(|step| step.direction));
    board.replay_directions(&directions).expect("only the walk has changed")
}

/// A game whose only moves are the free steps, and whose goal is `target`. Without a target, a search visits every
/// reachable square. A free step moves no piece, so the mover's square is the whole key.
struct WalkGame<'a> {
    board: &'a Board,
    metric: Metric,
    target: Option<Position>,
}

impl WalkGame<'_> {
    fn into_search(self) -> SlicedSearch<BestFirst<Self>> {
        // The search has no budget, so the amount of effort does not matter.
        let mode = Mode::BuiltIn { effort_per_expansion: 1, min_move_cost: 1 };
        SlicedSearch::new(BestFirst::new(self, mode, false), u64::MAX)
    }
}

impl Game for WalkGame<'_> {
    type State = Position;

    fn start(&self) -> Result<Position, GameError> {
        Ok(self.board.position.clone())
    }

    fn moves(&self, position: &Position) -> Result<Vec<Move<Position>>, GameError> {
        let free = steps(self.board, position, self.metric).filter(|step| step.cost == 0);
        // Each step costs 1 in this game, so that the search finds the shortest walk.
        Ok(free.map(|step| step.cost(1)).collect())
    }

    fn is_won(&self, position: &Position) -> bool {
        self.target.as_ref() == Some(position)
    }

    fn key(&self, position: &Position, key: &mut Vec<u8>) {
        key.extend(position.mover.to_le_bytes());
    }
}
