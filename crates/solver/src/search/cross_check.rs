//! Holds a game's own rules to their promises, as far as that is cheap. None of it is charged to the
//! budget, and it can only turn an answer into an error.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::frontier::Visit;
use super::interner::{self, Id};
use super::reached::{Arrival, Fingerprint, Reached};
use super::replay;
use crate::game::error::{GameError, GameFault};
use crate::game::rules::{Game, Move, key_of};
use crate::game::solution::Solution;

/// So many twins are all compared, which is every one in a small level.
const FIRST_TWINS: u64 = 128;
/// After those, the sample grows by one for so many positions expanded.
const POSITIONS_PER_TWIN: u64 = 64;
/// It passes over all but one in so many, or it would always take the first move of a position.
const STRIDE: u64 = 7;

/// A *twin* is a state whose key another state has too.
#[derive(Default)]
pub(super) struct CrossCheck {
    twins_met: u64,
    twins_compared: u64,
    key: Vec<u8>,
    /// The hash of each successor's key, and its cost.
    successors: Vec<(u64, u32)>,
    /// The hash of each move's name, and its place.
    names: Vec<(u64, usize)>,
}

impl CrossCheck {
    /// Whether the twin just met is in the sample.
    pub fn wants_twin(&mut self, expanded: u64) -> bool {
        self.twins_met += 1;
        let has_room = self.twins_compared < FIRST_TWINS + expanded / POSITIONS_PER_TWIN;
        let is_wanted = self.twins_met <= FIRST_TWINS || has_room && self.twins_met.is_multiple_of(STRIDE);
        self.twins_compared += u64::from(is_wanted);
        is_wanted
    }

    /// Checks that the names differ, and that the moves lead where those of the same key did before.
    pub fn moves<G: Game>(
        &mut self,
        game: &G,
        reached: &mut Reached,
        visit: Visit,
        moves: &[Move<G::State>],
    ) -> Result<(), GameError> {
        if let Some(name) = self.repeated_name(moves) {
            return Err(GameFault::RepeatedName(name.into()).after(&reached.names_to(visit.arrival)));
        }
        let fingerprint = self.fingerprint(game, reached.keys.get(visit.id), moves);
        match reached.node(visit.id).successors {
            Some(known) if known != fingerprint => return Err(unlike_twins(reached, visit.id, visit.arrival)),
            None if !visit.is_twin => reached.node_mut(visit.id).successors = Some(fingerprint),
            _ => {}
        }
        Ok(())
    }

    fn repeated_name<'a, State>(&mut self, moves: &'a [Move<State>]) -> Option<&'a str> {
        let name = |place: usize| &*moves[place].name;
        self.names.clear();
        self.names.extend((0..moves.len()).map(|place| (interner::hash(name(place).as_bytes()), place)));
        self.names.sort_unstable_by(|one, other| one.0.cmp(&other.0).then_with(|| name(one.1).cmp(name(other.1))));
        let is_repeat = |pair: &&[(u64, usize)]| pair[0].0 == pair[1].0 && name(pair[0].1) == name(pair[1].1);
        self.names.windows(2).find(is_repeat).map(|pair| name(pair[0].1))
    }

    /// Only the cheapest move to each other key counts, since no solution needs any other.
    fn fingerprint<G: Game>(&mut self, game: &G, own_key: &[u8], moves: &[Move<G::State>]) -> Fingerprint {
        self.successors.clear();
        for offer in moves {
            self.key.clear();
            game.key(&offer.next, &mut self.key);
            if self.key != own_key {
                self.successors.push((interner::hash(&self.key), offer.cost));
            }
        }
        self.successors.sort_unstable();
        self.successors.dedup_by_key(|&mut (hash, _)| hash);
        Fingerprint::new(FixedState::default().hash_one(&self.successors) as u32).unwrap_or(Fingerprint::MIN)
    }
}

/// The state at the end of `arrival` does not play like the one that stands for its key.
pub(super) fn unlike_twins(reached: &Reached, id: Id, arrival: Arrival) -> GameError {
    GameFault::UnlikeTwins { other: reached.names_to(reached.node(id).arrival) }.after(&reached.names_to(arrival))
}

/// Plays the route to `win` again on fresh states, which must answer as the search's own did.
pub(super) fn confirm<G: Game>(
    game: &G,
    reached: &Reached,
    win: Visit,
    uses_bound: bool,
) -> Result<Solution, GameError> {
    let names = reached.names_to(win.arrival);
    let unrepeatable = |played: usize| GameFault::Unrepeatable.after(&names[..played]);
    let replay::Playthrough { mut states, costs_left } = replay::play_through(game, &names).map_err(|error| {
        let is_ours = matches!(error.fault, GameFault::NoSuchMove(_) | GameFault::NotWon);
        if is_ours { unrepeatable(error.moves.len()) } else { error }
    })?;

    let mut ids = reached.positions_before(win.arrival);
    ids.push(win.id);
    for (played, state) in states.iter().enumerate() {
        let bound = if uses_bound { game.lower_bound(state) } else { 0 };
        if bound > costs_left[played] {
            return Err(GameFault::BoundTooHigh { bound, cost: costs_left[played] }.after(&names[..played]));
        }
        if key_of(game, state) != reached.keys.get(ids[played]) {
            return Err(unrepeatable(played));
        }
    }
    if costs_left[0] != win.distance.cost {
        return Err(unrepeatable(names.len()));
    }

    states.pop();
    if reached.node(ids[0]).successors.is_some() {
        let moves_of_each = game.expand(&states).map_err(|(played, error)| error.after(&names[..played]))?;
        let mut check = CrossCheck::default();
        for (played, (moves, &id)) in moves_of_each.iter().zip(&ids).enumerate() {
            if Some(check.fingerprint(game, reached.keys.get(id), moves)) != reached.node(id).successors {
                return Err(unrepeatable(played));
            }
        }
    }
    Ok(Solution::of_names(names, win.distance.cost))
}
