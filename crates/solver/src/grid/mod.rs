//! What the built-in kinds share: a grid, one piece that moves in four directions, and rows of text.

pub(crate) mod branchless;
pub(crate) mod error;
pub(crate) mod finder;
pub(crate) mod geometry;
pub(crate) mod maker;
pub(crate) mod prefetch;
pub(crate) mod puzzle;
pub mod rows;
pub(crate) mod rules;
pub mod run_length;
pub(crate) mod words;
