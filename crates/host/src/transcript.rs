//! Records how a game's own rules play one level, as a hash that another process must be able to reproduce.
//!
//! The hash covers only which keys are equal, and takes moves in the order of their names. So rules may number their
//! keys as they meet them, and may list their moves in any order.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};

use pargate_solver::{Game, GameError};

/// What a game's own rules answered on one level, for comparison with another process.
#[derive(Debug)]
pub struct Transcript {
    pub(crate) hash: u64,
    /// The hash of each key along the solution.
    pub(crate) solution_keys: Vec<u64>,
}

/// Records the states along `route` with all their moves. It then goes on with their successors in breadth-first order,
/// until it has seen `min_moves` moves.
pub(crate) fn record<G: Game>(game: &G, route: &[String], min_moves: usize) -> Result<Transcript, GameError> {
    let (start, played) = game.play(route)?;
    let mut recorder = Recorder { game, hasher: DefaultHasher::new(), numbers: HashMap::new() };
    let along_route = std::iter::once(start).chain(played.into_iter().map(|step| step.next));
    let mut waiting: Vec<_> = along_route.filter(|state| recorder.add(state)).collect();
    let solution_keys =
        recorder.numbers.keys().map(|key| BuildHasherDefault::<DefaultHasher>::new().hash_one(key)).collect();
    let mut batch_size = waiting.len();
    let mut moves_seen = 0;
    let mut expanded = 0;
    while batch_size > 0 {
        let batch: Vec<_> = waiting.drain(..batch_size).collect();
        expanded += batch.len();
        let expansions = game.expand(&batch, &vec![None; batch.len()]).map_err(|(_, error)| error)?;
        for (state, mut expansion) in batch.iter().zip(expansions) {
            expansion.moves.sort_by(|one, other| one.name().cmp(other.name()));
            expansion.moves.len().hash(&mut recorder.hasher);
            moves_seen += expansion.moves.len();
            for next_move in expansion.moves {
                let mechanics = BTreeSet::from_iter(game.uses(state, next_move.name(), &next_move.next));
                (next_move.name(), next_move.cost, mechanics).hash(&mut recorder.hasher);
                waiting.extend(Some(next_move.next).filter(|next| recorder.add(next)));
            }
        }
        // This estimates how many more states will give the missing moves, from the moves per state so far.
        let states_needed = (min_moves.saturating_sub(moves_seen) * expanded).div_ceil(moves_seen.max(1));
        batch_size = waiting.len().min(states_needed);
    }
    Ok(Transcript { hash: recorder.hasher.finish(), solution_keys })
}

struct Recorder<'a, G> {
    game: &'a G,
    hasher: DefaultHasher,
    /// Each key's number, in the order in which the keys were first seen.
    numbers: HashMap<Vec<u8>, usize>,
}

impl<G: Game> Recorder<'_, G> {
    /// Adds a state to the hash. Returns whether it is new and not won, so that it still has to be expanded.
    fn add(&mut self, state: &G::State) -> bool {
        let mut key = Vec::new();
        self.game.key(state, &mut key);
        let new_number = self.numbers.len();
        let number = *self.numbers.entry(key).or_insert(new_number);
        let is_won = self.game.is_won(state);
        (number, is_won, self.game.lower_bound(state)).hash(&mut self.hasher);
        number == new_number && !is_won
    }
}
