//! Words each problem once, for every report format and for the lab.

pub mod assertions;
pub mod diagnostic;
mod filmstrip;
pub mod levels;
mod not_levels;
mod shared_cause;
mod time_split;
pub mod undecided;
