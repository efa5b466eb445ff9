//! The rules of one level of a built-in kind. A [`Board`](crate::Board) makes a [`Game`](crate::Game) of them.

use std::fmt;

use super::error::BoardError;
use super::finder::Finder;
use super::geometry::{Grid, Index};
use crate::game::solution::{Metric, Step};
use crate::game::square::{Direction, Square};
use crate::search::engine::Engine;
use crate::search::options::Options;

/// All that changes during play. Equal positions must be equal as values.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    /// The square of the player, or of the blank.
    pub mover: Index,
    /// The rest, in a form that the kind chooses.
    pub pieces: Box<[u16]>,
}

/// All that stays the same during play of one level.
pub(crate) trait Rules: fmt::Debug + Send + Sync {
    fn grid(&self) -> Grid;

    /// Plays one step, or returns `None` and changes nothing if it is illegal.
    fn step(&self, position: &mut Position, direction: Direction) -> Option<Step>;

    fn is_won(&self, position: &Position) -> bool;

    /// The position as text that the kind's constructor reads.
    fn rows(&self, position: &Position) -> Vec<String>;

    /// The position that such text shows, which must be one of this level.
    fn position(&self, rows: &[&str]) -> Result<Position, BoardError>;

    /// The squares that matter, each with a label that is not 0, after one of [`Grid::turn`]'s flips
    /// and turns. Two boards that play alike have the same labels in the same places.
    fn labels(&self, position: &Position, turn: usize) -> Vec<(Square, u32)>;

    /// At most the steps that a win takes.
    fn lower_bound(&self, _position: &Position) -> u32 {
        0
    }

    /// About the logarithm of the work that a proof takes.
    fn difficulty(&self, position: &Position) -> f64;

    /// Why the position is lost, where that is plain without a search.
    fn obstacle(&self, position: &Position) -> Option<Obstacle>;

    /// Where no box can be in a position that can still be won, in reading order.
    fn dead_squares(&self) -> Vec<Square> {
        Vec::new()
    }

    /// What every solution's length leaves when divided by 2, if the rules fix that.
    fn length_parity(&self, _position: &Position) -> Option<u32> {
        None
    }

    /// The kind's own fast search. It is run only from a position that is not won and has no obstacle.
    fn exact_search(&self, position: &Position, options: &Options) -> ExactSearch;

    /// Its search for any solution, from such a position too. `None` if the level is past its limits.
    fn finder(&self, position: &Position, metric: Metric) -> Option<Box<dyn Finder>>;

    /// Whether every position without an obstacle can be won.
    fn is_solved_by_parity(&self) -> bool {
        false
    }
}

pub(crate) type ExactSearch = Box<dyn Engine<End = Proof> + Send>;

/// What an exact search claims.
pub(crate) enum Proof {
    /// These steps win, and nothing shorter than `length` does.
    Shortest {
        directions: Vec<Direction>,
        length: u32,
    },
    Unsolvable,
}

/// A proof that a board is unsolvable which needs no search, and which a person can check.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Obstacle {
    /// The argument, in a sentence.
    pub reason: String,
    /// The squares that it speaks of.
    pub squares: Vec<Square>,
}
