//! The ways in which a game lays out a Sokoban: with spaces between its squares, or with a stated size.

use super::parse;
use crate::game::square::{MAX_SIDE, Square};
use crate::grid::error::BoardError;
use crate::grid::puzzle::{Level, SokobanRules, Statement};

const FLOORS: [char; 3] = [' ', '-', '_'];

pub(super) fn read(statement: &Statement) -> Result<Level, BoardError> {
    Layout(statement).level()
}

pub(super) fn place_of(statement: &Statement, square: Square) -> Square {
    Layout(statement).spacing().map_or(square, |first| Square { x: first + 2 * square.x, ..square })
}

/// A borderless board's rows may look as if a space stood between each two squares. Their floor is then written as
/// `-`, so that they are read back as the same board.
pub(super) fn unambiguous(rows: Vec<String>) -> Vec<String> {
    let statement = Statement { rows, rules: SokobanRules::default().edge_is_wall(true), ..Statement::default() };
    match Layout(&statement).spacing() {
        Some(_) => statement.rows.iter().map(|row| row.replace(' ', "-")).collect(),
        None => statement.rows,
    }
}

struct Layout<'a>(&'a Statement);

impl Layout<'_> {
    fn level(&self) -> Result<Level, BoardError> {
        let closed_up = self.spacing().map(|first| self.every_other(first));
        let rows = closed_up.as_ref().unwrap_or(&self.0.rows);
        if !self.0.rules.edge_is_wall || self.0.width.or(self.0.height).is_none() {
            return parse::level(rows, self.0.rules);
        }
        // Walls all round make the size moot, and then it may well count pixels or leave the walls out.
        match self.enclosed(rows) {
            Err(BoardError::NotEnclosed { .. }) => parse::level(&self.filled(rows)?, self.0.rules),
            level_or_fault => level_or_fault,
        }
    }

    fn enclosed(&self, rows: &[String]) -> Result<Level, BoardError> {
        parse::level(rows, self.0.rules.edge_is_wall(false))
    }

    /// The rows at the stated size. Only floor is added or taken away.
    fn filled(&self, rows: &[String]) -> Result<Vec<String>, BoardError> {
        let drawn_length = |row: &String| row.trim_end_matches(FLOORS).chars().count();
        let drawn_width = rows.iter().map(drawn_length).max().unwrap_or(0);
        let drawn_height = rows.iter().rposition(|row| drawn_length(row) > 0).map_or(0, |last| last + 1);
        let width = self.0.width.or(rows.iter().map(|row| row.chars().count()).max()).unwrap_or(0);
        let height = self.0.height.unwrap_or(rows.len());
        if width.max(height) > MAX_SIDE {
            return Err(BoardError::TooLarge { width, height });
        }
        if drawn_width > width || drawn_height > height {
            return Err(BoardError::WrongSize { stated: [width, height], drawn: [drawn_width, drawn_height] });
        }
        let fill = |y: usize| {
            let row = rows.get(y).map_or("", String::as_str);
            let stays_ragged = self.0.width.is_none() && !row.is_empty();
            if stays_ragged { row.into() } else { format!("{row:width$.width$}") }
        };
        Ok((0..height).map(fill).collect())
    }

    /// The column of the first square, if a space stands between each two.
    fn spacing(&self) -> Option<usize> {
        let mut marked = self.0.rows.iter().flat_map(|row| row.chars().enumerate()).filter(|&(_, tile)| tile != ' ');
        let first = marked.next()?.0 % 2;
        if !marked.all(|(x, _)| x % 2 == first) {
            return None;
        }
        // Read as they stand, such rows have no closed wall. That is a level only where the edge is a wall.
        let closed_up = self.every_other(first);
        let has_other_floor = closed_up.iter().any(|row| row.contains(['-', '_']));
        let shows_every_square = has_other_floor && closed_up.iter().all(|row| !row.trim_end().contains(' '));
        (!self.0.rules.edge_is_wall || shows_every_square || self.enclosed(&closed_up).is_ok()).then_some(first)
    }

    fn every_other(&self, first: usize) -> Vec<String> {
        self.0.rows.iter().map(|row| row.chars().skip(first).step_by(2).collect()).collect()
    }
}
