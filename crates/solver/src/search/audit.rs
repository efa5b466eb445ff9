//! Checks a game's heuristic, by following a search that used it with a short search that ignores it.
//!
//! A heuristic that overestimates can hide a solution, or one of several, without leaving any sign in the search
//! itself. The audit can only turn an answer into an error, and is not charged to the budget.

use super::best_first::BestFirst;
use super::counting::Counting;
use super::engine::Engine;
use super::mode::Mode;
use super::slices::SearchResult;
use crate::game::budget::Meter;
use crate::game::error::{GameError, GameFault};
use crate::game::facts::SolutionCount;
use crate::game::outcome::Outcome;
use crate::game::rules::Game;
use crate::game::solution::Metric;

/// An audit may generate this many moves, however small the main search was.
const MIN_AUDIT_MOVES: u64 = 2_000;
/// The audit of a larger search may do that search's work divided by this.
const AUDIT_WORK_DIVISOR: u64 = 10;

/// Returns the budget for the audit of a search that took `work`: a tenth of that work, and at least 2,000.
///
/// The budget limits how many moves the audit generates in total, and not how deep it searches. See
/// [`GameSearch::audit`](crate::GameSearch::audit).
pub fn audit_budget(work: u64) -> u64 {
    work.div_ceil(AUDIT_WORK_DIVISOR).max(MIN_AUDIT_MOVES)
}

/// An engine that runs a search, and then audits its answer if the heuristic was ever above 0.
pub(crate) struct Audited<G: Game> {
    /// The main search, which is restarted as the audit once it has an answer.
    pub counting: Counting<G>,
    claim: Option<Claim>,
}

/// The main search's answer, which is held back until the audit ends.
struct Claim {
    outcome: Outcome,
    solutions: Option<SolutionCount>,
    /// The lower bound that the main search proved. It is reported during the audit, whose own bound restarts at 0.
    proved_lower_bound: u32,
    /// The main search's uncharged effort, to which the audit's effort is added.
    uncharged_effort: u64,
    /// The audit's own counters.
    meter: Meter,
}

impl<G: Game> Audited<G> {
    pub fn new(search: BestFirst<G>) -> Self {
        Self { counting: Counting::new(search), claim: None }
    }

    /// Returns whether the main search has come as far as a shortest solution.
    pub fn has_passed_win(&self) -> bool {
        let of_claim = self.claim.as_ref().map(|claim| claim.outcome.solution().is_some());
        of_claim.unwrap_or_else(|| self.counting.search.moves_to_win().is_some())
    }
}

/// Returns an error if two searches have both finished counting, and disagree.
fn compare_counts(claimed: Option<&SolutionCount>, found: Option<&SolutionCount>) -> Result<(), GameError> {
    match claimed.and_then(SolutionCount::exact).zip(found.and_then(SolutionCount::exact)) {
        Some((claimed, found)) if claimed != found => Err(GameFault::Miscounted { claimed, found }.after(&[])),
        _ => Ok(()),
    }
}

impl<G: Game> Engine for Audited<G> {
    type End = SearchResult;

    fn tick(&mut self, meter: &mut Meter) -> Option<SearchResult> {
        if let Some(claim) = &mut self.claim {
            let result = self.counting.tick(&mut claim.meter);
            meter.uncharged_effort = claim.uncharged_effort + claim.meter.elapsed();
            let result =
                result?.and_then(|_| compare_counts(claim.solutions.as_ref(), self.counting.solutions.as_ref()));
            self.counting.solutions = claim.solutions.take();
            // An audit that ends without an error confirms the claim, whatever its own outcome is.
            return Some(result.map(|()| claim.outcome.clone()));
        }
        let outcome = match self.counting.tick(meter)? {
            Ok(outcome) if self.counting.search.has_used_heuristic() => outcome,
            result => return Some(result),
        };
        // The main search has either solved the level, or claims with `None` that there is no win.
        let claimed = outcome.solution().map(|solution| solution.length(Metric::Moves));
        self.claim = Some(Claim {
            outcome,
            proved_lower_bound: self.counting.lower_bound(),
            solutions: self.counting.restart_as(Mode::Audit { claimed, budget: audit_budget(meter.work()) }),
            uncharged_effort: meter.uncharged_effort,
            meter: Meter::default(),
        });
        None
    }

    fn lower_bound(&self) -> u32 {
        self.claim.as_ref().map_or(self.counting.lower_bound(), |claim| claim.proved_lower_bound)
    }

    fn bytes(&self) -> u64 {
        self.counting.bytes()
    }

    fn is_memory_charged(&self) -> bool {
        false
    }
}
