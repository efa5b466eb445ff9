//! What every search algorithm offers to [`Slices`](super::slices::Slices).

use crate::game::budget::Meter;

pub(crate) trait Engine {
    /// What it knows when it is done.
    type End;

    /// Does a little work and counts it on `meter`.
    ///
    /// What a tick does depends on neither the budget nor the caller's slices. That is why a
    /// level's outcome and work are the same however it is run.
    fn tick(&mut self, meter: &mut Meter) -> Option<Self::End>;

    /// No solution is shorter than this.
    fn lower_bound(&self) -> u32;

    /// The memory held, computed from element counts so that it is the same on every platform.
    fn bytes(&self) -> u64;

    /// About how much more it holds in buffers and gaps of the heap, which is never charged.
    fn overhead(&self) -> u64 {
        0
    }

    /// Whether its `bytes` are charged to the budget.
    fn pays_for_memory(&self) -> bool {
        true
    }

    /// The memory of the shared tables that it uses, which is never charged.
    fn shared_bytes(&self) -> u64 {
        0
    }
}
