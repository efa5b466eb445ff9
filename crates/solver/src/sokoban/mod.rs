//! Sokoban: the plain rules, the exact search that is tested against them, and new levels.

mod exact;
mod generate;
mod layout;
pub(crate) mod parse;
mod room;
mod rules;
#[cfg(test)]
mod step_tests;
#[cfg(test)]
mod tests;
mod warehouse;

use crate::grid::puzzle::Puzzle;

pub(crate) const PUZZLE: Puzzle = Puzzle {
    name: "sokoban",
    has_pushes: true,
    has_lower_bound: false,
    read: layout::read,
    place_of: layout::place_of,
    usual_pars: 10..=50,
    maker: generate::maker,
};
