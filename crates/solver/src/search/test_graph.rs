//! A game on a seeded random graph, for the tests of the generic searches.

use std::cell::RefCell;
use std::collections::HashMap;

use fastrand::Rng;

use super::game_search::GameSearch;
use super::options::Options;
use crate::game::error::GameError;
use crate::game::outcome::Outcome;
use crate::game::rules::{Expansion, Game, Move};

/// A node, and the index of one of its interchangeable copies. The copies share a key, but each has its own names for
/// the same moves.
pub(super) type State = (usize, usize);

/// A game that is played on a directed graph with weighted edges.
#[derive(Debug, Clone, Default)]
pub(super) struct Graph {
    /// Each node's moves, as a target node and a cost.
    pub edges: Vec<Vec<(usize, u32)>>,
    pub wins: Vec<usize>,
    pub bounds: Vec<u32>,
    pub start: State,
    pub copies: usize,
    pub batch_size: usize,
    /// The least path cost at which each node has been returned. This is `None` for a game that never omits moves.
    pub returned_totals: Option<RefCell<HashMap<usize, u32>>>,
    /// Two nodes that wrongly get the same key.
    pub merged_by_key: Option<(usize, usize)>,
}

impl Graph {
    pub fn of(edges: &[&[(usize, u32)]]) -> Self {
        let edges: Vec<_> = edges.iter().map(|moves| moves.to_vec()).collect();
        Self { wins: vec![edges.len() - 1], bounds: vec![0; edges.len()], edges, copies: 1, ..Self::default() }
    }

    pub fn random(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        // The graphs must be large, because no move is omitted until the search has seen its first thousand.
        let nodes = random.usize(1..250);
        let costs = [&[1][..], &[0, 1], &[0, 0, 1, 2, 7], &[1, 2, 3, 50]][random.usize(..4)];
        let mut edges = vec![Vec::new(); nodes];
        for (node, moves) in edges.iter_mut().enumerate() {
            for _ in 0..random.usize(..9) {
                let next = (node + random.usize(..10)).saturating_sub(3).min(nodes - 1);
                moves.push((next, costs[random.usize(..costs.len())]));
            }
        }
        let wins = (0..random.usize(1..3)).map(|_| random.usize(nodes / 2..nodes)).collect();
        let copies = random.usize(1..4);
        let batch_size = [1, 10, 1000][random.usize(..3)];
        let returned_totals = random.bool().then(RefCell::default);
        let mut graph = Self { edges, wins, copies, batch_size, returned_totals, ..Self::default() };
        // A bound that is exact at one node and 0 at the next is admissible, and as inconsistent as possible.
        let bound = |cost: Option<u32>| match cost {
            Some(cost) => [0, cost, random.u32(..=cost)][random.usize(..3)],
            None => [0, 99, u32::MAX][random.usize(..3)],
        };
        graph.bounds = graph.costs_to_win().into_iter().map(bound).collect();
        graph
    }

    /// Returns the mechanic that a node's move with this index uses, if any.
    pub fn mechanic(node: usize, index: usize) -> Option<&'static str> {
        [Some("door"), None, Some("ice"), Some("door"), None][(node * node + index) % 5]
    }

    /// Returns each node's least cost to win, by the Bellman-Ford algorithm.
    pub fn costs_to_win(&self) -> Vec<Option<u32>> {
        let mut costs: Vec<_> = (0..self.edges.len()).map(|node| self.wins.contains(&node).then_some(0)).collect();
        let mut before = Vec::new();
        while costs != before {
            before.clone_from(&costs);
            for (node, moves) in self.edges.iter().enumerate().rev() {
                let onward = moves.iter().filter_map(|&(next, cost)| Some(costs[next]? + cost));
                costs[node] = onward.chain(costs[node]).min();
            }
        }
        costs
    }

    pub fn search(&self) -> Result<Outcome, GameError> {
        GameSearch::new(self, &Options::new()).finish()
    }
}

impl Game for Graph {
    type State = State;

    fn start(&self) -> Result<State, GameError> {
        self.returned_totals.iter().for_each(|totals| totals.borrow_mut().clear());
        Ok(self.start)
    }

    fn moves(&self, &(node, copy): &State) -> Result<Vec<Move<State>>, GameError> {
        let legal_move = |(index, &(next, cost))| {
            Move::new(format!("{}{index}", ["", "b", "c"][copy]), (next, (copy + index) % self.copies)).cost(cost)
        };
        Ok(self.edges[node].iter().enumerate().map(legal_move).collect())
    }

    fn is_won(&self, (node, _): &State) -> bool {
        self.wins.contains(node)
    }

    fn key(&self, &(node, _): &State, key: &mut Vec<u8>) {
        let twin = self.merged_by_key.filter(|&(one, _)| one == node);
        key.push(twin.map_or(node, |(_, other)| other) as u8);
    }

    fn lower_bound(&self, &(node, _): &State) -> u32 {
        self.bounds[node]
    }

    fn uses(&self, &(node, _): &State, name: &str, _: &State) -> Vec<String> {
        let index = name.trim_start_matches(['b', 'c']).parse().unwrap();
        Vec::from_iter(Self::mechanic(node, index).map(String::from))
    }

    fn batch_size(&self) -> usize {
        self.batch_size
    }

    fn expand(&self, states: &[State], paid: &[Option<u32>]) -> Result<Vec<Expansion<State>>, (usize, GameError)> {
        let expand = |(state, paid): (&State, &Option<u32>)| {
            let mut moves = self.moves(state).unwrap();
            if let Some((totals, paid)) = self.returned_totals.as_ref().zip(*paid) {
                let mut totals = totals.borrow_mut();
                moves.retain(|legal_move| {
                    let is_needed = totals.get(&legal_move.next.0).is_none_or(|&least| paid + legal_move.cost < least);
                    totals.extend(
                        (is_needed && legal_move.cost > 0).then_some((legal_move.next.0, paid + legal_move.cost)),
                    );
                    is_needed
                });
            }
            Expansion { omitted: (self.edges[state.0].len() - moves.len()) as u32, moves }
        };
        Ok(states.iter().zip(paid).map(expand).collect())
    }
}
