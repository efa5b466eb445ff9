//! Plays on from twins, to detect a key that omits something which only matters a few moves later.
//!
//! A search expands one state for each key. Its verdict holds for the real game if no twin can do more than its
//! representative: every move from a state whose key was expanded must lead to a key that the search reached at no
//! greater cost. Once the search has an answer, the lookahead tests that condition on the states that follow a sample
//! of twins. It can only turn an answer into an error, and is not charged to the budget.
//!
//! A count of solutions or a search for dead ends also needs that no twin can do less. A *strict* lookahead therefore
//! requires the very same successors.
//!
//! - A *self-loop* is a twin that is reached by a move from a state with the same key.
//! - A *line* is the breadth-first search that starts at one twin.

use std::collections::VecDeque;

use compact_str::CompactString;
use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::cross_check::CrossCheck;
use super::interner::Id;
use super::key_buffer::KeyBuffer;
use super::open_list::OpenEntry;
use super::registry::{ParentEdge, StateRegistry, Successors};
use crate::game::error::{GameError, GameFault};
use crate::game::rules::{Game, Move};

/// The lookahead may generate this many moves from the self-loops, however small the main search was.
const MIN_LOOP_BUDGET: u64 = 2_000;
/// The lookahead may generate this many moves from the other twins, however small the main search was.
const MIN_OTHER_BUDGET: u64 = 500;
/// After a larger search, each of those budgets is the number of moves that the search generated, divided by this.
const BUDGET_DIVISOR: u64 = 100;
/// The depth to aim for when not every twin can be followed to the end. Following a few twins for several moves detects
/// more than following many twins for one move.
const TARGET_DEPTH: u32 = 3;
/// The fewest twins of each sort that a budget is shared between, however many moves a state has.
const MIN_TWINS_FOLLOWED: u64 = 2;
/// If following every sampled twin to the end takes no more moves than this, the lookahead does so.
const EXHAUSTIVE_MOVES: u64 = 10_000;
/// The sample holds at most this many self-loops, and this many other twins.
const MAX_SAMPLE: usize = 512;
/// The sample keeps this many self-loops for each move name, and then another each time that name's count doubles.
const INITIAL_LOOPS_PER_NAME: u32 = 32;
/// The most further self-loops that are followed from one twin. Several are needed, because each may increment a
/// counter that the key omits.
const MAX_LOOPS_IN_LINE: u8 = 8;

/// A state that has the same key as the representative of position `id`.
pub(super) struct Twin<State> {
    pub id: Id,
    pub edge: ParentEdge,
    /// The cost of the path to this state.
    pub cost: u32,
    pub state: State,
}

impl<State> Twin<State> {
    pub fn new(entry: OpenEntry, state: State) -> Self {
        Self { id: entry.id, edge: entry.edge, cost: entry.path_cost.cost, state }
    }
}

/// The twins that a search keeps for the lookahead.
pub(super) struct TwinSample<State> {
    /// The self-loops, each with the number of earlier self-loops that had the same move name. A self-loop is the usual
    /// symptom of a key that omits a field, so rare ones are all kept.
    self_loops: Vec<(u32, Twin<State>)>,
    loops_by_name: HashMap<Id, u32, FixedState>,
    /// One in every `stride` of the other twins. The stride doubles whenever the sample is full.
    others: Vec<Twin<State>>,
    others_seen: u64,
    stride: u64,
}

impl<State> TwinSample<State> {
    pub fn new() -> Self {
        Self {
            self_loops: Vec::new(),
            loops_by_name: HashMap::default(),
            others: Vec::new(),
            others_seen: 0,
            stride: 1,
        }
    }

    pub fn offer(&mut self, twin: Twin<State>) {
        if twin.edge.parent == twin.id {
            let count = self.loops_by_name.entry(twin.edge.name).or_default();
            let earlier = std::mem::replace(count, count.saturating_add(1));
            if earlier < INITIAL_LOOPS_PER_NAME || earlier.is_power_of_two() {
                self.self_loops.push((earlier, twin));
            }
            if self.self_loops.len() > MAX_SAMPLE {
                self.keep_rarest_loops(MAX_SAMPLE / 2);
            }
            return;
        }
        if self.others_seen.is_multiple_of(self.stride) {
            self.others.push(twin);
        }
        self.others_seen += 1;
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

/// The last move of a path to a state. Following the links back to a twin gives the path for an error message.
enum Link {
    Twin(ParentEdge),
    Move { previous: usize, name: CompactString },
}

/// The bookkeeping for a state that is waiting to be expanded.
struct Pending {
    id: Id,
    cost: u32,
    /// The index of the state's last move in [`Lookahead::links`].
    link: usize,
    /// The link at which the state's line began, which identifies the line. Each line has its own set of visited
    /// positions.
    line: usize,
    loops_in_line: u8,
}

/// The states that descend from either the self-loops or the other twins, in breadth-first order.
struct PendingQueue<State> {
    waiting: VecDeque<(Pending, State)>,
    moves_seen: u64,
    budget: u64,
}

pub(super) struct Lookahead<State> {
    /// The queues for the self-loops and for the other twins. Each has its own budget, so that neither starves the
    /// other.
    queues: [PendingQueue<State>; 2],
    links: Vec<Link>,
    /// The least cost at which each line has reached each position.
    visited: HashMap<(usize, Id), u32, FixedState>,
    /// The cost of the search's solution. A state that costs this much cannot lead to a cheaper win.
    claimed: u32,
    moves_per_state: u64,
    /// The buffers for comparing successors, if the lookahead is strict.
    strict_check: Option<CrossCheck>,
}

impl<State> Lookahead<State> {
    /// Creates the lookahead for a search that saw `moves` moves from `expanded` states. `claimed` is the cost of the
    /// search's solution, or `None` if it found none.
    pub fn new(mut sample: TwinSample<State>, claimed: Option<u32>, moves: u64, expanded: u64) -> Self {
        let claimed = claimed.unwrap_or(u32::MAX);
        sample.self_loops.retain(|(_, twin)| twin.cost < claimed);
        sample.others.retain(|twin| twin.cost < claimed);
        let moves_per_state = moves.div_ceil(expanded.max(1)).max(1);
        let twins = (sample.self_loops.len() + sample.others.len()) as u64;
        // Following one twin to the end is estimated to take as many moves as the whole search did.
        let exhaustive = Some(twins * moves).filter(|&all| all <= EXHAUSTIVE_MOVES);
        let [loop_budget, other_budget] = [MIN_LOOP_BUDGET, MIN_OTHER_BUDGET]
            .map(|least| least.max(moves / BUDGET_DIVISOR).max(exhaustive.unwrap_or(0)));
        if exhaustive.is_none() {
            // Keep as many twins as the budget allows, if each takes half the moves of a full tree of the target depth.
            let moves_per_twin = moves_per_state.saturating_pow(TARGET_DEPTH).div_ceil(2);
            let count = |budget: u64| (budget / moves_per_twin).clamp(MIN_TWINS_FOLLOWED, MAX_SAMPLE as u64) as usize;
            sample.keep_rarest_loops(count(loop_budget));
            let stride = sample.others.len().div_ceil(count(other_budget)).max(1);
            sample.others = sample.others.into_iter().step_by(stride).collect();
        }

        let mut links = Vec::new();
        let mut visited = HashMap::default();
        let self_loops = sample.self_loops.into_iter().map(|(_, twin)| twin).collect();
        let queues = [(self_loops, loop_budget), (sample.others, other_budget)].map(|(twins, budget): (Vec<_>, _)| {
            let begin = |Twin { id, edge, cost, state }| {
                let link = links.len();
                links.push(Link::Twin(edge));
                visited.insert((link, id), cost);
                (Pending { id, cost, link, line: link, loops_in_line: 0 }, state)
            };
            PendingQueue { waiting: twins.into_iter().map(begin).collect(), moves_seen: 0, budget }
        });
        Self { queues, links, visited, claimed, moves_per_state, strict_check: None }
    }

    pub fn strict_if(self, is_strict: bool) -> Self {
        Self { strict_check: is_strict.then(CrossCheck::default), ..self }
    }

    pub fn moves_seen(&self) -> u64 {
        self.queues.iter().map(|queue| queue.moves_seen).sum()
    }

    /// Expands one batch of states. Returns false if there was nothing left to do.
    pub fn advance<G: Game<State = State>>(&mut self, game: &G, registry: &StateRegistry) -> Result<bool, GameError> {
        let is_unfinished = |queue: &PendingQueue<State>| !queue.waiting.is_empty() && queue.moves_seen < queue.budget;
        let Some(queue_index) = self.queues.iter().position(is_unfinished) else { return Ok(false) };
        let PendingQueue { waiting, moves_seen, budget } = &mut self.queues[queue_index];
        let moves = (game.batch_size() as u64).min(*budget - *moves_seen);
        let size = waiting.len().min(1 + (moves / self.moves_per_state) as usize);
        // Skip positions that the search did not expand, because it has no record of where their moves lead.
        let comparable = waiting.drain(..size).filter(|(here, _)| registry.node(here.id).is_expanded);
        let (batch, states): (Vec<_>, Vec<_>) = comparable.unzip();
        let expansions = game.expand(&states, &vec![None; states.len()]);
        let expansions =
            expansions.map_err(|(index, error)| error.after(&self.names_to(registry, batch[index].link)))?;
        drop(states);
        let mut keys = KeyBuffer::default();
        for (here, expansion) in batch.into_iter().zip(expansions) {
            self.queues[queue_index].moves_seen += expansion.moves.len() as u64;
            keys.load(game, expansion.moves.iter().map(|legal_move| &legal_move.next));
            if let Some(check) = &mut self.strict_check
                && let Successors::Known(expected) = registry.node(here.id).successors
                && check.fingerprint(game, registry.keys.get(here.id), &expansion.moves, &keys) != expected
            {
                return Err(self.unlike_twins(registry, &here));
            }
            for (legal_move, key) in expansion.moves.into_iter().zip(keys.iter()) {
                let id = self.check_move(game, registry, &here, &legal_move, key)?;
                let cost = here.cost.saturating_add(legal_move.cost);
                if cost < self.claimed
                    && registry.node(id).is_expanded
                    && let Some(next) = self.step(&here, legal_move.name, id, cost)
                {
                    self.queues[queue_index].waiting.push_back((next, legal_move.next));
                }
            }
        }
        Ok(true)
    }

    /// Returns the position that the move leads to. Returns an error unless the search reached that position at no
    /// greater cost, and agrees on whether it is won.
    fn check_move<G: Game<State = State>>(
        &self,
        game: &G,
        registry: &StateRegistry,
        here: &Pending,
        legal_move: &Move<State>,
        (key, hash): (&[u8], u64),
    ) -> Result<Id, GameError> {
        let representative = registry.node(here.id);
        // The search did not register the target of a move whose cost overflows, so there is nothing to compare.
        let Some(cost) = representative.path_cost.cost.checked_add(legal_move.cost) else { return Ok(here.id) };
        let is_covered = |&id: &Id| {
            let next = registry.node(id);
            next.path_cost.cost <= cost && next.is_won == game.is_won(&legal_move.next)
        };
        registry.keys.find(key, hash).filter(is_covered).ok_or_else(|| self.unlike_twins(registry, here))
    }

    fn unlike_twins(&self, registry: &StateRegistry, here: &Pending) -> GameError {
        let fault = GameFault::UnlikeTwins { other: registry.names_to(registry.node(here.id).edge) };
        fault.after(&self.names_to(registry, here.link))
    }

    /// Extends a line by one move. Returns `None` if the line has already reached that position at no greater cost. A
    /// self-loop starts a new line, up to [`MAX_LOOPS_IN_LINE`] times.
    fn step(&mut self, here: &Pending, name: CompactString, id: Id, cost: u32) -> Option<Pending> {
        let link = self.links.len();
        let next = match id == here.id && here.loops_in_line < MAX_LOOPS_IN_LINE {
            true => Pending { id, cost, link, line: link, loops_in_line: here.loops_in_line + 1 },
            false => Pending { id, cost, link, ..*here },
        };
        let least = self.visited.entry((next.line, id)).or_insert(u32::MAX);
        (cost < *least).then(|| {
            *least = cost;
            self.links.push(Link::Move { previous: here.link, name });
            next
        })
    }

    /// Returns the names of the moves from the game's start, through a twin, to `link`.
    fn names_to(&self, registry: &StateRegistry, mut link: usize) -> Vec<String> {
        let mut since_twin = Vec::new();
        loop {
            match &self.links[link] {
                Link::Twin(edge) => {
                    return registry.names_to(*edge).into_iter().chain(since_twin.into_iter().rev()).collect();
                }
                Link::Move { previous, name } => {
                    since_twin.push(name.to_string());
                    link = *previous;
                }
            }
        }
    }
}
