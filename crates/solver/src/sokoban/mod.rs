//! Sokoban: the plain rules, the exact search that is tested against them, a finder of any solution, and new levels.

mod exact;
mod finder;
mod frozen;
mod generate;
mod layout;
mod matching;
mod obstacle;
#[cfg(test)]
mod obstacle_tests;
pub(crate) mod parse;
mod room;
mod rules;
#[cfg(test)]
mod step_tests;
#[cfg(test)]
mod tandem_tests;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod warehouse;
mod way;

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
