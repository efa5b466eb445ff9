//! Works out what a pack's symbols mean, or what must be asked about them.
//!
//! A *reading* gives each symbol a tile. It *fits* if most levels then have one player, a goal for each box, and walls
//! around them. A box and a goal can always trade places, so several readings fit almost any pack, and one is chosen
//! only on evidence:
//!
//! 1. [`evidence`]: what the game's code, the names of its layers or the standard notation say.
//! 2. [`fit`]: it is the only reading left that fits.
//! 3. [`contest`]: it meets the pars exactly, or every other reading fails at least two more levels.
//!
//! [`decision`] puts these together. It accepts a winner only if it leaves none of the [`doubts`].

mod choices;
mod claim;
mod contest;
mod decision;
mod doubts;
mod evidence;
mod fit;
mod reading;
mod sample;
mod search;
mod settings;
#[cfg(test)]
mod tests;
mod wording;

pub(super) use self::decision::{Conclusion, DegreeOfFit, conclude, degree_of_fit};
pub(super) use self::sample::Sample;
pub(super) use self::wording::IS_IT_SOKOBAN;
