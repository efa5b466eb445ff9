//! The built-in kinds as a [`Game`]. Nothing is pruned here, since the plain search defines "shortest".

use super::play::Board;
use crate::game::error::GameError;
use crate::game::rules::{Game, Move};
use crate::game::solution::Metric;
use crate::game::square::{Direction, Square};
use crate::grid::geometry::Index;
use crate::grid::rules::Position;
use crate::search::best_first::{Author, BestFirst};

/// Each step costs 1, and is named by its `lurd` letter, a capital for a push.
/// [`Board::search`] is far faster than a [`GameSearch`](crate::GameSearch) on this.
impl Game for Board {
    type State = Board;

    fn start(&self) -> Result<Board, GameError> {
        Ok(self.clone())
    }

    fn moves(&self, board: &Board) -> Result<Vec<Move<Board>>, GameError> {
        let moves = steps(self, &board.position, Metric::Moves);
        Ok(moves.map(|step| Move::new(step.name, self.at(step.next))).collect())
    }

    fn is_won(&self, board: &Board) -> bool {
        board.is_won()
    }

    fn key(&self, board: &Board, key: &mut Vec<u8>) {
        write_key(self, &board.position, key);
    }

    fn lower_bound(&self, board: &Board) -> u32 {
        self.rules.lower_bound(&board.position)
    }

    fn frame(&self, board: &Board) -> Vec<String> {
        board.rows()
    }
}

/// A board on which the steps that do not count under `metric` are free.
pub(super) struct Counted {
    board: Board,
    metric: Metric,
}

impl Counted {
    pub fn new(board: &Board, metric: Metric) -> Self {
        Self { board: board.clone(), metric: board.kind().metric(metric) }
    }

    pub fn into_search(self, uses_bound: bool) -> BestFirst<Self> {
        let effort_per_position = 600 + 4 * self.board.position.pieces.len() as u64;
        let least_move_cost = u32::from(self.metric == Metric::Moves);
        BestFirst::new(self, Author::BuiltIn { effort_per_position, least_move_cost }, uses_bound)
    }
}

impl Game for Counted {
    type State = Position;

    fn start(&self) -> Result<Position, GameError> {
        Ok(self.board.position.clone())
    }

    fn moves(&self, position: &Position) -> Result<Vec<Move<Position>>, GameError> {
        Ok(steps(&self.board, position, self.metric).collect())
    }

    fn is_won(&self, position: &Position) -> bool {
        self.board.rules.is_won(position)
    }

    fn key(&self, position: &Position, key: &mut Vec<u8>) {
        write_key(&self.board, position, key);
    }

    fn lower_bound(&self, position: &Position) -> u32 {
        self.board.rules.lower_bound(position)
    }

    /// Each batch costs a few allocations.
    fn batch_size(&self) -> usize {
        64
    }
}

pub(super) fn steps(level: &Board, position: &Position, metric: Metric) -> impl Iterator<Item = Move<Position>> {
    Direction::ALL.into_iter().filter_map(move |direction| {
        let mut next = position.clone();
        let step = level.rules.step(&mut next, direction)?;
        Some(Move::new(step.name(), next).cost(step.counts(metric).into()))
    })
}

/// The mover's square, and then the pieces, in one byte each where that holds every square.
fn write_key(level: &Board, position: &Position, key: &mut Vec<u8>) {
    key.extend(position.mover.to_le_bytes());
    if level.rules.grid().area() <= 256 {
        key.extend(position.pieces.iter().map(|&piece| piece as u8));
    } else {
        key.extend(position.pieces.iter().flat_map(|piece| piece.to_le_bytes()));
    }
}

pub(super) fn mover_in_key(level: &Board, key: &[u8]) -> Square {
    level.rules.grid().square(Index::from_le_bytes([key[0], key[1]]))
}
