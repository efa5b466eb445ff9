//! The next move, for a player who is stuck. No move is assumed to have an inverse.

use std::fmt;

use super::audit::Audited;
use super::engine::Engine;
use super::game_search::GameSearch;
use super::options::Options;
use super::replay::play_through;
use super::slices::{Ending, Slices};
use crate::game::error::{GameError, GameFault};
use crate::game::outcome::{Limit, Outcome};
use crate::game::rules::{Game, key_of};
use crate::game::solution::{Metric, Solution};

/// A hint's budget unless it is given another. On a [`Board`](crate::Board) that is about a third of a second
/// and 10 MB. A hard tile board also builds tables once, which can take as long again and 30 MB.
pub const HINT_BUDGET: u64 = 500_000;

/// What to tell the player of a [`Game`]. Like an [`Outcome`], the first two are proofs.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum GameHint {
    /// The level can be won from here.
    Winnable {
        /// The cost of a cheapest solution.
        steps: u32,
        /// The name of its first move, or `None` if the level is won.
        next: Option<String>,
    },
    /// It cannot.
    Lost,
    /// A limit came first.
    Undecided {
        /// The limit that ended the search.
        limit: Limit,
        /// If a solution exists, it costs at least this much.
        lower_bound: u32,
    },
}

/// The hint for the position that a search started from.
impl From<&Outcome> for GameHint {
    fn from(outcome: &Outcome) -> Self {
        match *outcome {
            Outcome::Solved(ref solution) => {
                Self::Winnable { steps: solution.length(Metric::Moves), next: solution.moves().into_iter().next() }
            }
            Outcome::Unsolvable => Self::Lost,
            Outcome::Undecided { limit, lower_bound } => Self::Undecided { limit, lower_bound },
        }
    }
}

/// Gives hints for one level of a [`Game`], and remembers the last solution, so that following it costs no search.
/// It knows positions by their keys alone, so each level needs a new one.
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
    options: Options,
    hints: Hints<Audited<G>>,
}

impl<G: Game> Default for GameHinter<G> {
    fn default() -> Self {
        Self { options: Options::new().budget(HINT_BUDGET), hints: Hints::new() }
    }
}

impl<G: Game + Clone> GameHinter<G> {
    /// With a budget of [`HINT_BUDGET`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the work allowed for each hint.
    #[must_use]
    pub fn budget(mut self, budget: u64) -> Self {
        self.cancel();
        Self { options: self.options.budget(budget), ..self }
    }

    /// The hint for the game's [`start`](Game::start), however long the budget takes.
    pub fn hint(&mut self, game: &G) -> Result<GameHint, GameError> {
        loop {
            if let Some(hint) = self.advance(game, u64::MAX)? {
                return Ok(hint);
            }
        }
    }

    /// Searches for about `slice` units of work, and returns the hint once there is one. A call with
    /// the same position goes on where the last left off, and one with another abandons that search.
    pub fn advance(&mut self, game: &G, slice: u64) -> Result<Option<GameHint>, GameError> {
        self.hints.advance(game, slice, || GameSearch::new(game.clone(), &self.options).0, |solution| solution)
    }

    /// Abandons the search under way, and frees its memory.
    pub fn cancel(&mut self) {
        self.hints.cancel();
    }

    /// How many searches it has started.
    pub fn searches(&self) -> u64 {
        self.hints.searches
    }
}

impl<G: Game> fmt::Debug for GameHinter<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameHinter").field("options", &self.options).field("hints", &self.hints).finish()
    }
}

/// What a hinter remembers of one level.
pub(crate) struct Hints<E> {
    /// The latest search, running or ended, and the key of the position that it is for.
    search: Option<(Vec<u8>, Slices<E>)>,
    /// The positions along the latest solution.
    route: Vec<Waypoint>,
    pub searches: u64,
}

struct Waypoint {
    key: Vec<u8>,
    cost_left: u32,
}

impl<E: Engine<End = Ending>> Hints<E> {
    pub fn new() -> Self {
        Self { search: None, route: Vec::new(), searches: 0 }
    }

    /// `adapt` makes a solution from the game's start out of one that `new_search` finds.
    pub fn advance<G: Game>(
        &mut self,
        game: &G,
        slice: u64,
        new_search: impl FnOnce() -> Slices<E>,
        adapt: impl FnOnce(Solution) -> Solution,
    ) -> Result<Option<GameHint>, GameError> {
        let here = game.start()?;
        let key = key_of(game, &here);
        if let Some(place) = self.route.iter().position(|waypoint| waypoint.key == key) {
            return self.recall(game, &here, place).map(Some);
        }
        self.search.take_if(|(start, _)| *start != key);
        let (_, search) = self.search.get_or_insert_with(|| {
            self.searches += 1;
            (key, new_search())
        });
        match search.advance(slice).transpose()? {
            Some(Outcome::Solved(solution)) => {
                let played = play_through(game, &adapt(solution).moves())?;
                let waypoint = |(state, cost_left)| Waypoint { key: key_of(game, state), cost_left };
                self.route = played.states.iter().zip(played.costs_left).map(waypoint).collect();
                self.recall(game, &here, 0).map(Some)
            }
            other => Ok(other.as_ref().map(GameHint::from)),
        }
    }

    /// What is left of a shortest solution is a shortest solution from there. Under a key that folds
    /// states together, `here` may have another name for its next move.
    fn recall<G: Game>(&self, game: &G, here: &G::State, place: usize) -> Result<GameHint, GameError> {
        let steps = self.route[place].cost_left;
        let Some(next) = self.route.get(place + 1) else { return Ok(GameHint::Winnable { steps, next: None }) };
        let mut offered = game.moves(here)?.into_iter();
        let onward = offered.find(|it| it.cost == steps - next.cost_left && key_of(game, &it.next) == next.key);
        let onward = onward.ok_or_else(|| GameFault::Unrepeatable.after(&[]))?;
        Ok(GameHint::Winnable { steps, next: Some(onward.name.into()) })
    }

    pub fn cancel(&mut self) {
        self.search = None;
    }

    /// For another level.
    pub fn forget(&mut self) {
        self.cancel();
        self.route.clear();
    }

    pub fn memory(&self) -> u64 {
        self.search.as_ref().map_or(0, |(_, search)| search.memory() + search.table_memory())
    }
}

impl<E> fmt::Debug for Hints<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hints").field("searches", &self.searches).finish_non_exhaustive()
    }
}
