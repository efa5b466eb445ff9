//! Searches variations of one Sokoban, all within one allowance of work.

use pargate_levels::config::level_settings::LevelSettings;
use pargate_solver::{Algorithm, Board, LevelSpec, Metric, Outcome, Solution, Square};

use crate::gate::prover::{Clock, Prover, Question};
use crate::gate::threads::Crowded;

/// A board as its ground and its pieces, which are easy to move.
#[derive(Clone)]
pub(super) struct EditableBoard {
    /// Of `#`, `.` and `_`.
    pub ground: Vec<Vec<char>>,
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
        let ground = |tile| match tile {
            '#' => '#',
            '.' | '*' | '+' => '.',
            _ => '_',
        };
        Self {
            ground: rows.iter().map(|row| row.chars().map(ground).collect()).collect(),
            boxes,
            player: board.player(),
        }
    }

    pub fn with_boxes(&self, boxes: &[Square]) -> Self {
        Self { ground: self.ground.clone(), boxes: boxes.into(), player: self.player }
    }

    fn rows(&self) -> Vec<String> {
        let mut rows = self.ground.clone();
        let pieces = self.boxes.iter().map(|&square| (square, ['$', '*'])).chain([(self.player, ['@', '+'])]);
        for (Square { x, y }, [on_floor, on_goal]) in pieces {
            rows[y][x] = if rows[y][x] == '.' { on_goal } else { on_floor };
        }
        rows.into_iter().map(String::from_iter).collect()
    }

    pub fn area(&self) -> u64 {
        self.ground.iter().map(|row| row.len() as u64).sum()
    }
}

pub(super) fn distance(one: Square, other: Square) -> usize {
    one.x.abs_diff(other.x) + one.y.abs_diff(other.y)
}

pub(super) enum Answer {
    Solvable(Solution),
    /// Or it is no level, as a room with a hole in its wall is none.
    Unsolvable,
    Unknown,
}

pub(super) struct Probe<'a> {
    prover: &'a Prover,
    settings: LevelSettings,
    pub work_left: u64,
    clock: Clock,
}

impl<'a> Probe<'a> {
    /// Goals may be spare, since boxes are taken away. Any solution will do, and the fewest pushes are found soonest.
    pub fn new(prover: &'a Prover, settings: LevelSettings, work: u64, clock: Clock) -> Self {
        Self {
            prover,
            settings: LevelSettings {
                algorithm: Algorithm::Auto,
                spare_goals: true,
                metric: Metric::Pushes,
                ..settings
            },
            work_left: work,
            clock,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.work_left == 0 || self.clock.has_run_out()
    }

    /// With no more than `most_work` of what is left.
    pub fn ask(&mut self, picture: &EditableBoard, most_work: u64) -> Result<Answer, Crowded> {
        // Setting a board up takes about a unit for every few squares.
        self.work_left = self.work_left.saturating_sub(20 + picture.area() / 4);
        if self.is_spent() {
            return Ok(Answer::Unknown);
        }
        let board = LevelSpec::new(&picture.rows()).rules(self.settings.rules()).board();
        let Some(board) = board.ok().filter(|board| board.obstacle().is_none()) else { return Ok(Answer::Unsolvable) };
        let settings = LevelSettings { budget: most_work.min(self.work_left), ..self.settings };
        let question = Question { board: &board, goal: None, settings, also_finds: false, good_enough: None };
        let attempt = self.prover.attempt(&question, self.clock)?;
        self.work_left = self.work_left.saturating_sub(attempt.work);
        Ok(match attempt.outcome {
            Outcome::Solved(solution) => Answer::Solvable(solution),
            Outcome::Unsolvable => Answer::Unsolvable,
            Outcome::Undecided { .. } => Answer::Unknown,
        })
    }
}
