//! Sliding tiles: the plain rules, and the searches that are tested against them.

mod astar;
mod fast;
mod parity;
mod parse;
#[cfg(test)]
mod tests;

pub use fast::Tables;

use crate::engine::Engine;
use crate::grid::{Grid, Index};
use crate::rules::{Position, Rules};
use crate::{Algorithm, BoardError, Direction, Kind, Obstacle, Options, Square, Step};

/// A level without its arrangement.
///
/// A tile is known by its *home*, the square that the goal gives it, and so is the blank. A
/// [`Position`]'s pieces are the homes of what stands on each square, so all goals look alike.
#[derive(Debug)]
struct Tray {
    grid: Grid,
    /// The number on the tile of each home, and 0 for the blank.
    numbers: Vec<u16>,
    blank_home: Index,
}

impl Tray {
    fn number(&self, home: Index) -> u16 {
        self.numbers[usize::from(home)]
    }
}

fn slide(grid: Grid, position: &mut Position, direction: Direction) -> Option<Step> {
    let to = grid.neighbor(position.mover, direction)?;
    position.pieces.swap(position.mover.into(), to.into());
    position.mover = to;
    Some(Step { direction, pushes: false })
}

/// The steps that the tiles would take to get home if they could pass through each other.
fn manhattan(grid: Grid, position: &Position) -> u32 {
    let tiles = grid.indices().zip(&position.pieces).filter(|&(square, _)| square != position.mover);
    tiles.map(|(square, &home)| grid.distance(square, home)).sum()
}

impl Rules for Tray {
    fn kind(&self) -> Kind {
        Kind::Tiles
    }

    fn grid(&self) -> Grid {
        self.grid
    }

    fn step(&self, position: &mut Position, direction: Direction) -> Option<Step> {
        slide(self.grid, position, direction)
    }

    fn is_won(&self, position: &Position) -> bool {
        position.pieces.iter().copied().eq(self.grid.indices())
    }

    fn rows(&self, position: &Position) -> Vec<String> {
        let word = |&home: &Index| if home == self.blank_home { "_".into() } else { self.number(home).to_string() };
        position.pieces.chunks(self.grid.width).map(|row| row.iter().map(word).collect::<Vec<_>>().join(" ")).collect()
    }

    fn position(&self, rows: &[&str]) -> Result<Position, BoardError> {
        parse::position(self, rows)
    }

    fn labels(&self, position: &Position, turn: usize) -> Vec<(Square, u32)> {
        let label = |(square, &home): (Index, &Index)| {
            let [(grid, place), (_, home)] = [square, home].map(|index| self.grid.turn(turn, self.grid.square(index)));
            (place, 1 + 2 * u32::from(grid.index(home)) + u32::from(square == position.mover))
        };
        self.grid.indices().zip(&position.pieces).map(label).collect()
    }

    fn difficulty(&self, position: &Position) -> f64 {
        f64::from(manhattan(self.grid, position)) / 2.5
    }

    fn obstacle(&self, position: &Position) -> Option<Obstacle> {
        parity::obstacle(self, position)
    }

    /// Each step moves the blank to a square of the other checkerboard color.
    fn length_parity(&self, position: &Position) -> Option<u32> {
        Some(self.grid.distance(position.mover, self.blank_home) % 2)
    }

    fn engine(&self, position: &Position, options: &Options) -> Option<Box<dyn Engine>> {
        Some(match options.algorithm {
            Algorithm::AStar => Box::new(astar::AStar::new(self.grid, position)),
            _ => Box::new(fast::Fast::new(self.grid, position, &options.tables)),
        })
    }
}
