//! What a kind of puzzle offers to the generator.

use fastrand::Rng;

use crate::game::solution::Solution;

/// The work that may go into one level: a few seconds. It bounds the time to refuse a range.
pub(crate) const PATIENCE: u64 = 10_000_000;

/// Makes the candidates of one kind of puzzle.
pub(crate) trait Maker {
    /// The rows of a board whose par may be near `target`, which is `progress` percent of the way through the pack.
    fn propose(&mut self, target: u32, progress: usize, random: &mut Rng, judge: &mut dyn Judge)
    -> Option<Vec<String>>;

    /// How good a level is to play, on a scale where being one step off the target costs 2.
    fn appeal(&self, _rows: &[String], _solution: &Solution) -> i64 {
        0
    }

    /// How many candidates to choose each level from.
    fn choices(&self) -> usize;
}

/// Proves pars, and counts the work spent on the level at hand.
pub(crate) trait Judge {
    fn solve(&mut self, rows: &[String]) -> Option<Solution>;

    fn work(&mut self) -> &mut u64;
}

/// The same on 32-bit and 64-bit machines.
pub(crate) fn below(random: &mut Rng, end: usize) -> usize {
    random.u32(..end as u32) as usize
}
