//! The second step: finds the records of a tree, which are the values that are levels.
//!
//! One search serves data, source files and a game's own rules. They differ in what [`recognize`] takes for a level,
//! and in how many places count: a source file's levels may stand in any number of lists, while a data file has one
//! place unless `keys.levels` names more. No step ranks places. What is not selected is left to the checks that follow.

mod ids;
pub(crate) mod ignored;
mod paths;
mod places;
pub(crate) mod recognize;
mod repeats;
mod search;
mod selection;
pub(crate) mod unselected;
pub(crate) mod writes;

pub(crate) use self::places::records;
pub(crate) use self::selection::{Record, Selection};
