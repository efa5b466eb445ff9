//! Explores every position of a [`Game`], to find those that cannot be won.
//!
//! **Why it is a proof.** A position is *winnable* if the moves seen so far lead from it to a win. It is *lost* if they
//! lead neither to a win nor to a position that has yet to be expanded, because all that follows it is then known. A
//! position that the heuristic declares unwinnable counts as expanded, with no moves. Once every position has been
//! expanded, each is one or the other.
//!
//! A lost position is the nearest if all positions with a better path are winnable. Any position that has not been
//! reached lies behind one that has yet to be expanded, which is not winnable, and so is no nearer.

use super::best_first::BestFirst;
use super::engine::Engine;
use super::interner::Id;
use super::mode::Extent;
use crate::game::budget::Meter;
use crate::game::error::GameError;
use crate::game::facts::{DeadEnds, PositionCount};
use crate::game::outcome::Limit;
use crate::game::rules::Game;
use crate::game::solution::{Route, Solution};

/// The first checkpoint is at this many positions, and each later one at twice as many as the one before. Work that
/// goes over all positions at each checkpoint therefore adds up to twice that of the last.
const FIRST_CHECKPOINT: usize = 16;

/// A best-first search of all positions, and what it has proved about them so far.
pub(crate) struct Exploration<G: Game> {
    pub search: BestFirst<G>,
    next_checkpoint: usize,
    /// The shortest solution, with the moves that finding it took, if the exploration reached it before it ended.
    pub shortest: Option<(Solution, u64)>,
}

/// Where an exploration stands after a tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Progress {
    Searching,
    /// The number of positions has doubled, so it is time to see whether they settle the question.
    Checkpoint,
    /// No position is left to expand, and the checks of the rules have passed.
    Ended,
}

/// The lost position with the best path, among those that are known to be lost.
#[derive(Clone, Copy)]
pub(crate) struct LostPosition {
    pub id: Id,
    /// Whether every position with a better path is known to be winnable.
    pub is_nearest: bool,
}

impl<G: Game> Exploration<G> {
    pub fn new(search: BestFirst<G>) -> Self {
        Self { search: search.with_extent(Extent::AllPositions), next_checkpoint: FIRST_CHECKPOINT, shortest: None }
    }

    pub fn tick(&mut self, meter: &mut Meter) -> Result<Progress, GameError> {
        if let Some(outcome) = self.search.tick(meter).transpose()? {
            self.shortest = outcome.solution().cloned().zip(self.search.moves_to_win());
            return Ok(Progress::Ended);
        }
        if self.positions() < self.next_checkpoint {
            return Ok(Progress::Searching);
        }
        self.next_checkpoint = 2 * self.positions();
        Ok(Progress::Checkpoint)
    }

    /// Returns the number of positions reached so far. Their ids count from 0.
    pub fn positions(&self) -> usize {
        self.search.registry().len()
    }

    /// Returns whether each position is known to be winnable.
    pub fn winnable(&self) -> Vec<bool> {
        let wins = self.search.registry().nodes().filter(|(_, node)| node.is_won);
        let mut is_winnable = vec![false; self.positions()];
        self.search.graph().mark_ancestors(&mut is_winnable, wins.map(|(id, _)| id));
        is_winnable
    }

    /// Marks position `id`, which another search has won, and every position that leads to it.
    pub fn mark_winnable(&self, is_winnable: &mut [bool], id: Id) {
        self.search.graph().mark_ancestors(is_winnable, [id]);
    }

    /// Returns the positions that are known to be lost.
    fn lost(&self) -> impl Iterator<Item = Id> {
        let graph = self.search.graph();
        let mut is_pruned = vec![false; self.positions()];
        graph.pruned.iter().for_each(|&id| is_pruned[id as usize] = true);
        // A won position is never expanded either.
        let ends = self.search.registry().nodes().filter(|(id, node)| !node.is_expanded && !is_pruned[*id as usize]);
        let mut may_be_won = vec![false; self.positions()];
        graph.mark_ancestors(&mut may_be_won, ends.map(|(id, _)| id));
        (0..).zip(may_be_won).filter(|&(_, may_be_won)| !may_be_won).map(|(id, _)| id)
    }

    pub fn first_lost(&self) -> Option<LostPosition> {
        let id = self.lost().min_by_key(|&id| self.search.registry().node(id).path_cost)?;
        let is_winnable = self.winnable();
        let is_nearest = self.nearer_than(id).all(|nearer| is_winnable[nearer as usize]);
        Some(LostPosition { id, is_nearest })
    }

    pub fn is_expanded(&self, id: Id) -> bool {
        self.search.registry().node(id).is_expanded
    }

    fn nearer_than(&self, id: Id) -> impl Iterator<Item = Id> {
        let registry = self.search.registry();
        let path_cost = registry.node(id).path_cost;
        registry.nodes().filter(move |(_, node)| node.path_cost < path_cost).map(|(id, _)| id)
    }

    /// Returns the positions with a better path than position `id` has, from the nearest to the farthest.
    pub fn in_order_before(&self, id: Id) -> Vec<Id> {
        let mut nearer = Vec::from_iter(self.nearer_than(id));
        nearer.sort_by_key(|&id| self.search.registry().node(id).path_cost);
        nearer
    }

    /// Returns the best known path to position `id`.
    pub fn route_to(&self, id: Id) -> Route {
        let registry = self.search.registry();
        let node = registry.node(id);
        Route::of_names(registry.names_to(node.edge), node.path_cost.cost)
    }

    /// Returns what is proved about dead ends, for an exploration that `limit` has ended.
    pub fn dead_ends_at(&self, limit: Limit) -> DeadEnds {
        self.first_lost().map_or(DeadEnds::Undecided(limit), |lost| DeadEnds::Found(self.route_to(lost.id), limit))
    }

    pub fn position_count(&self, limit: Option<Limit>) -> PositionCount {
        PositionCount { reachable: self.positions() as u64, lost: self.lost().count() as u64, limit }
    }
}
