//! Runs one search within the limits that the solver leaves to its caller: time and memory.

use std::time::{Duration, Instant};

use pargate_solver::{Algorithm, Board, Limit, Options, Outcome, Search, Tables, Unsupported};

use super::cache::{Cache, Question};
use super::memory::{Fit, Pool, Share};
use crate::input::Level;

/// The work between two looks at the clock and the memory: about a millisecond.
const SLICE: u64 = 2_000;

#[derive(Debug, Clone)]
pub(crate) struct Attempt {
    pub outcome: Outcome,
    pub work: u64,
    pub visited: u64,
    pub time: Duration,
}

impl Attempt {
    /// Whether another run would end the same way.
    pub fn is_repeatable(&self) -> bool {
        self.outcome.limit().is_none_or(|limit| limit == Limit::Budget)
    }
}

#[derive(Debug)]
pub(crate) struct Prover {
    memory: Pool,
    tables: Tables,
    timeout: Option<Duration>,
    cache: Option<Cache>,
}

impl Prover {
    pub fn new(max_memory: u64, timeout: Option<Duration>, cache: Option<Cache>) -> Self {
        Self { memory: Pool::new(max_memory), tables: Tables::new(), timeout, cache }
    }

    /// `None` if the search had to make way for others, and should be run again alone.
    pub fn attempt(&self, level: &Level, board: &Board, algorithm: Algorithm) -> Result<Option<Attempt>, Unsupported> {
        let (started, terms) = (Instant::now(), &level.terms);
        let options =
            Options::new().algorithm(algorithm).metric(terms.metric).budget(terms.budget).tables(&self.tables);
        let mut share = self.memory.join();
        let mut search = board.search(&options)?;
        // A level that one slice decides is quicker to prove than to look up.
        let mut outcome = search.advance(SLICE);
        let cache = self.cache.as_ref().filter(|_| outcome.is_none());
        let cache = cache.map(|cache| (cache, Question::new(level, board, algorithm)));
        if let Some(known) = cache.as_ref().and_then(|(cache, question)| cache.get(question)) {
            return Ok(Some(Attempt { time: started.elapsed(), ..known }));
        }
        while outcome.is_none() {
            outcome = match self.fit(&mut share, &search) {
                Fit::TooLarge => Some(search.stop(Limit::Memory)),
                _ if self.timeout.is_some_and(|timeout| started.elapsed() >= timeout) => {
                    Some(search.stop(Limit::Timeout))
                }
                Fit::Crowded => return Ok(None),
                Fit::Fits => search.advance(SLICE),
            };
        }
        let attempt = Attempt {
            outcome: search.finish(),
            work: search.work(),
            visited: search.visited(),
            time: started.elapsed(),
        };
        cache.inspect(|(cache, question)| cache.put(question, &attempt));
        Ok(Some(attempt))
    }

    fn fit(&self, share: &mut Share, search: &Search) -> Fit {
        share.resize(search.memory(), search.table_memory());
        if self.memory.is_full(self.tables.memory()) {
            self.tables.trim();
        }
        share.fit(self.tables.memory())
    }
}
