//! Levels to verdicts.

mod memory;
mod policy;
mod prover;
mod verdict;

use std::num::NonZeroUsize;

use pargate_solver::{Algorithm, Options};
use rayon::prelude::*;

pub(crate) use self::memory::default_limit as default_max_memory;
use self::policy::Triage;
pub(crate) use self::prover::Prover;
pub(crate) use self::verdict::{Checked, Mismatch, Status, Verdict};
use crate::input::Level;

#[derive(Debug)]
pub(crate) struct Gate {
    pub algorithm: Algorithm,
    pub budget: u64,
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
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.get().min(levels.len()).max(1));
        let check_one = |level| {
            watcher.started(level);
            let verdict = self.verdict(level);
            watcher.stopped(level, verdict.is_some());
            verdict
        };
        let together: Vec<_> = threads.build()?.install(|| levels.par_iter().with_max_len(1).map(check_one).collect());
        let alone = |level| check_one(level).expect("a search that runs alone is never crowded");
        let verdicts: Vec<_> =
            together.into_iter().zip(&levels).map(|(verdict, level)| verdict.unwrap_or_else(|| alone(level))).collect();
        Ok(levels.into_iter().zip(verdicts).map(|(level, verdict)| Checked { level, verdict }).collect())
    }

    /// `None` if the level's search was crowded out of memory.
    fn verdict(&self, level: &Level) -> Option<Verdict> {
        let case = match policy::triage(level) {
            Triage::Settled(verdict) => return Some(*verdict),
            Triage::Open(case) => case,
        };
        let options = Options::new().algorithm(self.algorithm).budget(self.budget);
        let attempt = self.prover.attempt(case.board, &options).expect("the gate's algorithms exist for every kind")?;
        Some(case.judge(attempt, self.budget))
    }
}
