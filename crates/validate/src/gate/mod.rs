//! Levels to verdicts.

pub(crate) mod check;
pub(crate) mod memory;
pub(crate) mod policy;
pub(crate) mod prover;
mod stored;
pub(crate) mod verdict;
