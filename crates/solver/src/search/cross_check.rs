//! Cheap checks that a game's own rules meet the requirements of [`Game`].
//!
//! During the search, a sample of twins is expanded and compared with their representatives. At the end, one path is
//! replayed from a fresh start. The checks are not charged to the budget, and can only turn an answer into an error.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::interner::{self, Id};
use super::key_buffer::KeyBuffer;
use super::open_list::OpenEntry;
use super::registry::{Fingerprint, ParentEdge, StateRegistry, Successors};
use super::replay::{self, Playthrough};
use crate::game::error::{GameError, GameFault};
use crate::game::rules::{Expansion, Game, Move, key_of};
use crate::game::solution::Solution;

/// The number of twins that are compared before sampling starts. This covers every twin of a small level.
const INITIAL_TWIN_CHECKS: u64 = 64;
/// The game may not omit any move until the search has seen this many moves.
const INITIAL_FULL_MOVES: u64 = 1_000;
/// The sampling rate. The game must return all the moves of one position in this many, and the cross-check may compare
/// one more twin each time the search has expanded this many states.
const POSITIONS_PER_CHECK: u64 = 128;
/// The sample takes at most one twin in this many. Without a stride, the sampled twin would always come from a
/// position's first move.
const STRIDE: u64 = 3;

/// The cross-check's counters, and its reusable buffers.
#[derive(Default)]
pub(super) struct CrossCheck {
    twins_seen: u64,
    twins_compared: u64,
    /// A buffer of each successor's cost, paired with a hash of its key and of whether it is won.
    successors: Vec<(u64, u32)>,
    /// A buffer of each move's name hash and index.
    names: Vec<(u64, usize)>,
}

impl CrossCheck {
    /// Returns whether to compare a newly found twin with its representative, whose successors are `recorded`.
    pub fn wants_twin(&mut self, recorded: &mut Successors, expanded: u64) -> bool {
        if *recorded == Successors::Unknown {
            return false;
        }
        self.twins_seen += 1;
        let has_room = self.twins_compared < INITIAL_TWIN_CHECKS + expanded / POSITIONS_PER_CHECK;
        let is_sampled = has_room && self.twins_seen.is_multiple_of(STRIDE);
        let is_wanted = self.twins_seen <= INITIAL_TWIN_CHECKS || is_sampled;
        self.twins_compared += u64::from(is_wanted);
        if is_wanted && *recorded == Successors::Unexpanded {
            *recorded = Successors::Wanted;
        }
        is_wanted
    }

    /// Returns whether the game must return every move of this state. Only such states reliably reveal twins, because
    /// the moves that a game omits are the ones that lead to known keys.
    pub fn needs_all_moves(registry: &StateRegistry, entry: OpenEntry, moves_seen: u64) -> bool {
        let is_in_sample = moves_seen < INITIAL_FULL_MOVES || u64::from(entry.id).is_multiple_of(POSITIONS_PER_CHECK);
        is_in_sample || entry.is_twin || registry.node(entry.id).successors == Successors::Wanted
    }

    /// Checks that the moves have different names, and that they lead to the same keys at the same costs as the moves
    /// of an earlier state with this key. Records the representative's successors for later comparisons, if the
    /// list of moves `is_complete`.
    pub fn check_expansion<G: Game>(
        &mut self,
        game: &G,
        registry: &mut StateRegistry,
        entry: OpenEntry,
        moves: &[Move<G::State>],
        keys: &KeyBuffer,
        is_complete: bool,
    ) -> Result<(), GameError> {
        if let Some(name) = self.repeated_name(moves) {
            return Err(GameFault::RepeatedName(name.into()).after(&registry.names_to(entry.edge)));
        }
        let found = match is_complete {
            true => Successors::Known(self.fingerprint(game, registry.keys.get(entry.id), moves, keys)),
            false => Successors::Unknown,
        };
        match (registry.node(entry.id).successors, found) {
            (Successors::Known(before), Successors::Known(now)) if before != now => {
                return Err(unlike_twins(registry, entry.id, entry.edge));
            }
            (Successors::Known(_), _) => {}
            _ if entry.is_twin => {}
            _ => registry.update(entry.id, |node| node.successors = found),
        }
        Ok(())
    }

    fn repeated_name<'a, State>(&mut self, moves: &'a [Move<State>]) -> Option<&'a str> {
        let name = |index: usize| &*moves[index].name;
        self.names.clear();
        self.names.extend((0..moves.len()).map(|index| (interner::hash(name(index).as_bytes()), index)));
        self.names.sort_unstable_by_key(|&(hash, _)| hash);
        self.names.windows(2).find_map(|pair| {
            let (hash, index) = pair[0];
            let (next_hash, next_index) = pair[1];
            (hash == next_hash && name(index) == name(next_index)).then(|| name(index))
        })
    }

    /// Hashes a state's successors. The hash covers only the cheapest move to each other key, because no shortest
    /// solution needs any other move.
    pub fn fingerprint<G: Game>(
        &mut self,
        game: &G,
        own_key: &[u8],
        moves: &[Move<G::State>],
        keys: &KeyBuffer,
    ) -> Fingerprint {
        self.successors.clear();
        let own_hash = interner::hash(own_key);
        let successors = keys
            .iter()
            .zip(moves)
            .map(|((_, hash), legal_move)| (hash ^ u64::from(game.is_won(&legal_move.next)), legal_move.cost));
        self.successors.extend(successors.filter(|&(hash, _)| hash != own_hash));
        self.successors.sort_unstable();
        self.successors.dedup_by_key(|&mut (hash, _)| hash);
        Fingerprint::new(FixedState::default().hash_one(&self.successors))
    }
}

/// Returns the error for a twin, reached by `edge`, that plays differently from the representative of position `id`.
pub(super) fn unlike_twins(registry: &StateRegistry, id: Id, edge: ParentEdge) -> GameError {
    GameFault::UnlikeTwins { other: registry.names_to(registry.node(id).edge) }.after(&registry.names_to(edge))
}

/// Replays the path to `win`, and returns it as a solution. Checks that it costs what the search computed, and that the
/// heuristic overestimates nowhere along it.
pub(super) fn confirm_win<G: Game>(
    game: &G,
    registry: &StateRegistry,
    win: OpenEntry,
    uses_heuristic: bool,
) -> Result<Solution, GameError> {
    let names = registry.names_to(win.edge);
    let Playthrough { states, costs_left } = replay::play(game, &names).map_err(unrepeatable)?;
    for (played, (state, &cost)) in states.iter().zip(&costs_left).enumerate().filter(|_| uses_heuristic) {
        let bound = game.lower_bound(state);
        if bound > cost {
            return Err(GameFault::BoundTooHigh { bound, cost }.after(&names[..played]));
        }
    }
    if costs_left[0] != win.path_cost.cost {
        return Err(GameFault::Unrepeatable.after(&names));
    }
    compare_with_replay(game, registry, win.id, &names, states)?;
    Ok(Solution::of_names(names, win.path_cost.cost))
}

/// Replays the path to the last position of a search that ran out of states. This detects rules that keep hidden state
/// between calls, and so run out of moves too early.
pub(super) fn confirm_exhausted<G: Game>(game: &G, registry: &StateRegistry) -> Result<(), GameError> {
    confirm_path(game, registry, registry.keys.len() as Id - 1)
}

/// Replays the path to position `last`, and checks that it plays as it did in the search.
pub(super) fn confirm_path<G: Game>(game: &G, registry: &StateRegistry, last: Id) -> Result<(), GameError> {
    let names = registry.names_to(registry.node(last).edge);
    let played = replay::play(game, &names).map_err(unrepeatable)?;
    compare_with_replay(game, registry, last, &names, played.states)
}

/// Reinterprets a replay's error. The search has already played these moves, so a missing one means that the rules are
/// not deterministic.
pub(super) fn unrepeatable(error: GameError) -> GameError {
    match error.fault {
        GameFault::NoSuchMove(_) | GameFault::NotWon => GameFault::Unrepeatable.after(&error.moves),
        _ => error,
    }
}

/// Checks that the replayed `states`, on the path `names` to position `last`, have the keys, the wins and the
/// successors that the search recorded.
fn compare_with_replay<G: Game>(
    game: &G,
    registry: &StateRegistry,
    last: Id,
    names: &[String],
    mut states: Vec<G::State>,
) -> Result<(), GameError> {
    let mut ids = registry.positions_before(registry.node(last).edge);
    ids.push(last);
    let differs = |(state, &id): (&G::State, &Id)| {
        key_of(game, state) != registry.keys.get(id) || game.is_won(state) != registry.node(id).is_won
    };
    if let Some(played) = states.iter().zip(&ids).position(differs) {
        return Err(GameFault::Unrepeatable.after(&names[..played]));
    }

    states.pop_if(|state| game.is_won(state));
    let expansions = game.expand(&states, &vec![None; states.len()]);
    let expansions = expansions.map_err(|(played, error)| error.after(&names[..played]))?;
    let mut check = CrossCheck::default();
    let mut keys = KeyBuffer::default();
    for (played, (Expansion { moves, .. }, &id)) in expansions.iter().zip(&ids).enumerate() {
        if let Some(name) = check.repeated_name(moves) {
            return Err(GameFault::RepeatedName(name.into()).after(&names[..played]));
        }
        keys.load(game, moves.iter().map(|legal_move| &legal_move.next));
        let now = check.fingerprint(game, registry.keys.get(id), moves, &keys);
        if matches!(registry.node(id).successors, Successors::Known(before) if before != now) {
            return Err(GameFault::Unrepeatable.after(&names[..played]));
        }
    }
    Ok(())
}
