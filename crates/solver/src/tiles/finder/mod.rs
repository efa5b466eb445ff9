//! The finder for sliding tiles: it constructs a solution, and then looks for shorter ones by beam search.
//!
//! A beam search copes only with a small board. On a larger one, it replaces the end of the construction.

mod beam;
mod construction;

use self::beam::BeamSearch;
use self::construction::{Construction, Remainder};
use crate::game::budget::Meter;
use crate::game::solution::MAX_STEPS;
use crate::game::square::Direction;
use crate::grid::finder::{Finder, FinderProgress};
use crate::grid::geometry::Grid;
use crate::grid::rules::Position;
use crate::search::executor::Threads;

/// The longest side of a board on which a beam search is tried. On a larger board it seldom wins.
const MAX_BEAM_SIDE: usize = 6;
/// The width of the first beam search. Each later one is twice as wide.
const FIRST_WIDTH: usize = 1 << 7;
/// The widest search that still counts as quick. With the narrower ones, it takes about 0.4 s on a 5x5 board.
const QUICK_WIDTH: usize = 1 << 13;
/// The width of the last beam search, which needs about 200 MiB on a 5x5 board.
const MAX_WIDTH: usize = 1 << 17;

pub(super) fn start(grid: Grid, position: &Position) -> Box<dyn Finder> {
    Box::new(TileFinder::Constructing { construction: Construction::new(grid, position), remainder: None })
}

enum TileFinder {
    Constructing {
        construction: Construction,
        /// The first part of the board that was left to solve and is small enough for a beam search.
        remainder: Option<Remainder>,
    },
    Shortening {
        remainder: Remainder,
        /// The length of the shortest solution so far.
        length: usize,
        search: BeamSearch,
    },
    Exhausted,
}

impl TileFinder {
    /// Starts a search for a solution that is shorter than `length`.
    fn shortening(remainder: Remainder, length: usize, width: usize) -> Self {
        if width > MAX_WIDTH {
            return Self::Exhausted;
        }
        let max_steps = length.saturating_sub(remainder.steps_before.len() + 1);
        let search = BeamSearch::new(remainder.grid, &remainder.position, width, max_steps);
        Self::Shortening { remainder, length, search }
    }
}

impl Finder for TileFinder {
    fn tick(&mut self, meter: &mut Meter, _: &Threads) -> FinderProgress {
        let mut solution: Option<Vec<Direction>> = None;
        *self = match std::mem::replace(self, Self::Exhausted) {
            Self::Exhausted => return FinderProgress::Exhausted,
            Self::Constructing { construction, .. } if construction.length() > MAX_STEPS => Self::Exhausted,
            Self::Constructing { mut construction, remainder } => {
                let remainder = remainder.or_else(|| construction.remainder(MAX_BEAM_SIDE));
                // Like the parity test, the construction does not count as search, so it is not charged to the budget.
                solution = construction.advance(&mut meter.uncharged_effort);
                match (&solution, remainder) {
                    (None, remainder) => Self::Constructing { construction, remainder },
                    (Some(steps), Some(remainder)) => Self::shortening(remainder, steps.len(), FIRST_WIDTH),
                    (Some(_), None) => Self::Exhausted,
                }
            }
            Self::Shortening { remainder, length, search } if search.has_ended() => {
                Self::shortening(remainder, length, 2 * search.width())
            }
            Self::Shortening { remainder, length, mut search } => {
                solution = search.advance(meter).map(|steps| [remainder.steps_before.as_slice(), &steps].concat());
                Self::Shortening { remainder, length: solution.as_ref().map_or(length, Vec::len), search }
            }
        };
        solution.map_or(FinderProgress::Searching, FinderProgress::Found)
    }

    fn has_finished_shortening(&self) -> bool {
        matches!(self, Self::Shortening { search, .. } if search.width() > QUICK_WIDTH)
    }

    fn bytes(&self) -> u64 {
        if let Self::Shortening { search, .. } = self { search.bytes() } else { 0 }
    }
}
