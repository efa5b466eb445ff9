//! Lets a kind's finder take turns with its exact search, or run beside it on a lent thread.
//!
//! Whose turn it is depends only on the work that each has done, so the result is the same however it is sliced.
//! Where the shortest length is wanted, neither can cut the other short of an answer, so their order is free.

use std::sync::{Arc, Mutex, MutexGuard};

use super::finding::{Aim, Finding};
use super::play::Board;
use crate::game::budget::EFFORT_PER_UNIT;
use crate::game::outcome::{Found, Limit, Outcome};
use crate::search::engine::Engine;
use crate::search::executor::{Executor, Threads};
use crate::search::options::Options;
use crate::search::slices::{Ending, Slices};

/// The length of the exact search's turn. Asking whose turn it is after every tick would slow it.
const EXACT_TURN: u64 = 32;
/// How much more the exact search may do while the finder waits for a lent thread: a few of its longest ticks.
const GRACE: u64 = 60_000;

pub(super) struct Tandem {
    aim: Aim,
    is_solved_by_parity: bool,
    runs_beside: bool,
    finding: Arc<Mutex<Finding>>,
    found: Option<Found>,
    outcome: Option<Outcome>,
}

/// Threads of which the first to take up a task lets the finder catch up before it joins the others.
struct FinderFirst {
    threads: Threads,
    finding: Arc<Mutex<Finding>>,
}

impl Executor for FinderFirst {
    fn share(&self, parts: usize, task: &(dyn Fn() + Sync)) {
        self.threads.share(parts + 1, &|| {
            if let Ok(mut finding) = self.finding.try_lock() {
                while finding.is_due(0) {
                    finding.tick();
                }
            }
            task();
        });
    }

    fn help(&self) -> bool {
        self.threads.help()
    }
}

impl Tandem {
    pub fn new(board: &Board, options: &Options) -> Self {
        let aim = Aim::new(board, options);
        Self {
            aim,
            is_solved_by_parity: board.rules.is_solved_by_parity(),
            runs_beside: !aim.takes_any && options.threads.are_lent(),
            finding: Arc::new(Mutex::new(Finding::new(board, aim))),
            found: None,
            outcome: None,
        }
    }

    /// Those that its exact search must be made with, if they differ from the caller's.
    pub fn exact_options(&self, options: &Options) -> Option<Options> {
        let beside = || FinderFirst { threads: options.threads.clone(), finding: Arc::clone(&self.finding) };
        self.runs_beside.then(|| options.clone().executor(beside()))
    }

    fn finding(&self) -> MutexGuard<'_, Finding> {
        self.finding.lock().expect("the finder has not panicked")
    }

    pub fn advance<E: Engine<End = Ending>>(&mut self, exact: &mut Slices<E>, slice: u64) -> Option<Outcome> {
        let pause_at = self.elapsed(exact).saturating_add(slice.saturating_mul(EFFORT_PER_UNIT));
        while self.outcome.is_none() {
            self.take_turn(exact);
            if self.elapsed(exact) >= pause_at {
                break;
            }
        }
        self.outcome.clone()
    }

    fn elapsed<E: Engine<End = Ending>>(&self, exact: &Slices<E>) -> u64 {
        exact.elapsed() + self.finding().meter.elapsed()
    }

    /// Ends both searches. A solution that is as short as the lower bound is the shortest.
    pub fn stop<E: Engine<End = Ending>>(&mut self, exact: &mut Slices<E>, limit: Limit) -> Outcome {
        if let Some(outcome) = &self.outcome {
            return outcome.clone();
        }
        self.finding().end();
        let mut outcome = exact.stop(limit);
        let lower_bound = outcome.lower_bound(self.aim.metric);
        let upper_bound = self.finding().upper_bound;
        if let Some(length) = upper_bound {
            assert!(lower_bound.is_some_and(|bound| bound <= length), "no proof rules out a real solution");
        }
        match (&outcome, self.found.take()) {
            (Outcome::Solved(_) | Outcome::Unsolvable, _) => {}
            (_, Some(Found::Solution(best))) if upper_bound == lower_bound => outcome = Outcome::Solved(best),
            (_, found) => self.found = found.or(self.is_solved_by_parity.then_some(Found::Parity)),
        }
        self.outcome.insert(outcome).clone()
    }

    fn take_turn<E: Engine<End = Ending>>(&mut self, exact: &mut Slices<E>) {
        if exact.is_decided() || self.aim.takes_any && self.is_satisfied() {
            self.stop(exact, Limit::Satisfied);
        } else if self.is_finders_turn(exact.has_ended()) {
            self.finding().tick();
        } else if exact.has_ended()
            || self.aim.takes_any && exact.work() + self.finding().meter.work() > self.aim.budget
        {
            self.stop(exact, Limit::Budget);
        } else {
            exact.advance(EXACT_TURN);
            self.finding().exact_work = exact.work();
        }
        let improvement = self.finding().improvement.take();
        if let Some(solution) = improvement {
            self.found = Some(Found::Solution(solution));
        }
    }

    fn is_finders_turn(&self, exact_has_ended: bool) -> bool {
        let grace = if self.runs_beside { GRACE } else { 0 };
        if exact_has_ended { self.finding().can_go_on() } else { self.finding().is_due(grace) }
    }

    fn is_satisfied(&self) -> bool {
        match self.aim.good_enough {
            Some(most) => self.finding().upper_bound.is_some_and(|length| length <= most),
            None => self.finding().is_over() && (self.found.is_some() || self.is_solved_by_parity),
        }
    }

    pub fn found(&self) -> Option<&Found> {
        self.found.as_ref()
    }

    /// With that of the exact search. Where that has the whole budget to itself, the finder's is not added.
    pub fn work(&self, exact_work: u64) -> u64 {
        if self.aim.takes_any { self.aim.budget.min(exact_work + self.finding().meter.work()) } else { exact_work }
    }

    pub fn visited(&self) -> u64 {
        if self.aim.takes_any { self.finding().meter.visited } else { 0 }
    }

    pub fn memory(&self) -> u64 {
        self.finding().memory()
    }
}
