//! Shortens a solution by plan neighbourhood graph search, from Nakhost and Müller's "Action Elimination and Plan
//! Neighborhood Graph Search" (2010).
//!
//! A breadth-first search spreads from all the states of the solution at once, and records every move. Each time that
//! it has doubled, Dijkstra's algorithm looks for a cheaper way through that graph.

use std::collections::VecDeque;
use std::ops::Range;

use pathfinding::directed::dijkstra::dijkstra;

use super::{Progress, expand};
use crate::game::error::{GameError, GameFault};
use crate::game::rules::{Game, key_of};
use crate::search::interner::{self, Id};
use crate::search::registry::{Node, ParentEdge, PathCost, StateRegistry};

/// The graph is first searched after this many expansions for each state of the solution.
const FIRST_EXPANSIONS_PER_STATE: usize = 2;
const MAX_BATCH_STATES: usize = 256;
/// The memory of a waiting state is estimated as this, plus the mean length of a key.
const BYTES_PER_STATE: u64 = 64;
const BYTES_PER_POSITION: u64 = 16;
const BYTES_PER_EDGE: u64 = 8;
/// The id of the start position.
const START: Id = 0;

pub(super) struct Neighbourhood<State> {
    registry: StateRegistry,
    /// The range of `edges` that each position has.
    edges_by_position: Vec<Range<usize>>,
    /// The target and the cost of each move, grouped by the position that it is played in.
    edges: Vec<(Id, u32)>,
    waiting: VecDeque<(Id, State)>,
    /// The cost of the solution to beat.
    cost: u32,
    expanded: usize,
    /// The number of expansions at which the graph is searched next.
    next_checkpoint: usize,
}

impl<State> Neighbourhood<State> {
    /// Starts from the states along a solution with these moves and this cost.
    pub fn new<G: Game<State = State>>(game: &G, states: Vec<State>, names: &[String], cost: u32) -> Self {
        let mut search = Self {
            registry: StateRegistry::default(),
            edges_by_position: Vec::new(),
            edges: Vec::new(),
            waiting: VecDeque::new(),
            cost,
            expanded: 0,
            next_checkpoint: FIRST_EXPANSIONS_PER_STATE * states.len(),
        };
        let mut last_move = None;
        for (index, state) in states.into_iter().enumerate() {
            let id = search.add(game, state, last_move);
            last_move = names.get(index).map(|name| (id, name.as_str()));
        }
        search
    }

    /// Expands one batch of states, and adds their moves to `work`.
    pub fn tick<G: Game<State = State>>(&mut self, game: &G, work: &mut u64) -> Result<Progress, GameError> {
        let size = MAX_BATCH_STATES.min(game.batch_size()).min(self.next_checkpoint - self.expanded).max(1);
        let (ids, states): (Vec<_>, Vec<_>) = self.waiting.drain(..size.min(self.waiting.len())).unzip();
        let expansions = expand(game, &self.registry, &ids, &states, work)?;
        self.expanded += ids.len();
        for (id, expansion) in ids.into_iter().zip(expansions) {
            let first = self.edges.len();
            for legal_move in expansion.moves {
                let target = self.add(game, legal_move.next, Some((id, &legal_move.name)));
                self.edges.push((target, legal_move.cost));
            }
            self.edges_by_position[id as usize] = first..self.edges.len();
        }
        if self.expanded < self.next_checkpoint && !self.waiting.is_empty() {
            return Ok(Progress::Searching);
        }
        self.next_checkpoint *= 2;
        Ok(match self.cheaper_path() {
            Some(path) => Progress::Found(self.names_along(game, &path, work)?),
            None if self.waiting.is_empty() => Progress::Exhausted,
            None => Progress::Searching,
        })
    }

    /// Returns the id of a state's position. A new one waits to be expanded, unless it is won or lost.
    fn add<G: Game<State = State>>(&mut self, game: &G, state: State, last_move: Option<(Id, &str)>) -> Id {
        let key = key_of(game, &state);
        let (id, is_new) = self.registry.keys.intern(&key, interner::hash(&key));
        if is_new {
            let is_won = game.is_won(&state);
            let edge = last_move.map_or(ParentEdge::START, |(from, name)| self.registry.edge(from, name));
            self.registry.push(Node::new(PathCost::default(), edge, is_won));
            self.edges_by_position.push(0..0);
            if !is_won && game.lower_bound(&state) != u32::MAX {
                self.waiting.push_back((id, state));
            }
        }
        id
    }

    /// Returns the positions on the cheapest way to a win, if that beats the known solution.
    fn cheaper_path(&self) -> Option<Vec<Id>> {
        let edges = |&id: &Id| self.edges[self.edges_by_position[id as usize].clone()].iter();
        let successors = |id: &Id| edges(id).map(|&(target, cost)| (target, u64::from(cost)));
        let (path, cost) = dijkstra(&START, successors, |&id| self.registry.node(id).is_won)?;
        (cost < u64::from(self.cost)).then_some(path)
    }

    /// Plays from a fresh start through these positions, and returns the names of the moves.
    ///
    /// Each move is chosen by the key that it leads to, because two states with the same key may have different names
    /// for the same move.
    fn names_along<G: Game<State = State>>(
        &mut self,
        game: &G,
        path: &[Id],
        work: &mut u64,
    ) -> Result<Vec<String>, GameError> {
        self.waiting.clear();
        let mut state = game.start()?;
        let mut names = Vec::new();
        for &id in &path[1..] {
            let moves = game.moves(&state).map_err(|error| error.after(&names))?;
            *work += moves.len() as u64;
            let onward =
                moves.into_iter().filter(|legal_move| key_of(game, &legal_move.next) == self.registry.keys.get(id));
            let cheapest = onward.min_by_key(|legal_move| legal_move.cost);
            let chosen = cheapest.ok_or_else(|| GameFault::Unrepeatable.after(&names))?;
            names.push(chosen.name.into());
            state = chosen.next;
        }
        Ok(names)
    }

    pub fn positions(&self) -> usize {
        self.registry.len()
    }

    pub fn bytes(&self) -> u64 {
        let waiting = self.waiting.len() as u64 * (BYTES_PER_STATE + self.registry.keys.mean_length());
        let graph = BYTES_PER_POSITION * self.positions() as u64 + BYTES_PER_EDGE * self.edges.len() as u64;
        self.registry.bytes() + waiting + graph
    }
}
