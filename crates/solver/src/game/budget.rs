//! Work: the deterministic stand-in for time and memory.

/// The work that a search is allowed unless told otherwise: a minute or two, and under 2 GiB.
///
/// A unit buys about 600 ns of searching and 20 bytes of tables. A search's work is whichever of
/// the two it has needed more of. Both are counted from the search's own operations, never
/// measured, so the work is the same on every machine. For a [`Game`](crate::Game), a unit is one move
/// that it returns, and the time and memory depend on the game.
pub const DEFAULT_BUDGET: u64 = 100_000_000;

pub(crate) const EFFORT_PER_UNIT: u64 = 600;
const BYTES_PER_UNIT: u64 = 20;

/// What a search has used. Effort is operations, each weighted by its rough cost in nanoseconds.
#[derive(Debug, Default)]
pub(crate) struct Meter {
    pub effort: u64,
    /// Effort on tables that searches share, or on checks of a game's promises. It fills a slice, and is not charged to the budget.
    pub shared_effort: u64,
    pub peak_bytes: u64,
    /// The states that the search has stored or looked at.
    pub visited: u64,
}

impl Meter {
    pub fn elapsed(&self) -> u64 {
        self.effort + self.shared_effort
    }

    pub fn work(&self) -> u64 {
        self.effort.div_ceil(EFFORT_PER_UNIT).max(self.peak_bytes.div_ceil(BYTES_PER_UNIT))
    }
}
