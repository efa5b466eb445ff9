//! The one search on a [`Game`]. It expands states in order of their cost so far plus their lower bound.
//!
//! Where every move costs 1 and no bound is used, that is the plain breadth-first search which defines
//! "shortest". With other costs it is cheapest-first, and with a bound it is A*.
//!
//! **Why it is a proof.** A position that is reached more cheaply goes back into the frontier, even
//! if it has been expanded. So some state on a shortest solution is always waiting there at its true
//! distance, and since its bound is not too high, its rank is not behind that solution's. A won state
//! counts only when it leaves the frontier, so no dearer one can leave first. Neither step needs a
//! consistent bound, or a cost above 0. An empty frontier means that all that can be reached was seen.

use super::cross_check::{self, CrossCheck};
use super::engine::Engine;
use super::frontier::{Frontier, Rank, Visit};
use super::interner::{self, Id};
use super::reached::{Arrival, Distance, Node, Reached};
use super::slices::Ending;
use crate::game::budget::{EFFORT_PER_UNIT, Meter};
use crate::game::error::{GameError, GameFault};
use crate::game::outcome::Outcome;
use crate::game::rules::{Game, Move};

/// The lower bound of a state that cannot be won.
const LOST: u32 = u32::MAX;
/// A waiting state is taken to hold this much, and its key twice over.
const BYTES_PER_WAITING_STATE: u64 = 96;

/// Whose rules are searched.
#[derive(Clone, Copy)]
pub(crate) enum Author {
    /// A game's own. They are cross-checked, and a unit of work is one move that they return.
    Game,
    /// This crate's. They are trusted, and work is time and memory, as in the kind's exact search.
    BuiltIn { effort_per_position: u64, least_move_cost: u32 },
}

pub(crate) struct BestFirst<G: Game> {
    game: G,
    author: Author,
    uses_bound: bool,
    reached: Reached,
    frontier: Frontier<G::State>,
    cross_check: Option<CrossCheck>,
    lower_bound: u32,
    expanded: u64,
    moves_seen: u64,
    /// A move whose cost overflowed. It matters only if no solution does without one.
    overflow: Option<Arrival>,
    /// The key last asked for.
    key: Vec<u8>,
}

impl<G: Game> BestFirst<G> {
    pub fn new(game: G, author: Author, uses_bound: bool) -> Self {
        Self {
            game,
            author,
            uses_bound,
            reached: Reached::default(),
            frontier: Frontier::new(),
            cross_check: matches!(author, Author::Game).then(CrossCheck::default),
            lower_bound: 0,
            expanded: 0,
            moves_seen: 0,
            overflow: None,
            key: Vec::new(),
        }
    }

    pub fn reached(&self) -> &Reached {
        &self.reached
    }

    fn advance(&mut self) -> Result<Option<Outcome>, GameError> {
        if self.reached.keys.len() == 0 {
            let start = self.game.start()?;
            let hash = self.load_key(&start);
            return self.reach(start, hash, Distance::default(), |_| Arrival::START).map(|()| None);
        }
        let Some(rank) = self.frontier.first_rank() else {
            return match self.overflow {
                Some(arrival) => Err(GameFault::CostOverflow.after(&self.reached.names_to(arrival))),
                None => Ok(Some(Outcome::Unsolvable)),
            };
        };
        self.raise_lower_bound(rank);
        if rank.left.is_none() {
            let (win, _) = self.frontier.pop(rank).expect("it has this rank");
            let solution = cross_check::confirm(&self.game, &self.reached, win, self.uses_bound)?;
            return Ok(Some(Outcome::Solved(solution)));
        }

        let (visits, states) = self.next_batch(rank);
        let placed = |(place, error): (usize, GameError)| error.after(&self.reached.names_to(visits[place].arrival));
        let moves_of_each = self.game.expand(&states).map_err(placed)?;
        assert_eq!(moves_of_each.len(), visits.len(), "`Game::expand` answers for every state");
        drop(states);
        for (visit, moves) in visits.into_iter().zip(moves_of_each) {
            self.follow(visit, moves)?;
        }
        Ok(None)
    }

    fn raise_lower_bound(&mut self, rank: Rank) {
        // Won states leave first, so behind any other the win is at least one more move away.
        let next_move = match self.author {
            Author::BuiltIn { least_move_cost, .. } if rank.left == Some(0) && !self.uses_bound => least_move_cost,
            _ => 0,
        };
        let total = u32::try_from(rank.total + u64::from(next_move)).unwrap_or(u32::MAX);
        self.lower_bound = self.lower_bound.max(total);
    }

    fn next_batch(&mut self, rank: Rank) -> (Vec<Visit>, Vec<G::State>) {
        let moves_per_state = self.moves_seen / self.expanded.max(1);
        let mut size = self.game.batch_size() as u64 / moves_per_state.max(1);
        if self.uses_bound {
            // A good bound leads straight to the win, past most of the states that tie with it.
            size = size.min(self.expanded / 32);
        }
        let mut visits = Vec::new();
        let mut states = Vec::new();
        while (visits.len() as u64) < size.max(1)
            && let Some((mut visit, state)) = self.frontier.pop(rank)
        {
            if !visit.is_twin && visit.distance > self.reached.node(visit.id).distance {
                visit.is_twin = true;
                if !self.wants_twin() {
                    continue;
                }
            }
            visits.push(visit);
            states.push(state);
        }
        (visits, states)
    }

    fn wants_twin(&mut self) -> bool {
        self.cross_check.as_mut().is_some_and(|check| check.wants_twin(self.expanded))
    }

    /// Takes in the moves of one state.
    fn follow(&mut self, visit: Visit, moves: Vec<Move<G::State>>) -> Result<(), GameError> {
        if let Some(check) = &mut self.cross_check {
            check.moves(&self.game, &mut self.reached, visit, &moves)?;
        }
        if visit.is_twin {
            return Ok(());
        }
        self.expanded += 1;
        self.moves_seen += moves.len() as u64;
        for Move { name, next, cost } in moves {
            let arrival = |reached: &mut Reached| reached.arrival(visit.id, &name);
            let hash = self.load_key(&next);
            match visit.distance.plus(cost) {
                Some(distance) => self.reach(next, hash, distance, arrival)?,
                None => self.overflow = Some(arrival(&mut self.reached)),
            }
        }
        Ok(())
    }

    /// Returns its hash.
    fn load_key(&mut self, state: &G::State) -> u64 {
        self.key.clear();
        self.game.key(state, &mut self.key);
        interner::hash(&self.key)
    }

    /// Notes a way to `state`, whose key is loaded. Most ways are of no use, and never need their `arrival`.
    fn reach(
        &mut self,
        state: G::State,
        hash: u64,
        distance: Distance,
        arrival: impl FnOnce(&mut Reached) -> Arrival,
    ) -> Result<(), GameError> {
        let (id, is_new) = self.reached.keys.intern(&self.key, hash);
        if !is_new && self.cross_check.is_some() && self.game.is_won(&state) != self.reached.node(id).is_won {
            let arrival = arrival(&mut self.reached);
            return Err(cross_check::unlike_twins(&self.reached, id, arrival));
        }
        let is_twin = !is_new && distance >= self.reached.node(id).distance;
        if is_twin && (self.reached.node(id).is_won || !self.wants_twin()) {
            return Ok(());
        }
        let arrival = arrival(&mut self.reached);
        if is_new {
            self.reached.push(Node { distance, arrival, is_won: self.game.is_won(&state), successors: None });
        } else if !is_twin {
            let node = self.reached.node_mut(id);
            node.distance = distance;
            node.arrival = arrival;
        }
        let left = self.left(id, &state);
        if left != Some(LOST) {
            self.frontier.push(Rank::new(distance, left), Visit { id, distance, arrival, is_twin }, state);
        }
        Ok(())
    }

    fn left(&self, id: Id, state: &G::State) -> Option<u32> {
        let bound = || if self.uses_bound { self.game.lower_bound(state) } else { 0 };
        (!self.reached.node(id).is_won).then(bound)
    }

    fn effort(&self) -> u64 {
        match self.author {
            Author::Game => self.moves_seen * EFFORT_PER_UNIT,
            Author::BuiltIn { effort_per_position, .. } => self.expanded * effort_per_position,
        }
    }
}

impl<G: Game> Engine for BestFirst<G> {
    type End = Ending;

    fn tick(&mut self, meter: &mut Meter) -> Option<Ending> {
        let ending = self.advance().transpose();
        meter.effort = self.effort();
        meter.visited = self.reached.keys.len() as u64;
        ending
    }

    fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    fn bytes(&self) -> u64 {
        let waiting_state = BYTES_PER_WAITING_STATE + 2 * self.key.len() as u64;
        self.reached.bytes() + self.frontier.len() as u64 * waiting_state
    }

    fn pays_for_memory(&self) -> bool {
        matches!(self.author, Author::BuiltIn { .. })
    }
}
