//! Searches edited copies of one Sokoban, all within one shared budget of work.

use pargate_levels::config::level_settings::LevelSettings;
use pargate_solver::{Algorithm, Board, LevelSpec, Metric, Outcome, Solution, Square};

use crate::clock::Clock;
use crate::memory::MemoryContention;
use crate::search::{SearchRequest, Searcher};

/// The work that is charged for setting up any board, as an estimate of the time that this takes.
const SETUP_WORK: u64 = 20;
/// Setting up a board is charged one more unit of work for this many of its squares.
const SQUARES_PER_SETUP_WORK: u64 = 4;

// The three kinds of terrain, in standard Sokoban notation.
pub(super) const WALL: char = '#';
pub(super) const FLOOR: char = '_';
const GOAL: char = '.';

/// A board split into its terrain and its pieces, so that pieces are easy to move.
#[derive(Clone)]
pub(super) struct EditableBoard {
    /// The rows without their pieces. Each square is a [`WALL`], [`FLOOR`] or a [`GOAL`].
    pub terrain: Vec<Vec<char>>,
    pub boxes: Vec<Square>,
    pub player: Square,
}

impl EditableBoard {
    pub fn of(board: &Board) -> Self {
        let rows = board.rows();
        let mut boxes = Vec::new();
        for (y, row) in rows.iter().enumerate() {
            boxes.extend(row.match_indices(['$', '*']).map(|(x, _)| Square { x, y }));
        }
        let terrain = |tile| match tile {
            '#' => WALL,
            '.' | '*' | '+' => GOAL,
            _ => FLOOR,
        };
        Self {
            terrain: rows.iter().map(|row| row.chars().map(terrain).collect()).collect(),
            boxes,
            player: board.player(),
        }
    }

    pub fn with_boxes(&self, boxes: &[Square]) -> Self {
        Self { terrain: self.terrain.clone(), boxes: boxes.into(), player: self.player }
    }

    fn rows(&self) -> Vec<String> {
        let mut rows = self.terrain.clone();
        let pieces = self.boxes.iter().map(|&square| (square, ['$', '*'])).chain([(self.player, ['@', '+'])]);
        for (Square { x, y }, [on_floor, on_goal]) in pieces {
            rows[y][x] = if rows[y][x] == GOAL { on_goal } else { on_floor };
        }
        rows.into_iter().map(String::from_iter).collect()
    }

    pub fn area(&self) -> u64 {
        self.terrain.iter().map(|row| row.len() as u64).sum()
    }
}

/// Returns the Manhattan distance.
pub(super) fn distance(one: Square, other: Square) -> usize {
    one.x.abs_diff(other.x) + one.y.abs_diff(other.y)
}

/// What a search of an edited board showed.
pub(super) enum Solvability {
    Solvable(Solution),
    /// The board has no solution, or is not a valid level, as when an edit opens a hole in the outer wall.
    Unsolvable,
    /// The work or the time ran out first.
    Unknown,
}

/// Runs searches until their total work reaches a limit.
pub(super) struct Probe<'a> {
    searcher: &'a Searcher,
    settings: LevelSettings,
    pub work_left: u64,
    clock: Clock,
}

impl<'a> Probe<'a> {
    /// Creates a probe that searches with `algorithm`, and may spend `work` in all.
    ///
    /// The probe allows spare goals, since boxes are removed. It counts pushes, since any solution will do and the
    /// fewest pushes are the quickest to find.
    pub fn new(searcher: &'a Searcher, settings: LevelSettings, algorithm: Algorithm, work: u64, clock: Clock) -> Self {
        Self {
            searcher,
            settings: LevelSettings { algorithm, spare_goals: true, metric: Metric::Pushes, ..settings },
            work_left: work,
            clock,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.work_left == 0 || self.clock.has_run_out()
    }

    /// Searches a board, spending at most `max_work` of the work that is left.
    pub fn solve(&mut self, editable: &EditableBoard, max_work: u64) -> Result<Solvability, MemoryContention> {
        self.work_left = self.work_left.saturating_sub(SETUP_WORK + editable.area() / SQUARES_PER_SETUP_WORK);
        if self.is_spent() {
            return Ok(Solvability::Unknown);
        }
        let board = LevelSpec::new(&editable.rows()).rules(self.settings.rules()).board();
        let Some(board) = board.ok().filter(|board| board.obstacle().is_none()) else {
            return Ok(Solvability::Unsolvable);
        };
        let settings = LevelSettings { budget: max_work.min(self.work_left), ..self.settings };
        let request = SearchRequest { board: &board, goal: None, settings, runs_finder: false, good_enough: None };
        let result = self.searcher.search(&request, self.clock)?;
        self.work_left = self.work_left.saturating_sub(result.work);
        Ok(match result.best_solution() {
            Some(solution) => Solvability::Solvable(solution.clone()),
            None if result.outcome == Outcome::Unsolvable => Solvability::Unsolvable,
            None => Solvability::Unknown,
        })
    }
}
