//! Holds a game's own rules to their promises, as far as that is cheap. None of it is charged to the
//! budget, and it can only turn an answer into an error.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::frontier::Visit;
use super::interner::{self, Id};
use super::keys::Keys;
use super::reached::{Arrival, Fingerprint, Reached, Successors};
use super::replay::{self, Playthrough};
use crate::game::error::{GameError, GameFault};
use crate::game::rules::{Expansion, Game, Move, key_of};
use crate::game::solution::Solution;

/// So many twins are compared at first, which is every one in a small level.
const FIRST_CHECKS: u64 = 64;
/// Positions are expanded whole until the search has seen this many moves.
const FIRST_MOVES: u64 = 1_000;
/// After those, one position in so many is expanded whole, and one more twin is compared.
const POSITIONS_PER_CHECK: u64 = 128;
/// The sample passes over all but one twin in so many, or it would always take the first move of a position.
const STRIDE: u64 = 3;

/// A *twin* is a state whose key another state has too.
#[derive(Default)]
pub(super) struct CrossCheck {
    twins_met: u64,
    twins_compared: u64,
    /// For each successor, a hash of its key and of whether it is won, and its cost.
    successors: Vec<(u64, u32)>,
    /// The hash of each move's name, and its place.
    names: Vec<(u64, usize)>,
}

impl CrossCheck {
    /// Whether the twin just met is in the sample. `original` is that of the state which stands for its key.
    pub fn wants_twin(&mut self, original: &mut Successors, expanded: u64) -> bool {
        if *original == Successors::Unknown {
            return false;
        }
        self.twins_met += 1;
        let has_room = self.twins_compared < FIRST_CHECKS + expanded / POSITIONS_PER_CHECK;
        let is_wanted = self.twins_met <= FIRST_CHECKS || has_room && self.twins_met.is_multiple_of(STRIDE);
        self.twins_compared += u64::from(is_wanted);
        if is_wanted && *original == Successors::Unexpanded {
            *original = Successors::Wanted;
        }
        is_wanted
    }

    /// Whether no move of this state may be omitted. Twins come to light only among the moves of such states.
    pub fn wants_whole(reached: &Reached, visit: Visit, moves_seen: u64) -> bool {
        let is_in_sample = moves_seen < FIRST_MOVES || u64::from(visit.id).is_multiple_of(POSITIONS_PER_CHECK);
        is_in_sample || visit.is_twin || reached.node(visit.id).successors == Successors::Wanted
    }

    /// Checks that the names differ, and that the moves lead where those of the same key did before.
    pub fn expansion<G: Game>(
        &mut self,
        game: &G,
        reached: &mut Reached,
        visit: Visit,
        Expansion { moves, omitted }: &Expansion<G::State>,
        keys: &Keys,
    ) -> Result<(), GameError> {
        if let Some(name) = self.repeated_name(moves) {
            return Err(GameFault::RepeatedName(name.into()).after(&reached.names_to(visit.arrival)));
        }
        let found = match omitted {
            0 => Successors::Known(self.fingerprint(game, reached.keys.get(visit.id), moves, keys)),
            _ => Successors::Unknown,
        };
        match (reached.node(visit.id).successors, found) {
            (Successors::Known(before), Successors::Known(now)) if before != now => {
                return Err(unlike_twins(reached, visit.id, visit.arrival));
            }
            (Successors::Known(_), _) => {}
            _ if visit.is_twin => {}
            _ => reached.node_mut(visit.id).successors = found,
        }
        Ok(())
    }

    fn repeated_name<'a, State>(&mut self, moves: &'a [Move<State>]) -> Option<&'a str> {
        let name = |place: usize| &*moves[place].name;
        self.names.clear();
        self.names.extend((0..moves.len()).map(|place| (interner::hash(name(place).as_bytes()), place)));
        self.names.sort_unstable_by_key(|&(hash, _)| hash);
        let is_repeat = |pair: &&[(u64, usize)]| pair[0].0 == pair[1].0 && name(pair[0].1) == name(pair[1].1);
        self.names.windows(2).find(is_repeat).map(|pair| name(pair[0].1))
    }

    /// Only the cheapest move to each other key counts, since no solution needs any other.
    fn fingerprint<G: Game>(&mut self, game: &G, own_key: &[u8], moves: &[Move<G::State>], keys: &Keys) -> Fingerprint {
        self.successors.clear();
        let own_hash = interner::hash(own_key);
        let successors =
            keys.iter().zip(moves).map(|((_, hash), offer)| (hash ^ u64::from(game.is_won(&offer.next)), offer.cost));
        self.successors.extend(successors.filter(|&(hash, _)| hash != own_hash));
        self.successors.sort_unstable();
        self.successors.dedup_by_key(|&mut (hash, _)| hash);
        FixedState::default().hash_one(&self.successors) as Fingerprint
    }
}

/// The state at the end of `arrival` does not play like the one that stands for its key.
pub(super) fn unlike_twins(reached: &Reached, id: Id, arrival: Arrival) -> GameError {
    GameFault::UnlikeTwins { other: reached.names_to(reached.node(id).arrival) }.after(&reached.names_to(arrival))
}

/// Plays the route to `win` again, which must cost what the search has paid, and keep to the bound.
pub(super) fn confirm_win<G: Game>(
    game: &G,
    reached: &Reached,
    win: Visit,
    uses_bound: bool,
) -> Result<Solution, GameError> {
    let names = reached.names_to(win.arrival);
    let Playthrough { states, costs_left } = replay::play(game, &names).map_err(unrepeatable)?;
    for (played, (state, &cost)) in states.iter().zip(&costs_left).enumerate().filter(|_| uses_bound) {
        let bound = game.lower_bound(state);
        if bound > cost {
            return Err(GameFault::BoundTooHigh { bound, cost }.after(&names[..played]));
        }
    }
    if costs_left[0] != win.distance.cost {
        return Err(GameFault::Unrepeatable.after(&names));
    }
    compare(game, reached, win.id, &names, states)?;
    Ok(Solution::of_names(names, win.distance.cost))
}

/// Plays the route to the last position of a search that found no win. Rules that remember where they have
/// been, and so run dry, show themselves here.
pub(super) fn confirm_dead_end<G: Game>(game: &G, reached: &Reached) -> Result<(), GameError> {
    let last = reached.keys.len() as Id - 1;
    let names = reached.names_to(reached.node(last).arrival);
    let played = replay::play(game, &names).map_err(unrepeatable)?;
    compare(game, reached, last, &names, played.states)
}

fn unrepeatable(error: GameError) -> GameError {
    if matches!(error.fault, GameFault::NoSuchMove(_)) { GameFault::Unrepeatable.after(&error.moves) } else { error }
}

/// The fresh `states` along the route to `last`, whose moves are `names`, must answer as the search's own did.
fn compare<G: Game>(
    game: &G,
    reached: &Reached,
    last: Id,
    names: &[String],
    mut states: Vec<G::State>,
) -> Result<(), GameError> {
    let mut ids = reached.positions_before(reached.node(last).arrival);
    ids.push(last);
    let differs = |(state, &id): (&G::State, &Id)| {
        key_of(game, state) != reached.keys.get(id) || game.is_won(state) != reached.node(id).is_won
    };
    if let Some(played) = states.iter().zip(&ids).position(differs) {
        return Err(GameFault::Unrepeatable.after(&names[..played]));
    }

    states.pop_if(|state| game.is_won(state));
    let expansions = game.expand(&states, &vec![None; states.len()]);
    let expansions = expansions.map_err(|(played, error)| error.after(&names[..played]))?;
    let mut check = CrossCheck::default();
    let mut keys = Keys::default();
    for (played, (Expansion { moves, .. }, &id)) in expansions.iter().zip(&ids).enumerate() {
        if let Some(name) = check.repeated_name(moves) {
            return Err(GameFault::RepeatedName(name.into()).after(&names[..played]));
        }
        keys.load(game, moves.iter().map(|offer| &offer.next));
        let now = check.fingerprint(game, reached.keys.get(id), moves, &keys);
        if matches!(reached.node(id).successors, Successors::Known(before) if before != now) {
            return Err(GameFault::Unrepeatable.after(&names[..played]));
        }
    }
    Ok(())
}
