//! Hints on a board, from its kind's exact search.

use super::game::Counted;
use super::play::Board;
use super::search::{NEVER_FAILS, Replayed};
use super::walks;
use crate::game::outcome::Limit;
use crate::game::solution::{Metric, Step};
use crate::game::square::Direction;
use crate::search::hint::{GameHint, HINT_BUDGET, Hints};
use crate::search::options::Options;

/// What to tell the player. Like an [`Outcome`](crate::Outcome), the first two are proofs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hint {
    /// The level can be won from here.
    Winnable {
        /// The length of a shortest solution.
        steps: u32,
        /// Its first step, or `None` if the level is won.
        next: Option<Step>,
    },
    /// It cannot: the player must undo or restart.
    Lost,
    /// A limit came first.
    Undecided {
        /// The limit that ended the search.
        limit: Limit,
        /// If a solution exists, it is at least this long.
        lower_bound: u32,
    },
}

impl From<Hint> for GameHint {
    fn from(hint: Hint) -> Self {
        match hint {
            Hint::Winnable { steps, next } => Self::Winnable { steps, next: next.map(|step| step.to_string()) },
            Hint::Lost => Self::Lost,
            Hint::Undecided { limit, lower_bound } => Self::Undecided { limit, lower_bound },
        }
    }
}

/// Gives hints, and remembers the last solution, so that following or retracing it costs no search.
///
/// ```
/// use pargate_solver::{Board, Hint, Hinter};
///
/// let mut board = Board::sokoban(&["#######", "#@    #", "# $ . #", "#######"])?;
/// let mut hinter = Hinter::new();
/// while !board.is_won() {
///     // Once a frame: about a millisecond of searching.
///     if let Some(Hint::Winnable { next: Some(step), .. }) = hinter.advance(&board, 2_000) {
///         board.step(step.direction);
///     }
/// }
/// assert_eq!(hinter.searches(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Hinter {
    options: Options,
    /// A position of the level that `hints` are about.
    level: Option<Board>,
    hints: Hints<Replayed>,
}

impl Default for Hinter {
    fn default() -> Self {
        Self { options: Options::new().budget(HINT_BUDGET), level: None, hints: Hints::new() }
    }
}

impl Hinter {
    /// For the fewest moves, within [`HINT_BUDGET`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the work allowed for each hint.
    #[must_use]
    pub fn budget(mut self, budget: u64) -> Self {
        self.cancel();
        Self { options: self.options.budget(budget), ..self }
    }

    /// Chooses what to minimize.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { options: self.options.metric(metric), ..Self::default() }
    }

    /// The hint for `board`, however long the budget takes.
    pub fn hint(&mut self, board: &Board) -> Hint {
        loop {
            if let Some(hint) = self.advance(board, u64::MAX) {
                return hint;
            }
        }
    }

    /// Searches for about `slice` units of work, and returns the hint once there is one. A call with
    /// the same position goes on where the last left off, and one with another abandons that search.
    pub fn advance(&mut self, board: &Board, slice: u64) -> Option<Hint> {
        if board.obstacle().is_some() {
            return Some(Hint::Lost);
        }
        if !self.level.as_ref().is_some_and(|level| is_same_level(level, board)) {
            self.hints.forget();
            self.level = Some(board.clone());
        }
        let metric = board.kind().metric(self.options.metric);
        let new_search = || {
            let search = walks::anchor(board, metric).search(&self.options);
            search.expect("every kind has the default algorithm").exact
        };
        let rejoin = |solution| walks::rejoin(board, &solution, metric);
        let hint = self.hints.advance(&Counted::new(board, metric), slice, new_search, rejoin).expect(NEVER_FAILS)?;
        let step = |name: String| board.clone().step(name.chars().find_map(Direction::from_letter)?);
        Some(match hint {
            GameHint::Winnable { steps, next } => Hint::Winnable { steps, next: next.and_then(step) },
            GameHint::Lost => Hint::Lost,
            GameHint::Undecided { limit, lower_bound } => Hint::Undecided { limit, lower_bound },
        })
    }

    /// Abandons the search under way, and frees its memory.
    pub fn cancel(&mut self) {
        self.hints.cancel();
    }

    /// About how many bytes the search under way holds, with the tables that it needs.
    pub fn memory(&self) -> u64 {
        self.hints.memory()
    }

    /// How many searches it has started.
    pub fn searches(&self) -> u64 {
        self.hints.searches
    }
}

/// By value, since a game may build a new board for every call.
pub(super) fn is_same_level(level: &Board, board: &Board) -> bool {
    let labels = |of: &Board| of.rules.labels(&board.position, 0);
    level.kind() == board.kind() && level.rules.grid() == board.rules.grid() && labels(level) == labels(board)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::reference;

    #[test]
    fn hints_agree_with_the_plain_search_all_through_random_play() {
        let sokoban = Board::sokoban(&["#######", "#@    #", "# $$  #", "#  .. #", "#######"]).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let mut lost = 0;
        for (start, metric) in [
            (&sokoban, Metric::Moves),
            (&sokoban, Metric::Pushes),
            (&Board::tiles(&["4 5 _", "1 2 3"]).unwrap(), Metric::Moves),
        ] {
            let mut hinter = Hinter::new().metric(metric);
            let mut board = start.clone();
            for _ in 0..300 {
                match (hinter.hint(&board), reference(&board, metric)) {
                    (Hint::Winnable { steps, next }, Some(shortest)) => {
                        assert_eq!((steps, next.is_none()), (shortest, board.is_won()));
                        let after = board.after(&next.map_or(String::new(), |step| step.to_string())).unwrap();
                        assert_eq!(
                            reference(&after, metric),
                            Some(steps - u32::from(next.is_some_and(|step| step.counts(metric))))
                        );
                    }
                    (Hint::Lost, None) => (board, lost) = (start.clone(), lost + 1),
                    other => panic!("{other:?}"),
                }
                board.step(Direction::ALL[random.usize(..4)]);
            }
        }
        assert!(lost > 5);
    }

    #[test]
    fn fresh_hints_for_pushes_never_lead_in_a_circle() {
        let mut board =
            Board::sokoban(&["#######", "#.   .#", "#   $ #", "# $ $ #", "# $@  #", "#.   .#", "#######"]).unwrap();
        for _ in 0..100 {
            if let Hint::Winnable { next: Some(step), .. } = Hinter::new().metric(Metric::Pushes).hint(&board) {
                board.step(step.direction);
            }
        }
        assert!(board.is_won());
    }

    #[test]
    fn another_level_with_the_same_pieces_gets_its_own_hint() {
        let mut hinter = Hinter::new();
        let mut steps = |row| match hinter.hint(&Board::sokoban(&["#######", row, "#######"]).unwrap()) {
            Hint::Winnable { steps, .. } => steps,
            other => panic!("{other:?}"),
        };
        assert_eq!(["#@$.  #", "#@$  .#"].map(&mut steps), [1, 3]);
    }

    #[test]
    fn a_sliced_hint_resumes_until_it_is_cancelled() {
        let board = || Board::tiles(&["8 6 7", "2 5 4", "3 _ 1"]).unwrap();
        let mut hinter = Hinter::new();
        assert_eq!([hinter.advance(&board(), 1), hinter.advance(&board(), 1)], [None; 2]);
        assert_eq!(hinter.searches(), 1);
        hinter.cancel();
        assert!(matches!(hinter.hint(&board()), Hint::Winnable { steps: 31, .. }) && hinter.searches() == 2);
        assert!(matches!(Hinter::new().budget(1).hint(&board()), Hint::Undecided { .. }));
    }
}
