//! Sliding tiles: the plain rules, the exact search that is tested against them, a finder of any solution, and new levels.

mod exact;
mod finder;
mod generate;
mod parity;
pub(crate) mod parse;
mod rules;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod thread_tests;
mod tray;

use crate::grid::puzzle::Puzzle;

pub(crate) const PUZZLE: Puzzle = Puzzle {
    name: "tiles",
    has_pushes: false,
    has_lower_bound: true,
    read: parse::read,
    place_of: |_, square| square,
    usual_pars: 4..=28,
    maker: generate::maker,
};
