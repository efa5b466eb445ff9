//! Sokoban: the rules, an exact search that is tested against them, a finder of any solution, and a level generator.
//!
//! | Module | Job |
//! |---|---|
//! | [`parse`], [`text_layout`] | Read rows of text into a [`Warehouse`](warehouse::Warehouse) and a position |
//! | [`rules`] | Plays one step, and so defines what every search must agree with |
//! | [`obstacle`], [`frozen`], [`matching`] | Prove a level unsolvable without a search |
//! | [`exact`] | Finds a shortest solution, or proves that there is none |
//! | [`finder`] | Looks for any solution, and proves nothing if it fails |
//! | [`generate`], [`random_room`] | Generate new levels |
//!
//! # Terms
//!
//! - The *room* is the floor that the player could reach if there were no boxes.
//! - A square is *live* if a lone box on it can be pushed to a goal. The rest of the room is *dead squares*.
//! - A *pull* is a push in reverse, which a search makes when it runs backward from the goal.
//! - A box is *frozen* if no solution can ever move it.
//! - An *obstacle* is a deadlock that can be shown without a search, and explained in a sentence.
//! - A level has *spare goals* if it has more goals than boxes.

#[cfg(test)]
mod analysis_tests;
mod exact;
mod finder;
mod frozen;
mod generate;
mod matching;
mod obstacle;
#[cfg(test)]
mod obstacle_tests;
pub(crate) mod parse;
#[cfg(test)]
mod portfolio_tests;
mod random_room;
mod rules;
mod search_direction;
#[cfg(test)]
mod step_tests;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod text_layout;
mod warehouse;

use std::any::Any;

use self::exact::tuning::Tuning;
use crate::grid::puzzle::KindDescriptor;
use crate::grid::rules::{CountingSearch, Position};
use crate::search::options::Options;

pub(crate) const DESCRIPTOR: KindDescriptor = KindDescriptor {
    name: "sokoban",
    has_pushes: true,
    has_lower_bound: false,
    read: text_layout::read,
    place_of: text_layout::place_of,
    default_pars: 10..=50,
    generator: generate::generator,
};

/// Panics unless `rules` are a Sokoban's.
pub(crate) fn counting_search(rules: &dyn Any, position: &Position, options: &Options) -> CountingSearch {
    let warehouse = rules.downcast_ref().expect("a Sokoban's rules are a warehouse");
    exact::start_counting(warehouse, position, options, Tuning::default())
}
