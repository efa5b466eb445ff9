//! An additive heuristic: the sum of the pattern databases of one partition.
//!
//! **Why it is sound.** A database charges only for steps that end in its region, and each step ends in one region. So
//! no step is counted twice.

use super::abstraction::Abstraction;
use super::database::{DatabaseBuilder, PatternDatabase};
use super::graph::RoomGraph;
use super::partition::Partition;
use crate::game::solution::Metric;
use crate::search::executor::Threads;
use crate::sokoban::exact::effort;
use crate::sokoban::exact::storage::bitboard::Cell;
use crate::sokoban::search_direction::SearchDirection;

pub struct AdditiveHeuristic(Vec<PatternDatabase>);

/// Builds the databases of an [`AdditiveHeuristic`] side by side.
pub struct HeuristicBuilder(Vec<DatabaseBuilder>);

impl AdditiveHeuristic {
    /// Returns a lower bound on the length that is left for a search in `search_direction`, or `None` if the position
    /// is on no solution.
    pub fn remaining(&self, search_direction: SearchDirection, boxes: &[Cell], player: Cell) -> Option<u32> {
        self.0.iter().map(|database| database.remaining(search_direction, boxes, player)).sum()
    }

    /// Returns the effort of one call of [`Self::remaining`].
    pub fn lookup_effort(&self) -> u64 {
        effort::LOOK_UP_DATABASE * self.0.len() as u64
    }

    pub fn bytes(&self) -> u64 {
        self.0.iter().map(PatternDatabase::bytes).sum()
    }
}

impl HeuristicBuilder {
    /// Returns `None` if a region has no [`Abstraction`].
    pub fn new(graph: &RoomGraph, partition: &Partition, metric: Metric) -> Option<Self> {
        let builder = |region: &Vec<Cell>| Some(DatabaseBuilder::new(graph, Abstraction::new(graph, region, metric)?));
        partition.iter().map(builder).collect::<Option<_>>().map(Self)
    }

    /// Does one chunk of work on each unfinished database, and returns the effort.
    pub fn advance(&mut self, graph: &RoomGraph, threads: &Threads) -> u64 {
        let unfinished: Vec<_> = self.0.iter_mut().filter(|builder| !builder.is_complete()).collect();
        threads.for_each(unfinished.into_iter(), |builder| builder.advance(graph));
        self.0.iter_mut().map(|builder| std::mem::take(&mut builder.effort)).sum()
    }

    /// Returns the heuristic if every database is complete. A partial database cannot rule out any position.
    pub fn finish(self) -> Result<AdditiveHeuristic, Self> {
        if self.0.iter().all(DatabaseBuilder::is_complete) {
            Ok(AdditiveHeuristic(self.0.into_iter().map(|builder| builder.database).collect()))
        } else {
            Err(self)
        }
    }

    pub fn bytes(&self) -> u64 {
        self.0.iter().map(DatabaseBuilder::bytes).sum()
    }
}
