//! The interface of the searches that an [`Analysis`](crate::Analysis) runs.

use crate::game::budget::Meter;
use crate::game::error::GameError;
use crate::game::outcome::Limit;
use crate::game::solution::Solution;

/// A search for one fact about a level. Like an [`Engine`](super::engine::Engine), it runs in small ticks that do not
/// depend on the caller's slices.
pub(crate) trait Analyzer {
    type Answer;

    /// Does a small amount of work and records it on `meter`. Returns the answer once it is proved.
    fn tick(&mut self, meter: &mut Meter) -> Result<Option<Self::Answer>, GameError>;

    /// Returns what has been proved so far, for a search that `limit` ends. It must not call the game.
    fn answer_at(&self, limit: Limit) -> Self::Answer;

    /// Returns a shortest solution and the work to find it, if the search has proved one on the way to its answer.
    fn shortest(&self) -> Option<(Solution, u64)> {
        None
    }

    /// Returns whether an exploration has come as far as a shortest solution.
    fn has_passed_win(&self) -> bool {
        false
    }

    /// Returns the path cost that an exploration has reached.
    fn depth(&self) -> u32 {
        0
    }

    /// Returns the memory in use, computed from element counts.
    fn bytes(&self) -> u64;

    /// Returns whether [`bytes`](Self::bytes) is charged to the budget, as it is for a board.
    fn is_memory_charged(&self) -> bool {
        true
    }

    /// Returns the memory of the shared tables that the search uses.
    fn shared_bytes(&self) -> u64 {
        0
    }
}
