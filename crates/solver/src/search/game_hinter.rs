//! Hints for a [`Game`]. No move is assumed to have an inverse.

use std::fmt;

use super::game_search::GameSearch;
use super::hint::{ENDS_IN_UNLIMITED_SLICE, GameHint, HintPosition, HintState, SliceResult};
use super::options::{Algorithm, Options};
use super::replay::play_through;
use crate::game::error::{GameError, GameFault};
use crate::game::outcome::Found;
use crate::game::rules::{Game, key_of};

/// Gives hints for one level of a [`Game`].
///
/// The hinter remembers the last solution, so a player who follows the hints causes no further search. It identifies
/// positions by their [keys](Game::key) alone, so each level needs a new hinter.
///
/// ```
/// use pargate_solver::{Board, GameHint, GameHinter};
///
/// // Any game will do, as long as its `start` is the player's position.
/// let game = Board::tiles(&["_ 1 2"])?;
/// let mut hinter = GameHinter::new();
/// assert_eq!(hinter.hint(&game)?, GameHint::Winnable { steps: 2, next: Some("r".into()) });
/// assert_eq!(hinter.hint(&game.after("r")?)?, GameHint::Winnable { steps: 1, next: Some("r".into()) });
/// assert_eq!(hinter.searches(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct GameHinter<G: Game> {
    state: HintState<KeyedSearch<G>, Route>,
}

impl<G: Game> Default for GameHinter<G> {
    fn default() -> Self {
        Self { state: HintState::default() }
    }
}

impl<G: Game + Clone> GameHinter<G> {
    /// Creates a hinter with a budget of [`HINT_BUDGET`](crate::HINT_BUDGET).
    pub fn new() -> Self {
        Self::default()
    }

    /// Creates a hinter whose `Winnable` hints need not be the shortest.
    pub(super) fn accepting_any() -> Self {
        let mut hinter = Self::new();
        hinter.state.options.algorithm = Algorithm::Any;
        hinter
    }

    /// Sets the work allowed for each hint, and cancels any running search.
    #[must_use]
    pub fn budget(self, budget: u64) -> Self {
        Self { state: self.state.budget(budget) }
    }

    /// Returns the hint for the game's [`start`](Game::start). The call blocks until the search ends.
    pub fn hint(&mut self, game: &G) -> Result<GameHint, GameError> {
        Ok(self.advance(game, u64::MAX)?.expect(ENDS_IN_UNLIMITED_SLICE))
    }

    /// Searches for about `slice` units of work, and returns the hint, or `None` if it is not ready yet.
    ///
    /// Calling again with the same position continues the search. A position that needs another search cancels it.
    pub fn advance(&mut self, game: &G, slice: u64) -> Result<Option<GameHint>, GameError> {
        self.state.advance(&GamePosition::new(game)?, slice)
    }

    /// Returns the hint, if the game's start is on the remembered solution.
    pub(super) fn remembered_hint(&self, game: &G) -> Result<Option<GameHint>, GameError> {
        self.state.route.as_ref().map_or(Ok(None), |route| GamePosition::new(game)?.hint_on(route))
    }

    /// Cancels any running search and frees its memory. The remembered solution is kept.
    pub fn cancel(&mut self) {
        self.state.search = None;
    }

    /// Returns the number of searches that this hinter has started.
    pub fn searches(&self) -> u64 {
        self.state.searches_started
    }

    /// Returns the running search's [`memory`](GameSearch::memory), or 0 if none is running.
    pub fn memory(&self) -> u64 {
        self.state.search.as_ref().map_or(0, |(_, search)| search.memory())
    }
}

impl<G: Game> fmt::Debug for GameHinter<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("GameHinter").field(&self.state).finish()
    }
}

/// The key of the state that a search started from, and that search.
type KeyedSearch<G> = (Vec<u8>, GameSearch<G>);

type Route = Vec<Waypoint>;

/// One state on a remembered solution. Its key is stored so that a lookup need not run the game's rules again.
#[derive(Debug)]
struct Waypoint {
    key: Vec<u8>,
    cost_left: u32,
}

/// A game's start state, which is the player's position.
struct GamePosition<'a, G: Game> {
    game: &'a G,
    state: G::State,
    key: Vec<u8>,
}

impl<'a, G: Game> GamePosition<'a, G> {
    fn new(game: &'a G) -> Result<Self, GameError> {
        let state = game.start()?;
        Ok(Self { game, key: key_of(game, &state), state })
    }
}

impl<G: Game + Clone> HintPosition<KeyedSearch<G>, Route> for GamePosition<'_, G> {
    /// The next move is chosen by the key that it leads to, because two states with the same key may have different
    /// names for the same move.
    fn hint_on(&self, route: &Route) -> Result<Option<GameHint>, GameError> {
        let Some(index) = route.iter().position(|waypoint| waypoint.key == self.key) else { return Ok(None) };
        let steps = route[index].cost_left;
        let Some(next) = route.get(index + 1) else { return Ok(Some(GameHint::Winnable { steps, next: None })) };
        let mut moves = self.game.moves(&self.state)?.into_iter();
        let cost = steps - next.cost_left;
        let onward =
            moves.find(|legal_move| legal_move.cost == cost && key_of(self.game, &legal_move.next) == next.key);
        let onward = onward.ok_or_else(|| GameFault::Unrepeatable.after(&[]))?;
        Ok(Some(GameHint::Winnable { steps, next: Some(onward.name.into()) }))
    }

    fn start_search(&self, options: &Options) -> KeyedSearch<G> {
        (self.key.clone(), GameSearch::new(self.game.clone(), options))
    }

    fn is_start_of(&self, (start, _): &KeyedSearch<G>) -> bool {
        *start == self.key
    }

    fn advance(&self, (_, search): &mut KeyedSearch<G>, _: &Options, slice: u64) -> SliceResult<Route> {
        let Some(outcome) = search.advance(slice)? else { return Ok(None) };
        let best = outcome.solution().or(search.found().and_then(Found::solution));
        let Some(solution) = best else { return Ok(Some((outcome, None))) };
        let played = play_through(self.game, &solution.moves())?;
        let waypoint = |(state, cost_left)| Waypoint { key: key_of(self.game, state), cost_left };
        let route = played.states.iter().zip(played.costs_left).map(waypoint).collect();
        Ok(Some((outcome, Some(route))))
    }
}
