//! Runs one search within the limits that the solver leaves to its caller: time and memory.

use std::sync::Arc;
use std::time::Duration;

use pargate_levels::config::level_settings::LevelSettings;
use pargate_levels::level::Level;
use pargate_solver::{Algorithm, Board, Found, Limit, Metric, Options, Outcome, Solution, Tables};

use crate::clock::Clock;
use crate::memory::{Fit, MemoryContention, MemoryPool, Reservation};
use crate::progress;
use crate::threads::IdleThreads;

/// The work that a search does between two checks of the clock and the memory. It takes about a millisecond.
pub const SLICE: u64 = 2_000;

/// Every input of one search, so that a cache can use it as a key.
#[derive(Clone, Copy)]
pub struct SearchRequest<'a> {
    /// The position to search from.
    pub board: &'a Board,
    /// The arrangement that wins a tile board. The board holds it too, but does not show it in its rows.
    pub goal: Option<&'a [String]>,
    /// The algorithm, the metric, the budget and the variant of the rules.
    pub settings: LevelSettings,
    /// Whether the finder looks for any solution while the main search looks for the shortest.
    pub runs_finder: bool,
    /// The length at which the finder may stop shortening its solution.
    pub good_enough: Option<u32>,
}

impl<'a> SearchRequest<'a> {
    /// Creates a request without the finder. `board` may be any position of `level`.
    pub fn new(level: &'a Level, board: &'a Board, algorithm: Algorithm) -> Self {
        let settings = LevelSettings { algorithm, ..level.settings };
        Self { board, goal: level.goal(), settings, runs_finder: false, good_enough: None }
    }
}

/// The solver's outcome, with what it cost.
#[derive(Debug, Clone)]
pub struct SearchResult {
    /// Solved, unsolvable or undecided.
    pub outcome: Outcome,
    /// The finder's proof that the level is solvable. It is given only where the outcome is undecided.
    pub found: Option<Found>,
    /// What the lengths count.
    pub metric: Metric,
    /// The work that was charged against the budget.
    pub work: u64,
    /// The number of states that the search visited.
    pub visited: u64,
    /// The time on the level's clock when the search ended.
    pub time: Duration,
}

impl SearchResult {
    /// Returns the result for a level that reached `limit` before its search began.
    pub fn not_started(metric: Metric, limit: Limit, clock: Clock) -> Self {
        let outcome = Outcome::Undecided { limit, lower_bound: 0 };
        Self { outcome, found: None, metric, work: 0, visited: 0, time: clock.elapsed() }
    }

    /// Returns whether another run would end the same way. The budget is the only limit that is the same every time.
    pub fn is_repeatable(&self) -> bool {
        self.limit().is_none_or(|limit| limit == Limit::Budget)
    }

    /// Returns the limit that ended the search early. Stopping at a solution that is good enough does not count.
    pub fn limit(&self) -> Option<Limit> {
        self.outcome.limit().filter(|&limit| limit != Limit::Satisfied)
    }

    /// Returns the shortest solution, or else the finder's.
    pub fn best_solution(&self) -> Option<&Solution> {
        self.outcome.solution().or(self.found.as_ref().and_then(Found::solution))
    }

    /// Returns the length of the best solution.
    pub fn upper_bound(&self) -> Option<u32> {
        self.best_solution().map(|solution| solution.length(self.metric))
    }

    /// Returns the length of the shortest solution, if that is proved.
    pub fn shortest(&self) -> Option<u32> {
        self.outcome.solution().map(|solution| solution.length(self.metric))
    }

    /// Returns the length that every solution has at least, or `None` if the board is unsolvable.
    pub fn lower_bound(&self) -> Option<u32> {
        self.outcome.lower_bound(self.metric)
    }
}

/// Keeps the results of searches between runs.
pub trait ProofCache: Send + Sync {
    /// Returns the result that this search would give, if it is stored.
    fn get(&self, request: &SearchRequest) -> Option<SearchResult>;
    /// Stores the result of a search. The cache may decline it.
    fn put(&self, request: &SearchRequest, result: &SearchResult);
    /// Returns the fact with this name about the request's board, if it is stored for the same budget.
    fn get_fact(&self, request: &SearchRequest, name: &str) -> Option<StoredFact>;
    /// Stores a fact that another run would find too. The cache may decline it.
    fn put_fact(&self, request: &SearchRequest, name: &str, fact: &StoredFact);
}

/// A count of a board's solutions or its nearest dead end, as a cache keeps it.
#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub struct StoredFact {
    pub(crate) count: u64,
    /// The steps of the examples, or of the way to the dead end.
    pub(crate) routes: Vec<String>,
    /// Whether the search ended within its budget.
    pub(crate) is_complete: bool,
}

/// Runs the searches of one run. They share its memory limit, its cache and the solver's precomputed tables.
pub struct Searcher {
    memory: Arc<MemoryPool>,
    tables: Tables,
    timeout: Option<Duration>,
    is_interrupted: Option<fn() -> bool>,
    cache: Option<Box<dyn ProofCache>>,
}

impl Searcher {
    /// Creates a searcher. `max_memory` is in bytes, for all searches together, and `timeout` is for each level.
    pub fn new(max_memory: u64, timeout: Option<Duration>, cache: Option<Box<dyn ProofCache>>) -> Self {
        Self { memory: MemoryPool::new(max_memory), tables: Tables::new(), timeout, is_interrupted: None, cache }
    }

    /// Makes every search end as soon as `is_interrupted` returns true.
    pub fn interrupted_by(self, is_interrupted: fn() -> bool) -> Self {
        Self { is_interrupted: Some(is_interrupted), ..self }
    }

    /// Starts the clock for one level.
    pub fn start_clock(&self) -> Clock {
        Clock::start(self.timeout, self.is_interrupted)
    }

    pub(crate) fn cache(&self) -> Option<&dyn ProofCache> {
        self.cache.as_deref()
    }

    /// Returns the solver's options for a request.
    pub(crate) fn options(&self, request: &SearchRequest) -> Options {
        let LevelSettings { algorithm, metric, budget, .. } = request.settings;
        Options::new()
            .algorithm(algorithm)
            .metric(metric)
            .budget(budget)
            .tables(&self.tables)
            .also_find(request.runs_finder)
            .good_enough(request.good_enough)
            .executor(IdleThreads)
    }

    /// Runs a search to its outcome, or until it reaches a limit.
    ///
    /// # Panics
    ///
    /// Panics if the board's kind of puzzle does not have the requested algorithm.
    pub fn search(&self, request: &SearchRequest, clock: Clock) -> Result<SearchResult, MemoryContention> {
        let metric = request.settings.metric;
        let mut limits = self.limits(clock);
        let mut search = request.board.search(&self.options(request)).expect("the kind has this algorithm");
        let mut outcome = search.advance(SLICE);
        // A level that the first slice decides is quicker to prove than to look up, so it bypasses the cache.
        let cache = self.cache.as_ref().filter(|_| outcome.is_none());
        if let Some(cached) = cache.and_then(|cache| cache.get(request)) {
            return Ok(SearchResult { time: clock.elapsed(), ..cached });
        }
        let mut reached_limit = None;
        while outcome.is_none() {
            progress::report(search.lower_bound(), search.visited());
            reached_limit = limits.check(search.memory(), search.table_memory())?;
            outcome = match reached_limit {
                Some(limit) => Some(search.stop(limit)),
                None => search.advance(SLICE),
            };
        }
        let time = clock.elapsed();
        let outcome = search.finish();
        let found = search.found().cloned();
        let result = SearchResult { outcome, found, metric, work: search.work(), visited: search.visited(), time };
        if let Some(cache) = cache.filter(|_| reached_limit.is_none()) {
            cache.put(request, &result);
        }
        Ok(result)
    }

    /// Returns the limits for one search. The search counts against the memory limit until they are dropped.
    pub fn limits(&self, clock: Clock) -> SearchLimits {
        SearchLimits { clock, reservation: self.memory.reserve(), tables: self.tables.clone() }
    }
}

/// One search's clock and its share of the memory.
pub struct SearchLimits {
    clock: Clock,
    reservation: Reservation,
    tables: Tables,
}

impl SearchLimits {
    /// Records the memory that the search uses, and returns the limit that it has reached, if any.
    ///
    /// `table_bytes` is the part of the shared tables that this search needs.
    pub fn check(&mut self, bytes: u64, table_bytes: u64) -> Result<Option<Limit>, MemoryContention> {
        self.reservation.resize(bytes, table_bytes);
        if self.reservation.is_pool_full(self.tables.memory()) {
            self.tables.trim();
        }
        match (self.reservation.fit(self.tables.memory()), self.clock.limit()) {
            (Fit::TooLarge, _) => Ok(Some(Limit::Memory)),
            (Fit::OnlyAlone, None) => Err(MemoryContention),
            (_, limit) => Ok(limit),
        }
    }
}
