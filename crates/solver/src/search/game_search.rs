//! The public search for a game that supplies its own rules.

use std::fmt;

use super::audit::Audited;
use super::best_first::BestFirst;
use super::finder::portfolio::GamePortfolio;
use super::mode::{Extent, Mode};
use super::options::{Algorithm, Options};
use super::slices::SlicedSearch;
use super::trace::Trace;
use crate::game::error::GameError;
use crate::game::facts::SolutionCount;
use crate::game::outcome::{Found, Limit, Outcome};
use crate::game::rules::Game;

/// A search for the cheapest solution of a [`Game`]. That trait's documentation has an example. Dropping the search
/// cancels it.
///
/// The search is A*, with the game's [`lower_bound`](Game::lower_bound) as its heuristic. [`Algorithm::Bfs`] ignores
/// the heuristic. Among the cheapest solutions, the search finds one with the fewest moves of cost 0.
///
/// A unit of work is one move that the game returns, so the budget does not limit [`memory`](Self::memory).
///
/// With [`Algorithm::Any`] or [`Options::also_find`], a finder takes turns with that search. It prefers states with a
/// low [`estimate`](Game::estimate) and states whose keys are unlike those seen so far, and then shortens its solution.
pub struct GameSearch<G: Game> {
    exact: SlicedSearch<Audited<G>>,
    portfolio: Option<Box<GamePortfolio<G>>>,
}

impl<G: Game> GameSearch<G> {
    /// Creates a search with the budget and the algorithm of `options`. No searching is done until the search is
    /// advanced or finished.
    pub fn new(game: G, options: &Options) -> Self {
        let uses_heuristic = options.algorithm != Algorithm::Bfs;
        let search = Audited::new(BestFirst::new(game, Mode::OwnRules, uses_heuristic));
        Self::exact(SlicedSearch::new(search, options.budget)).with_finder(options)
    }

    fn exact(exact: SlicedSearch<Audited<G>>) -> Self {
        Self { exact, portfolio: None }
    }

    fn with_finder(self, options: &Options) -> Self {
        if !options.runs_finder() {
            return self;
        }
        Self { exact: self.exact.keeping_engine(), portfolio: Some(Box::new(GamePortfolio::new(options))) }
    }

    /// Has the finder, if there is one, play on a second instance of the game. That is needed if a call of
    /// [`start`](Game::start) invalidates the game's earlier states.
    #[must_use]
    pub fn finding_in(mut self, game: G) -> Self {
        if let Some(portfolio) = &mut self.portfolio {
            portfolio.own_game = Some(game);
        }
        self
    }

    /// Works like [`new`](Self::new), and also counts the shortest [`solutions`](Self::solutions).
    ///
    /// The outcome and the work are those of a search that does not count. Counting may use the rest of the budget.
    pub fn counting(game: G, options: &Options) -> Self {
        let search = BestFirst::new(game, Mode::OwnRules, options.algorithm != Algorithm::Bfs);
        Self::counting_with(search, options.budget).with_finder(options)
    }

    fn counting_with(search: BestFirst<G>, budget: u64) -> Self {
        let search = search.with_extent(Extent::AllSolutions { budget });
        Self::exact(SlicedSearch::new(Audited::new(search), budget).keeping_engine())
    }

    /// Keeps the finder of [`Options::also_find`] from running until the budget has run out, or with `false`, lets it
    /// take its share from now on. That only changes what has been [`found`](Self::found) if the search is stopped.
    pub fn defer_finder(&mut self, is_deferred: bool) {
        self.portfolio.iter_mut().for_each(|portfolio| portfolio.defer_finder(is_deferred));
    }

    /// Creates a search that ignores the lower bound, and keeps its states after it ends so that [`trace`](Self::trace)
    /// can report them.
    pub fn traced(game: G, budget: u64) -> Self {
        Self::exact(
            SlicedSearch::new(Audited::new(BestFirst::new(game, Mode::OwnRules, false)), budget).keeping_engine(),
        )
    }

    /// Creates a search that double-checks an earlier answer: that no win costs less than `claimed`, or with `None`,
    /// that there is no win.
    ///
    /// The search ignores the lower bound, and gives up once it has generated about `budget` moves. It is meant for the
    /// same game with a more detailed key, which merges fewer states. If it disproves the claim, it ends in
    /// [`OverlookedWin`](crate::GameFault::OverlookedWin). Otherwise its outcome has [`Limit::Budget`], unless it has
    /// seen every cheaper state.
    pub fn audit(game: G, claimed: Option<u32>, budget: u64) -> Self {
        Self::exact(SlicedSearch::new(
            Audited::new(BestFirst::new(game, Mode::FinerKeyAudit { claimed, budget }, false)),
            u64::MAX,
        ))
    }

    /// Works like [`audit`](Self::audit), for a level whose shortest solutions cost `claimed`. If the budget allows, it
    /// goes on to count those [`solutions`](Self::solutions), without examples. The key must merge only states that
    /// have the very same moves.
    pub fn audit_counting(game: G, claimed: u32, budget: u64) -> Self {
        Self::counting_with(
            BestFirst::new(game, Mode::FinerKeyAudit { claimed: Some(claimed), budget }, false),
            u64::MAX,
        )
    }

    /// Searches for about `slice` units of work, and returns the outcome, or `None` if there is none yet. The sizes of
    /// the slices never change the outcome or the total work.
    pub fn advance(&mut self, slice: u64) -> Result<Option<Outcome>, GameError> {
        match &mut self.portfolio {
            Some(portfolio) => portfolio.advance(&mut self.exact, slice).transpose(),
            None => self.exact.advance(slice).transpose(),
        }
    }

    /// Searches until there is an outcome.
    pub fn finish(&mut self) -> Result<Outcome, GameError> {
        loop {
            if let Some(outcome) = self.advance(u64::MAX)? {
                return Ok(outcome);
            }
        }
    }

    /// Ends the search as undecided, with `limit` as the reason, even after an error. A search that already has an
    /// outcome keeps it.
    pub fn stop(&mut self, limit: Limit) -> Outcome {
        match &mut self.portfolio {
            Some(portfolio) => portfolio.stop(&mut self.exact, limit),
            None => self.exact.stop(limit),
        }
    }

    /// Returns whether a finder has started and not yet ended. At any other time, it holds no state of its game.
    pub fn is_finding(&self) -> bool {
        self.portfolio.as_ref().is_some_and(|portfolio| portfolio.is_finding())
    }

    /// Returns the finder's best solution so far. There is none once the outcome is `Solved`.
    pub fn found(&self) -> Option<&Found> {
        self.portfolio.as_ref()?.found()
    }

    /// Finishes the search and returns its trace. The trace has layers only if the search was created by
    /// [`traced`](Self::traced).
    pub fn trace(&mut self) -> Result<Trace, GameError> {
        let outcome = self.finish()?;
        Ok(Trace::new(outcome, self.exact.engine().map(|audited| audited.counting.search.registry()), |_| None))
    }

    /// Returns the number of shortest solutions, once a [`counting`](Self::counting) search is solved or unsolvable.
    pub fn solutions(&self) -> Option<&SolutionCount> {
        self.exact.engine()?.counting.solutions.as_ref()
    }

    /// Returns whether a [`counting`](Self::counting) search has come as far as a shortest solution, even if it was
    /// then stopped.
    pub fn has_passed_win(&self) -> bool {
        self.exact.engine().is_some_and(Audited::has_passed_win)
    }

    /// Returns the lower bound proved so far: no solution costs less than this.
    pub fn lower_bound(&self) -> u32 {
        self.exact.lower_bound()
    }

    /// Returns the work that has been charged to the budget.
    pub fn work(&self) -> u64 {
        self.portfolio.as_ref().map_or(self.exact.work(), |portfolio| portfolio.work(self.exact.work()))
    }

    /// Returns the number of different keys reached so far.
    pub fn visited(&self) -> u64 {
        self.exact.visited() + self.portfolio.as_ref().map_or(0, |portfolio| portfolio.visited())
    }

    /// Returns about how many bytes the search holds, assuming that a state is about as large as its key.
    pub fn memory(&self) -> u64 {
        self.exact.memory() + self.portfolio.as_ref().map_or(0, |portfolio| portfolio.memory())
    }
}

impl<G: Game> fmt::Debug for GameSearch<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("GameSearch").field(&self.exact).finish()
    }
}
