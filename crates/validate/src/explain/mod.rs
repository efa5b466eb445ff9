//! Verdicts to words and pictures, which every report and the lab share.

pub(crate) mod diagnostic;
pub(crate) mod still;
mod unfinished;
pub(crate) mod verdicts;
