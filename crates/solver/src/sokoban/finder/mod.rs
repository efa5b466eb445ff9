//! The Sokoban finder: a suboptimal search that looks for any solution of a level that is too big to search
//! exhaustively, and then shortens that solution.
//!
//! # Correctness
//!
//! Nothing in this module is a proof. The caller replays each solution under the plain rules before it accepts it, and
//! a failure to find one says nothing about the level. The finder may therefore use inadmissible heuristics, prune
//! unsoundly and identify positions by a 64-bit hash. A mistake here can lose a solution, but cannot produce a wrong
//! verdict.
//!
//! The finder must be deterministic: it has no clock, its random numbers have fixed seeds, and its threads
//! share nothing while they run.
//!
//! # Algorithms
//!
//! | Module | Job | Techniques |
//! |---|---|---|
//! | [`model`] | Represents the level and a position, and generates moves | Macro moves, Zobrist hashing, articulation points |
//! | [`deadlock`] | Discards positions and moves that are not worth trying | Dead squares, freeze deadlocks, bipartite matching, learned deadlock patterns, PI-corral pruning |
//! | [`heuristics`] | Measures progress | Packing order, connectivity, hotspots, minimum-cost assignment |
//! | [`search`] | Finds a solution | Feature-space search (FESS; Shoham and Schaeffer, 2020), count-based novelty and front-to-front search, in a parallel portfolio with restarts |
//! | [`shorten`] | Turns a solution into a shorter one | Vicinity search |
//! | [`challenge`] | Goes on finding solutions, in case one beats the shortened one | |
//!
//! # Terms
//!
//! - **Search direction**: forward or backward. A forward search pushes boxes from the start, and a backward search
//!   pulls them from the goals.
//! - **Target**: a square on which a search must leave a box. Targets are the goals when pushing, and the boxes'
//!   starting squares when pulling.
//! - **Shift**: one push or one pull, which moves a box by one square.
//! - **Macro move**: any number of shifts of one box, while the other boxes stand still.
//! - **Region**: a connected part of the free floor. Positions that differ only in where the player stands within a
//!   region count as one, except during shortening.
//! - **Lane**: one of the independent sequences of searches that run side by side.
//! - **Challenge**: the search for further solutions, each of which may replace the best one so far.
//! - **Live**: a square, or a side of a box on that square, from which a lone box can still be brought to a target.
//!
//! # Counting work
//!
//! The [`effort`] module lists what each operation is charged. The `bytes` methods estimate memory from fixed sizes for
//! each element, so that the result is the same on every platform. Changing a size changes the reported work, and can
//! change which solution is found.

mod challenge;
mod deadlock;
mod effort;
mod heuristics;
mod model;
mod search;
mod shorten;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::challenge::Challenge;
use self::deadlock::targets::Targets;
use self::model::floor::Floor;
use self::model::problem::Problem;
use self::model::scratch_board::ScratchBoard;
use self::model::walk::WalkFinder;
use self::shorten::shortener::Shortener;
use super::warehouse::Warehouse;
use crate::game::budget::Meter;
use crate::game::solution::Metric;
use crate::grid::finder::{Finder, FinderProgress};
use crate::grid::rules::Position;
use crate::search::executor::Threads;

/// The limit on the number of goals times the number of floor squares. Expanding one position takes about 100 ns for
/// each such pair.
const MAX_PLACEMENTS: usize = 4_000_000;
/// Shortening the best solution gets this many times the effort that goes into finding other solutions.
const SHORTENING_RATIO: i64 = 2;
/// The effort of one tick of shortening, when there is no challenge left to run beside it.
const EFFORT_ALONE: i64 = 2_000_000;
/// An estimate of the memory that the floor's tables and the scratch board take for each floor square.
const BYTES_PER_SQUARE: u64 = 200;

/// Creates a finder for the position, or returns `None` if the level exceeds [`MAX_PLACEMENTS`].
pub(super) fn start(level: &Warehouse, start: &Position, metric: Metric) -> Option<Box<dyn Finder>> {
    let (floor, problem) = Problem::new(level, start);
    if problem.goals.len() * floor.area() > MAX_PLACEMENTS {
        return None;
    }
    let floor = Arc::new(floor);
    let challenge = Challenge::new(ScratchBoard::new(Arc::clone(&floor)), &problem, metric);
    let goals = challenge.goals().clone();
    Some(Box::new(SokobanFinder {
        floor,
        problem,
        goals,
        challenge,
        best: None,
        shortening_credit: 0,
        is_shortening_behind: false,
    }))
}

/// Shortens the best solution and searches for different ones, side by side.
struct SokobanFinder {
    floor: Arc<Floor>,
    problem: Problem,
    goals: Targets,
    challenge: Challenge,
    /// The shortest solution so far.
    best: Option<Shortener>,
    /// The effort that the challenge has earned for shortening `best`, less what that has spent.
    shortening_credit: i64,
    /// Whether the last tick left some of its credit unspent, so that the challenge has to wait.
    is_shortening_behind: bool,
}

impl SokobanFinder {
    /// Does one step of the challenge, while shortening spends the credit that the previous step earned.
    fn advance(&mut self, meter: &mut Meter, threads: &Threads) {
        let Self { floor, problem, goals, challenge, best, .. } = self;
        let unfinished = best.as_mut().filter(|best| !best.is_done());
        let is_challenging = challenge.can_continue() && !(unfinished.is_some() && self.is_shortening_behind);
        let credit = if challenge.can_continue() { self.shortening_credit } else { EFFORT_ALONE };
        let mut shortener = unfinished.filter(|_| credit > 0);
        // The shortener's parts are the larger ones, so they start first.
        let mut parts =
            shortener.as_mut().map_or_else(Vec::new, |best| best.parts(floor, problem, goals, credit as u64));
        if is_challenging {
            parts.extend(challenge.parts(problem));
        }
        threads.for_each(parts.into_iter(), |part| part());
        let shortening_effort = shortener.map_or(0, Shortener::collect);
        let challenge_effort = if is_challenging { challenge.collect(problem, &mut meter.visited) } else { 0 };
        meter.effort += effort::TICK + shortening_effort + challenge_effort;

        let unspent = credit - shortening_effort as i64;
        let is_shortening = best.as_ref().is_some_and(|best| !best.is_done());
        self.shortening_credit = if is_shortening { unspent + SHORTENING_RATIO * challenge_effort as i64 } else { 0 };
        self.is_shortening_behind = unspent > 0;
    }

    fn best_length(&self) -> u32 {
        self.best.as_ref().map_or(u32::MAX, Shortener::length)
    }
}

impl Finder for SokobanFinder {
    fn tick(&mut self, meter: &mut Meter, threads: &Threads) -> FinderProgress {
        if !self.challenge.can_continue() && self.best.as_ref().is_none_or(Shortener::is_done) {
            return FinderProgress::Exhausted;
        }
        let length_before = self.best_length();
        self.advance(meter, threads);
        if let Some(winner) = self.challenge.take_winner(self.best_length()) {
            self.best = Some(winner);
        }
        let shorter = self.best.as_ref().filter(|best| best.length() < length_before);
        let steps = shorter.and_then(|best| {
            WalkFinder::new(&self.floor).expand_to_steps(&self.floor, &self.problem, best.pushes(), &mut meter.effort)
        });
        steps.map_or(FinderProgress::Searching, FinderProgress::Found)
    }

    fn has_finished_shortening(&self) -> bool {
        self.best.as_ref().is_some_and(Shortener::has_finished_shortening)
    }

    fn bytes(&self) -> u64 {
        let best_bytes = self.best.as_ref().map_or(0, Shortener::bytes);
        BYTES_PER_SQUARE * self.floor.area() as u64 + self.challenge.bytes() + best_bytes
    }
}
