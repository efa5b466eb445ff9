//! The next move, for a player who is stuck.

use crate::reached::Reached;
use crate::{Board, Direction, Limit, Metric, Options, Outcome, Search, Solution, Step};

/// A hint's budget unless it is given another: about a third of a second and 10 MB. A hard
/// tile board also builds tables once, which can take as long again and 30 MB.
pub const HINT_BUDGET: u64 = 500_000;

/// What to tell the player. Like an [`Outcome`], the first two are proofs.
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
    /// The latest search, running or ended, and where it started.
    search: Option<(Board, Search)>,
    route: Option<(Board, Solution)>,
    searches: u64,
}

impl Default for Hinter {
    fn default() -> Self {
        Self { options: Options::new().budget(HINT_BUDGET), search: None, route: None, searches: 0 }
    }
}

impl Hinter {
    /// For the fewest moves, within [`HINT_BUDGET`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the work allowed for each hint.
    #[must_use]
    pub fn budget(self, budget: u64) -> Self {
        Self { options: self.options.budget(budget), search: None, ..self }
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
        if let Some(hint) = self.recall(board) {
            return Some(hint);
        }
        self.search.take_if(|(start, _)| !is_same(start, board));
        let (_, search) = self.search.get_or_insert_with(|| {
            self.searches += 1;
            let anchor = anchor(board, self.options.metric);
            (board.clone(), anchor.search(&self.options).expect("every kind has the default algorithm"))
        });
        match search.advance(slice)? {
            Outcome::Solved(solution) => {
                self.route = Some((board.clone(), rejoin(board, &solution, self.options.metric)));
                self.recall(board)
            }
            Outcome::Unsolvable => Some(Hint::Lost),
            Outcome::Undecided { limit, lower_bound } => Some(Hint::Undecided { limit, lower_bound }),
        }
    }

    /// Abandons the search under way, and frees its memory.
    pub fn cancel(&mut self) {
        self.search = None;
    }

    /// About how many bytes the search under way holds, with the tables that it needs.
    pub fn memory(&self) -> u64 {
        self.search.as_ref().map_or(0, |(_, search)| search.memory() + search.table_memory())
    }

    /// How many searches it has started.
    pub fn searches(&self) -> u64 {
        self.searches
    }

    /// What is left of a shortest solution is a shortest solution from there.
    fn recall(&self, board: &Board) -> Option<Hint> {
        let (start, solution) = self.route.as_ref()?;
        let (mut here, mut left) = (start.clone(), solution.steps());
        while !is_same(&here, board) {
            let (step, rest) = left.split_first()?;
            here.step(step.direction);
            left = rest;
        }
        let metric = board.kind().metric(self.options.metric);
        Some(Hint::Winnable {
            steps: left.iter().filter(|step| step.counts(metric)).count() as u32,
            next: left.first().copied(),
        })
    }
}

/// The positions that steps which do not count lead to, nearest first: just this one, unless pushes are counted.
fn free_walks(board: &Board, metric: Metric) -> Reached {
    let (mut reached, mut id) = (Reached::default(), 0);
    reached.insert(board.position.clone(), None);
    while id < reached.len() {
        for direction in Direction::ALL {
            let mut next = reached.position(id).clone();
            if board.rules.step(&mut next, direction).is_some_and(|step| !step.counts(board.kind().metric(metric))) {
                reached.insert(next, Some((id, direction)));
            }
        }
        id += 1;
    }
    reached
}

/// Where to search from. It is the same wherever the player walks for free, so that hints which are
/// asked for one by one all lead to the same push, and never back and forth between two.
fn anchor(board: &Board, metric: Metric) -> Board {
    let walks = free_walks(board, metric);
    let first = (0..walks.len()).map(|id| walks.position(id)).min_by_key(|position| position.mover);
    Board { position: first.unwrap_or(&board.position).clone(), ..board.clone() }
}

/// The anchor's solution, but with the shortest walk from `board` to its first step that counts.
fn rejoin(board: &Board, solution: &Solution, metric: Metric) -> Solution {
    let free = solution.steps().iter().take_while(|step| !step.counts(board.kind().metric(metric))).count();
    let (walk, rest) = solution.steps().split_at(free);
    let (mut there, walks) = (anchor(board, metric), free_walks(board, metric));
    walk.iter().for_each(|step| _ = there.step(step.direction));
    let id = (0..walks.len()).find(|&id| rest.is_empty() || *walks.position(id) == there.position);
    let mut directions = walks.path_to(id.expect("a walk can be retraced"));
    directions.extend(rest.iter().map(|step| step.direction));
    board.win_by(&directions).expect("only the walk has changed")
}

/// By value, since a game may build a new board for every call.
fn is_same(one: &Board, other: &Board) -> bool {
    let labels = |board: &Board| board.rules.labels(&board.position, 0);
    one.player() == other.player() && one.kind() == other.kind() && labels(one) == labels(other)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::reference;

    #[test]
    fn hints_agree_with_the_plain_search_all_through_random_play() {
        let sokoban = Board::sokoban(&["#######", "#@    #", "# $$  #", "#  .. #", "#######"]).unwrap();
        let (mut random, mut lost) = (fastrand::Rng::with_seed(1), 0);
        for (start, metric) in [
            (&sokoban, Metric::Moves),
            (&sokoban, Metric::Pushes),
            (&Board::tiles(&["4 5 _", "1 2 3"]).unwrap(), Metric::Moves),
        ] {
            let (mut hinter, mut board) = (Hinter::new().metric(metric), start.clone());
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
