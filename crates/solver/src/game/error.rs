//! What can go wrong with a game's own rules.

use std::fmt;

/// A [`Game`](crate::Game) failed or broke a promise, so nothing is proved.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}, {fault}", Place(moves))]
#[non_exhaustive]
pub struct GameError {
    /// The moves that lead from the start to where it happened.
    pub moves: Vec<String>,
    /// What happened there.
    pub fault: GameFault,
}

/// The cause of a [`GameError`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum GameFault {
    /// In the game's own words.
    #[error("{0}")]
    Failed(String),
    #[error("there is no move {0:?}")]
    NoSuchMove(String),
    #[error("the level is not won")]
    NotWon,
    #[error("two moves have the name {0:?}")]
    RepeatedName(String),
    #[error("the rules answered differently the second time")]
    Unrepeatable,
    /// `other` leads to the other state.
    #[error("the state has the same key as the one {}, but does not play like it", Place(other))]
    UnlikeTwins { other: Vec<String> },
    #[error("the lower bound is {bound}, but a win costs only {cost}")]
    BoundTooHigh { bound: u32, cost: u32 },
    #[error(
        "the level is won at a cost of {cost}, which the search had ruled out: \
         `key` drops something, the lower bound is too high, or the rules do not answer the same each time"
    )]
    OverlookedWin { cost: u32 },
    #[error("the costs add up to more than {}", u32::MAX)]
    CostOverflow,
}

impl GameError {
    /// An error of the game's own. A search adds the moves that lead to it.
    pub fn new(message: impl fmt::Display) -> Self {
        GameFault::Failed(message.to_string()).after(&[])
    }

    /// The same error, in the state that `moves` lead to.
    #[must_use]
    pub fn after(self, moves: &[String]) -> Self {
        self.fault.after(moves)
    }
}

impl GameFault {
    /// This fault, in the state that `moves` lead to.
    pub fn after(self, moves: &[String]) -> GameError {
        GameError { moves: moves.into(), fault: self }
    }
}

struct Place<'a>(&'a [String]);

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() { f.write_str("at the start") } else { write!(f, "after `{}`", self.0.join(" ")) }
    }
}
