//! What a kind's search for any solution offers. Only its solutions count, and its failure proves nothing.

use crate::game::budget::Meter;
use crate::game::square::Direction;

pub(crate) trait Finder: Send {
    /// Does a little work and counts it on `meter`. Like an [`Engine`](crate::search::engine::Engine), it knows
    /// neither the budget nor the caller's slices.
    fn tick(&mut self, meter: &mut Meter) -> Report;

    /// Whether it has a solution, and has tried the quick ways to shorten it.
    fn is_polished(&self) -> bool;

    /// The memory held, computed from element counts.
    fn bytes(&self) -> u64;
}

pub(crate) enum Report {
    Nothing,
    /// Steps that it believes to win. They need not be better than the last.
    Found(Vec<Direction>),
    /// It has nothing more to try.
    Exhausted,
}
