//! The plain search's whole history, for teaching.

use std::collections::{BTreeMap, BTreeSet};

use super::reached::Reached;
use crate::game::outcome::Outcome;
use crate::game::solution::Metric;
use crate::game::square::Square;

/// How the plain search went.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// How it ended.
    pub outcome: Outcome,
    /// Where each move costs 1, layer `d` holds every position first reached in `d` moves, and the last
    /// one is complete too. Other costs can leave a depth out, and free moves can cut the last layer short.
    pub layers: Vec<Layer>,
}

/// The positions at one depth.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer {
    /// The least cost of reaching each of them.
    pub depth: u32,
    /// How many there are.
    pub states: u64,
    /// On a [`Board`](crate::Board), the squares that the player or the blank has in them, in reading order.
    pub players: Vec<Square>,
}

impl Trace {
    /// `player` finds the player in a key.
    pub(crate) fn new(outcome: Outcome, reached: Option<&Reached>, player: impl Fn(&[u8]) -> Option<Square>) -> Self {
        let last_depth = match &outcome {
            Outcome::Solved(solution) => solution.length(Metric::Moves),
            Outcome::Unsolvable => u32::MAX,
            Outcome::Undecided { lower_bound, .. } => lower_bound.saturating_sub(1),
        };
        let mut by_depth: BTreeMap<u32, (u64, BTreeSet<(usize, usize)>)> = BTreeMap::new();
        for (key, depth) in reached.into_iter().flat_map(Reached::positions).filter(|&(_, depth)| depth <= last_depth) {
            let (states, players) = by_depth.entry(depth).or_default();
            *states += 1;
            players.extend(player(key).map(|square| (square.y, square.x)));
        }
        let layers = by_depth.into_iter().map(|(depth, (states, players))| Layer {
            depth,
            states,
            players: players.into_iter().map(|(y, x)| Square { x, y }).collect(),
        });
        Self { outcome, layers: layers.collect() }
    }

    /// The positions in all layers.
    pub fn visited(&self) -> u64 {
        self.layers.iter().map(|layer| layer.states).sum()
    }
}
