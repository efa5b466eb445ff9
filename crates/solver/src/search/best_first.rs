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
use super::keys::Keys;
use super::lookahead::{Lookahead, Twin, TwinSample};
use super::reached::{Arrival, Distance, Node, Reached, Successors};
use super::slices::Ending;
use crate::game::budget::{EFFORT_PER_UNIT, Meter};
use crate::game::error::{GameError, GameFault};
use crate::game::outcome::{Limit, Outcome};
use crate::game::rules::{Expansion, Game, Move, key_of};

/// The lower bound of a state that cannot be won.
const LOST: u32 = u32::MAX;
/// A waiting state is taken to hold this much, and its key twice over.
const BYTES_PER_WAITING_STATE: u64 = 64;

/// Whose rules are searched.
#[derive(Clone, Copy)]
pub(crate) enum Author {
    /// A game's own. They are cross-checked, and a unit of work is one move that they return.
    Game,
    /// A game's own, searched again for a win that is cheaper than `claimed`, or for any if that is `None`. Such a
    /// win is an error. The search gives up after `budget` moves.
    Auditor { claimed: Option<u32>, budget: u64 },
    /// This crate's. They are trusted, and work is time and memory, as in the kind's exact search.
    BuiltIn { effort_per_position: u64, least_move_cost: u32 },
}

pub(crate) struct BestFirst<G: Game> {
    game: G,
    author: Author,
    uses_bound: bool,
    has_used_bound: bool,
    reached: Reached,
    frontier: Frontier<G::State>,
    cross_check: Option<CrossCheck>,
    twins: TwinSample<G::State>,
    /// It begins when the search has its answer, which waits for it.
    lookahead: Option<Lookahead<G::State>>,
    lower_bound: u32,
    expanded: u64,
    moves_seen: u64,
    /// A move whose cost overflowed. It matters only if no solution does without one.
    overflow: Option<Arrival>,
    /// Room for the keys of one state's moves.
    keys: Keys,
}

impl<G: Game> BestFirst<G> {
    pub fn new(game: G, author: Author, uses_bound: bool) -> Self {
        Self {
            game,
            author,
            uses_bound,
            has_used_bound: false,
            reached: Reached::default(),
            frontier: Frontier::new(),
            cross_check: matches!(author, Author::Game).then(CrossCheck::default),
            twins: TwinSample::new(),
            lookahead: None,
            lower_bound: 0,
            expanded: 0,
            moves_seen: 0,
            overflow: None,
            keys: Keys::default(),
        }
    }

    /// Forgets the search so far, and begins one that is not cross-checked and ignores the bound.
    pub fn restart_as(&mut self, author: Author) {
        self.author = author;
        self.uses_bound = false;
        self.reached = Reached::default();
        self.frontier = Frontier::new();
        self.cross_check = None;
        self.lookahead = None;
        self.lower_bound = 0;
        self.expanded = 0;
        self.moves_seen = 0;
        self.overflow = None;
    }

    /// Whether the game has given any state a bound above 0.
    pub fn has_used_bound(&self) -> bool {
        self.has_used_bound
    }

    pub fn reached(&self) -> &Reached {
        &self.reached
    }

    fn advance(&mut self) -> Result<Option<Outcome>, GameError> {
        if self.reached.keys.len() == 0 {
            let start = self.game.start()?;
            let key = key_of(&self.game, &start);
            let key = (&key[..], interner::hash(&key));
            return self.reach(start, key, Distance::default(), |_| Arrival::START).map(|()| None);
        }
        if let Some(outcome) = self.end_of_audit() {
            return Ok(Some(outcome));
        }
        let first_rank = self.frontier.first_rank();
        let has_answer = first_rank.is_none_or(|rank| rank.left.is_none());
        if has_answer && self.cross_check.is_some() && self.look_ahead(first_rank)? {
            return Ok(None);
        }
        let Some(rank) = first_rank else {
            return match self.overflow {
                Some(arrival) => Err(GameFault::CostOverflow.after(&self.reached.names_to(arrival))),
                None => cross_check::confirm_dead_end(&self.game, &self.reached).map(|()| Some(Outcome::Unsolvable)),
            };
        };
        self.raise_lower_bound(rank);
        if rank.left.is_none() {
            let (win, _) = self.frontier.pop(rank).expect("it has this rank");
            let solution = cross_check::confirm_win(&self.game, &self.reached, win, self.uses_bound)?;
            return Ok(Some(Outcome::Solved(solution)));
        }

        let (visits, states) = self.next_batch(rank);
        let placed = |(place, error): (usize, GameError)| error.after(&self.reached.names_to(visits[place].arrival));
        let paid: Vec<_> = visits.iter().map(|&visit| self.paid(visit)).collect();
        let expansions = self.game.expand(&states, &paid).map_err(placed)?;
        assert_eq!(expansions.len(), visits.len(), "`Game::expand` answers for every state");
        for (&visit, state) in visits.iter().zip(states).filter(|(visit, _)| visit.is_twin) {
            self.twins.offer(Twin::new(visit, state));
        }
        let mut keys = std::mem::take(&mut self.keys);
        for (visit, expansion) in visits.into_iter().zip(expansions) {
            keys.load(&self.game, expansion.moves.iter().map(|offer| &offer.next));
            self.follow(visit, expansion, &keys)?;
        }
        self.keys = keys;
        Ok(None)
    }

    /// An audit that gets this far has found no cheaper win.
    fn end_of_audit(&self) -> Option<Outcome> {
        let Author::Auditor { claimed, budget } = self.author else { return None };
        let Some(rank) = self.frontier.first_rank() else { return Some(Outcome::Unsolvable) };
        match claimed {
            Some(claimed) if rank.total >= u64::from(claimed) => {
                Some(Outcome::Undecided { limit: Limit::Satisfied, lower_bound: claimed })
            }
            _ if self.moves_seen >= budget => {
                Some(Outcome::Undecided { limit: Limit::Budget, lower_bound: self.lower_bound })
            }
            _ => None,
        }
    }

    /// Does a part of the lookahead. Returns false once that is over. `win` is the rank of the solution.
    fn look_ahead(&mut self, win: Option<Rank>) -> Result<bool, GameError> {
        let lookahead = self.lookahead.get_or_insert_with(|| {
            let sample = std::mem::replace(&mut self.twins, TwinSample::new());
            Lookahead::new(sample, win.map(|rank| rank.total as u32), self.moves_seen, self.expanded)
        });
        lookahead.advance(&self.game, &self.reached)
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

    /// **Why nothing is lost:** the states of a batch tie in rank, so they may be expanded in any order.
    /// A win that one of them reaches still counts only when it is first in the frontier.
    fn next_batch(&mut self, rank: Rank) -> (Vec<Visit>, Vec<G::State>) {
        let moves_per_state = self.moves_seen / self.expanded.max(1);
        let mut size = self.game.batch_size() as u64 / moves_per_state.max(1);
        if let Author::Auditor { budget, .. } = self.author {
            size = size.min((budget - self.moves_seen).div_ceil(moves_per_state.max(1)));
        }
        if rank.left > Some(0) {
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
                if !self.wants_twin(visit.id) {
                    if self.cross_check.is_some() {
                        self.twins.offer(Twin::new(visit, state));
                    }
                    continue;
                }
            }
            visits.push(visit);
            states.push(state);
        }
        (visits, states)
    }

    fn wants_twin(&mut self, id: Id) -> bool {
        let original = &mut self.reached.node_mut(id).successors;
        self.cross_check.as_mut().is_some_and(|check| check.wants_twin(original, self.expanded))
    }

    /// What lets the game omit moves. **Why nothing is lost:** the move that stands in for an omitted one
    /// has been followed, since it was no twin's, and its way had no free move and cost no more. So the
    /// omitted one would not have been a nearer way, and [`reach`](Self::reach) would have dropped it.
    fn paid(&self, visit: Visit) -> Option<u32> {
        let is_checked = self.cross_check.is_some() && CrossCheck::wants_whole(&self.reached, visit, self.moves_seen);
        let may_omit = visit.distance.free_moves == 0 && !is_checked;
        may_omit.then_some(visit.distance.cost)
    }

    /// Takes in the moves of one state.
    fn follow(&mut self, visit: Visit, expansion: Expansion<G::State>, keys: &Keys) -> Result<(), GameError> {
        if let Some(check) = &mut self.cross_check {
            check.expansion(&self.game, &mut self.reached, visit, &expansion, keys)?;
        }
        if visit.is_twin {
            return Ok(());
        }
        let Expansion { moves, omitted } = expansion;
        // An earlier state of the batch may have found a nearer way here, which has yet to be expanded.
        let node = self.reached.node_mut(visit.id);
        node.is_expanded = node.distance == visit.distance;
        self.expanded += 1;
        self.moves_seen += moves.len() as u64 + u64::from(omitted);
        for (Move { name, next, cost }, key) in moves.into_iter().zip(keys.iter()) {
            let arrival = |reached: &mut Reached| reached.arrival(visit.id, &name);
            match visit.distance.plus(cost) {
                Some(distance) => self.reach(next, key, distance, arrival)?,
                None => self.overflow = Some(arrival(&mut self.reached)),
            }
        }
        Ok(())
    }

    /// Notes a way to `state`. Most ways are of no use, and never need their `arrival`.
    fn reach(
        &mut self,
        state: G::State,
        (key, hash): (&[u8], u64),
        distance: Distance,
        arrival: impl FnOnce(&mut Reached) -> Arrival,
    ) -> Result<(), GameError> {
        if let Author::Auditor { claimed, .. } = self.author
            && self.game.is_won(&state)
            && claimed.is_none_or(|claimed| distance.cost < claimed)
        {
            let arrival = arrival(&mut self.reached);
            return Err(GameFault::OverlookedWin { cost: distance.cost }.after(&self.reached.names_to(arrival)));
        }
        let (id, is_new) = self.reached.keys.intern(key, hash);
        if !is_new && self.cross_check.is_some() && self.game.is_won(&state) != self.reached.node(id).is_won {
            let arrival = arrival(&mut self.reached);
            return Err(cross_check::unlike_twins(&self.reached, id, arrival));
        }
        let is_twin = !is_new && distance >= self.reached.node(id).distance;
        if is_twin && (self.cross_check.is_none() || self.reached.node(id).is_won) {
            return Ok(());
        }
        let arrival = arrival(&mut self.reached);
        if is_twin && !self.wants_twin(id) {
            self.twins.offer(Twin { id, arrival, cost: distance.cost, state });
            return Ok(());
        }
        if is_new {
            self.reached.push(Node {
                distance,
                arrival,
                is_won: self.game.is_won(&state),
                is_expanded: false,
                successors: Successors::Unexpanded,
            });
        } else if !is_twin {
            let node = self.reached.node_mut(id);
            node.distance = distance;
            node.arrival = arrival;
            node.is_expanded = false;
        }
        let left = self.left(id, &state);
        self.has_used_bound |= left > Some(0);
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
            Author::Game | Author::Auditor { .. } => self.moves_seen * EFFORT_PER_UNIT,
            Author::BuiltIn { effort_per_position, .. } => self.expanded * effort_per_position,
        }
    }
}

impl<G: Game> Engine for BestFirst<G> {
    type End = Ending;

    fn tick(&mut self, meter: &mut Meter) -> Option<Ending> {
        let ending = self.advance().transpose();
        meter.effort = self.effort();
        meter.shared_effort = self.lookahead.as_ref().map_or(0, Lookahead::moves_seen) * EFFORT_PER_UNIT;
        meter.visited = self.reached.keys.len() as u64;
        ending
    }

    fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    fn bytes(&self) -> u64 {
        let waiting_state = BYTES_PER_WAITING_STATE + 2 * self.reached.keys.mean_length();
        self.reached.bytes() + self.frontier.len() as u64 * waiting_state
    }

    fn pays_for_memory(&self) -> bool {
        matches!(self.author, Author::BuiltIn { .. })
    }
}
