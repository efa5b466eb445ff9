//! The trait through which any puzzle supplies its rules. Everything in `search` is written against it.

use compact_str::CompactString;

use super::error::GameError;

/// The rules of one level of a one-player game that has no randomness and no hidden information.
///
/// Implement [`start`](Self::start), [`moves`](Self::moves), [`is_won`](Self::is_won) and [`key`](Self::key). The other
/// methods are optional.
///
/// The methods must be deterministic: the same arguments must always give the same result. A search checks that, and
/// the requirements of [`key`](Self::key) and [`lower_bound`](Self::lower_bound), and returns a [`GameError`] if it
/// sees a violation. Before it answers, it plays on from states that share a key, and it searches again without the
/// lower bound. Each check is limited to a few thousand moves or a fraction of the search's own, so a large level is
/// only partly checked.
///
/// ```
/// use pargate_solver::{Game, GameError, GameSearch, Metric, Move, Options};
///
/// /// Starting from 1, reach the target number by doubling and by adding 1.
/// struct Reach(u32);
///
/// impl Game for Reach {
///     type State = u32;
///
///     fn start(&self) -> Result<u32, GameError> {
///         Ok(1)
///     }
///
///     fn moves(&self, &number: &u32) -> Result<Vec<Move<u32>>, GameError> {
///         Ok(vec![Move::new("add", number + 1), Move::new("double", 2 * number).cost(2)])
///     }
///
///     fn is_won(&self, &number: &u32) -> bool {
///         number == self.0
///     }
///
///     fn key(&self, number: &u32, key: &mut Vec<u8>) {
///         key.extend(number.to_le_bytes());
///     }
/// }
///
/// let outcome = GameSearch::new(Reach(13), &Options::new()).finish()?;
/// let solution = outcome.solution().expect("it can be won");
/// assert_eq!(solution.to_string(), "add add double double add");
/// assert_eq!(solution.length(Metric::Moves), 7);
/// # Ok::<(), GameError>(())
/// ```
pub trait Game {
    /// Everything that changes during play.
    type State;

    /// Returns the state to search from. This is the level's first state, or the player's current one for a hint.
    fn start(&self) -> Result<Self::State, GameError>;

    /// Returns every legal move from `state`, each with a different name. A search never calls this on a won state.
    fn moves(&self, state: &Self::State) -> Result<Vec<Move<Self::State>>, GameError>;

    /// Returns whether the level is won in `state`.
    fn is_won(&self, state: &Self::State) -> bool;

    /// Appends bytes that identify `state` to `key`, leaving the existing bytes as they are. The search treats states
    /// with equal keys as the same state.
    ///
    /// Two states may have equal keys only if they play the same: both are won or neither is, and their moves lead to
    /// the same keys at the same costs. The moves' names may differ, so a key can ignore the order of interchangeable
    /// pieces. To count solutions, they should also have equally many such moves. To search [`Without`](crate::Without)
    /// a mechanic, those moves must [use](Self::uses) the same mechanics.
    fn key(&self, state: &Self::State, key: &mut Vec<u8>);

    /// Estimates the remaining cost to win, which can make the search faster. Return [`u32::MAX`] if `state` cannot be
    /// won.
    ///
    /// This is the A* heuristic. It must be admissible, which means that it never overestimates. It need not be
    /// consistent.
    fn lower_bound(&self, _state: &Self::State) -> u32 {
        0
    }

    /// Returns a number that is lower nearer a win. It only guides the search for [any](crate::Algorithm::Any)
    /// solution, so it may be wrong. The default is the [`lower_bound`](Self::lower_bound).
    fn estimate(&self, state: &Self::State) -> f64 {
        self.lower_bound(state).into()
    }

    /// Returns the names of the mechanics that the move `name` from `state` to `next` uses, such as `door` or `ice`.
    /// Only [`Without`](crate::Without) calls this.
    fn uses(&self, _state: &Self::State, _name: &str, _next: &Self::State) -> Vec<String> {
        Vec::new()
    }

    /// Draws `state` as rows of text, for [`frames`](crate::frames).
    fn frame(&self, _state: &Self::State) -> Vec<String> {
        Vec::new()
    }

    /// Returns about how many moves the search should request in one call of [`expand`](Self::expand). A value above 1
    /// helps only if each call is expensive, as it is for rules that run in another process.
    fn batch_size(&self) -> usize {
        1
    }

    /// Returns the [`moves`](Self::moves) of each state in a batch. If one fails, returns its index and its error.
    ///
    /// Most moves lead to states that the search has already seen, so rules for which returning a move is expensive may
    /// omit some. `paid[i]` is the cost of reaching `states[i]`, or `None` if every move of that state is required. A
    /// move from a state whose `paid` is `Some` may be omitted if, since the last [`start`](Self::start), the game has
    /// returned a move that meets all of these conditions:
    ///
    /// - It also came from a state whose `paid` was `Some`.
    /// - It leads to the same key.
    /// - Its cost is above 0.
    /// - Its cost plus its state's `paid` is no greater than the omitted move's.
    fn expand(&self, states: &[Self::State], _paid: &[Option<u32>]) -> Expansions<Self::State> {
        let expand = |(index, state)| match self.moves(state) {
            Ok(moves) => Ok(Expansion { moves, omitted: 0 }),
            Err(error) => Err((index, error)),
        };
        states.iter().enumerate().map(expand).collect()
    }

    /// Returns whether [`expand`](Self::expand) omits moves. If so, a search's result and work do not depend on which
    /// ones it omits.
    fn may_omit(&self) -> bool {
        false
    }

    /// Tells a game with a [`batch_size`](Self::batch_size) above 1 what the next calls of [`expand`](Self::expand)
    /// will ask for, so that it can work ahead.
    ///
    /// They will ask for these states in this order, with these values of `paid`, before any other state. They may skip
    /// a state whose `paid` is `None`, and the search may end early.
    fn announce(&self, _upcoming: &mut dyn Iterator<Item = (&Self::State, Option<u32>)>) {}

    /// Calls [`start`](Self::start) and plays the moves with these names, stopping before the first that is not legal.
    /// Returns the start state and the moves that were played.
    fn play(&self, names: &[String]) -> Result<(Self::State, Moves<Self::State>), GameError> {
        let start = self.start()?;
        let mut played: Moves<Self::State> = Vec::new();
        for name in names {
            let here = played.last().map_or(&start, |last| &last.next);
            let legal_moves = self.moves(here).map_err(|error| error.after(&names[..played.len()]))?;
            let Some(chosen) = legal_moves.into_iter().find(|legal_move| legal_move.name == *name) else { break };
            played.push(chosen);
        }
        Ok((start, played))
    }
}

pub(crate) type Moves<State> = Vec<Move<State>>;
pub(crate) type Expansions<State> = Result<Vec<Expansion<State>>, (usize, GameError)>;

impl<G: Game + ?Sized> Game for &G {
    type State = G::State;

    fn start(&self) -> Result<G::State, GameError> {
        G::start(self)
    }

    fn moves(&self, state: &G::State) -> Result<Moves<G::State>, GameError> {
        G::moves(self, state)
    }

    fn is_won(&self, state: &G::State) -> bool {
        G::is_won(self, state)
    }

    fn key(&self, state: &G::State, key: &mut Vec<u8>) {
        G::key(self, state, key);
    }

    fn lower_bound(&self, state: &G::State) -> u32 {
        G::lower_bound(self, state)
    }

    fn estimate(&self, state: &G::State) -> f64 {
        G::estimate(self, state)
    }

    fn uses(&self, state: &G::State, name: &str, next: &G::State) -> Vec<String> {
        G::uses(self, state, name, next)
    }

    fn frame(&self, state: &G::State) -> Vec<String> {
        G::frame(self, state)
    }

    fn batch_size(&self) -> usize {
        G::batch_size(self)
    }

    fn expand(&self, states: &[G::State], paid: &[Option<u32>]) -> Expansions<G::State> {
        G::expand(self, states, paid)
    }

    fn may_omit(&self) -> bool {
        G::may_omit(self)
    }

    fn announce(&self, upcoming: &mut dyn Iterator<Item = (&G::State, Option<u32>)>) {
        G::announce(self, upcoming);
    }

    fn play(&self, names: &[String]) -> Result<(G::State, Moves<G::State>), GameError> {
        G::play(self, names)
    }
}

/// One legal move of a [`Game`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Move<State> {
    /// The move's name. Most names are short enough to be stored without an allocation.
    pub(crate) name: CompactString,
    /// The state that the move leads to.
    pub next: State,
    /// The amount that the move adds to a solution's length.
    pub cost: u32,
}

impl<State> Move<State> {
    /// Creates a move that costs 1. Its name must differ from the names of the same state's other moves.
    pub fn new(name: impl AsRef<str>, next: State) -> Self {
        Self { name: CompactString::new(name), next, cost: 1 }
    }

    /// Returns the name by which solutions and hints refer to the move.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Sets the cost, which may be 0.
    #[must_use]
    pub fn cost(self, cost: u32) -> Self {
        Self { cost, ..self }
    }
}

/// The result of [`Game::expand`] for one state.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Expansion<State> {
    /// The moves that were not omitted.
    pub moves: Vec<Move<State>>,
    /// The number of omitted moves. They still count against the budget.
    pub omitted: u32,
}

pub(crate) fn key_of<G: Game>(game: &G, state: &G::State) -> Vec<u8> {
    let mut key = Vec::new();
    game.key(state, &mut key);
    key
}
