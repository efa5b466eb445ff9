//! Greedy best-first search with alternation: two open lists hold the same states in different orders, and take turns.
//!
//! One prefers a low estimate, and then a short path. The other prefers a key that is [novel](super::novelty) among the
//! states with the same estimate, and then a long path. It leads the search out of a dead end that the estimate likes,
//! and is the only guide in a game that has no estimate.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::novelty::Novelty;
use super::{Progress, expand};
use crate::game::error::GameError;
use crate::game::rules::{Game, Move, key_of};
use crate::search::interner::{self, Id};
use crate::search::key_buffer::KeyBuffer;
use crate::search::registry::{Node, ParentEdge, PathCost, StateRegistry};

/// A batch has at most one state for every so many that have been expanded since the estimate last reached a new low.
/// The search cannot follow up on a state before the next batch, so a large one wastes work while there is progress.
const EXPANSIONS_PER_BATCH_STATE: usize = 32;
const MAX_BATCH_STATES: usize = 32;
/// The memory of a waiting state and its entries in the open lists is estimated as this, plus the mean length of a key.
const BYTES_PER_STATE: u64 = 192;

/// The novelty has one turn in this many, and the estimate has the others.
const TURNS_PER_ROUND: usize = 3;

/// An estimate, as an integer that has the same order.
type Estimate = i64;
/// The states in the order of a rank, with the lowest first. States of equal rank leave in the order of their ids.
type OpenList<Rank> = BinaryHeap<Reverse<(Rank, Id)>>;

pub(super) struct GreedySearch<State> {
    registry: StateRegistry,
    /// Each position's state, until it has been expanded.
    states: Vec<Option<State>>,
    by_estimate: OpenList<(Estimate, PathCost)>,
    by_novelty: OpenList<(u32, Estimate, Reverse<PathCost>)>,
    novelty: Novelty,
    lowest_estimate: Estimate,
    /// Whether any state has had another estimate than the start. Until then, the estimate gets no turn.
    is_estimate_informed: bool,
    expanded: usize,
    /// The number of states that had been expanded when the lowest estimate was first seen.
    expanded_at_lowest: usize,
    keys: KeyBuffer,
}

impl<State> GreedySearch<State> {
    pub fn new<G: Game<State = State>>(game: &G) -> Result<Self, GameError> {
        let start = game.start()?;
        let mut search = Self {
            registry: StateRegistry::default(),
            states: Vec::new(),
            by_estimate: OpenList::new(),
            by_novelty: OpenList::new(),
            novelty: Novelty::new(),
            lowest_estimate: ordered(game.estimate(&start)),
            is_estimate_informed: false,
            expanded: 0,
            expanded_at_lowest: 0,
            keys: KeyBuffer::default(),
        };
        let key = key_of(game, &start);
        search.registry.keys.intern(&key, interner::hash(&key));
        search.add(game, start, &key, PathCost::default(), ParentEdge::START);
        Ok(search)
    }

    /// Expands one batch of states, and adds their moves to `work`.
    pub fn tick<G: Game<State = State>>(&mut self, game: &G, work: &mut u64) -> Result<Progress, GameError> {
        if self.registry.node(0).is_won {
            return Ok(Progress::Found(Vec::new()));
        }
        let stalled = self.expanded - self.expanded_at_lowest;
        let size = (stalled / EXPANSIONS_PER_BATCH_STATE).min(MAX_BATCH_STATES).min(game.batch_size()).max(1);
        let (ids, states): (Vec<_>, Vec<_>) = (0..size).map_while(|_| self.next_state()).unzip();
        if ids.is_empty() {
            return Ok(Progress::Exhausted);
        }
        let expansions = expand(game, &self.registry, &ids, &states, work)?;
        let mut keys = std::mem::take(&mut self.keys);
        for (parent, expansion) in ids.into_iter().zip(expansions) {
            keys.load(game, expansion.moves.iter().map(|legal_move| &legal_move.next));
            for (Move { name, next, cost }, (key, hash)) in expansion.moves.into_iter().zip(keys.iter()) {
                let Some(path_cost) = self.registry.node(parent).path_cost.plus(cost) else { continue };
                if game.is_won(&next) {
                    let edge = self.registry.edge(parent, &name);
                    return Ok(Progress::Found(self.registry.names_to(edge)));
                }
                if self.registry.keys.intern(key, hash).1 {
                    let edge = self.registry.edge(parent, &name);
                    self.add(game, next, key, path_cost, edge);
                }
            }
        }
        self.keys = keys;
        Ok(Progress::Searching)
    }

    /// Takes the first state that has not been expanded off the open list whose turn it is.
    fn next_state(&mut self) -> Option<(Id, State)> {
        self.expanded += 1;
        if self.is_estimate_informed && !self.expanded.is_multiple_of(TURNS_PER_ROUND) {
            take_first(&mut self.by_estimate, &mut self.states)
        } else {
            take_first(&mut self.by_novelty, &mut self.states)
        }
    }

    /// Adds a state whose key has just been interned.
    fn add<G: Game<State = State>>(
        &mut self,
        game: &G,
        state: State,
        key: &[u8],
        path_cost: PathCost,
        edge: ParentEdge,
    ) {
        let id = self.states.len() as Id;
        self.registry.push(Node::new(path_cost, edge, game.is_won(&state)));
        if game.lower_bound(&state) == u32::MAX {
            return self.states.push(None);
        }
        let estimate = ordered(game.estimate(&state));
        self.is_estimate_informed |= estimate != self.lowest_estimate;
        if estimate < self.lowest_estimate {
            self.lowest_estimate = estimate;
            self.expanded_at_lowest = self.expanded;
        }
        // Only the order of magnitude of a count matters, which leaves the finer choices to the estimate.
        let familiarity = self.novelty.count(key, estimate as u64).ilog2();
        self.by_estimate.push(Reverse(((estimate, path_cost), id)));
        self.by_novelty.push(Reverse(((familiarity, estimate, Reverse(path_cost)), id)));
        self.states.push(Some(state));
    }

    pub fn positions(&self) -> usize {
        self.states.len()
    }

    pub fn bytes(&self) -> u64 {
        let states = self.states.len() as u64 * (BYTES_PER_STATE + self.registry.keys.mean_length());
        self.registry.bytes() + states + Novelty::BYTES
    }
}

fn take_first<Rank: Ord, State>(open_list: &mut OpenList<Rank>, states: &mut [Option<State>]) -> Option<(Id, State)> {
    std::iter::from_fn(|| open_list.pop()).find_map(|Reverse((_, id))| Some((id, states[id as usize].take()?)))
}

/// Maps a number to an integer that has the same order, as [`f64::total_cmp`] does.
fn ordered(number: f64) -> Estimate {
    let bits = number.to_bits() as i64;
    if bits < 0 { bits ^ i64::MAX } else { bits }
}
