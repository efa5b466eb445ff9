//! Runs an engine in slices, within a budget, and checks what it claims.

use std::fmt;

use crate::bfs::Bfs;
use crate::budget::{EFFORT_PER_UNIT, Meter};
use crate::engine::Engine;
use crate::{Algorithm, Board, Limit, Metric, Options, Outcome, Unsupported};

/// Tables number their entries in 32 bits, which is enough up to this size.
const MAX_BYTES: u64 = 48 << 30;

/// A search for a shortest solution. Drop it to cancel it.
///
/// ```
/// use pargate_solver::{Board, Limit, Options, Outcome};
/// use std::time::{Duration, Instant};
///
/// let board = Board::sokoban(&["######", "#@$ .#", "######"])?;
/// let deadline = Instant::now() + Duration::from_secs(60);
/// let mut search = board.search(&Options::new())?;
/// let outcome = loop {
///     match search.advance(1_000) {
///         Some(outcome) => break outcome,
///         None if Instant::now() > deadline => break search.stop(Limit::Timeout),
///         None => {}
///     }
/// };
/// assert!(matches!(outcome, Outcome::Solved(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Search {
    board: Board,
    metric: Metric,
    budget: u64,
    meter: Meter,
    state: State,
}

enum State {
    Running(Box<dyn Engine>),
    Ended(Outcome),
}

impl Board {
    /// Starts a search from this position. No searching is done until it is advanced.
    pub fn search(&self, options: &Options) -> Result<Search, Unsupported> {
        let (algorithm, kind) = (options.algorithm, self.kind());
        if algorithm == Algorithm::Bfs {
            return Ok(Search::new(self, options, Box::new(Bfs::new(self, kind.metric(options.metric)))));
        }
        let engine = self.rules.engine(&self.position, options).ok_or(Unsupported { algorithm, kind })?;
        Ok(Search::with_shortcuts(self, options, engine))
    }
}

impl Search {
    fn new(board: &Board, options: &Options, engine: Box<dyn Engine>) -> Self {
        Self {
            board: board.clone(),
            metric: board.kind().metric(options.metric),
            budget: options.budget,
            meter: Meter::default(),
            state: State::Running(engine),
        }
    }

    /// A search that has already ended if the board is won or has an obstacle.
    pub(crate) fn with_shortcuts(board: &Board, options: &Options, engine: Box<dyn Engine>) -> Self {
        let mut search = Self::new(board, options, engine);
        if let Ok(empty) = board.win_by(&[]) {
            search.state = State::Ended(Outcome::Solved(empty));
        } else if board.obstacle().is_some() {
            search.state = State::Ended(Outcome::Unsolvable);
        }
        search
    }

    /// Searches for about `slice` units of work, and returns the outcome once there is one.
    /// The sizes of the slices never change the outcome or the work.
    pub fn advance(&mut self, slice: u64) -> Option<Outcome> {
        let pause_at = self.meter.elapsed().saturating_add(slice.saturating_mul(EFFORT_PER_UNIT));
        loop {
            let engine = match &mut self.state {
                State::Running(engine) => engine,
                State::Ended(outcome) => return Some(outcome.clone()),
            };
            let proof = self.meter.tick(engine.as_mut());
            if self.meter.work() > self.budget {
                self.stop(Limit::Budget);
            } else if let Some(proof) = proof {
                self.state = State::Ended(proof.check(&self.board, self.metric));
            } else if self.meter.peak_bytes > MAX_BYTES {
                self.stop(Limit::Memory);
            } else if self.meter.elapsed() >= pause_at {
                return None;
            }
        }
    }

    /// Searches until there is an outcome.
    pub fn finish(&mut self) -> Outcome {
        loop {
            if let Some(outcome) = self.advance(u64::MAX) {
                return outcome;
            }
        }
    }

    /// Ends the search as undecided and frees its memory. One that has ended keeps its outcome.
    pub fn stop(&mut self, limit: Limit) -> Outcome {
        let outcome = match &self.state {
            State::Running(engine) => Outcome::Undecided { limit, lower_bound: engine.lower_bound() },
            State::Ended(outcome) => outcome.clone(),
        };
        self.state = State::Ended(outcome.clone());
        outcome
    }

    /// The work that has counted against the budget.
    pub fn work(&self) -> u64 {
        self.meter.work().min(self.budget)
    }

    /// The states visited so far: positions, or sets of boxes in the fast Sokoban search.
    pub fn visited(&self) -> u64 {
        self.meter.visited
    }

    /// About how many bytes the search holds now, apart from its [`Tables`](crate::Tables).
    pub fn memory(&self) -> u64 {
        match &self.state {
            State::Running(engine) => engine.bytes(),
            State::Ended(_) => 0,
        }
    }

    /// About how many bytes of its [`Tables`](crate::Tables) the search needs now.
    pub fn table_memory(&self) -> u64 {
        match &self.state {
            State::Running(engine) => engine.shared_bytes(),
            State::Ended(_) => 0,
        }
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("budget", &self.budget).field("work", &self.work()).finish_non_exhaustive()
    }
}
