//! Levels to verdicts.

mod cache;
pub(crate) mod fix;
mod memory;
mod policy;
mod prover;
pub(crate) mod snapshot;
mod verdict;

use std::num::NonZeroUsize;

use pargate_solver::{Algorithm, Board};
use rayon::prelude::*;

pub(crate) use self::cache::Cache;
pub(crate) use self::memory::default_limit as default_max_memory;
use self::policy::Triage;
pub(crate) use self::prover::{Attempt, Prover};
pub(crate) use self::verdict::{Checked, Mismatch, Status, Verdict};
use crate::input::Level;

#[derive(Debug)]
pub(crate) struct Gate {
    pub algorithm: Algorithm,
    pub jobs: NonZeroUsize,
    pub prover: Prover,
}

/// Hears how a run is going, from any thread.
pub(crate) trait Watcher: Sync {
    fn started(&self, level: &Level);
    /// `settled` is false for a level that will be started again.
    fn stopped(&self, level: &Level, settled: bool);
}

impl Gate {
    /// Checks all levels in parallel, and returns them in the same order.
    pub fn check(
        &self,
        levels: Vec<Level>,
        watcher: &impl Watcher,
    ) -> Result<Vec<Checked>, rayon::ThreadPoolBuildError> {
        let check_one = |level| {
            watcher.started(level);
            let verdict = self.verdict(level);
            watcher.stopped(level, verdict.is_some());
            verdict
        };
        // Hardest first, so that no slow level starts last and leaves the other cores idle.
        let mut queue: Vec<_> =
            levels.iter().map(|level| level.board.as_ref().map_or(0.0, Board::difficulty)).zip(0..).collect();
        queue.sort_by(|one, other| other.0.total_cmp(&one.0));
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.get().min(levels.len()).max(1)).build()?;
        let mut together: Vec<(usize, _)> = threads
            .install(|| queue.into_iter().par_bridge().map(|(_, place)| (place, check_one(&levels[place]))).collect());
        together.sort_unstable_by_key(|&(place, _)| place);

        let alone = |place: usize| check_one(&levels[place]).expect("a search that runs alone is never crowded");
        let verdicts: Vec<_> =
            together.into_iter().map(|(place, verdict)| verdict.unwrap_or_else(|| alone(place))).collect();
        Ok(levels.into_iter().zip(verdicts).map(|(level, verdict)| Checked { level, verdict }).collect())
    }

    /// `None` if the level's search was crowded out of memory.
    fn verdict(&self, level: &Level) -> Option<Verdict> {
        match policy::triage(level) {
            Triage::Settled(verdict) => Some(*verdict),
            Triage::Open(case) => {
                let attempt = self.prover.attempt(level, case.board, self.algorithm);
                Some(case.judge(attempt.expect("the gate's algorithms exist for every kind")?))
            }
        }
    }
}
