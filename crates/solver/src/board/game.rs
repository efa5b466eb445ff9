//! Implements [`Game`] for the built-in kinds. No move is pruned here, because the plain search defines "shortest".

use super::play::Board;
use crate::game::error::GameError;
use crate::game::rules::{Game, Move};
use crate::game::solution::Metric;
use crate::game::square::{Direction, Square};
use crate::grid::geometry::Index;
use crate::grid::rules::Position;
use crate::search::best_first::BestFirst;
use crate::search::mode::Mode;

/// The rough cost in nanoseconds of expanding a position, which is a fixed part plus a part for each piece.
const EFFORT_PER_EXPANSION: u64 = 600;
const EFFORT_PER_PIECE: u64 = 4;

/// Each step costs 1 and is named by its letter, as a [`Step`](crate::Step) displays. To solve a board, use
/// [`Board::search`], which is far faster than a [`GameSearch`](crate::GameSearch).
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

/// A board as a game in which a step costs 1 if it counts under `metric`, and 0 otherwise.
pub(super) struct WeightedBoard {
    board: Board,
    metric: Metric,
}

impl WeightedBoard {
    pub fn new(board: &Board, metric: Metric) -> Self {
        Self { board: board.clone(), metric: board.kind().metric(metric) }
    }

    pub fn into_search(self, uses_heuristic: bool) -> BestFirst<Self> {
        let effort_per_expansion = EFFORT_PER_EXPANSION + EFFORT_PER_PIECE * self.board.position.pieces.len() as u64;
        let min_move_cost = u32::from(self.metric == Metric::Moves);
        BestFirst::new(self, Mode::BuiltIn { effort_per_expansion, min_move_cost }, uses_heuristic)
    }
}

impl Game for WeightedBoard {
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

    /// Batching spreads the cost of each batch's few allocations over many states.
    fn batch_size(&self) -> usize {
        64
    }
}

/// Returns the legal steps from `position`, as moves whose costs follow `metric`.
pub(super) fn steps(level: &Board, position: &Position, metric: Metric) -> impl Iterator<Item = Move<Position>> {
    Direction::ALL.into_iter().filter_map(move |direction| {
        let mut next = position.clone();
        let step = level.rules.step(&mut next, direction)?;
        Some(Move::new(step.name(), next).cost(step.counts(metric).into()))
    })
}

/// Writes the mover's square in two bytes, and then the pieces. A piece takes one byte if every square's index fits in
/// one, and two bytes otherwise.
pub(super) fn write_key(level: &Board, position: &Position, key: &mut Vec<u8>) {
    key.extend(position.mover.to_le_bytes());
    if level.rules.grid().area() <= 256 {
        key.extend(position.pieces.iter().map(|&piece| piece as u8));
    } else {
        key.extend(position.pieces.iter().flat_map(|piece| piece.to_le_bytes()));
    }
}

/// Reads the mover's square from the first two bytes of a key.
pub(super) fn mover_in_key(level: &Board, key: &[u8]) -> Square {
    level.rules.grid().square(Index::from_le_bytes([key[0], key[1]]))
}
