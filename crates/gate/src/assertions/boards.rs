//! Proves the facts about a level that is played by the built-in rules.

use std::collections::BTreeSet;

use pargate_solver::{Analysis, Board, DeadEnds, Limit, Outcome, PositionCount, SolutionCount};

use super::Prover;
use crate::clock::Clock;
use crate::memory::MemoryContention;
use crate::progress;
use crate::search::{SLICE, SearchRequest, Searcher, StoredFact};

const NEVER_FAILS: &str = "the built-in rules never fail";

pub(crate) struct BoardProver<'a> {
    pub searcher: &'a Searcher,
    pub request: SearchRequest<'a>,
    pub clock: Clock,
}

/// A fact that the cache can keep.
trait Storable: Clone {
    /// The name that sets this fact's entry apart from the level's others.
    const NAME: &str;

    fn limit(&self) -> Option<Limit>;

    fn store(&self) -> StoredFact;

    /// Returns `None` if a stored route does not replay.
    fn restore(stored: &StoredFact, board: &Board) -> Option<Self>;
}

impl BoardProver<'_> {
    fn finish<T: Clone>(&self, mut analysis: Analysis<T>) -> Result<T, MemoryContention> {
        let mut limits = self.searcher.limits(self.clock);
        loop {
            if let Some(answer) = analysis.advance(SLICE).expect(NEVER_FAILS) {
                return Ok(answer);
            }
            progress::report(analysis.depth(), analysis.visited());
            if let Some(limit) = limits.check(analysis.memory(), analysis.table_memory())? {
                return Ok(analysis.stop(limit));
            }
        }
    }

    fn finish_with_cache<T: Storable>(&self, mut analysis: Analysis<T>) -> Result<T, MemoryContention> {
        // A fact that the first slice proves is quicker to prove than to look up.
        let is_quick = analysis.advance(SLICE).expect(NEVER_FAILS).is_some();
        let Some(cache) = self.searcher.cache().filter(|_| !is_quick) else { return self.finish(analysis) };
        let stored = cache.get_fact(&self.request, T::NAME);
        if let Some(fact) = stored.and_then(|stored| T::restore(&stored, self.request.board)) {
            return Ok(fact);
        }
        let fact = self.finish(analysis)?;
        if fact.limit().is_none_or(|limit| limit == Limit::Budget) {
            cache.put_fact(&self.request, T::NAME, &fact.store());
        }
        Ok(fact)
    }
}

impl Prover for BoardProver<'_> {
    type Error = MemoryContention;

    fn count_solutions(&self) -> Result<SolutionCount, MemoryContention> {
        self.finish_with_cache(self.request.board.count_solutions(&self.searcher.options(&self.request)))
    }

    fn find_dead_end(&self) -> Result<DeadEnds, MemoryContention> {
        self.finish_with_cache(self.request.board.find_dead_end(&self.searcher.options(&self.request)))
    }

    fn count_positions(&self, budget: u64, _: &mut BTreeSet<String>) -> Result<PositionCount, MemoryContention> {
        self.finish(self.request.board.count_positions(&self.searcher.options(&self.request).budget(budget)))
    }

    /// No move of a board uses a mechanic, so any solution is one without it.
    fn search_without(&self, _: &str, _: &mut BTreeSet<String>) -> Result<Outcome, MemoryContention> {
        Ok(self.searcher.search(&self.request, self.clock)?.outcome)
    }
}

impl Storable for SolutionCount {
    const NAME: &str = "solutions";

    fn limit(&self) -> Option<Limit> {
        self.limit
    }

    fn store(&self) -> StoredFact {
        let routes = self.examples.iter().map(ToString::to_string).collect();
        StoredFact { count: self.count, routes, is_complete: self.limit.is_none() }
    }

    fn restore(stored: &StoredFact, board: &Board) -> Option<Self> {
        let examples = stored.routes.iter().map(|moves| board.replay(moves).ok()).collect::<Option<_>>()?;
        Some(Self { count: stored.count, limit: (!stored.is_complete).then_some(Limit::Budget), examples })
    }
}

impl Storable for DeadEnds {
    const NAME: &str = "dead-ends";

    fn limit(&self) -> Option<Limit> {
        DeadEnds::limit(self)
    }

    fn store(&self) -> StoredFact {
        let routes = Vec::from_iter(self.route().map(ToString::to_string));
        StoredFact { count: 0, routes, is_complete: self.limit().is_none() }
    }

    fn restore(stored: &StoredFact, board: &Board) -> Option<Self> {
        let route = stored.routes.first().map(|moves| board.route(moves)).transpose().ok()?;
        Some(match (route, stored.is_complete) {
            (None, true) => Self::None,
            (Some(route), true) => Self::Nearest(route),
            (Some(route), false) => Self::Found(route, Limit::Budget),
            (None, false) => Self::Undecided(Limit::Budget),
        })
    }
}

#[cfg(test)]
mod tests {
    use pargate_solver::Options;

    use super::*;

    #[test]
    fn a_stored_fact_comes_back_as_it_was_unless_its_moves_do_not_replay() {
        let board = Board::sokoban(&["########", "# .$@$.#", "########"]).unwrap();
        let other = Board::sokoban(&["#####", "#@$.#", "#####"]).unwrap();
        let count = board.count_solutions(&Options::new()).finish().unwrap();
        assert!(SolutionCount::restore(&count.store(), &other).is_none());
        for count in [count, SolutionCount::undecided(Limit::Budget)] {
            assert_eq!(SolutionCount::restore(&count.store(), &board), Some(count));
        }
        let route = board.route("LL").unwrap();
        let nearest = DeadEnds::Nearest(route.clone());
        assert!(DeadEnds::restore(&nearest.store(), &other).is_none());
        for fact in [nearest, DeadEnds::None, DeadEnds::Found(route, Limit::Budget), DeadEnds::Undecided(Limit::Budget)]
        {
            assert_eq!(DeadEnds::restore(&fact.store(), &board), Some(fact));
        }
    }
}
