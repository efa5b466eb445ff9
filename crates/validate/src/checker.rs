//! Checks a run's levels in parallel, each by the built-in rules or by its game's own.

use std::num::NonZeroUsize;
use std::sync::Arc;

use pargate_gate::built_in;
use pargate_gate::checked_level::CheckedLevel;
use pargate_gate::memory::MemoryContention;
use pargate_gate::progress::Gauge;
use pargate_gate::search::Searcher;
use pargate_gate::threads::{self, ThreadPoolBuildError};
use pargate_host::isolation::Packs;
use pargate_host::pool::ProcessPool;
use pargate_host::session::SessionFactory;
use pargate_host::transcript::Transcript;
use pargate_levels::level::Level;
use pargate_solver::{Board, Metric};

/// The threads, the searcher and the processes that a run's levels share.
pub(crate) struct Checker {
    pub jobs: NonZeroUsize,
    pub searcher: Searcher,
    pub processes: ProcessPool,
    /// Whether a game's own rules should draw each solution, which the HTML report plays.
    pub draws_solutions: bool,
}

/// Receives a run's progress, from any thread.
pub(crate) trait Observer: Sync {
    /// `gauge` shows the level's searches from then on.
    fn started(&self, level: &Level, gauge: &Arc<Gauge>);
    /// `is_done` is false for a level that gave up its memory to others and will be started again.
    fn stopped(&self, gauge: &Arc<Gauge>, is_done: bool);
}

/// The unit type ignores all progress.
impl Observer for () {
    fn started(&self, _: &Level, _: &Arc<Gauge>) {}
    fn stopped(&self, _: &Arc<Gauge>, _: bool) {}
}

impl Checker {
    /// Returns the levels with their verdicts, in the same order.
    pub fn check(
        &self,
        levels: Vec<Level>,
        observer: &impl Observer,
    ) -> Result<Vec<CheckedLevel>, ThreadPoolBuildError> {
        let levels: Vec<_> = levels.into_iter().map(Arc::new).collect();
        let packs = Packs::new(&levels);
        self.processes.jobs.plan(self.jobs, levels.len());
        let check = |level: &Arc<Level>| {
            let _job = self.processes.jobs.start_level();
            let gauge = Arc::default();
            observer.started(level, &gauge);
            let result = gauge.during(|| self.check_level(level, &packs));
            observer.stopped(&gauge, result.is_ok());
            result
        };
        let results = threads::map_in_parallel(&levels, self.jobs, |level| difficulty(level), check)?;
        let (mut checked, transcripts): (Vec<_>, Vec<_>) = results.into_iter().unzip();
        packs.check_isolation(self.sessions(), self.jobs, &mut checked, &transcripts)?;
        Ok(checked)
    }

    /// Returns the cost of these moves under a level's own rules, or `None` if they do not win.
    pub fn solution_length(&self, level: &Level, moves: &[String]) -> Option<u32> {
        match self.sessions().run(level.custom()?, |session| session.replay(moves)) {
            // The outer errors are those of memory and of the rules. The innermost is that of moves that do not win.
            Ok(Ok(Ok(solution))) => Some(solution.length(Metric::Moves)),
            _ => None,
        }
    }

    fn sessions(&self) -> SessionFactory<'_> {
        SessionFactory { searcher: &self.searcher, processes: &self.processes }
    }

    fn check_level(
        &self,
        level: &Arc<Level>,
        packs: &Packs,
    ) -> Result<(CheckedLevel, Option<Transcript>), MemoryContention> {
        match level.custom() {
            Some(custom) => {
                let scope = packs.replay_scope(&custom.rules);
                pargate_host::check::check(self.sessions(), level, scope, self.draws_solutions)
            }
            None => Ok((built_in::check(&self.searcher, level, self.searcher.start_clock())?, None)),
        }
    }
}

/// Estimates how long a level's search takes, for scheduling. Nothing is known of a level under a game's own rules.
pub(crate) fn difficulty(level: &Level) -> f64 {
    level.board().map_or(0.0, Board::difficulty)
}
