//! The one list of built-in kinds.

use std::fmt;
use std::str::FromStr;

use crate::game::solution::Metric;
use crate::grid::error::BoardError;
use crate::grid::puzzle::Puzzle;
use crate::{sokoban, tiles};

/// The kinds of puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Kind {
    /// Push every box onto a goal.
    Sokoban,
    /// Slide numbered tiles into their places.
    Tiles,
}

/// In the order of the variants.
static KINDS: [(Kind, Puzzle); 2] = [(Kind::Sokoban, sokoban::PUZZLE), (Kind::Tiles, tiles::PUZZLE)];

impl Kind {
    /// Every kind.
    pub fn all() -> impl Iterator<Item = Self> {
        KINDS.iter().map(|&(kind, _)| kind)
    }

    /// `sokoban` or `tiles`.
    pub fn name(self) -> &'static str {
        self.puzzle().name
    }

    /// The metric that applies when `wanted` is asked for: a puzzle without pushes counts moves.
    pub fn metric(self, wanted: Metric) -> Metric {
        if self.puzzle().has_pushes { wanted } else { Metric::Moves }
    }

    pub(crate) fn puzzle(self) -> &'static Puzzle {
        &KINDS[self as usize].1
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A kind's name in any letter case, with any white space around it.
impl FromStr for Kind {
    type Err = BoardError;

    fn from_str(name: &str) -> Result<Self, BoardError> {
        Self::all().find(|kind| name.trim().eq_ignore_ascii_case(kind.name())).ok_or(BoardError::UnknownKind)
    }
}
