//! A Sokoban as a game of pushes, under the plain rules. Its solutions are the ones that a count tells apart.

use std::collections::{HashSet, VecDeque};

use super::game::{steps, write_key};
use super::play::Board;
use crate::game::error::GameError;
use crate::game::rules::{Game, Move};
use crate::game::solution::Metric;
use crate::grid::rules::Position;
use crate::search::best_first::BestFirst;
use crate::search::mode::Mode;

/// The rough cost in nanoseconds of walking on from one square.
const EFFORT_PER_SQUARE: u64 = 300;

/// A board whose moves are its pushes, each after a shortest walk. A move's name is the letters of those steps.
pub(super) struct PushGame {
    pub board: Board,
    pub metric: Metric,
}

impl PushGame {
    pub fn into_search(self) -> BestFirst<Self> {
        let effort_per_expansion = EFFORT_PER_SQUARE * self.board.rules.grid().area() as u64;
        BestFirst::new(self, Mode::BuiltIn { effort_per_expansion, min_move_cost: 1 }, false)
    }
}

impl Game for PushGame {
    type State = Position;

    fn start(&self) -> Result<Position, GameError> {
        Ok(self.board.position.clone())
    }

    fn moves(&self, position: &Position) -> Result<Vec<Move<Position>>, GameError> {
        let mut pushes = Vec::new();
        let mut reached = HashSet::from([position.mover]);
        let mut walks = VecDeque::from([(String::new(), position.clone())]);
        while let Some((walk, here)) = walks.pop_front() {
            for step in steps(&self.board, &here, Metric::Pushes) {
                let letters = format!("{walk}{}", step.name());
                let is_push = step.cost > 0;
                if is_push {
                    let cost = if self.metric == Metric::Moves { letters.len() as u32 } else { 1 };
                    pushes.push(Move::new(letters, step.next).cost(cost));
                } else if reached.insert(step.next.mover) {
                    walks.push_back((letters, step.next));
                }
            }
        }
        Ok(pushes)
    }

    fn is_won(&self, position: &Position) -> bool {
        self.board.rules.is_won(position)
    }

    fn key(&self, position: &Position, key: &mut Vec<u8>) {
        write_key(&self.board, position, key);
    }
}
