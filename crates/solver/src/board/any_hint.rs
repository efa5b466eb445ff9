//! Hints that still give a winning move where the shortest solution is out of reach.

use super::hint::{Hint, Hinter, is_same_level};
use super::play::Board;
use super::search::Search;
use super::walks;
use crate::game::outcome::{Found, Outcome};
use crate::game::solution::{Metric, Solution, Step};
use crate::search::hint::HINT_BUDGET;
use crate::search::options::{Algorithm, Options};

/// The budget of an [`AnyHinter`] unless it is given another: about 3 seconds and 100 MB, which few hints need.
pub const ANY_HINT_BUDGET: u64 = 5_000_000;

/// What to tell the player of a level that may be too big to prove.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AnyHint {
    /// What a [`Hinter`] would tell.
    Plain(Hint),
    /// The level can be won from here, though perhaps more quickly than this.
    Solvable {
        /// The first step of a solution.
        next: Step,
        /// That solution's length.
        upper_bound: u32,
        /// What no solution is shorter than.
        lower_bound: u32,
    },
}

/// Asks a [`Hinter`] first, and where that is undecided, looks for any solution. It remembers that solution, so
/// that following it costs no search, and leads to a win.
///
/// ```
/// use pargate_solver::{AnyHint, AnyHinter, Board};
///
/// let mut board = Board::tiles(&["17 1 20 9 16", "2 22 19 14 5", "15 21 _ 3 24", "23 18 13 12 7", "10 8 6 4 11"])?;
/// let mut hinter = AnyHinter::new().budget(10_000);
/// while let AnyHint::Solvable { next, .. } = hinter.hint(&board) {
///     board.step(next.direction);
/// }
/// assert!(board.is_won());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct AnyHinter {
    shortest: Hinter,
    options: Options,
    /// The positions to search from before the player's, the first of them last.
    earlier: Vec<Board>,
    /// The latest search, running or ended, and the position that it is for.
    search: Option<(Board, Search)>,
    route: Option<Route>,
}

#[derive(Debug)]
struct Route {
    start: Board,
    solution: Solution,
    /// Of the start.
    lower_bound: u32,
}

impl Default for AnyHinter {
    fn default() -> Self {
        let options = Options::new().algorithm(Algorithm::Any).budget(ANY_HINT_BUDGET);
        Self { shortest: Hinter::new(), options, earlier: Vec::new(), search: None, route: None }
    }
}

impl AnyHinter {
    /// For the fewest moves, within [`ANY_HINT_BUDGET`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the work allowed for each search. That for the shortest solution never gets more than [`HINT_BUDGET`].
    #[must_use]
    pub fn budget(self, budget: u64) -> Self {
        let shortest = self.shortest.budget(budget.min(HINT_BUDGET));
        Self { shortest, options: self.options.budget(budget), search: None, ..self }
    }

    /// Chooses what to minimize.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        let shortest = self.shortest.metric(metric);
        Self { shortest, options: self.options.metric(metric), search: None, route: None, ..self }
    }

    /// For a caller that cannot keep a hinter between hints: positions that the player has been in, oldest first.
    /// It keeps to the first of their solutions that passes through the position asked about. Otherwise each hint
    /// may be of another solution, and together they may lead in a circle.
    #[must_use]
    pub fn by_way_of(self, positions: &[Board]) -> Self {
        Self { earlier: positions.iter().rev().cloned().collect(), ..self }
    }

    /// The hint for `board`, however long the budget takes.
    pub fn hint(&mut self, board: &Board) -> AnyHint {
        loop {
            if let Some(hint) = self.advance(board, u64::MAX) {
                return hint;
            }
        }
    }

    /// Searches for about `slice` units of work, as [`Hinter::advance`] does.
    pub fn advance(&mut self, board: &Board, slice: u64) -> Option<AnyHint> {
        let metric = board.kind().metric(self.options.metric);
        loop {
            if let Some(hint) = self.route.as_ref().and_then(|route| route.hint(board, metric)) {
                return Some(hint);
            }
            let unproved = self.shortest.advance(board, slice)?;
            let Hint::Undecided { lower_bound, .. } = unproved else { return Some(AnyHint::Plain(unproved)) };

            let start = self.earlier.last().unwrap_or(board).clone();
            let is_for_here = is_same_position(&start, board);
            self.search.take_if(|(searched, _)| !is_same_position(searched, &start));
            // From the same square wherever the player has walked, so that no two hints disagree on the next push.
            let by_pushes = board.kind().metric(Metric::Pushes);
            let new_search = || walks::anchor(&start, by_pushes).search(&self.options).expect("every kind has it");
            let (_, search) = self.search.get_or_insert_with(|| (start.clone(), new_search()));
            let outcome = search.advance(slice)?;
            self.earlier.pop();
            match (outcome.solution().or(search.found().and_then(Found::solution)), &outcome) {
                (Some(solution), _) => {
                    let solution = walks::rejoin(&start, solution, by_pushes);
                    let lower_bound = if is_for_here { lower_bound } else { 0 };
                    self.route = Some(Route { start, solution, lower_bound });
                }
                _ if !is_for_here => {}
                (None, Outcome::Unsolvable) => return Some(AnyHint::Plain(Hint::Lost)),
                (None, _) => return Some(AnyHint::Plain(unproved)),
            }
        }
    }

    /// Abandons the search under way, and frees its memory.
    pub fn cancel(&mut self) {
        self.shortest.cancel();
        self.search = None;
    }

    /// About how many bytes the search under way holds, with the tables that it needs.
    pub fn memory(&self) -> u64 {
        let own = self.search.as_ref().map_or(0, |(_, search)| search.memory() + search.table_memory());
        own + self.shortest.memory()
    }
}

impl Route {
    /// From the last time that it passes through `board`, if that is not its end.
    fn hint(&self, board: &Board, metric: Metric) -> Option<AnyHint> {
        let mut here = self.start.clone();
        let mut done = 0;
        let mut latest = None;
        for &step in self.solution.steps() {
            if here.position == board.position {
                latest = Some((step, done));
            }
            here.step(step.direction);
            done += u32::from(step.counts(metric));
        }
        let (next, done_before) = latest.filter(|_| is_same_level(&self.start, board) && !board.is_won())?;
        let lower_bound = self.lower_bound.saturating_sub(done_before).max(1);
        Some(AnyHint::Solvable { next, upper_bound: done - done_before, lower_bound })
    }
}

fn is_same_position(one: &Board, other: &Board) -> bool {
    one.position == other.position && is_same_level(one, other)
}
