//! Starts a search on a board with the chosen algorithm, and checks each solution by replaying it.

use std::fmt;

use super::game::WeightedBoard;
use super::kind::Kind;
use super::play::Board;
use super::portfolio::Portfolio;
use crate::game::budget::Meter;
use crate::game::outcome::{Found, Limit, Outcome};
use crate::game::solution::{Metric, Route, Solution};
use crate::game::square::Direction;
use crate::grid::rules::{ExactSearch, Proof};
use crate::search::best_first::BestFirst;
use crate::search::engine::Engine;
use crate::search::options::{Algorithm, Options};
use crate::search::slices::{SearchResult, SlicedSearch};

/// The `expect` message for a search of a board. Only a game's own rules can return an error.
pub(super) const NEVER_FAILS: &str = "the built-in rules never fail";

/// A search for a shortest solution of a [`Board`], created by [`Board::search`].
///
/// Call [`finish`](Self::finish) to run it to the end, or [`advance`](Self::advance) to run it one slice at a time.
/// Dropping it cancels it.
///
/// ```
/// use pargate_solver::{Board, Limit, Options, Outcome};
/// use std::time::{Duration, Instant};
///
/// let board = Board::sokoban(&["######", "#@$ .#", "######"])?;
/// let deadline = Instant::now() + Duration::from_secs(60);
/// let mut search = board.search(&Options::new())?;
/// let outcome = loop {
///     match search.advance(1_000) {
///         Some(outcome) => break outcome,
///         None if Instant::now() > deadline => break search.stop(Limit::Timeout),
///         None => {}
///     }
/// };
/// assert!(matches!(outcome, Outcome::Solved(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Search {
    exact: SlicedSearch<ReplayChecked>,
    /// The portfolio is present only if the options ask for the finder.
    portfolio: Option<Portfolio>,
}

/// The error returned when the requested algorithm does not exist for the board's kind of puzzle.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the `{algorithm}` algorithm is not offered for {kind} levels")]
pub struct Unsupported {
    algorithm: Algorithm,
    kind: Kind,
}

impl Board {
    /// Creates a search from this position. No searching is done until the search is advanced or finished.
    pub fn search(&self, options: &Options) -> Result<Search, Unsupported> {
        let plain = |uses_heuristic| {
            Box::new(PlainSearch(WeightedBoard::new(self, options.metric).into_search(uses_heuristic)))
        };
        match options.algorithm {
            Algorithm::Auto | Algorithm::Any => {
                let portfolio = options.runs_finder().then(|| Portfolio::new(self, options));
                let exact_options = portfolio.as_ref().and_then(|portfolio| portfolio.exact_options(options));
                let engine = self.rules.exact_search(&self.position, exact_options.as_ref().unwrap_or(options));
                Ok(Search { portfolio, ..Search::with_shortcuts(self, options, engine) })
            }
            Algorithm::Bfs => Ok(Search::new(self, options, plain(false))),
            Algorithm::AStar if self.kind().descriptor().has_lower_bound => {
                Ok(Search::with_shortcuts(self, options, plain(true)))
            }
            algorithm @ Algorithm::AStar => Err(Unsupported { algorithm, kind: self.kind() }),
        }
    }

    /// Converts a solution of named moves, found by searching this board as a game, into a solution of steps.
    pub(super) fn to_step_solution(&self, named: &Solution) -> Solution {
        self.replay_directions(&directions(named.route())).expect("the search has replayed this solution")
    }
}

impl Search {
    pub(crate) fn new(board: &Board, options: &Options, engine: ExactSearch) -> Self {
        let metric = board.kind().metric(options.metric);
        Self {
            exact: SlicedSearch::new(ReplayChecked { engine, board: board.clone(), metric }, options.budget),
            portfolio: None,
        }
    }

    /// Works like [`new`](Self::new), but the search ends at once if the board is won or has an obstacle.
    pub(crate) fn with_shortcuts(board: &Board, options: &Options, engine: ExactSearch) -> Self {
        let mut search = Self::new(board, options, engine);
        if let Ok(empty) = board.replay_directions(&[]) {
            search.exact.end(Ok(Outcome::Solved(empty)));
        } else if board.obstacle().is_some() {
            search.exact.end(Ok(Outcome::Unsolvable));
        }
        search
    }

    /// Searches for about `slice` units of work, and returns the outcome, or `None` if there is none yet. The sizes of
    /// the slices never change the outcome or the total work.
    pub fn advance(&mut self, slice: u64) -> Option<Outcome> {
        match &mut self.portfolio {
            Some(portfolio) => portfolio.advance(&mut self.exact, slice),
            None => self.exact.advance(slice).transpose().expect(NEVER_FAILS),
        }
    }

    /// Searches until there is an outcome.
    pub fn finish(&mut self) -> Outcome {
        loop {
            if let Some(outcome) = self.advance(u64::MAX) {
                return outcome;
            }
        }
    }

    /// Ends the search as undecided, with `limit` as the reason, and frees its memory.
    ///
    /// A search that has already ended keeps its outcome. If a [`found`](Self::found) solution is as short as the lower
    /// bound, the outcome is `Solved`.
    pub fn stop(&mut self, limit: Limit) -> Outcome {
        match &mut self.portfolio {
            Some(portfolio) => portfolio.stop(&mut self.exact, limit),
            None => self.exact.stop(limit),
        }
    }

    /// Returns the evidence that the board can be won, such as a solution that may not be the shortest, for a search
    /// that is running or undecided. Only [`Algorithm::Any`] and [`Options::also_find`] look for such evidence.
    ///
    /// ```
    /// use pargate_solver::{Algorithm, Board, Options};
    ///
    /// let board = Board::tiles(&["17 1 20 9 16", "2 22 19 14 5", "15 21 _ 3 24", "23 18 13 12 7", "10 8 6 4 11"])?;
    /// let mut search = board.search(&Options::new().algorithm(Algorithm::Any))?;
    /// assert!(search.finish().solution().is_none(), "the shortest is not known");
    /// let solution = search.found().and_then(|found| found.solution()).expect("but one is");
    /// assert!(board.after(&solution.to_string())?.is_won());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn found(&self) -> Option<&Found> {
        self.portfolio.as_ref()?.found()
    }

    /// Returns the lower bound proved so far: no solution is shorter than this.
    pub fn lower_bound(&self) -> u32 {
        self.exact.lower_bound()
    }

    /// Returns the work that has been charged to the budget.
    pub fn work(&self) -> u64 {
        self.portfolio.as_ref().map_or(self.exact.work(), |portfolio| portfolio.work(self.exact.work()))
    }

    /// Returns the number of states visited so far. A state is a position, except that the fast Sokoban search counts
    /// arrangements of boxes.
    pub fn visited(&self) -> u64 {
        self.exact.visited() + self.portfolio.as_ref().map_or(0, Portfolio::visited)
    }

    /// Returns about how many bytes the search holds, not counting its [`Tables`](crate::Tables).
    pub fn memory(&self) -> u64 {
        self.exact.memory() + self.portfolio.as_ref().map_or(0, Portfolio::memory)
    }

    /// Returns about how many bytes of its [`Tables`](crate::Tables) the search currently needs.
    pub fn table_memory(&self) -> u64 {
        self.exact.table_memory()
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Search").field(&self.exact).finish()
    }
}

/// Wraps an exact search, and replays its solution under the plain rules before reporting it.
struct ReplayChecked {
    engine: ExactSearch,
    board: Board,
    metric: Metric,
}

impl Engine for ReplayChecked {
    type End = SearchResult;

    /// Panics if the solution fails to replay or has the wrong length. That is a bug in the engine, and it must never
    /// become a verdict.
    fn tick(&mut self, meter: &mut Meter) -> Option<SearchResult> {
        let Proof::Shortest { directions, length } = self.engine.tick(meter)? else {
            return Some(Ok(Outcome::Unsolvable));
        };
        let solution = self.board.replay_directions(&directions).expect("a search's solution replays");
        assert_eq!(solution.length(self.metric), length, "a solution is as long as its proof says");
        Some(Ok(Outcome::Solved(solution)))
    }

    fn lower_bound(&self) -> u32 {
        self.engine.lower_bound()
    }

    fn bytes(&self) -> u64 {
        self.engine.bytes()
    }

    fn overhead(&self) -> u64 {
        self.engine.overhead()
    }

    fn shared_bytes(&self) -> u64 {
        self.engine.shared_bytes()
    }
}

/// Adapts the plain search, or its A* variant, to the interface of an exact search.
struct PlainSearch(BestFirst<WeightedBoard>);

impl Engine for PlainSearch {
    type End = Proof;

    fn tick(&mut self, meter: &mut Meter) -> Option<Proof> {
        let outcome = self.0.tick(meter)?.expect(NEVER_FAILS);
        let proof = |named: &Solution| Proof::Shortest {
            directions: directions(named.route()),
            length: named.length(Metric::Moves),
        };
        Some(outcome.solution().map_or(Proof::Unsolvable, proof))
    }

    fn lower_bound(&self) -> u32 {
        self.0.lower_bound()
    }

    fn bytes(&self) -> u64 {
        self.0.bytes()
    }
}

/// Returns the directions of a route whose moves are named by their letters.
pub(super) fn directions(named: &Route) -> Vec<Direction> {
    named.to_string().chars().filter_map(Direction::from_letter).collect()
}
