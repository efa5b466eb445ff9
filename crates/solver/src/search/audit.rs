//! Follows a search that has relied on a game's lower bound by a short one that ignores the bound.
//!
//! A bound that is too high hides solutions without a trace in the search itself. The audit can only turn an answer
//! into an error, and is not charged to the budget.

use super::best_first::{Author, BestFirst};
use super::engine::Engine;
use super::slices::Ending;
use crate::game::budget::Meter;
use crate::game::outcome::Outcome;
use crate::game::rules::Game;
use crate::game::solution::Metric;

/// The moves that the audit of a search with this much work may take: a tenth of it, and at least 2,000.
pub fn audit_budget(work: u64) -> u64 {
    work.div_ceil(10).max(2_000)
}

pub(crate) struct Audited<G: Game> {
    /// The search, and afterwards its audit.
    pub search: BestFirst<G>,
    claim: Option<Claim>,
}

/// What the search has concluded, while that is being audited.
struct Claim {
    outcome: Outcome,
    lower_bound: u32,
    /// The uncharged effort that the search itself took.
    shared_effort: u64,
}

impl<G: Game> Audited<G> {
    pub fn new(search: BestFirst<G>) -> Self {
        Self { search, claim: None }
    }
}

impl<G: Game> Engine for Audited<G> {
    type End = Ending;

    fn tick(&mut self, meter: &mut Meter) -> Option<Ending> {
        if let Some(claim) = &self.claim {
            let mut uncharged = Meter::default();
            let ending = self.search.tick(&mut uncharged);
            meter.shared_effort = claim.shared_effort + uncharged.effort;
            return ending.map(|ending| ending.map(|_| claim.outcome.clone()));
        }
        let outcome = match self.search.tick(meter)? {
            Ok(outcome) if self.search.has_used_bound() => outcome,
            ending => return Some(ending),
        };
        let claimed = outcome.lower_bound(Metric::Moves);
        self.claim =
            Some(Claim { outcome, lower_bound: self.search.lower_bound(), shared_effort: meter.shared_effort });
        self.search.restart_as(Author::Auditor { claimed, budget: audit_budget(meter.work()) });
        None
    }

    fn lower_bound(&self) -> u32 {
        self.claim.as_ref().map_or(self.search.lower_bound(), |claim| claim.lower_bound)
    }

    fn bytes(&self) -> u64 {
        self.search.bytes()
    }

    fn pays_for_memory(&self) -> bool {
        false
    }
}
