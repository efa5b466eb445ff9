//! The rules of one level of a built-in kind. A [`Board`](crate::Board) wraps them to implement [`Game`](crate::Game).

use std::any::Any;
use std::fmt;

use super::error::BoardError;
use super::finder::Finder;
use super::geometry::{Grid, Index};
use crate::game::solution::{Metric, Step};
use crate::game::square::{Direction, Square};
use crate::search::engine::Engine;
use crate::search::options::Options;

/// Everything that changes during play. The representation must be canonical, so that equal positions compare equal.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    /// The square of the player, or of the blank.
    pub mover: Index,
    /// The boxes or tiles, in an encoding that the kind chooses.
    pub pieces: Box<[u16]>,
}

/// The fixed part of one level, such as its walls and goals, and the operations on its positions.
pub(crate) trait Rules: Any + fmt::Debug + Send + Sync {
    fn grid(&self) -> Grid;

    /// Plays one step, or returns `None` and changes nothing if it is illegal.
    fn step(&self, position: &mut Position, direction: Direction) -> Option<Step>;

    fn is_won(&self, position: &Position) -> bool;

    /// Draws the position as rows that the kind's parser can read back.
    fn rows(&self, position: &Position) -> Vec<String>;

    /// Parses rows in that notation. They must show a position of this level.
    fn position(&self, rows: &[&str]) -> Result<Position, BoardError>;

    /// Returns a nonzero label for each square that affects play, after [`Grid::transform`] has applied `symmetry`. Two
    /// boards that play the same have the same labels on the same squares.
    fn labels(&self, position: &Position, symmetry: usize) -> Vec<(Square, u32)>;

    /// Returns an admissible estimate of the steps needed to win.
    fn lower_bound(&self, _position: &Position) -> u32 {
        0
    }

    /// Estimates the logarithm of the work that a proof takes.
    fn difficulty(&self, position: &Position) -> f64;

    /// Returns the reason why the position is unsolvable, if that can be shown without a search.
    fn obstacle(&self, position: &Position) -> Option<Obstacle>;

    /// Returns the squares on which a box makes the level unsolvable, in row-major order.
    fn dead_squares(&self) -> Vec<Square> {
        Vec::new()
    }

    /// Returns the length of every solution modulo 2, if the rules determine it.
    fn length_parity(&self, _position: &Position) -> Option<u32> {
        None
    }

    /// Creates the kind's exact search. The search is run only if the position is not won and has no obstacle.
    fn exact_search(&self, position: &Position, options: &Options) -> ExactSearch;

    /// Creates the kind's finder, or returns `None` if the level exceeds the finder's limits. The position must not be
    /// won or have an obstacle.
    fn finder(&self, position: &Position, metric: Metric) -> Option<Box<dyn Finder>>;

    /// Returns whether every position without an obstacle can be won, as is true of sliding tiles.
    fn is_solved_by_parity(&self) -> bool {
        false
    }
}

pub(crate) type ExactSearch = Box<dyn Engine<End = Proof> + Send>;

/// The answer of an exact search, before its solution has been replayed.
pub(crate) enum Proof {
    /// These steps win, and no solution is shorter than `length` in the search's metric.
    Shortest {
        directions: Vec<Direction>,
        length: u32,
    },
    Unsolvable,
}

/// A kind's search that counts the shortest solutions of a position that is not won and has no obstacle.
///
/// [`Rules`] has no method to create one, because every program that uses a board would then link it. That would add a
/// tenth to the WebAssembly that a game loads for its hints.
pub(crate) type CountingSearch = Box<dyn Engine<End = PathCount>>;

/// The answer of a counting search, before its examples have been replayed. The default is that of an unsolvable board.
#[derive(Default)]
pub(crate) struct PathCount {
    /// The number of shortest solutions.
    pub count: u64,
    pub length: u32,
    /// The steps of two different shortest solutions, or of as many as there are.
    pub examples: Vec<Vec<Direction>>,
}

/// A reason why a board is unsolvable that needs no search, and that a person can check. An example is a box that is
/// stuck in a corner.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Obstacle {
    /// The explanation, as one sentence.
    pub reason: String,
    /// The squares that the explanation refers to.
    pub squares: Vec<Square>,
}
