//! A game with the moves of some mechanics taken out.

use std::cell::RefCell;
use std::collections::BTreeSet;

use crate::game::error::GameError;
use crate::game::rules::{Expansion, Expansions, Game, Move, Moves};

/// A [`Game`] without the moves that [use](Game::uses) certain mechanics.
///
/// Search it to learn whether a level can be won without them. If it is unsolvable, every solution of the whole game
/// uses one of them. Otherwise its solution is a shortest one that uses none. The game's
/// [`lower_bound`](Game::lower_bound) stays admissible, because taking moves away makes no win cheaper.
///
/// ```
/// use pargate_solver::{Game, GameError, GameSearch, Move, Options, Without};
///
/// /// Get from 0 to 3, on foot or in one jump.
/// struct Gap;
///
/// impl Game for Gap {
///     type State = u8;
///
///     fn start(&self) -> Result<u8, GameError> {
///         Ok(0)
///     }
///
///     fn moves(&self, &place: &u8) -> Result<Vec<Move<u8>>, GameError> {
///         Ok(vec![Move::new("walk", place + 1), Move::new("jump", 3)])
///     }
///
///     fn is_won(&self, &place: &u8) -> bool {
///         place == 3
///     }
///
///     fn key(&self, &place: &u8, key: &mut Vec<u8>) {
///         key.push(place);
///     }
///
///     fn uses(&self, _: &u8, name: &str, _: &u8) -> Vec<String> {
///         if name == "jump" { vec!["spring".into()] } else { Vec::new() }
///     }
/// }
///
/// let outcome = GameSearch::new(Without::new(Gap, &["spring"]), &Options::new()).finish()?;
/// assert_eq!(outcome.solution().expect("the spring can be skipped").to_string(), "walk walk walk");
/// # Ok::<(), GameError>(())
/// ```
#[derive(Debug)]
pub struct Without<G> {
    game: G,
    mechanics: Vec<String>,
    seen: RefCell<BTreeSet<String>>,
}

impl<G: Game> Without<G> {
    /// Takes every move that uses one of `mechanics` out of `game`.
    pub fn new(game: G, mechanics: &[&str]) -> Self {
        Self { game, mechanics: mechanics.iter().map(|&name| name.into()).collect(), seen: RefCell::default() }
    }

    /// Returns the mechanics of all the moves that the game has returned so far, including the moves taken out.
    pub fn mechanics_seen(&self) -> BTreeSet<String> {
        self.seen.borrow().clone()
    }

    fn allows(&self, state: &G::State, legal_move: &Move<G::State>) -> bool {
        let used = self.game.uses(state, legal_move.name(), &legal_move.next);
        let is_allowed = !used.iter().any(|mechanic| self.mechanics.contains(mechanic));
        self.seen.borrow_mut().extend(used);
        is_allowed
    }
}

impl<G: Game> Game for Without<G> {
    type State = G::State;

    fn start(&self) -> Result<G::State, GameError> {
        self.game.start()
    }

    fn moves(&self, state: &G::State) -> Result<Moves<G::State>, GameError> {
        let mut moves = self.game.moves(state)?;
        moves.retain(|legal_move| self.allows(state, legal_move));
        Ok(moves)
    }

    fn is_won(&self, state: &G::State) -> bool {
        self.game.is_won(state)
    }

    fn key(&self, state: &G::State, key: &mut Vec<u8>) {
        self.game.key(state, key);
    }

    fn lower_bound(&self, state: &G::State) -> u32 {
        self.game.lower_bound(state)
    }

    fn estimate(&self, state: &G::State) -> f64 {
        self.game.estimate(state)
    }

    fn uses(&self, state: &G::State, name: &str, next: &G::State) -> Vec<String> {
        self.game.uses(state, name, next)
    }

    fn frame(&self, state: &G::State) -> Vec<String> {
        self.game.frame(state)
    }

    fn batch_size(&self) -> usize {
        self.game.batch_size()
    }

    fn announce(&self, upcoming: &mut dyn Iterator<Item = (&G::State, Option<u32>)>) {
        self.game.announce(&mut upcoming.map(|(state, _)| (state, None)));
    }

    /// The game may omit nothing, because the move that makes another one a repeat may itself be taken out.
    fn expand(&self, states: &[G::State], _paid: &[Option<u32>]) -> Expansions<G::State> {
        let mut expansions = self.game.expand(states, &vec![None; states.len()])?;
        for (state, Expansion { moves, .. }) in states.iter().zip(&mut expansions) {
            moves.retain(|legal_move| self.allows(state, legal_move));
        }
        Ok(expansions)
    }

    fn play(&self, names: &[String]) -> Result<(G::State, Moves<G::State>), GameError> {
        let (start, mut played) = self.game.play(names)?;
        let states = std::iter::once(&start).chain(played.iter().map(|step| &step.next));
        let allowed = states.zip(&played).take_while(|(state, step)| self.allows(state, step)).count();
        played.truncate(allowed);
        Ok((start, played))
    }
}
