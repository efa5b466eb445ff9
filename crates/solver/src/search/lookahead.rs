//! Plays on from twins, to detect a key that drops something which matters only a few moves later.
//!
//! A search expands one state for each key. Its verdict holds for the real game if no other state can do more: each
//! move of a state whose key was expanded must lead to a key that the search has reached, at no greater cost. This
//! tests that on the states that follow a sample of twins, once the search has ended. It can only turn an answer
//! into an error, and is not charged to the budget.

use std::collections::VecDeque;

use compact_str::CompactString;
use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::frontier::Visit;
use super::interner::Id;
use super::keys::Keys;
use super::reached::{Arrival, Reached};
use crate::game::error::{GameError, GameFault};
use crate::game::rules::{Game, Move};

/// Self-loops and other twins may take this many moves, or each a share of the search's own if that is more.
const LEAST_MOVES: [u64; 2] = [2_000, 500];
const SEARCH_MOVES_PER_MOVE: u64 = 100;
/// Where following every twin to the end takes no more moves than this, that is done.
const EXHAUSTIVE_MOVES: u64 = 10_000;
/// The sample holds at most this many states of each of its two kinds.
const MAX_SAMPLE: usize = 512;
/// The sample keeps this many self-loops of each move name, and then ever fewer.
const FIRST_LOOPS: u32 = 32;
/// A line of play is followed through this many further self-loops, since each may count up something hidden.
const MAX_LOOPS_IN_LINE: u8 = 8;

/// A state whose key another state stands for.
pub(super) struct Twin<State> {
    pub id: Id,
    pub arrival: Arrival,
    /// What it costs to get there.
    pub cost: u32,
    pub state: State,
}

impl<State> Twin<State> {
    pub fn new(visit: Visit, state: State) -> Self {
        Self { id: visit.id, arrival: visit.arrival, cost: visit.distance.cost, state }
    }
}

/// The twins that a search keeps for the lookahead.
pub(super) struct TwinSample<State> {
    /// A self-loop is a move to its own state's key. It is the usual sign of a dropped field, so rare ones are all
    /// kept. Each comes with the number of earlier self-loops of the same name.
    self_loops: Vec<(u32, Twin<State>)>,
    loops_by_name: HashMap<Id, u32, FixedState>,
    /// One in every `stride` of the other twins.
    others: Vec<Twin<State>>,
    others_met: u64,
    stride: u64,
}

impl<State> TwinSample<State> {
    pub fn new() -> Self {
        Self { self_loops: Vec::new(), loops_by_name: HashMap::default(), others: Vec::new(), others_met: 0, stride: 1 }
    }

    pub fn offer(&mut self, twin: Twin<State>) {
        if twin.arrival.parent == twin.id {
            let count = self.loops_by_name.entry(twin.arrival.name).or_default();
            let earlier = std::mem::replace(count, count.saturating_add(1));
            if earlier < FIRST_LOOPS || earlier.is_power_of_two() {
                self.self_loops.push((earlier, twin));
            }
            if self.self_loops.len() > MAX_SAMPLE {
                self.keep_rarest_loops(MAX_SAMPLE / 2);
            }
            return;
        }
        if self.others_met.is_multiple_of(self.stride) {
            self.others.push(twin);
        }
        self.others_met += 1;
        if self.others.len() > MAX_SAMPLE {
            self.others = std::mem::take(&mut self.others).into_iter().step_by(2).collect();
            self.stride *= 2;
        }
    }

    fn keep_rarest_loops(&mut self, count: usize) {
        self.self_loops.sort_by_key(|&(earlier, _)| earlier);
        self.self_loops.truncate(count);
    }
}

/// The last move of a way from a twin to a state.
enum Link {
    Twin(Arrival),
    Move { previous: usize, name: CompactString },
}

/// A state that waits to be expanded.
struct Waiting {
    id: Id,
    cost: u32,
    /// Its place in [`Lookahead::links`].
    link: usize,
    /// The link at which its line of play began. Lines know nothing of each other's visits.
    line: usize,
    loops_in_line: u8,
}

/// The states that descend from one kind of twin, in breadth-first order.
struct Queue<State> {
    waiting: VecDeque<(Waiting, State)>,
    moves_seen: u64,
    budget: u64,
}

pub(super) struct Lookahead<State> {
    /// Self-loops and other twins each have a budget of their own, so that neither crowds the other out.
    queues: [Queue<State>; 2],
    links: Vec<Link>,
    /// The least cost at which each line has reached each position.
    visited: HashMap<(usize, Id), u32, FixedState>,
    /// A state that costs this much cannot lead to a cheaper win than the search's.
    claimed: u32,
    moves_per_state: u64,
}

impl<State> Lookahead<State> {
    /// The search has seen `moves` moves of `expanded` states, and its solution costs `claimed`.
    pub fn new(mut sample: TwinSample<State>, claimed: Option<u32>, moves: u64, expanded: u64) -> Self {
        let claimed = claimed.unwrap_or(u32::MAX);
        sample.self_loops.retain(|(_, twin)| twin.cost < claimed);
        sample.others.retain(|twin| twin.cost < claimed);
        let moves_per_state = moves.div_ceil(expanded.max(1)).max(1);
        let twins = (sample.self_loops.len() + sample.others.len()) as u64;
        let exhaustive = Some(twins * moves).filter(|&all| all <= EXHAUSTIVE_MOVES);
        let [loop_budget, other_budget] =
            LEAST_MOVES.map(|least| least.max(moves / SEARCH_MOVES_PER_MOVE).max(exhaustive.unwrap_or(0)));
        if exhaustive.is_none() {
            // A few twins that are followed for three moves show more than many that are followed for one.
            let moves_per_twin = moves_per_state.saturating_pow(3).div_ceil(2);
            let count = |budget: u64| (budget / moves_per_twin).clamp(2, MAX_SAMPLE as u64) as usize;
            sample.keep_rarest_loops(count(loop_budget));
            let stride = sample.others.len().div_ceil(count(other_budget)).max(1);
            sample.others = sample.others.into_iter().step_by(stride).collect();
        }

        let mut links = Vec::new();
        let mut visited = HashMap::default();
        let self_loops = sample.self_loops.into_iter().map(|(_, twin)| twin).collect();
        let queues = [(self_loops, loop_budget), (sample.others, other_budget)].map(|(twins, budget): (Vec<_>, _)| {
            let begin = |Twin { id, arrival, cost, state }| {
                let link = links.len();
                links.push(Link::Twin(arrival));
                visited.insert((link, id), cost);
                (Waiting { id, cost, link, line: link, loops_in_line: 0 }, state)
            };
            Queue { waiting: twins.into_iter().map(begin).collect(), moves_seen: 0, budget }
        });
        Self { queues, links, visited, claimed, moves_per_state }
    }

    pub fn moves_seen(&self) -> u64 {
        self.queues.iter().map(|queue| queue.moves_seen).sum()
    }

    /// Expands one batch of states. Returns false if there was nothing left to do.
    pub fn advance<G: Game<State = State>>(&mut self, game: &G, reached: &Reached) -> Result<bool, GameError> {
        let is_unfinished = |queue: &Queue<State>| !queue.waiting.is_empty() && queue.moves_seen < queue.budget;
        let Some(kind) = self.queues.iter().position(is_unfinished) else { return Ok(false) };
        let moves = (game.batch_size() as u64).min(self.queues[kind].budget - self.queues[kind].moves_seen);
        let waiting = &mut self.queues[kind].waiting;
        let size = waiting.len().min(1 + (moves / self.moves_per_state) as usize);
        // The search has no record of where the other keys lead.
        let comparable = waiting.drain(..size).filter(|(here, _)| reached.node(here.id).is_expanded);
        let (batch, states): (Vec<_>, Vec<_>) = comparable.unzip();
        let expansions = game.expand(&states, &vec![None; states.len()]);
        let expansions =
            expansions.map_err(|(place, error)| error.after(&self.names_to(reached, batch[place].link)))?;
        drop(states);
        let mut keys = Keys::default();
        for (here, expansion) in batch.into_iter().zip(expansions) {
            self.queues[kind].moves_seen += expansion.moves.len() as u64;
            keys.load(game, expansion.moves.iter().map(|offer| &offer.next));
            for (offer, key) in expansion.moves.into_iter().zip(keys.iter()) {
                let id = self.check_move(game, reached, &here, &offer, key)?;
                let cost = here.cost.saturating_add(offer.cost);
                if cost < self.claimed
                    && reached.node(id).is_expanded
                    && let Some(next) = self.step(&here, offer.name, id, cost)
                {
                    self.queues[kind].waiting.push_back((next, offer.next));
                }
            }
        }
        Ok(true)
    }

    /// Returns the position that the move leads to, or an error if the search has overlooked such a move.
    fn check_move<G: Game<State = State>>(
        &self,
        game: &G,
        reached: &Reached,
        here: &Waiting,
        offer: &Move<State>,
        (key, hash): (&[u8], u64),
    ) -> Result<Id, GameError> {
        let original = reached.node(here.id);
        let Some(cost) = original.distance.cost.checked_add(offer.cost) else { return Ok(here.id) };
        let is_covered = |&id: &Id| {
            let next = reached.node(id);
            next.distance.cost <= cost && next.is_won == game.is_won(&offer.next)
        };
        reached.keys.find(key, hash).filter(is_covered).ok_or_else(|| {
            let fault = GameFault::UnlikeTwins { other: reached.names_to(original.arrival) };
            fault.after(&self.names_to(reached, here.link))
        })
    }

    /// Returns `None` if the line has been to that position at no greater cost. A self-loop begins a new line.
    fn step(&mut self, here: &Waiting, name: CompactString, id: Id, cost: u32) -> Option<Waiting> {
        let link = self.links.len();
        let next = match id == here.id && here.loops_in_line < MAX_LOOPS_IN_LINE {
            true => Waiting { id, cost, link, line: link, loops_in_line: here.loops_in_line + 1 },
            false => Waiting { id, cost, link, ..*here },
        };
        let least = self.visited.entry((next.line, id)).or_insert(u32::MAX);
        (cost < *least).then(|| {
            *least = cost;
            self.links.push(Link::Move { previous: here.link, name });
            next
        })
    }

    fn names_to(&self, reached: &Reached, mut link: usize) -> Vec<String> {
        let mut since_twin = Vec::new();
        loop {
            match &self.links[link] {
                Link::Twin(arrival) => {
                    return reached.names_to(*arrival).into_iter().chain(since_twin.into_iter().rev()).collect();
                }
                Link::Move { previous, name } => {
                    since_twin.push(name.to_string());
                    link = *previous;
                }
            }
        }
    }
}
