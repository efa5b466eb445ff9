//! Lets a game's exact search and its finder take turns, as a [`WorkShare`] says.

use super::{GameFinder, Stage};
use crate::game::budget::EFFORT_PER_UNIT;
use crate::game::error::{GameError, GameFault};
use crate::game::outcome::{Found, Limit, Outcome};
use crate::game::rules::Game;
use crate::game::solution::{Metric, Solution};
use crate::search::audit::Audited;
use crate::search::mode::Extent;
use crate::search::options::Options;
use crate::search::slices::{SearchResult, SlicedSearch};
use crate::search::work_share::WorkShare;

/// When the shortest solution is wanted, the finder holds at most this many positions. It keeps a whole state for most
/// of them, and must not take the memory that the proof needs.
const MAX_POSITIONS_BESIDE_PROOF: usize = 100_000;
/// The limit on its positions when any solution is acceptable.
const MAX_POSITIONS: usize = 10_000_000;
/// A solution that is good enough is shortened for as much work as finding it took, or for this much if that is more.
/// A game's moves may take any time, so a fixed amount would be too long for one game and too short for another.
const MIN_SHORTENING_WORK: u64 = 5_000;

type ExactSearch<G> = SlicedSearch<Audited<G>>;

/// The caller owns the exact search, and passes it to each call. That search must keep its engine, which has the game.
pub(crate) struct GamePortfolio<G: Game> {
    share: WorkShare,
    finder: GameFinder<G::State>,
    /// The game that the finder plays, if it is not the exact search's.
    pub own_game: Option<G>,
    found: Option<Found>,
    /// The finder's work at which it stops shortening, provided that its solution is good enough.
    shorten_until: u64,
    result: Option<SearchResult>,
}

impl<G: Game> GamePortfolio<G> {
    pub fn new(options: &Options) -> Self {
        let share = WorkShare::new(options);
        let finder = GameFinder::new(if share.accepts_any { MAX_POSITIONS } else { MAX_POSITIONS_BESIDE_PROOF });
        Self { share, finder, own_game: None, found: None, shorten_until: u64::MAX, result: None }
    }

    pub fn defer_finder(&mut self, is_deferred: bool) {
        if !self.share.accepts_any {
            self.share.head_start = if is_deferred { u64::MAX } else { 0 };
        }
    }

    pub fn advance(&mut self, exact: &mut ExactSearch<G>, slice: u64) -> Option<SearchResult> {
        let elapsed = |this: &Self, exact: &ExactSearch<G>| exact.elapsed() / EFFORT_PER_UNIT + this.finder.work;
        let pause_at = elapsed(self, exact).saturating_add(slice);
        while self.result.is_none() {
            self.result = self.take_turn(exact);
            if elapsed(self, exact) >= pause_at {
                break;
            }
        }
        if self.result.is_some() {
            self.free_memory(exact);
        }
        self.result.clone()
    }

    fn free_memory(&mut self, exact: &mut ExactSearch<G>) {
        self.finder.end();
        // A search that counts has its count in its engine.
        if exact.has_ended() && exact.engine().is_some_and(|it| it.counting.search.extent() == Extent::OneSolution) {
            exact.drop_engine();
        }
    }

    fn take_turn(&mut self, exact: &mut ExactSearch<G>) -> Option<SearchResult> {
        let can_find = !self.finder.has_ended() && self.share.allows_finder(exact.work(), self.finder.work);
        if self.share.accepts_any && self.is_satisfied() {
            Some(self.conclude(exact.stop(Limit::Satisfied)))
        } else if can_find && (exact.has_ended() || exact.work() >= self.share.finder_due_at(self.finder.work)) {
            self.run_finder(exact).err().map(Err)
        } else if exact.has_ended() || self.share.is_spent(exact.work(), self.finder.work) {
            Some(self.conclude(exact.stop(Limit::Budget)))
        } else {
            match exact.advance_until(|_| true)? {
                Ok(Outcome::Undecided { .. }) => None,
                result => Some(result.and_then(|outcome| self.conclude(outcome))),
            }
        }
    }

    fn run_finder(&mut self, exact: &ExactSearch<G>) -> Result<(), GameError> {
        let exact_game = || exact.engine().expect("it keeps its engine").counting.search.game();
        match self.finder.tick(self.own_game.as_ref().unwrap_or_else(exact_game)) {
            Ok(Some(solution)) => self.keep(solution),
            Ok(None) => {}
            Err(error) if self.share.accepts_any => return Err(error),
            // The finder goes much deeper than a proof does, and what the rules do there has no bearing on the proof.
            Err(_) => self.finder.end(),
        }
        if self.finder.work >= self.shorten_until && self.is_good_enough() {
            self.finder.end();
        }
        Ok(())
    }

    fn keep(&mut self, solution: Solution) {
        // Under a key that merges unlike states, a way through the finder's graph may cost more in the real game.
        if self.upper_bound().is_some_and(|best| best <= solution.length(Metric::Moves)) {
            return self.finder.end();
        }
        self.found = Some(Found::Solution(solution));
        let shortening_work = self.finder.work.max(MIN_SHORTENING_WORK).min(self.share.shortening_work());
        self.shorten_until = self.shorten_until.min(self.finder.work + shortening_work);
    }

    fn upper_bound(&self) -> Option<u32> {
        Some(self.found.as_ref()?.solution()?.length(Metric::Moves))
    }

    fn is_good_enough(&self) -> bool {
        self.upper_bound().is_some_and(|length| self.share.is_good_enough(length))
    }

    /// Returns whether a search that accepts any solution can stop.
    fn is_satisfied(&self) -> bool {
        self.is_good_enough() && (self.share.good_enough.is_some() || self.finder.has_ended())
    }

    /// Returns the exact search's outcome, or an error if that rules out the finder's solution.
    fn conclude(&mut self, outcome: Outcome) -> SearchResult {
        if let Some(solution) = self.found.as_ref().and_then(Found::solution) {
            let cost = solution.length(Metric::Moves);
            if outcome.lower_bound(Metric::Moves).is_none_or(|bound| cost < bound) {
                return Err(GameFault::OverlookedWin { cost }.after(&solution.moves()));
            }
        }
        self.found.take_if(|_| outcome.limit().is_none());
        Ok(outcome)
    }

    /// Ends both searches as undecided, unless there is an outcome already. The finder's solution is kept.
    pub fn stop(&mut self, exact: &mut ExactSearch<G>, limit: Limit) -> Outcome {
        if let Some(Ok(outcome)) = &self.result {
            return outcome.clone();
        }
        let mut outcome = Outcome::Undecided { limit, lower_bound: exact.lower_bound() };
        // A bound above a real solution rests on a wrong key or heuristic, and proves nothing.
        if self.conclude(outcome.clone()).is_err() {
            outcome = Outcome::Undecided { limit, lower_bound: 0 };
        }
        exact.end(Ok(outcome.clone()));
        self.free_memory(exact);
        self.result = Some(Ok(outcome.clone()));
        outcome
    }

    pub fn is_finding(&self) -> bool {
        matches!(self.finder.stage, Stage::Finding(_) | Stage::Shortening(_))
    }

    pub fn found(&self) -> Option<&Found> {
        self.found.as_ref()
    }

    pub fn work(&self, exact_work: u64) -> u64 {
        self.share.charged(exact_work, self.finder.work)
    }

    pub fn visited(&self) -> u64 {
        if self.share.accepts_any { self.finder.visited } else { 0 }
    }

    pub fn memory(&self) -> u64 {
        self.finder.bytes()
    }
}
