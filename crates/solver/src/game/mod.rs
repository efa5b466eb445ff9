//! The basic types that every other module uses: the [`Game`](rules::Game) trait, solutions, outcomes and work.
//!
//! The crate's documentation defines the terms, including the internal *effort* and *meter*.

pub(crate) mod budget;
pub(crate) mod error;
pub(crate) mod facts;
pub(crate) mod outcome;
pub(crate) mod rules;
pub(crate) mod solution;
pub(crate) mod square;
