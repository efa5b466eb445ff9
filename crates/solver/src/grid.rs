//! Squares, directions and the rectangle that holds them.

use std::fmt;

use crate::BoardError;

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

    /// What it becomes under [`Grid::turn`].
    pub(crate) fn turned(self, number: usize) -> Self {
        let flipped = if number >> (self as usize % 2) & 1 == 0 { self } else { self.opposite() };
        Self::ALL[flipped as usize ^ number >> 2]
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

/// A square's number in reading order. [`MAX_SIDE`] makes every one fit.
pub(crate) type Index = u16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    pub width: usize,
    pub height: usize,
}

impl Grid {
    /// The grid that holds rows of these lengths.
    pub fn of_rows(lengths: impl ExactSizeIterator<Item = usize>) -> Result<Self, BoardError> {
        match (lengths.len(), lengths.max().unwrap_or(0)) {
            (_, 0) => Err(BoardError::Empty),
            (height, width) if width.max(height) > MAX_SIDE => Err(BoardError::TooLarge { width, height }),
            (height, width) => Ok(Self { width, height }),
        }
    }

    pub fn area(self) -> usize {
        self.width * self.height
    }

    pub fn indices(self) -> impl Iterator<Item = Index> + Clone {
        (0..self.area()).map(|index| index as Index)
    }

    pub fn index(self, square: Square) -> Index {
        (square.y * self.width + square.x) as Index
    }

    pub fn square(self, index: Index) -> Square {
        let (index, width) = (u32::from(index), self.width as u32);
        Square { x: (index % width) as usize, y: (index / width) as usize }
    }

    /// The next square in `direction`, or `None` at the edge.
    #[inline]
    pub fn neighbor(self, index: Index, direction: Direction) -> Option<Index> {
        match direction {
            Direction::Left => (self.square(index).x > 0).then(|| index - 1),
            Direction::Up => index.checked_sub(self.width as Index),
            Direction::Right => (self.square(index).x + 1 < self.width).then(|| index + 1),
            Direction::Down => (usize::from(index) + self.width < self.area()).then(|| index + self.width as Index),
        }
    }

    /// The steps between two squares, if nothing is in the way.
    pub fn distance(self, from: Index, to: Index) -> u32 {
        let (from, to) = (self.square(from), self.square(to));
        (from.x.abs_diff(to.x) + from.y.abs_diff(to.y)) as u32
    }

    /// The step that leads from one square to the other, if they are neighbors.
    pub fn direction(self, from: Index, to: Index) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.neighbor(from, direction) == Some(to))
    }

    /// Where `square` lands under one of the eight flips and turns, and the grid that it lands in.
    /// Number 0 is the identity.
    pub fn turn(self, number: usize, square: Square) -> (Grid, Square) {
        let x = if number & 1 == 0 { square.x } else { self.width - 1 - square.x };
        let y = if number & 2 == 0 { square.y } else { self.height - 1 - square.y };
        if number & 4 == 0 {
            (self, Square { x, y })
        } else {
            (Grid { width: self.height, height: self.width }, Square { x: y, y: x })
        }
    }

    /// The smallest grid around `squares`, and its top left corner.
    pub fn around(squares: impl Iterator<Item = Square>) -> (Grid, Square) {
        let (mut low, mut high) = (Square { x: MAX_SIDE, y: MAX_SIDE }, Square { x: 0, y: 0 });
        for Square { x, y } in squares {
            low = Square { x: low.x.min(x), y: low.y.min(y) };
            high = Square { x: high.x.max(x + 1), y: high.y.max(y + 1) };
        }
        (Grid { width: high.x.saturating_sub(low.x), height: high.y.saturating_sub(low.y) }, low)
    }
}
