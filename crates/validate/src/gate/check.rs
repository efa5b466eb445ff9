//! Checks a run's levels in parallel.

use std::num::NonZeroUsize;

use pargate_solver::{Board, Limit, Metric};
use rayon::prelude::*;
use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};

use super::diagnosis::Diagnosis;
use super::policy::{self, Triage};
use super::prover::{Attempt, Clock, Crowded, Prover};
use super::sitting::Referee;
use super::verdict::{Checked, Status, Verdict};
use super::{own, stored};
use crate::input::level::Level;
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
        let verdicts = each_level(&levels, self.jobs, |level| {
            watcher.started(level);
            let verdict = self.verdict(level);
            watcher.stopped(level, verdict.is_ok());
            verdict
        })?;
        Ok(levels.into_iter().zip(verdicts).map(|(level, verdict)| Checked { level, verdict }).collect())
    }

    /// What these moves cost under a level's own rules, if they win.
    pub fn length_of(&self, level: &Level, names: &[String]) -> Option<u32> {
        let solution = self.referee().sit(level.own.as_ref()?, |sitting| sitting.replay(names));
        Some(solution.ok()?.ok()?.ok()?.length(Metric::Moves))
    }

    fn referee(&self) -> Referee<'_> {
        Referee { prover: &self.prover, hosts: &self.hosts }
    }

    fn verdict(&self, level: &Level) -> Result<Verdict, Crowded> {
        if let Some(own) = &level.own {
            return own::verdict(self.referee(), level, own, self.wants_frames);
        }
        let clock = self.prover.start_clock();
        let mut verdict = self.by_built_in_rules(level, clock)?;
        if let Some(board) = level.board.as_ref().filter(|_| verdict.status() == Status::Unsolvable) {
            verdict.diagnosis = Diagnosis::new(&self.prover, board, level.terms, verdict.work(), clock)?;
        }
        Ok(verdict)
    }

    fn by_built_in_rules(&self, level: &Level, clock: Clock) -> Result<Verdict, Crowded> {
        let playtest = stored::playtest(level, clock);
        let is_cut_short = !playtest.is_complete(level);
        let case = match policy::triage(level, playtest) {
            Triage::Settled(verdict) => return Ok(*verdict),
            Triage::Open(case) => case,
        };
        let question = case.question();
        let attempt = match is_cut_short {
            true => Attempt::stopped(level.terms.metric, Limit::Timeout, clock),
            false => self.prover.attempt(&question, clock)?,
        };
        Ok(case.judge(attempt))
    }
}

/// What `work` gives for each level, in their order. Work that is crowded out of memory is done again alone.
pub(crate) fn each_level<'a, T: Send>(
    levels: &'a [Level],
    jobs: NonZeroUsize,
    work: impl Fn(&'a Level) -> Result<T, Crowded> + Sync,
) -> Result<Vec<T>, ThreadPoolBuildError> {
    // Hardest first, so that no slow level starts last and leaves the other cores idle.
    let difficulty = |level: &Level| level.board.as_ref().map_or(0.0, Board::difficulty);
    let mut queue: Vec<(f64, usize)> = levels.iter().map(difficulty).zip(0..).collect();
    queue.sort_by(|one, other| other.0.total_cmp(&one.0));

    let threads = ThreadPoolBuilder::new().num_threads(jobs.get().min(levels.len()).max(1)).build()?;
    let mut together: Vec<_> =
        threads.install(|| queue.into_iter().par_bridge().map(|(_, place)| (place, work(&levels[place]))).collect());
    together.sort_unstable_by_key(|&(place, _)| place);

    let alone = |place: usize| work(&levels[place]).expect("a search that runs alone is never crowded");
    Ok(together.into_iter().map(|(place, done)| done.unwrap_or_else(|Crowded| alone(place))).collect())
}

/// One for each core.
pub(crate) fn default_jobs() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}
