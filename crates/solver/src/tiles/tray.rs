//! What stays the same throughout a sliding-tile level.

use crate::grid::geometry::{Grid, Index};
use crate::grid::rules::Position;

/// A level without its arrangement.
///
/// A tile is known by its *home*, the square that the goal gives it, and so is the blank. A
/// [`Position`]'s pieces are the homes of what stands on each square, so all goals look alike.
#[derive(Debug)]
pub(super) struct Tray {
    pub grid: Grid,
    /// The number on the tile of each home, and 0 for the blank.
    pub numbers: Vec<u16>,
    pub blank_home: Index,
}

impl Tray {
    pub fn number(&self, home: Index) -> u16 {
        self.numbers[usize::from(home)]
    }
}

/// The steps that the tiles would take to get home if they could pass through each other.
pub(super) fn manhattan(grid: Grid, position: &Position) -> u32 {
    let tiles = grid.indices().zip(&position.pieces).filter(|&(square, _)| square != position.mover);
    tiles.map(|(square, &home)| grid.distance(square, home)).sum()
}
