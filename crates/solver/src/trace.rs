//! The plain breadth-first search's whole history, for teaching.

use std::collections::BTreeSet;

use crate::bfs::Bfs;
use crate::budget::Meter;
use crate::engine::Engine;
use crate::{Board, Limit, Metric, Outcome, Square};

/// How the plain search went.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// How it ended.
    pub outcome: Outcome,
    /// Layer `d` holds every position first reached in `d` moves. The last one is complete too.
    pub layers: Vec<Layer>,
}

/// The positions at one depth.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer {
    /// How many there are.
    pub states: u64,
    /// The squares that the player, or the blank, has in them, in reading order.
    pub players: Vec<Square>,
}

impl Trace {
    /// The positions in all layers.
    pub fn visited(&self) -> u64 {
        self.layers.iter().map(|layer| layer.states).sum()
    }
}

impl Board {
    /// Runs the plain search for the fewest moves, with nothing pruned, within `budget`.
    ///
    /// ```
    /// let board = pargate_solver::Board::sokoban(&["#######", "#@    #", "# $ . #", "#     #", "#######"])?;
    /// let trace = board.trace(400_000);
    /// assert_eq!(trace.layers.iter().map(|layer| layer.states).collect::<Vec<_>>(), [1, 2, 4, 10]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn trace(&self, budget: u64) -> Trace {
        let (mut search, mut meter) = (Bfs::new(self, Metric::Moves), Meter::default());
        let outcome = loop {
            let proof = meter.tick(&mut search);
            if meter.work() > budget {
                break Outcome::Undecided { limit: Limit::Budget, lower_bound: search.lower_bound() };
            } else if let Some(proof) = proof {
                break proof.check(self, Metric::Moves);
            }
        };
        let layers = search.layers().map(|positions| {
            let (states, players) =
                (positions.len() as u64, BTreeSet::from_iter(positions.map(|position| position.mover)));
            Layer { states, players: players.into_iter().map(|index| self.rules.grid().square(index)).collect() }
        });
        Trace { outcome, layers: layers.collect() }
    }
}
