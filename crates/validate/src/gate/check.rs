//! Checks a run's levels in parallel.

use std::num::NonZeroUsize;

use pargate_levels::level::Level;
use pargate_solver::{Board, Metric};
use rayon_core::ThreadPoolBuildError;

use super::carry_over::Packs;
use super::prover::Prover;
use super::sitting::Referee;
use super::threads::{self, Crowded};
use super::verdict::{Checked, Verdict};
use super::{built_in, own};
use crate::rules::hosts::Hosts;

pub(crate) struct Gate {
    pub jobs: NonZeroUsize,
    pub prover: Prover,
    pub hosts: Hosts,
    /// Whether a game's own rules are to draw each solution.
    pub wants_frames: bool,
}

/// Hears how a run is going, from any thread.
pub(crate) trait Watcher: Sync {
    fn started(&self, level: &Level);
    /// `settled` is false for a level that will be started again.
    fn stopped(&self, level: &Level, settled: bool);
}

/// For a run that no one watches.
impl Watcher for () {
    fn started(&self, _: &Level) {}
    fn stopped(&self, _: &Level, _: bool) {}
}

impl Gate {
    /// Returns the levels in the same order.
    pub fn check(&self, levels: Vec<Level>, watcher: &impl Watcher) -> Result<Vec<Checked>, ThreadPoolBuildError> {
        let packs = Packs::new(&levels);
        let mut verdicts = each_level(&levels, self.jobs, |level| {
            watcher.started(level);
            let verdict = self.verdict(level, &packs);
            watcher.stopped(level, verdict.is_ok());
            verdict
        })?;
        packs.check(self.referee(), self.jobs, &levels, &mut verdicts)?;
        Ok(levels.into_iter().zip(verdicts).map(|(level, verdict)| Checked { level, verdict }).collect())
    }

    /// What these moves cost under a level's own rules, if they win.
    pub fn length_of(&self, level: &Level, names: &[String]) -> Option<u32> {
        let solution = self.referee().sit(level.custom()?, |sitting| sitting.replay(names));
        Some(solution.ok()?.ok()?.ok()?.length(Metric::Moves))
    }

    fn referee(&self) -> Referee<'_> {
        Referee { prover: &self.prover, hosts: &self.hosts }
    }

    fn verdict(&self, level: &Level, packs: &Packs) -> Result<Verdict, Crowded> {
        match level.custom() {
            Some(own) => own::verdict(self.referee(), level, own, packs.replay(&own.rules), self.wants_frames),
            None => built_in::verdict(&self.prover, level, self.prover.start_clock()),
        }
    }
}

/// What `work` gives for each level, in their order.
pub(crate) fn each_level<'a, T: Send>(
    levels: &'a [Level],
    jobs: NonZeroUsize,
    work: impl Fn(&'a Level) -> Result<T, Crowded> + Sync,
) -> Result<Vec<T>, ThreadPoolBuildError> {
    threads::each(levels, jobs, |level| level.board().map_or(0.0, Board::difficulty), work)
}
