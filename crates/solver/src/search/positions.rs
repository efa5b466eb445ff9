//! The analyzers that explore a [`Game`]'s positions, to find the nearest dead end or to count the lost ones.

use super::analyzer::Analyzer;
use super::audit::audit_budget;
use super::cross_check;
use super::engine::Engine;
use super::exploration::{Exploration, Progress};
use super::mode::Mode;
use crate::game::budget::Meter;
use crate::game::error::{GameError, GameFault};
use crate::game::facts::{DeadEnds, PositionCount};
use crate::game::outcome::Limit;
use crate::game::rules::Game;
use crate::game::solution::{Metric, Route, Solution};

/// Explores until the nearest dead end is known, or until there is known to be none.
pub(crate) struct DeadEndSearch<G: Game> {
    exploration: Exploration<G>,
    /// The route to the nearest dead end, while a search that ignores the heuristic audits the position at its end.
    audited: Option<Route>,
}

impl<G: Game> DeadEndSearch<G> {
    pub fn new(exploration: Exploration<G>) -> Self {
        Self { exploration, audited: None }
    }

    /// Replays the route to the nearest dead end, if there is one. Returns `None` if that still needs an audit.
    fn conclude(&mut self, work: u64) -> Result<Option<DeadEnds>, GameError> {
        let Some(lost) = self.exploration.first_lost() else { return Ok(Some(DeadEnds::None)) };
        let route = self.exploration.route_to(lost.id);
        let search = &mut self.exploration.search;
        cross_check::confirm_path(search.game(), search.registry(), lost.id)?;
        if !search.has_used_heuristic() {
            return Ok(Some(DeadEnds::Nearest(route)));
        }
        let (start, mut played) = search.game().play(&route.moves())?;
        search.restart_as(Mode::Audit { claimed: None, budget: audit_budget(work) });
        search.start_from(played.pop().map_or(start, |last| last.next))?;
        self.audited = Some(route);
        Ok(None)
    }
}

/// Turns an error of a search from the end of `route` into one of a search from the start.
fn from_start(route: &Route, error: GameError) -> GameError {
    let fault = match error.fault {
        GameFault::OverlookedWin { cost } => {
            GameFault::OverlookedWin { cost: cost.saturating_add(route.length(Metric::Moves)) }
        }
        fault => fault,
    };
    fault.after(&[route.moves(), error.moves].concat())
}

impl<G: Game> Analyzer for DeadEndSearch<G> {
    type Answer = DeadEnds;

    fn tick(&mut self, meter: &mut Meter) -> Result<Option<DeadEnds>, GameError> {
        if let Some(route) = &self.audited {
            // An audit is small, and its moves are not charged.
            let ended = self.exploration.search.tick(&mut Meter::default()).transpose();
            return Ok(ended.map_err(|error| from_start(route, error))?.map(|_| DeadEnds::Nearest(route.clone())));
        }
        match self.exploration.tick(meter)? {
            Progress::Checkpoint if self.exploration.first_lost().is_some_and(|lost| lost.is_nearest) => {
                self.exploration.search.expand_no_more();
                Ok(None)
            }
            Progress::Searching | Progress::Checkpoint => Ok(None),
            Progress::Ended => self.conclude(meter.work()),
        }
    }

    fn answer_at(&self, limit: Limit) -> DeadEnds {
        if self.audited.is_some() { DeadEnds::Undecided(limit) } else { self.exploration.dead_ends_at(limit) }
    }

    fn has_passed_win(&self) -> bool {
        self.exploration.search.moves_to_win().is_some()
    }

    fn shortest(&self) -> Option<(Solution, u64)> {
        self.exploration.shortest.clone()
    }

    fn depth(&self) -> u32 {
        self.exploration.search.lower_bound()
    }

    fn bytes(&self) -> u64 {
        self.exploration.search.bytes()
    }

    fn is_memory_charged(&self) -> bool {
        self.exploration.search.is_memory_charged()
    }
}

/// Explores under a finer key for as long as its budget lasts, to test an earlier search's claim.
pub(crate) struct DeadEndAudit<G: Game>(pub Exploration<G>);

impl<G: Game> Analyzer for DeadEndAudit<G> {
    type Answer = Option<Route>;

    fn tick(&mut self, meter: &mut Meter) -> Result<Option<Option<Route>>, GameError> {
        Ok((self.0.tick(meter)? == Progress::Ended).then(|| self.answer_at(Limit::Satisfied)))
    }

    fn answer_at(&self, _: Limit) -> Option<Route> {
        self.0.first_lost().map(|lost| self.0.route_to(lost.id))
    }

    fn bytes(&self) -> u64 {
        self.0.search.bytes()
    }

    fn is_memory_charged(&self) -> bool {
        false
    }
}

/// Explores all positions, and counts them.
pub(crate) struct PositionCounter<G: Game>(pub Exploration<G>);

impl<G: Game> Analyzer for PositionCounter<G> {
    type Answer = PositionCount;

    fn tick(&mut self, meter: &mut Meter) -> Result<Option<PositionCount>, GameError> {
        Ok((self.0.tick(meter)? == Progress::Ended).then(|| self.0.position_count(None)))
    }

    fn answer_at(&self, limit: Limit) -> PositionCount {
        self.0.position_count(Some(limit))
    }

    fn depth(&self) -> u32 {
        self.0.search.lower_bound()
    }

    fn bytes(&self) -> u64 {
        self.0.search.bytes()
    }

    fn is_memory_charged(&self) -> bool {
        self.0.search.is_memory_charged()
    }
}
