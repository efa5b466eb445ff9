//! A board in standard notation, with the place in the file that each square came from.

use pargate_solver::{Board, BoardError, Kind, MAX_SIDE, Square};

use super::legend::Legend;
use super::{Finding, Span, Terms};
use crate::text::quote;

pub(super) const MAX_AREA: usize = MAX_SIDE * MAX_SIDE;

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

/// What a file has for one square: a character, or the text of a cell.
pub(super) type Symbol<'a> = (std::borrow::Cow<'a, str>, Span);

pub(super) fn too_large(span: Span) -> Finding {
    Finding::error("too-large", span, format!("the board is over the limit of {MAX_SIDE}x{MAX_SIDE} squares"))
}

/// Collects rows of squares, and stops at the first square past the limit.
pub(super) fn within_limits<T>(
    span: Span,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
) -> Result<Vec<Vec<T>>, Finding> {
    let rows = rows.into_iter().map(|squares| squares.into_iter().take(MAX_SIDE + 1).collect::<Vec<_>>());
    let check =
        |(y, row): (usize, Vec<T>)| if y < MAX_SIDE && row.len() <= MAX_SIDE { Ok(row) } else { Err(too_large(span)) };
    rows.enumerate().map(check).collect()
}

impl Drawing {
    pub(super) fn of_sokoban(span: Span, symbols: &[Vec<Symbol>], legend: &Legend) -> Result<Self, Finding> {
        let row = |symbols: &Vec<Symbol>| {
            let text = symbols.iter().map(|(symbol, _)| legend.tile(symbol)).collect::<Option<_>>()?;
            Some(Row { text, squares: symbols.iter().map(|&(_, span)| span).collect() })
        };
        let rows = symbols.iter().map(row).collect::<Option<_>>();
        Ok(Self { span, rows: rows.ok_or_else(|| unknown_tiles(symbols, legend))? })
    }

    pub(super) fn of_tiles(span: Span, symbols: &[Vec<Symbol>]) -> Self {
        let row = |symbols: &Vec<Symbol>| {
            let words: Vec<_> = symbols
                .iter()
                .map(|(word, _)| word.trim())
                .map(|word| if word.is_empty() { "_" } else { word })
                .collect();
            Row { text: words.join(" "), squares: symbols.iter().map(|&(_, span)| span).collect() }
        };
        Self { span, rows: symbols.iter().map(row).collect() }
    }

    /// Where `squares` are in the file, or the whole board if there are none.
    pub fn marks(&self, squares: &[Square]) -> Vec<Span> {
        let find = |square: &Square| self.rows.get(square.y)?.squares.get(square.x).copied();
        let marks: Vec<_> = squares.iter().filter_map(find).take(8).collect();
        if marks.is_empty() { vec![self.span] } else { marks }
    }

    /// The one place in the gate that knows each kind's constructor.
    pub fn board(&self, kind: Kind, goal: Option<&Drawing>, terms: &Terms) -> Result<Board, Finding> {
        let board = match (kind, goal) {
            (Kind::Tiles, Some(goal)) => Board::tiles_with_goal(&self.rows, &goal.rows),
            (Kind::Tiles, None) => Board::tiles(&self.rows),
            _ => Board::sokoban_with(&self.rows, terms.rules()),
        };
        board.map_err(|error| {
            let at_fault = goal.filter(|_| matches!(error, BoardError::BadGoal(_))).unwrap_or(self);
            let finding = Finding::error(error.code(), self.span, error.to_string());
            Finding { marks: at_fault.marks(error.squares()), help: help(&error).map(String::from), ..finding }
        })
    }
}

fn unknown_tiles(symbols: &[Vec<Symbol>], legend: &Legend) -> Finding {
    let squares = symbols
        .iter()
        .enumerate()
        .flat_map(|(y, row)| row.iter().enumerate().map(move |(x, it)| (Square { x, y }, it)));
    let mut unknown: Vec<(Square, &Symbol)> = Vec::new();
    for (square, symbol) in squares.filter(|(_, (symbol, _))| legend.tile(symbol).is_none()) {
        if unknown.len() < 8 && unknown.iter().all(|(_, earlier)| earlier.0 != symbol.0) {
            unknown.push((square, symbol));
        }
    }
    let (square, (first, span)) = unknown[0];
    let others: Vec<_> = unknown[1..].iter().map(|(_, (symbol, _))| quote(symbol)).collect();
    let others = if others.is_empty() { String::new() } else { format!(", and neither is {}", others.join(" or ")) };
    let help = match &**first {
        "\t" => "a tab has no agreed width: use spaces".into(),
        "\u{A0}" => "this is a no-break space: use a plain one".into(),
        symbol => format!(
            "the tiles are `#@+$*.` and space; name others under `[legend]` in pargate.toml, as in `{:?} = \"wall\"` \
             (or floor, goal, box, box-on-goal, player, player-on-goal)",
            crate::text::clip(symbol, 20)
        ),
    };
    Finding::error("unknown-tile", *span, format!("{} at {square} is not a Sokoban tile{others}", quote(first)))
        .help(help)
}

fn help(error: &BoardError) -> Option<&'static str> {
    Some(match error {
        BoardError::NoPlayer => "add one `@`, or `+` for a player on a goal",
        BoardError::ManyPlayers { .. } => "keep one `@` or `+`",
        BoardError::NoBoxes => "add a box `$` and a goal `.`",
        BoardError::BoxGoalCount { boxes, goals } if goals > boxes => {
            "each goal needs one box; if the game allows more goals, set `spare-goals = true` in pargate.toml"
        }
        BoardError::BoxGoalCount { .. } => "each box needs one goal; `*` counts as both, and `+` as a goal",
        BoardError::NotEnclosed { .. } => {
            "close the wall, and check that no row has lost its leading spaces; \
             if the game's edge stops the player, set `edge = \"wall\"` in pargate.toml"
        }
        BoardError::BadTiles { .. } | BoardError::BadGoal(_) => {
            "use each number from 1 up once, and `_` for the blank, in rows of equal length"
        }
        _ => return None,
    })
}
