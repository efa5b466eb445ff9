//! A board in standard notation, with the place in the file that each square came from.

use pargate_solver::{Board, BoardError, Square};

use super::{Finding, Span};

#[derive(Debug, Default)]
pub(crate) struct Drawing {
    pub span: Span,
    pub rows: Vec<Row>,
}

#[derive(Debug, Default)]
pub(crate) struct Row {
    pub text: String,
    /// A span for each square.
    pub squares: Vec<Span>,
}

impl AsRef<str> for Row {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

impl FromIterator<(char, Span)> for Row {
    fn from_iter<I: IntoIterator<Item = (char, Span)>>(squares: I) -> Self {
        let (text, squares) = squares.into_iter().unzip();
        Self { text, squares }
    }
}

impl Drawing {
    /// Where `squares` are in the file, or the whole board if there are none.
    pub fn marks(&self, squares: &[Square]) -> Vec<Span> {
        let find = |square: &Square| self.rows.get(square.y)?.squares.get(square.x).copied();
        let marks: Vec<_> = squares.iter().filter_map(find).take(8).collect();
        if marks.is_empty() { vec![self.span] } else { marks }
    }

    pub fn board(&self) -> Result<Board, Finding> {
        Board::sokoban(&self.rows).map_err(|error| Finding {
            marks: self.marks(error.squares()),
            help: help(&error).map(String::from),
            ..Finding::error(error.code(), self.span, error.to_string())
        })
    }
}

fn help(error: &BoardError) -> Option<&'static str> {
    Some(match error {
        BoardError::UnknownTile { tile: '\t', .. } => "a tab has no agreed width: use spaces",
        BoardError::UnknownTile { .. } => "the tiles are `#@+$*.`, and space, `-` or `_` for floor",
        BoardError::NoPlayer => "add one `@`, or `+` for a player on a goal",
        BoardError::ManyPlayers { .. } => "keep one `@` or `+`",
        BoardError::NoBoxes => "add a box `$` and a goal `.`",
        BoardError::BoxGoalCount { .. } => "each box needs one goal; `*` counts as both, and `+` as a goal",
        BoardError::NotEnclosed { .. } => "close the wall, and check that no row has lost its leading spaces",
        _ => return None,
    })
}
