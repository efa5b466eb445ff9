//! The interface that a kind of puzzle implements. Replay and the plain BFS are written on it.

use std::fmt;

use crate::engine::Engine;
use crate::grid::{Grid, Index};
use crate::{BoardError, Direction, Metric, Obstacle, Options, Square, Step};

/// The kinds of puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Kind {
    /// Push every box onto a goal.
    Sokoban,
    /// Slide numbered tiles into their places.
    Tiles,
}

impl Kind {
    /// The metric that applies when `wanted` is asked for: a puzzle without pushes counts moves.
    pub fn metric(self, wanted: Metric) -> Metric {
        match self {
            Self::Sokoban => wanted,
            Self::Tiles => Metric::Moves,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Sokoban => "sokoban",
            Self::Tiles => "tiles",
        })
    }
}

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
    fn kind(&self) -> Kind;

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

    /// About the logarithm of the work that a proof takes.
    fn difficulty(&self, position: &Position) -> f64;

    /// Why the position is lost, where that is plain without a search.
    fn obstacle(&self, position: &Position) -> Option<Obstacle>;

    /// What every solution's length leaves when divided by 2, if the rules fix that.
    fn length_parity(&self, _position: &Position) -> Option<u32> {
        None
    }

    /// The kind's own search for `options`, if it has one. It is run only from a position that is
    /// not won and has no obstacle.
    fn engine(&self, position: &Position, options: &Options) -> Option<Box<dyn Engine>>;
}
