//! A kind's finder at work beside the exact search: how much work it is due, and the best that it has found.

use super::play::Board;
use crate::game::budget::{EFFORT_PER_UNIT, Meter};
use crate::game::solution::{MAX_STEPS, Metric, Solution};
use crate::game::square::Direction;
use crate::grid::finder::{Finder, Report};
use crate::search::options::{Algorithm, Options};

/// The work that the exact search does alone, so that an easy level pays nothing for the finder.
const HEAD_START: u64 = 50_000;
/// The same where any solution will do, and at most a quarter of the budget.
const SHORT_HEAD_START: u64 = 2_500;
/// Where the shortest length is wanted, the exact search does this many times the finder's work.
const EXACT_LEAD: u64 = 8;
/// Where any solution will do, the finder does this many times the exact search's. That one is still
/// the quicker on small, crowded levels, and the only one to prove any unsolvable.
const FINDER_LEAD: u64 = 3;
/// With no length to get under, shortening takes at most this part of the budget, and this much work.
const POLISH_SHARE: u64 = 25;
const MAX_POLISH: u64 = 1_600_000;

/// What the finder and the exact search are asked for.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub metric: Metric,
    pub budget: u64,
    /// Whether a found solution can end the search.
    pub takes_any: bool,
    pub good_enough: Option<u32>,
}

pub(super) struct Finding {
    board: Board,
    aim: Aim,
    stage: Stage,
    pub meter: Meter,
    /// What the exact search had done when its last turn ended.
    pub exact_work: u64,
    /// The effort at which to be content with the best solution so far.
    polished_at: u64,
    /// The length of that solution.
    pub upper_bound: Option<u32>,
    /// That solution, until it is taken.
    pub improvement: Option<Solution>,
}

enum Stage {
    Waiting,
    Running(Box<dyn Finder>),
    Over,
}

impl Aim {
    pub fn new(board: &Board, options: &Options) -> Self {
        Self {
            metric: board.kind().metric(options.metric),
            budget: options.budget,
            takes_any: options.algorithm == Algorithm::Any,
            good_enough: options.good_enough,
        }
    }
}

impl Finding {
    pub fn new(board: &Board, aim: Aim) -> Self {
        Self {
            board: board.clone(),
            aim,
            stage: Stage::Waiting,
            meter: Meter::default(),
            exact_work: 0,
            polished_at: u64::MAX,
            upper_bound: None,
            improvement: None,
        }
    }

    /// Whether it has more to try, and the budget for that.
    pub fn can_go_on(&self) -> bool {
        let allowance =
            if self.aim.takes_any { self.aim.budget - self.exact_work } else { self.aim.budget / EXACT_LEAD };
        !self.is_over() && self.meter.work() <= allowance
    }

    /// Whether it should go on, once the exact search has done `grace` more than its share.
    pub fn is_due(&self, grace: u64) -> bool {
        let due_at = match self.aim.takes_any {
            true => SHORT_HEAD_START.min(self.aim.budget / 4) + self.meter.work() / FINDER_LEAD,
            false => HEAD_START + self.meter.work() * EXACT_LEAD,
        };
        self.exact_work >= due_at + grace && self.can_go_on()
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over)
    }

    pub fn end(&mut self) {
        self.stage = Stage::Over;
    }

    pub fn tick(&mut self) {
        let Stage::Running(finder) = &mut self.stage else {
            self.stage =
                self.board.rules.finder(&self.board.position, self.aim.metric).map_or(Stage::Over, Stage::Running);
            return;
        };
        let report = finder.tick(&mut self.meter);
        self.meter.peak_bytes = self.meter.peak_bytes.max(finder.bytes());
        let is_polished = finder.is_polished() || self.meter.effort >= self.polished_at;
        match report {
            Report::Nothing => {}
            Report::Found(directions) => self.consider(&directions),
            Report::Exhausted => self.end(),
        }
        if is_polished && self.upper_bound.is_some_and(|length| length <= self.aim.good_enough.unwrap_or(u32::MAX)) {
            self.end();
        }
    }

    /// Steps count only once the plain rules have won by them.
    fn consider(&mut self, directions: &[Direction]) {
        let solution = self.board.win_by(directions);
        debug_assert!(solution.is_ok(), "only a collision of hashes spoils a finder's solution");
        let is_better = |length| directions.len() <= MAX_STEPS && self.upper_bound.is_none_or(|best| length < best);
        if let Some(solution) = solution.ok().filter(|solution| is_better(solution.length(self.aim.metric))) {
            self.upper_bound = Some(solution.length(self.aim.metric));
            self.improvement = Some(solution);
            let polish = MAX_POLISH.min(self.aim.budget / POLISH_SHARE) * EFFORT_PER_UNIT;
            self.polished_at = self.polished_at.min(self.meter.effort + polish);
        }
    }

    pub fn memory(&self) -> u64 {
        if let Stage::Running(finder) = &self.stage { finder.bytes() } else { 0 }
    }
}
