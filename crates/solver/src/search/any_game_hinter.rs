//! Hints that still give a winning move when a [`Game`] is too hard to solve optimally.

use std::fmt;

use super::game_hinter::GameHinter;
use super::hint::{ENDS_IN_UNLIMITED_SLICE, GameHint, HINT_BUDGET};
use crate::game::error::GameError;
use crate::game::rules::Game;

/// A hint for the player of a [`Game`] that may be too hard to solve optimally.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum AnyGameHint {
    /// An ordinary hint, with the same meaning as one from a [`GameHinter`].
    Plain(GameHint),
    /// The level can be won from this position, but the solution that was found may not be the shortest.
    Solvable {
        /// The name of the solution's first move.
        next: String,
        /// The cost of the solution.
        upper_bound: u32,
        /// No solution costs less than this.
        lower_bound: u32,
    },
}

impl AnyGameHint {
    /// Returns the part of a hint's budget that the search for a shortest solution gets first.
    pub fn budget_for_shortest(budget: u64) -> u64 {
        budget / 10
    }
}

/// Gives hints for one level from a shortest solution if it soon finds one, and otherwise from any solution.
///
/// It remembers the solution, so following the hints causes no further search, and leads to a win.
///
/// ```
/// use pargate_solver::{AnyGameHint, AnyGameHinter, Board};
///
/// // Any game will do, as long as its `start` is the player's position.
/// let game = Board::tiles(&["8 6 7", "2 5 4", "3 _ 1"])?;
/// let hint = AnyGameHinter::new().budget(50_000).hint(&game)?;
/// assert!(matches!(hint, AnyGameHint::Solvable { upper_bound: 31.., .. }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct AnyGameHinter<G: Game> {
    shortest: GameHinter<G>,
    /// A hinter that accepts any solution, so its `Winnable` hints need not be the shortest.
    fallback: GameHinter<G>,
    /// How far the fallback's solution may be above the shortest, anywhere on its way.
    max_excess: u32,
}

impl<G: Game + Clone> Default for AnyGameHinter<G> {
    fn default() -> Self {
        Self { shortest: GameHinter::new(), fallback: GameHinter::accepting_any(), max_excess: 0 }.budget(HINT_BUDGET)
    }
}

impl<G: Game + Clone> AnyGameHinter<G> {
    /// Creates a hinter with a budget of [`HINT_BUDGET`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the work allowed for the search for any solution, and cancels any running search. The search for a shortest
    /// one gets [a part of that](AnyGameHint::budget_for_shortest) in addition.
    #[must_use]
    pub fn budget(self, budget: u64) -> Self {
        let shortest = self.shortest.budget(AnyGameHint::budget_for_shortest(budget));
        Self { shortest, fallback: self.fallback.budget(budget), ..self }
    }

    /// Returns the hint for the game's [`start`](Game::start). The call blocks until the searches end.
    pub fn hint(&mut self, game: &G) -> Result<AnyGameHint, GameError> {
        Ok(self.advance(game, u64::MAX)?.expect(ENDS_IN_UNLIMITED_SLICE))
    }

    /// Searches for about `slice` units of work, as [`GameHinter::advance`] does.
    pub fn advance(&mut self, game: &G, slice: u64) -> Result<Option<AnyGameHint>, GameError> {
        if let Some(hint) = self.fallback.remembered_hint(game)? {
            return Ok(Some(self.unproved(hint)));
        }
        let Some(plain) = self.shortest.advance(game, slice)? else { return Ok(None) };
        let GameHint::Undecided { lower_bound, .. } = plain else { return Ok(Some(AnyGameHint::Plain(plain))) };
        let Some(hint) = self.fallback.advance(game, slice)? else { return Ok(None) };
        if let GameHint::Winnable { steps, .. } = hint {
            self.max_excess = steps.saturating_sub(lower_bound);
        }
        Ok(Some(self.unproved(hint)))
    }

    /// Converts a hint of the fallback.
    fn unproved(&self, hint: GameHint) -> AnyGameHint {
        match hint {
            GameHint::Winnable { steps, next: Some(next) } => {
                AnyGameHint::Solvable { next, upper_bound: steps, lower_bound: steps.saturating_sub(self.max_excess) }
            }
            other => AnyGameHint::Plain(other),
        }
    }

    /// Cancels any running search and frees its memory. The remembered solution is kept.
    pub fn cancel(&mut self) {
        self.shortest.cancel();
        self.fallback.cancel();
    }

    /// Returns about how many bytes the running search holds.
    pub fn memory(&self) -> u64 {
        self.shortest.memory() + self.fallback.memory()
    }
}

impl<G: Game> fmt::Debug for AnyGameHinter<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyGameHinter").field(&self.shortest).field(&self.fallback).finish()
    }
}
