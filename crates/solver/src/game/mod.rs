//! The words that all else uses.

pub(crate) mod budget;
pub(crate) mod error;
pub(crate) mod outcome;
pub(crate) mod rules;
pub(crate) mod solution;
pub(crate) mod square;
