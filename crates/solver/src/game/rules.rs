//! The interface of a puzzle game. Every search, replay, hint and trace in `search/` is written on it.

use compact_str::CompactString;

use super::error::GameError;

/// One level of a one-player game without chance or hidden facts.
///
/// The same question must always get the same answer. A search checks that, and the promises of
/// [`key`](Self::key) and [`lower_bound`](Self::lower_bound), and ends in a [`GameError`] on a breach.
/// Before it answers, it plays on from states that share a key, and searches again without the bound.
/// Each takes a few thousand moves or a share of the search's own, so a large level is checked in part.
///
/// ```
/// use pargate_solver::{Game, GameError, GameSearch, Metric, Move, Options};
///
/// /// From 1, reach the number by doubling and by adding 1.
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
    /// All that changes during play.
    type State;

    /// The state to search from: the level's first, or for a hint the player's own.
    fn start(&self) -> Result<Self::State, GameError>;

    /// Every legal move, each with a name of its own. A search never asks this of a won state.
    fn moves(&self, state: &Self::State) -> Result<Vec<Move<Self::State>>, GameError>;

    /// Whether the level is won.
    fn is_won(&self, state: &Self::State) -> bool;

    /// Appends bytes that are equal only for states that play alike: both are won or neither is, and
    /// their moves lead to the same keys at the same costs. The moves' names may differ, so a key can
    /// fold interchangeable pieces together. What `key` already holds must be left as it is.
    fn key(&self, state: &Self::State, key: &mut Vec<u8>);

    /// At most the cost still to pay, or [`u32::MAX`] if the state cannot be won. It need not be consistent.
    fn lower_bound(&self, _state: &Self::State) -> u32 {
        0
    }

    /// The state as rows of text, for [`frames`](crate::frames).
    fn frame(&self, _state: &Self::State) -> Vec<String> {
        Vec::new()
    }

    /// About how many moves are worth fetching in one [`expand`](Self::expand). More than 1 pays only
    /// where each call is costly, as for rules in another process.
    fn batch_size(&self) -> usize {
        1
    }

    /// The [`moves`](Self::moves) of each state, or the place of the one that failed with its error.
    ///
    /// Most moves lead where the search has been. Rules for which handing one over is costly may omit it, from
    /// a state whose `paid` is a number: if since the last [`start`](Self::start), from such a state, they
    /// have handed over a move to the same key that was not free, and whose cost plus `paid` was no greater.
    fn expand(&self, states: &[Self::State], _paid: &[Option<u32>]) -> Expansions<Self::State> {
        let expand = |(place, state)| match self.moves(state) {
            Ok(moves) => Ok(Expansion { moves, omitted: 0 }),
            Err(error) => Err((place, error)),
        };
        states.iter().enumerate().map(expand).collect()
    }

    /// A fresh [`start`](Self::start), and from there the moves with these names, up to the first that is not offered.
    fn play(&self, names: &[String]) -> Result<(Self::State, Moves<Self::State>), GameError> {
        let start = self.start()?;
        let mut played: Moves<Self::State> = Vec::new();
        for name in names {
            let here = played.last().map_or(&start, |last| &last.next);
            let offered = self.moves(here).map_err(|error| error.after(&names[..played.len()]))?;
            let Some(chosen) = offered.into_iter().find(|offer| offer.name == *name) else { break };
            played.push(chosen);
        }
        Ok((start, played))
    }
}

type Moves<State> = Vec<Move<State>>;
type Expansions<State> = Result<Vec<Expansion<State>>, (usize, GameError)>;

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

    fn frame(&self, state: &G::State) -> Vec<String> {
        G::frame(self, state)
    }

    fn batch_size(&self) -> usize {
        G::batch_size(self)
    }

    fn expand(&self, states: &[G::State], paid: &[Option<u32>]) -> Expansions<G::State> {
        G::expand(self, states, paid)
    }

    fn play(&self, names: &[String]) -> Result<(G::State, Moves<G::State>), GameError> {
        G::play(self, names)
    }
}

/// One legal move of a [`Game`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Move<State> {
    /// Most are short enough to need no allocation.
    pub(crate) name: CompactString,
    /// Where it leads.
    pub next: State,
    /// What it adds to a solution's length.
    pub cost: u32,
}

impl<State> Move<State> {
    /// A move that costs 1. Its name must differ from those of the same state's other moves.
    pub fn new(name: impl AsRef<str>, next: State) -> Self {
        Self { name: CompactString::new(name), next, cost: 1 }
    }

    /// What solutions and hints call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Sets the cost, which may be 0.
    #[must_use]
    pub fn cost(self, cost: u32) -> Self {
        Self { cost, ..self }
    }
}

/// What [`Game::expand`] gives for one state.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Expansion<State> {
    /// The moves that are handed over.
    pub moves: Vec<Move<State>>,
    /// How many others there are. They count against the budget all the same.
    pub omitted: u32,
}

pub(crate) fn key_of<G: Game>(game: &G, state: &G::State) -> Vec<u8> {
    let mut key = Vec::new();
    game.key(state, &mut key);
    key
}
