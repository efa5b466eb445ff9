//! The public search for a fact about a level other than its shortest solution.

use std::fmt;

use super::analyzer::Analyzer;
use super::best_first::BestFirst;
use super::exploration::Exploration;
use super::mode::Mode;
use super::options::{Algorithm, Options};
use super::positions::{DeadEndAudit, DeadEndSearch, PositionCounter};
use crate::game::budget::{EFFORT_PER_UNIT, Meter};
use crate::game::error::GameError;
use crate::game::facts::{DeadEnds, PositionCount};
use crate::game::outcome::Limit;
use crate::game::rules::Game;
use crate::game::solution::{Route, Solution};

/// The most memory that an analysis may use. It numbers its moves with 32 bits, which is enough up to this size.
const MAX_BYTES: u64 = 30 << 30;

/// A search for one fact about a level, of type `T`. Dropping it cancels it.
///
/// | Fact | For a board | For a game |
/// |---|---|---|
/// | [`SolutionCount`](crate::SolutionCount) | [`Board::count_solutions`](crate::Board::count_solutions) | [`GameSearch::counting`](crate::GameSearch::counting) |
/// | [`DeadEnds`] | [`Board::find_dead_end`](crate::Board::find_dead_end) | [`Analysis::find_dead_end`] |
/// | [`PositionCount`] | [`Board::count_positions`](crate::Board::count_positions) | [`Analysis::count_positions`] |
///
/// It runs in slices and within a budget, as a [`Search`](crate::Search) does. If a limit ends it, the answer says so.
/// Only a game's own rules can make it return an error.
///
/// ```
/// use pargate_solver::{Board, DeadEnds, Options};
///
/// let board = Board::sokoban(&["#######", "#@    #", "# $ . #", "#######"])?;
/// assert_eq!(board.count_solutions(&Options::new()).finish()?.exact(), Some(1));
/// let DeadEnds::Nearest(route) = board.find_dead_end(&Options::new()).finish()? else { panic!("a corner is near") };
/// assert_eq!(route.to_string(), "rrdL");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Analysis<'a, T> {
    stage: Stage<'a, T>,
    budget: u64,
    meter: Meter,
    shortest: Option<(Solution, u64)>,
}

enum Stage<'a, T> {
    /// The analyzer is kept after an error, so that [`Analysis::stop`] can still ask it what it had proved.
    Running(Box<dyn Analyzer<Answer = T> + 'a>, Option<GameError>),
    Ended(T),
}

impl<'a> Analysis<'a, DeadEnds> {
    /// Creates a search for the nearest position of `game` that cannot be won.
    ///
    /// The search does not play on from a state whose [`lower_bound`](Game::lower_bound) is [`u32::MAX`], unless the
    /// algorithm is [`Algorithm::Bfs`].
    pub fn find_dead_end(game: impl Game + 'a, options: &Options) -> Self {
        let search = BestFirst::new(game, Mode::OwnRules, options.algorithm != Algorithm::Bfs);
        Self::new(DeadEndSearch::new(Exploration::new(search)), options)
    }

    /// Returns a shortest solution, if a finished search of a game came far enough to prove one, with the work that it
    /// had taken by then. For a game without a lower bound, both are what a [`GameSearch`](crate::GameSearch) gives.
    pub fn shortest_solution(&self) -> Option<(&Solution, u64)> {
        self.shortest.as_ref().map(|(solution, work)| (solution, *work))
    }

    /// Returns whether a search of a game has come as far as a shortest solution, even if it has not finished.
    pub fn has_passed_win(&self) -> bool {
        self.shortest.is_some() || matches!(&self.stage, Stage::Running(analyzer, _) if analyzer.has_passed_win())
    }
}

impl<'a> Analysis<'a, Option<Route>> {
    /// Creates a search that double-checks one for dead ends, as [`GameSearch::audit`](crate::GameSearch::audit) does
    /// for a solution. It generates about `budget` moves, and gives the way to the nearest position that those prove
    /// lost, if there is one. Like that audit, it fails if it finds a win that costs less than `lower_bound`.
    pub fn audit_dead_ends(game: impl Game + 'a, lower_bound: u32, budget: u64) -> Self {
        let search = BestFirst::new(game, Mode::FinerKeyAudit { claimed: Some(lower_bound), budget }, false);
        Self::new(DeadEndAudit(Exploration::new(search)), &Options::new().budget(u64::MAX))
    }
}

impl<'a> Analysis<'a, PositionCount> {
    /// Creates a search that visits every position of `game`. States with one [key](Game::key) are one position.
    pub fn count_positions(game: impl Game + 'a, options: &Options) -> Self {
        Self::new(PositionCounter(Exploration::new(BestFirst::new(game, Mode::OwnRules, false))), options)
    }
}

impl<'a, T: Clone> Analysis<'a, T> {
    pub(crate) fn new(analyzer: impl Analyzer<Answer = T> + 'a, options: &Options) -> Self {
        let stage = Stage::Running(Box::new(analyzer), None);
        Self { stage, budget: options.budget, meter: Meter::default(), shortest: None }
    }

    /// Creates an analysis whose answer needs no search.
    pub(crate) fn ended(answer: T) -> Self {
        Self { stage: Stage::Ended(answer), budget: 0, meter: Meter::default(), shortest: None }
    }

    /// Searches for about `slice` units of work, and returns the answer, or `None` if there is none yet. The sizes of
    /// the slices never change the answer or the total work.
    pub fn advance(&mut self, slice: u64) -> Result<Option<T>, GameError> {
        let pause_at = self.meter.elapsed().saturating_add(slice.saturating_mul(EFFORT_PER_UNIT));
        loop {
            let (analyzer, error) = match &mut self.stage {
                Stage::Ended(answer) => return Ok(Some(answer.clone())),
                Stage::Running(_, Some(error)) => return Err(error.clone()),
                Stage::Running(analyzer, error) => (analyzer, error),
            };
            let result = analyzer.tick(&mut self.meter);
            let bytes = analyzer.bytes();
            if analyzer.is_memory_charged() {
                self.meter.peak_bytes = self.meter.peak_bytes.max(bytes);
            }
            match result {
                Err(new_error) => *error = Some(new_error),
                _ if self.meter.work() > self.budget => _ = self.stop(Limit::Budget),
                Ok(Some(answer)) => {
                    self.shortest = analyzer.shortest();
                    self.stage = Stage::Ended(answer);
                }
                Ok(None) if bytes > MAX_BYTES => _ = self.stop(Limit::Memory),
                Ok(None) if self.meter.elapsed() >= pause_at => return Ok(None),
                Ok(None) => {}
            }
        }
    }

    /// Searches until there is an answer.
    pub fn finish(&mut self) -> Result<T, GameError> {
        loop {
            if let Some(answer) = self.advance(u64::MAX)? {
                return Ok(answer);
            }
        }
    }

    /// Ends the search with `limit` as the reason, and returns what it had proved. A search that already has an answer
    /// keeps it.
    pub fn stop(&mut self, limit: Limit) -> T {
        let answer = match &self.stage {
            Stage::Running(analyzer, _) => analyzer.answer_at(limit),
            Stage::Ended(answer) => answer.clone(),
        };
        self.stage = Stage::Ended(answer.clone());
        answer
    }
}

impl<T> Analysis<'_, T> {
    /// Returns the work that has been charged to the budget.
    pub fn work(&self) -> u64 {
        self.meter.work().min(self.budget)
    }

    /// Returns the number of states visited so far.
    pub fn visited(&self) -> u64 {
        self.meter.visited
    }

    /// Returns how far from the start a running search of a game has explored, as the cost of a path.
    pub fn depth(&self) -> u32 {
        if let Stage::Running(analyzer, _) = &self.stage { analyzer.depth() } else { 0 }
    }

    /// Returns about how many bytes the search holds, not counting its [`Tables`](crate::Tables).
    pub fn memory(&self) -> u64 {
        if let Stage::Running(analyzer, _) = &self.stage { analyzer.bytes() } else { 0 }
    }

    /// Returns about how many bytes of its [`Tables`](crate::Tables) the search currently needs.
    pub fn table_memory(&self) -> u64 {
        if let Stage::Running(analyzer, _) = &self.stage { analyzer.shared_bytes() } else { 0 }
    }
}

impl<T> fmt::Debug for Analysis<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis").field("budget", &self.budget).field("work", &self.work()).finish_non_exhaustive()
    }
}
