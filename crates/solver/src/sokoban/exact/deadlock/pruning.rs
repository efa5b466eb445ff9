//! Collects the deadlock knowledge that a search has learned, and passes each side the part that applies to it.

use super::goal_room::{GoalRoomBuilder, GoalRoomTable};
use super::pairs;
use super::patterns::DeadlockPatterns;
use crate::game::solution::Metric;
use crate::sokoban::exact::bound::cutoff::Cutoff;
use crate::sokoban::exact::state_space::map::LevelMap;
use crate::sokoban::exact::tuning::Tuning;
use crate::sokoban::search_direction::SearchDirection;

/// The most effort that one call spends on the goal room table, however much allowance is unused.
const MAX_BUILD_EFFORT_PER_CALL: u64 = 2_000_000;

/// All the deadlock tests of one search. They only ever grow, and they survive a restart.
pub struct Pruning<const N: usize> {
    /// The patterns for pushes and for pulls, indexed by [`SearchDirection`].
    pub patterns: [DeadlockPatterns<N>; 2],
    builder: Option<GoalRoomBuilder<N>>,
    goal_room: Option<GoalRoomTable<N>>,
}

/// The read-only data that determines the moves of one side. All the shards of that side share it.
#[derive(Clone, Copy)]
pub struct SideContext<'a, const N: usize> {
    pub map: &'a LevelMap<N>,
    pub metric: Metric,
    pub patterns: &'a DeadlockPatterns<N>,
    /// The goal room table, which applies only to the forward side of the search with all the boxes.
    pub goal_room: Option<&'a GoalRoomTable<N>>,
    /// The regional bound's test for the layer that is being added, if that is worth its cost.
    pub cutoff: Option<Cutoff<'a>>,
}

impl<const N: usize> Pruning<N> {
    pub fn new(map: &LevelMap<N>) -> Self {
        Self {
            patterns: [SearchDirection::Push, SearchDirection::Pull]
                .map(|search_direction| DeadlockPatterns::new(map, search_direction)),
            builder: None,
            goal_room: None,
        }
    }

    /// Returns the contexts of the forward and backward sides, indexed by [`SearchDirection`].
    pub fn contexts<'a>(&'a self, map: &'a LevelMap<N>, metric: Metric) -> [SideContext<'a, N>; 2] {
        let [pushes, pulls] = self.patterns.each_ref().map(|patterns| SideContext {
            map,
            metric,
            patterns,
            goal_room: None,
            cutoff: None,
        });
        [SideContext { goal_room: self.goal_room.as_ref(), ..pushes }, pulls]
    }

    pub fn learn_pairs(&mut self, map: &LevelMap<N>, effort: &mut u64) {
        let partners = pairs::solve(map, &self.patterns[SearchDirection::Pull as usize].moves, effort);
        self.patterns.iter_mut().for_each(|patterns| patterns.restrict_to_pairs(map, &partners));
    }

    pub fn start_goal_room(&mut self, map: &LevelMap<N>, tuning: Tuning) {
        self.builder = GoalRoomBuilder::new(map, tuning.goal_room_margin, tuning.max_goal_room_effort);
    }

    /// Continues building the goal room table, unless the building has already cost `allowance` in total.
    pub fn advance_goal_room(&mut self, map: &LevelMap<N>, allowance: u64, effort: &mut u64) {
        let Some(builder) = &mut self.builder else { return };
        let before = builder.effort;
        let allowance = allowance.min(before + MAX_BUILD_EFFORT_PER_CALL);
        while builder.effort < allowance && !builder.is_over() {
            builder.advance(map, &self.patterns[SearchDirection::Pull as usize]);
        }
        *effort += builder.effort - before;
        if builder.is_over() {
            self.goal_room = self.builder.take().and_then(GoalRoomBuilder::into_table);
        }
    }

    pub fn bytes(&self) -> u64 {
        let patterns = self.patterns.iter().map(DeadlockPatterns::bytes).sum::<u64>();
        patterns
            + self.builder.as_ref().map_or(0, GoalRoomBuilder::bytes)
            + self.goal_room.as_ref().map_or(0, GoalRoomTable::bytes)
    }
}
