//! A set of Sokoban tiles, which says what a symbol may stand for.

use std::ops::{BitAnd, BitOr};

use clap::ValueEnum;
use pargate_levels::config::legend::Tile;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct TileSet(u8);

impl TileSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b111_1111);

    pub const fn of(tiles: &[Tile]) -> Self {
        match tiles {
            [] => Self::NONE,
            [first, rest @ ..] => Self(1 << *first as u8 | Self::of(rest).0),
        }
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn contains(self, tile: Tile) -> bool {
        !(self & tile.into()).is_empty()
    }

    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        Tile::value_variants().iter().copied().filter(move |&tile| self.contains(tile))
    }

    /// Returns the set's tile, if it has exactly one.
    pub fn only(self) -> Option<Tile> {
        self.tiles().next().filter(|_| self.0.count_ones() == 1)
    }
}

impl From<Tile> for TileSet {
    fn from(tile: Tile) -> Self {
        Self::of(&[tile])
    }
}

impl BitOr for TileSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for TileSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// Returns the tile for a character of the standard notation.
pub(super) fn tile_of(standard: char) -> Tile {
    Tile::value_variants().iter().copied().find(|tile| tile.standard() == standard).unwrap_or(Tile::Floor)
}

/// Returns the name that a legend uses for the tile, such as `box-on-goal`.
pub(super) fn tile_name(tile: Tile) -> String {
    tile.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
