//! All that a built-in kind of puzzle is, apart from its [`Rules`].

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::error::BoardError;
use super::geometry::Grid;
use super::maker::Maker;
use super::rules::{Position, Rules};
use crate::game::square::Square;

pub(crate) struct Puzzle {
    pub name: &'static str,
    pub has_pushes: bool,
    /// Whether its [`Rules::lower_bound`] is worth an A*.
    pub has_lower_bound: bool,
    pub read: fn(&Statement) -> Result<Level, BoardError>,
    /// Where the stated rows show a square of the board.
    pub place_of: fn(&Statement, Square) -> Square,
    /// The pars that the generator aims at unless it is given others.
    pub usual_pars: RangeInclusive<u32>,
    pub maker: fn(&Order) -> Result<Box<dyn Maker>, String>,
}

/// A level's rules, and its first position.
pub(crate) type Level = (Arc<dyn Rules>, Position);

/// A level as a game states it. A kind ignores what does not apply to it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Statement {
    pub rows: Vec<String>,
    pub goal: Option<Vec<String>>,
    pub rules: SokobanRules,
    pub width: Option<usize>,
    pub height: Option<usize>,
}

/// What the generator is asked for.
#[derive(Debug, Clone, Default)]
pub(crate) struct Order {
    pub size: Option<Grid>,
    pub boxes: Option<RangeInclusive<usize>>,
}

/// Departures from standard Sokoban that some games make. The default makes none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SokobanRules {
    pub(crate) edge_is_wall: bool,
    pub(crate) spare_goals: bool,
}

impl SokobanRules {
    /// Whether the edge of the rows stops the player and the boxes, so that no border is needed.
    #[must_use]
    pub fn edge_is_wall(self, edge_is_wall: bool) -> Self {
        Self { edge_is_wall, ..self }
    }

    /// Whether there may be more goals than boxes.
    #[must_use]
    pub fn spare_goals(self, spare_goals: bool) -> Self {
        Self { spare_goals, ..self }
    }
}
