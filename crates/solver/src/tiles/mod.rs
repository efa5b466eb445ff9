//! Sliding-tile puzzles, such as the 15-puzzle, of any size and with any goal.
//!
//! | Module | Job |
//! |---|---|
//! | [`parse`], [`level`] | Reads and checks a board |
//! | [`rules`] | The plain rules, against which the searches are tested |
//! | [`parity`] | Decides whether a board is solvable, without a search |
//! | [`exact`] | Finds a shortest solution, by IDA* |
//! | [`finder`] | Constructs some solution of a board of any size, and shortens it |
//! | [`generate`] | Makes new levels |
//!
//! The *blank* is the empty square. A *step*, or *slide*, swaps the blank with a neighboring tile, and its direction is
//! the one that the blank moves in. The *home* of a tile, or of the blank, is its square in the goal.

mod exact;
mod finder;
mod generate;
mod level;
mod parity;
pub(crate) mod parse;
mod rules;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod thread_tests;

use self::exact::ExactTileSearch;
use crate::grid::geometry::Grid;
use crate::grid::puzzle::KindDescriptor;
use crate::grid::rules::{CountingSearch, Position};
use crate::search::options::Options;

pub(crate) const DESCRIPTOR: KindDescriptor = KindDescriptor {
    name: "tiles",
    has_pushes: false,
    has_lower_bound: true,
    read: parse::read,
    place_of: |_, square| square,
    default_pars: 4..=28,
    generator: generate::generator,
};

pub(crate) fn counting_search(grid: Grid, position: &Position, options: &Options) -> CountingSearch {
    ExactTileSearch::new(grid, position, options).into_counting()
}
