//! Measures a search in *work*, a deterministic substitute for time and memory.

/// The default budget of a search, in units of work. This is a minute or two, and under 2 GiB.
///
/// One unit of work stands for about 600 ns of searching, or for 20 bytes of memory. A search's work is the larger of
/// those two amounts. Both are counted from the search's own operations and never measured, so the work is the same on
/// every machine.
///
/// For a [`Game`](crate::Game), one unit is one move that the game returns, so the time and memory depend on the game.
pub const DEFAULT_BUDGET: u64 = 100_000_000;

/// The effort, in estimated nanoseconds, that counts as one unit of work.
pub(crate) const EFFORT_PER_UNIT: u64 = 600;
/// The peak memory that counts as one unit of work.
const BYTES_PER_UNIT: u64 = 20;

/// The resources that a search has used so far.
#[derive(Debug, Default)]
pub(crate) struct Meter {
    /// The operations that are charged to the budget, each weighted by its rough cost in nanoseconds.
    pub effort: u64,
    /// Effort spent beside the search, such as on building pattern databases or on checking a game's own rules. It
    /// counts toward the length of a slice, but is not charged to the budget.
    pub uncharged_effort: u64,
    /// The most memory that the search has held. It stays 0 if the search's memory is not charged to the budget.
    pub peak_bytes: u64,
    /// The number of states that the search has stored or examined.
    pub visited: u64,
}

impl Meter {
    /// Returns all effort, charged or not. Slices are measured in this.
    pub fn elapsed(&self) -> u64 {
        self.effort + self.uncharged_effort
    }

    /// Returns the work that is charged to the budget.
    pub fn work(&self) -> u64 {
        self.effort.div_ceil(EFFORT_PER_UNIT).max(self.peak_bytes.div_ceil(BYTES_PER_UNIT))
    }
}
