//! Runs one search within the limits that the solver leaves to its caller: time and memory.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pargate_levels::config::level_settings::LevelSettings;
use pargate_levels::level::Level;
use pargate_solver::{Algorithm, Board, Found, Limit, Metric, Options, Outcome, Solution, Tables};

use super::memory::{Fit, Pool, Share};
use super::threads::{Crowded, IdleThreads};

/// The work between two looks at the clock and the memory: about a millisecond.
pub(crate) const SLICE: u64 = 2_000;

/// All that a search reads.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub board: &'a Board,
    /// The rows of the board's goal, which its own rows do not show.
    pub goal: Option<&'a [String]>,
    pub settings: LevelSettings,
    /// Whether to look for any solution beside the shortest, and how short that should be.
    pub also_finds: bool,
    pub good_enough: Option<u32>,
}

#[derive(Debug, Clone)]
pub(crate) struct Attempt {
    pub outcome: Outcome,
    /// Only if that is undecided.
    pub found: Option<Found>,
    pub metric: Metric,
    pub work: u64,
    pub visited: u64,
    pub time: Duration,
}

/// Keeps attempts between runs.
pub(crate) trait Memo: Send + Sync {
    fn get(&self, question: &Question) -> Option<Attempt>;
    fn put(&self, question: &Question, attempt: &Attempt);
}

/// The time that one level has had. The default stands still, for WebAssembly, which has no clock.
#[derive(Clone, Copy, Default)]
pub(crate) struct Clock {
    started: Option<Instant>,
    timeout: Option<Duration>,
    is_interrupted: Option<fn() -> bool>,
}

/// One level's time, and its share of the memory.
pub(super) struct Allowance {
    clock: Clock,
    share: Share,
    tables: Tables,
}

pub(crate) struct Prover {
    memory: Arc<Pool>,
    tables: Tables,
    timeout: Option<Duration>,
    is_interrupted: Option<fn() -> bool>,
    memo: Option<Box<dyn Memo>>,
}

impl<'a> Question<'a> {
    /// `board` is the level in any position.
    pub fn new(level: &'a Level, board: &'a Board, algorithm: Algorithm) -> Self {
        let settings = LevelSettings { algorithm, ..level.settings };
        Self { board, goal: level.goal(), settings, also_finds: false, good_enough: None }
    }
}

impl Attempt {
    /// One that `limit` ended before it began.
    pub fn stopped(metric: Metric, limit: Limit, clock: Clock) -> Self {
        let outcome = Outcome::Undecided { limit, lower_bound: 0 };
        Self { outcome, found: None, metric, work: 0, visited: 0, time: clock.elapsed() }
    }

    /// Whether another run would end the same way.
    pub fn is_repeatable(&self) -> bool {
        self.limit().is_none_or(|limit| limit == Limit::Budget)
    }

    /// What cut it short. One that stops at a solution that is good enough has reached none.
    pub fn limit(&self) -> Option<Limit> {
        self.outcome.limit().filter(|&limit| limit != Limit::Satisfied)
    }

    /// The shortest solution, or else the best that was found.
    pub fn best(&self) -> Option<&Solution> {
        self.outcome.solution().or(self.found.as_ref().and_then(Found::solution))
    }

    pub fn upper_bound(&self) -> Option<u32> {
        self.best().map(|solution| solution.length(self.metric))
    }

    pub fn shortest(&self) -> Option<u32> {
        self.outcome.solution().map(|solution| solution.length(self.metric))
    }

    /// `None` if the board is unsolvable.
    pub fn lower_bound(&self) -> Option<u32> {
        self.outcome.lower_bound(self.metric)
    }
}

impl Clock {
    pub fn elapsed(self) -> Duration {
        self.started.map_or(Duration::ZERO, |started| started.elapsed())
    }

    pub fn is_interrupted(self) -> bool {
        self.is_interrupted.is_some_and(|is_interrupted| is_interrupted())
    }

    /// Why the level has no more time, if it has none.
    pub fn limit(self) -> Option<Limit> {
        if self.is_interrupted() {
            return Some(Limit::Interrupted);
        }
        self.timeout.is_some_and(|timeout| self.elapsed() >= timeout).then_some(Limit::Timeout)
    }

    pub fn has_run_out(self) -> bool {
        self.limit().is_some()
    }
}

impl Prover {
    pub fn new(max_memory: u64, timeout: Option<Duration>, memo: Option<Box<dyn Memo>>) -> Self {
        Self { memory: Pool::new(max_memory), tables: Tables::new(), timeout, is_interrupted: None, memo }
    }

    /// Every search ends as soon as this holds.
    pub fn interrupted_by(self, is_interrupted: fn() -> bool) -> Self {
        Self { is_interrupted: Some(is_interrupted), ..self }
    }

    pub fn start_clock(&self) -> Clock {
        Clock { started: Some(Instant::now()), timeout: self.timeout, is_interrupted: self.is_interrupted }
    }

    /// The question's algorithm must exist for its kind of board.
    pub fn attempt(&self, question: &Question, clock: Clock) -> Result<Attempt, Crowded> {
        let LevelSettings { algorithm, metric, budget, .. } = question.settings;
        let options = Options::new().algorithm(algorithm).metric(metric).budget(budget).tables(&self.tables);
        let options = options.also_find(question.also_finds).good_enough(question.good_enough).executor(IdleThreads);
        let mut allowance = self.allowance(clock);
        let mut search = question.board.search(&options).expect("the kind has this algorithm");
        let mut outcome = search.advance(SLICE);
        // A level that one slice decides is quicker to prove than to look up.
        let memo = self.memo.as_ref().filter(|_| outcome.is_none());
        if let Some(known) = memo.and_then(|memo| memo.get(question)) {
            return Ok(Attempt { time: clock.elapsed(), ..known });
        }
        let mut interruption = None;
        while outcome.is_none() {
            interruption = allowance.check(search.memory(), search.table_memory())?;
            outcome = match interruption {
                Some(limit) => Some(search.stop(limit)),
                None => search.advance(SLICE),
            };
        }
        let time = clock.elapsed();
        let outcome = search.finish();
        let found = search.found().cloned();
        let attempt = Attempt { outcome, found, metric, work: search.work(), visited: search.visited(), time };
        memo.filter(|_| interruption.is_none()).inspect(|memo| memo.put(question, &attempt));
        Ok(attempt)
    }

    pub(super) fn allowance(&self, clock: Clock) -> Allowance {
        Allowance { clock, share: self.memory.join(), tables: self.tables.clone() }
    }
}

impl Allowance {
    /// The limit that a search of this size has reached, if any.
    pub fn check(&mut self, bytes: u64, table_bytes: u64) -> Result<Option<Limit>, Crowded> {
        self.share.resize(bytes, table_bytes);
        if self.share.is_pool_full(self.tables.memory()) {
            self.tables.trim();
        }
        match (self.share.fit(self.tables.memory()), self.clock.limit()) {
            (Fit::TooLarge, _) => Ok(Some(Limit::Memory)),
            (Fit::Crowded, None) => Err(Crowded),
            (_, limit) => Ok(limit),
        }
    }
}
