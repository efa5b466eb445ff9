//! Lets a kind's finder take turns with its exact search.
//!
//! Whose turn it is depends only on the work that each has done, so the result is the same however it is sliced.

use super::play::Board;
use crate::game::budget::{EFFORT_PER_UNIT, Meter};
use crate::game::outcome::{Found, Limit, Outcome};
use crate::game::solution::{MAX_STEPS, Metric};
use crate::game::square::Direction;
use crate::grid::finder::{Finder, Report};
use crate::search::engine::Engine;
use crate::search::options::{Algorithm, Options};
use crate::search::slices::{Ending, Slices};

/// The work that the exact search does alone, so that an easy level pays nothing for the finder.
const HEAD_START: u64 = 50_000;
/// The same where any solution will do, and at most a quarter of the budget.
const SHORT_HEAD_START: u64 = 2_500;
/// The length of the exact search's turn. Asking whose turn it is after every tick would slow it.
const EXACT_TURN: u64 = 32;
/// Where the shortest length is wanted, the exact search does this many times the finder's work.
const EXACT_LEAD: u64 = 8;
/// Where any solution will do, the finder does this many times the exact search's. That one is still
/// the quicker on small, crowded levels, and the only one to prove any unsolvable.
const FINDER_LEAD: u64 = 3;
/// With no length to get under, shortening takes at most this part of the budget, and this much work.
const POLISH_SHARE: u64 = 25;
const MAX_POLISH: u64 = 1_600_000;

pub(super) struct Tandem {
    board: Board,
    metric: Metric,
    budget: u64,
    /// Whether a found solution can end the search.
    takes_any: bool,
    good_enough: Option<u32>,
    finder: Stage,
    meter: Meter,
    /// The effort at which to be content with the best solution so far.
    polished_at: u64,
    found: Option<Found>,
    /// The length of what is found.
    upper_bound: Option<u32>,
    outcome: Option<Outcome>,
}

enum Stage {
    Waiting,
    Running(Box<dyn Finder>),
    Over,
}

impl Tandem {
    pub fn new(board: &Board, options: &Options) -> Self {
        Self {
            board: board.clone(),
            metric: board.kind().metric(options.metric),
            budget: options.budget,
            takes_any: options.algorithm == Algorithm::Any,
            good_enough: options.good_enough,
            finder: Stage::Waiting,
            meter: Meter::default(),
            polished_at: u64::MAX,
            found: None,
            upper_bound: None,
            outcome: None,
        }
    }

    pub fn advance<E: Engine<End = Ending>>(&mut self, exact: &mut Slices<E>, slice: u64) -> Option<Outcome> {
        let pause_at = (exact.elapsed() + self.meter.elapsed()).saturating_add(slice.saturating_mul(EFFORT_PER_UNIT));
        while self.outcome.is_none() {
            self.take_turn(exact);
            if exact.elapsed() + self.meter.elapsed() >= pause_at {
                break;
            }
        }
        self.outcome.clone()
    }

    /// Ends both searches. A solution that is as short as the lower bound is the shortest.
    pub fn stop<E: Engine<End = Ending>>(&mut self, exact: &mut Slices<E>, limit: Limit) -> Outcome {
        if let Some(outcome) = &self.outcome {
            return outcome.clone();
        }
        self.finder = Stage::Over;
        let mut outcome = exact.stop(limit);
        let lower_bound = outcome.lower_bound(self.metric);
        if let Some(length) = self.upper_bound {
            assert!(lower_bound.is_some_and(|bound| bound <= length), "no proof rules out a real solution");
        }
        match (&outcome, self.found.take()) {
            (Outcome::Solved(_) | Outcome::Unsolvable, _) => {}
            (_, Some(Found::Solution(best))) if self.upper_bound == lower_bound => outcome = Outcome::Solved(best),
            (_, found) => self.found = found.or(self.board.rules.is_solved_by_parity().then_some(Found::Parity)),
        }
        self.outcome.insert(outcome).clone()
    }

    fn take_turn<E: Engine<End = Ending>>(&mut self, exact: &mut Slices<E>) {
        if exact.is_decided() || self.takes_any && self.is_satisfied() {
            self.stop(exact, Limit::Satisfied);
        } else if self.is_finders_turn(exact.work(), exact.has_ended()) {
            self.run_finder();
        } else if exact.has_ended() || self.takes_any && exact.work() + self.meter.work() > self.budget {
            self.stop(exact, Limit::Budget);
        } else {
            exact.advance(EXACT_TURN);
        }
    }

    fn is_finders_turn(&self, exact_work: u64, exact_has_ended: bool) -> bool {
        let own_work = self.meter.work();
        let (allowance, due_at) = match self.takes_any {
            true => (self.budget - exact_work, SHORT_HEAD_START.min(self.budget / 4) + own_work / FINDER_LEAD),
            false => (self.budget / EXACT_LEAD, HEAD_START + own_work * EXACT_LEAD),
        };
        !matches!(self.finder, Stage::Over) && own_work <= allowance && (exact_has_ended || exact_work >= due_at)
    }

    fn run_finder(&mut self) {
        let Stage::Running(finder) = &mut self.finder else {
            self.finder =
                self.board.rules.finder(&self.board.position, self.metric).map_or(Stage::Over, Stage::Running);
            return;
        };
        let report = finder.tick(&mut self.meter);
        self.meter.peak_bytes = self.meter.peak_bytes.max(finder.bytes());
        let is_polished = finder.is_polished() || self.meter.effort >= self.polished_at;
        match report {
            Report::Nothing => {}
            Report::Found(directions) => self.consider(&directions),
            Report::Exhausted => self.finder = Stage::Over,
        }
        if is_polished && self.upper_bound.is_some_and(|length| length <= self.good_enough.unwrap_or(u32::MAX)) {
            self.finder = Stage::Over;
        }
    }

    /// Steps count only once the plain rules have won by them.
    fn consider(&mut self, directions: &[Direction]) {
        let solution = self.board.win_by(directions);
        debug_assert!(solution.is_ok(), "only a collision of hashes spoils a finder's solution");
        let is_better = |length| directions.len() <= MAX_STEPS && self.upper_bound.is_none_or(|best| length < best);
        if let Some(solution) = solution.ok().filter(|solution| is_better(solution.length(self.metric))) {
            self.upper_bound = Some(solution.length(self.metric));
            self.found = Some(Found::Solution(solution));
            let polish = MAX_POLISH.min(self.budget / POLISH_SHARE) * EFFORT_PER_UNIT;
            self.polished_at = self.polished_at.min(self.meter.effort + polish);
        }
    }

    fn is_satisfied(&self) -> bool {
        match self.good_enough {
            Some(most) => self.upper_bound.is_some_and(|length| length <= most),
            None => {
                matches!(self.finder, Stage::Over) && (self.found.is_some() || self.board.rules.is_solved_by_parity())
            }
        }
    }

    pub fn found(&self) -> Option<&Found> {
        self.found.as_ref()
    }

    /// With that of the exact search. Where that has the whole budget to itself, the finder's is not added.
    pub fn work(&self, exact_work: u64) -> u64 {
        if self.takes_any { self.budget.min(exact_work + self.meter.work()) } else { exact_work }
    }

    pub fn visited(&self) -> u64 {
        if self.takes_any { self.meter.visited } else { 0 }
    }

    pub fn memory(&self) -> u64 {
        if let Stage::Running(finder) = &self.finder { finder.bytes() } else { 0 }
    }
}
