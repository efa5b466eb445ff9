//! What every search algorithm offers to [`Search`](crate::Search).

use crate::budget::Meter;
use crate::{Board, Direction, Metric, Outcome};

pub(crate) enum Proof {
    /// These steps win, and nothing shorter than `length` does.
    Shortest {
        directions: Vec<Direction>,
        length: u32,
    },
    Unsolvable,
}

impl Proof {
    /// A claim that fails here is a bug in an engine, and must never become a verdict.
    pub fn check(self, board: &Board, metric: Metric) -> Outcome {
        match self {
            Self::Shortest { directions, length } => {
                let solution = board.win_by(&directions).expect("a search's solution replays");
                assert_eq!(solution.length(metric), length, "a solution is as long as its proof says");
                Outcome::Solved(solution)
            }
            Self::Unsolvable => Outcome::Unsolvable,
        }
    }
}

pub(crate) trait Engine: Send {
    /// Does a little work and counts it on `meter`.
    ///
    /// What a tick does depends on neither the budget nor the caller's slices. That is why a
    /// level's outcome and work are the same however it is run.
    fn tick(&mut self, meter: &mut Meter) -> Option<Proof>;

    /// No solution is shorter than this.
    fn lower_bound(&self) -> u32;

    /// The memory held, computed from element counts so that it is the same on every platform.
    fn bytes(&self) -> u64;

    /// The memory of the shared tables that it uses, which is not charged to the budget.
    fn shared_bytes(&self) -> u64 {
        0
    }
}
