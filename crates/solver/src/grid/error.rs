//! What can be wrong with a board or a move string.

use super::run_length;
use crate::game::square::{Direction, MAX_SIDE, Square};

/// Why some rows are not a level.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum BoardError {
    #[error("the board is empty")]
    Empty,
    #[error("the board is {width}x{height} squares, and the limit is {MAX_SIDE}x{MAX_SIDE}")]
    TooLarge { width: usize, height: usize },
    #[error("{tile:?} at {square} is not a Sokoban tile")]
    UnknownTile { tile: char, square: Square },
    #[error("the board has no player")]
    NoPlayer,
    #[error("the board has {} players", squares.len())]
    ManyPlayers { squares: Vec<Square> },
    #[error("the board has no boxes")]
    NoBoxes,
    #[error("the board has {} and {}", count(*boxes, "box", "boxes"), count(*goals, "goal", "goals"))]
    BoxGoalCount { boxes: usize, goals: usize },
    #[error("the player can walk off the board at {square}")]
    NotEnclosed { square: Square },
    #[error("{reason}")]
    BadTiles { reason: String, squares: Vec<Square> },
    #[error("the position does not have this level's layout and number of pieces")]
    OtherLevel,
    /// The squares of this fault are the goal's.
    #[error("in the goal, {0}")]
    BadGoal(Box<BoardError>),
    #[error("the kind is neither `sokoban` nor `tiles`")]
    UnknownKind,
    /// Each size is a width and a height.
    #[error("the stated size is {}x{}, but the board needs {}x{}", stated[0], stated[1], drawn[0], drawn[1])]
    WrongSize { stated: [usize; 2], drawn: [usize; 2] },
}

fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

impl BoardError {
    /// The finding code that reports give this fault, such as `no-player`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Empty | Self::OtherLevel | Self::UnknownKind | Self::WrongSize { .. } => "no-board",
            Self::TooLarge { .. } => "too-large",
            Self::UnknownTile { .. } => "unknown-tile",
            Self::NoPlayer => "no-player",
            Self::ManyPlayers { .. } => "many-players",
            Self::NoBoxes => "no-boxes",
            Self::BoxGoalCount { .. } => "box-goal-count",
            Self::NotEnclosed { .. } => "not-enclosed",
            Self::BadTiles { .. } | Self::BadGoal(_) => "bad-tiles",
        }
    }

    /// The squares at fault, if the fault has a place.
    pub fn squares(&self) -> &[Square] {
        match self {
            Self::UnknownTile { square, .. } | Self::NotEnclosed { square } => std::slice::from_ref(square),
            Self::ManyPlayers { squares } | Self::BadTiles { squares, .. } => squares,
            Self::BadGoal(fault) => fault.squares(),
            _ => &[],
        }
    }
}

/// Why a move string cannot be played, or does not win. Steps count from 1.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum ReplayError {
    #[error(transparent)]
    RunLength(#[from] run_length::Error),
    #[error("step {step} is {letter:?}, which is none of l, u, r and d")]
    UnknownLetter { step: usize, letter: char },
    #[error("step {step}, {direction} from {from}, is blocked")]
    Blocked { step: usize, direction: Direction, from: Square },
    #[error("the level is not won after {}", count(*steps, "step", "steps"))]
    NotWon { steps: usize },
}
