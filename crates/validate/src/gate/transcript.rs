//! Sums up how a game's own rules play one level, in a hash that another process must be able to match.
//!
//! Keys count only by which of them are equal, and moves in the order of their names. So rules may number their
//! keys as they meet them, or list their moves in any order.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};

use pargate_solver::{Game, GameError};

use super::playtest::Transcript;

/// Covers the states along `route` with all their moves, and then their successors in breadth-first order, until
/// `least_moves` moves have been seen.
pub(super) fn of<G: Game>(game: &G, route: &[String], least_moves: usize) -> Result<Transcript, GameError> {
    let (start, played) = game.play(route)?;
    let mut recorder = Recorder { game, hasher: DefaultHasher::new(), numbers: HashMap::new() };
    let along_route = std::iter::once(start).chain(played.into_iter().map(|step| step.next));
    let mut waiting: Vec<_> = along_route.filter(|state| recorder.note(state)).collect();
    let route_keys =
        recorder.numbers.keys().map(|key| BuildHasherDefault::<DefaultHasher>::new().hash_one(key)).collect();
    let mut batch_size = waiting.len();
    let mut moves_seen = 0;
    let mut expanded = 0;
    while batch_size > 0 {
        let batch: Vec<_> = waiting.drain(..batch_size).collect();
        expanded += batch.len();
        for mut expansion in game.expand(&batch, &vec![None; batch.len()]).map_err(|(_, error)| error)? {
            expansion.moves.sort_by(|one, other| one.name().cmp(other.name()));
            expansion.moves.len().hash(&mut recorder.hasher);
            moves_seen += expansion.moves.len();
            for offer in expansion.moves {
                (offer.name(), offer.cost).hash(&mut recorder.hasher);
                waiting.extend(Some(offer.next).filter(|next| recorder.note(next)));
            }
        }
        let affordable = (least_moves.saturating_sub(moves_seen) * expanded).div_ceil(moves_seen.max(1));
        batch_size = waiting.len().min(affordable);
    }
    Ok(Transcript { hash: recorder.hasher.finish(), route_keys })
}

struct Recorder<'a, G> {
    game: &'a G,
    hasher: DefaultHasher,
    /// Keys are numbered in the order in which they come.
    numbers: HashMap<Vec<u8>, usize>,
}

impl<G: Game> Recorder<'_, G> {
    /// Returns whether the state has yet to be expanded.
    fn note(&mut self, state: &G::State) -> bool {
        let mut key = Vec::new();
        self.game.key(state, &mut key);
        let new_number = self.numbers.len();
        let number = *self.numbers.entry(key).or_insert(new_number);
        let is_won = self.game.is_won(state);
        (number, is_won, self.game.lower_bound(state)).hash(&mut self.hasher);
        number == new_number && !is_won
    }
}
