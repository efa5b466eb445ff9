//! A level as a page draws it, with the squares at fault.

use pargate_levels::config::legend::Legend;
use pargate_levels::finding::Fault;
use pargate_levels::level::Level;
use pargate_solver::{Board, BoardError, Kind, ReplayError, Square};

use crate::gate::verdict::{Checked, Conclusion};

/// Placing a mark may take a pass over the board, and more than these would show nothing new.
const MAX_PLACED: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct Still {
    /// In standard notation, as far as the level could be read. Empty if nothing can be drawn.
    pub rows: Vec<String>,
    /// The arrangement that wins, where the file draws one.
    pub goal: Option<Vec<String>>,
    pub faults: Vec<Square>,
    pub goal_faults: Vec<Square>,
}

impl Still {
    /// With no fault marked.
    pub fn of_level(level: &Level) -> Self {
        let respelled = |goal: &[String]| Board::tiles(goal).map_or_else(|_| goal.into(), |board| board.rows());
        Self { rows: rows(level), goal: level.goal().map(respelled), ..Self::default() }
    }

    pub fn of(Checked { level, verdict }: &Checked) -> Self {
        let mut still = Self::of_level(level);
        match (&verdict.diagnosis.blame, &verdict.conclusion) {
            // Its message names these, of which the blame may be only some.
            (_, Conclusion::Blocked(obstacle)) => still.faults.clone_from(&obstacle.squares),
            (Some(blame), _) => still.faults.clone_from(blame),
            _ => verdict.findings.iter().for_each(|finding| still.mark(level, &finding.fault)),
        }
        still
    }

    fn mark(&mut self, level: &Level, fault: &Fault) {
        match fault {
            Fault::UnknownTiles { .. } => {
                let standard = Legend::default();
                self.mark_each(|tile| standard.tile_of(tile).is_none());
            }
            Fault::Board(BoardError::BoxGoalCount { boxes, goals }) if boxes > goals => {
                self.mark_each(|tile| tile == '$');
            }
            Fault::Board(BoardError::BoxGoalCount { .. } | BoardError::NoBoxes) => {
                self.mark_each(|tile| ".+".contains(tile));
            }
            Fault::Board(BoardError::BadGoal(error)) => self.goal_faults.extend(error.squares()),
            Fault::Board(error) => self.faults.extend(level.as_drawn(error.squares()).take(MAX_PLACED)),
            Fault::BadSolution(ReplayError::Blocked { from, .. }) => self.faults.push(*from),
            _ => {}
        }
    }

    fn mark_each(&mut self, is_at_fault: impl Fn(char) -> bool) {
        for (y, row) in self.rows.iter().enumerate() {
            let columns = row.chars().enumerate().filter(|&(_, tile)| is_at_fault(tile));
            self.faults.extend(columns.map(|(x, _)| Square { x, y }));
        }
    }
}

fn rows(level: &Level) -> Vec<String> {
    if let Some(board) = level.board() {
        return board.rows();
    }
    let with_unknown_tiles = level.findings.iter().find_map(|finding| match &finding.fault {
        Fault::UnknownTiles { rows, .. } => Some(&rows[..]),
        _ => None,
    });
    let drawn = level.grids().map(|grids| &grids.start.rows[..]).or(with_unknown_tiles);
    let drawn = drawn.unwrap_or_default();
    if level.kind() == Some(Kind::Tiles) {
        drawn.into()
    } else {
        drawn.iter().map(|row| row.replace('_', " ")).collect()
    }
}

/// Each as `[x, y]`, which is how JSON gives a square.
pub(crate) fn pairs(squares: &[Square]) -> Vec<[usize; 2]> {
    squares.iter().map(|square| [square.x, square.y]).collect()
}
