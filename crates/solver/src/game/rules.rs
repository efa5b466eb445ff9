//! The interface of a puzzle game. Every search, replay, hint and trace in `search/` is written on it.

use std::borrow::Cow;

use super::error::GameError;

/// One level of a one-player game without chance or hidden facts.
///
/// The same question must always get the same answer. A search checks that, and the promises of
/// [`key`](Self::key) and [`lower_bound`](Self::lower_bound), where it can do so cheaply, and ends in
/// a [`GameError`] on a breach. The rest is trusted.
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
    /// fold interchangeable pieces together.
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
    fn expand(&self, states: &[Self::State]) -> Result<Vec<Moves<Self::State>>, (usize, GameError)> {
        let moves = |(place, state)| self.moves(state).map_err(|error| (place, error));
        states.iter().enumerate().map(moves).collect()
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

    fn expand(&self, states: &[G::State]) -> Result<Vec<Moves<G::State>>, (usize, GameError)> {
        G::expand(self, states)
    }

    fn play(&self, names: &[String]) -> Result<(G::State, Moves<G::State>), GameError> {
        G::play(self, names)
    }
}

/// One legal move of a [`Game`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move<State> {
    /// Unique among the moves of one state.
    pub name: Cow<'static, str>,
    /// Where it leads.
    pub next: State,
    /// What it adds to a solution's length.
    pub cost: u32,
}

impl<State> Move<State> {
    /// A move that costs 1.
    pub fn new(name: impl Into<Cow<'static, str>>, next: State) -> Self {
        Self { name: name.into(), next, cost: 1 }
    }

    /// Sets the cost, which may be 0.
    #[must_use]
    pub fn cost(self, cost: u32) -> Self {
        Self { cost, ..self }
    }
}

pub(crate) fn key_of<G: Game>(game: &G, state: &G::State) -> Vec<u8> {
    let mut key = Vec::new();
    game.key(state, &mut key);
    key
}
