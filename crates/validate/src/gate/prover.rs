//! Runs one search within the limits that the solver leaves to its caller: time and memory.

use std::time::{Duration, Instant};

use pargate_solver::{Board, Limit, Options, Outcome, Unsupported};

use super::memory::{Fit, Pool};

/// The work between two looks at the clock and the memory: about a millisecond.
const SLICE: u64 = 2_000;

#[derive(Debug)]
pub(crate) struct Attempt {
    pub outcome: Outcome,
    pub work: u64,
    pub time: Duration,
}

#[derive(Debug)]
pub(crate) struct Prover {
    memory: Pool,
    timeout: Option<Duration>,
}

impl Prover {
    pub fn new(max_memory: u64, timeout: Option<Duration>) -> Self {
        Self { memory: Pool::new(max_memory), timeout }
    }

    /// `None` if the search had to make way for others, and should be run again alone.
    pub fn attempt(&self, board: &Board, options: &Options) -> Result<Option<Attempt>, Unsupported> {
        let started = Instant::now();
        let mut share = self.memory.join();
        let mut search = board.search(options)?;
        let outcome = loop {
            if let Some(outcome) = search.advance(SLICE) {
                break outcome;
            }
            match share.resize(search.memory()) {
                Fit::TooLarge => break search.stop(Limit::Memory),
                _ if self.timeout.is_some_and(|timeout| started.elapsed() >= timeout) => {
                    break search.stop(Limit::Timeout);
                }
                Fit::Crowded => return Ok(None),
                Fit::Fits => {}
            }
        };
        Ok(Some(Attempt { outcome, work: search.work(), time: started.elapsed() }))
    }
}
