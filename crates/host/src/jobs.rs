//! Counts a run's jobs, so that one without a level can help with a level that is still running.

use std::num::NonZeroUsize;
use std::sync::Mutex;

use crate::sync::lock;

/// The jobs of a run. Until it is [planned](Self::plan), there is none to spare.
#[derive(Default)]
pub struct Jobs(Mutex<Counts>);

#[derive(Default)]
struct Counts {
    total: usize,
    /// The levels that have yet to start. Each has a claim to the next free job.
    waiting: usize,
    busy: usize,
}

/// A job that is busy until this is dropped.
pub struct Job<'a>(&'a Jobs);

impl Jobs {
    /// Announces that `total` jobs are about to check this many levels.
    pub fn plan(&self, total: NonZeroUsize, levels: usize) {
        let mut counts = lock(&self.0);
        counts.total = total.get();
        counts.waiting = levels;
    }

    /// Takes the job on which a level starts.
    pub fn start_level(&self) -> Job<'_> {
        let mut counts = lock(&self.0);
        counts.waiting = counts.waiting.saturating_sub(1);
        counts.busy += 1;
        Job(self)
    }

    /// Returns whether a job could ever be spare.
    pub(crate) fn are_several(&self) -> bool {
        lock(&self.0).total > 1
    }

    /// Takes a job that no level needs, if there is one.
    pub(crate) fn take_spare(&self) -> Option<Job<'_>> {
        let mut counts = lock(&self.0);
        (counts.busy + counts.waiting < counts.total).then(|| {
            counts.busy += 1;
            Job(self)
        })
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        lock(&self.0.0).busy -= 1;
    }
}
