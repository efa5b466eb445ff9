//! Squares and directions, in which solutions and traces speak of a grid.

use std::fmt;

/// The most rows or columns that a board may have.
pub const MAX_SIDE: usize = 256;

/// The way that the player, or the blank, moves in one step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Direction {
    Left,
    Up,
    Right,
    Down,
}

impl Direction {
    /// All four, in `lurd` order.
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    /// The direction that leads back.
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// `l`, `u`, `r` or `d`.
    pub fn letter(self) -> char {
        ['l', 'u', 'r', 'd'][self as usize]
    }

    /// The direction that a letter of either case names.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_lowercase())
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["left", "up", "right", "down"][*self as usize])
    }
}

/// A place on a board, counted from 0 in the rows as given. It displays counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square {
    /// The column.
    pub x: usize,
    /// The row.
    pub y: usize,
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.y + 1, self.x + 1)
    }
}
