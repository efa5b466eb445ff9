//! Finds other states of a Sokoban level inside its record, such as a picture of it solved.
//!
//! A board with the same walls and goals as the level is not a separate level, so it is not reported as unread.

use pargate_formats::tree::Node;

use crate::config::keys::Key;
use crate::context::Context;
use crate::fields;
use crate::grid::pieces::{self, GOAL, SquareContent, WALL};
use crate::grid::raw_grid::{self, GridForm, RawGrid};
use crate::tile_grid::TileGrid;

/// A level with more keys is not searched, because reading each value looks through all the keys, which takes quadratic
/// time. Any other state in such a level is reported as unread.
const MAX_KEYS: usize = 256;

/// The fixed part of a board: for each row that has any walls or goals, their columns and which of the two each is.
type Room = Vec<Vec<(usize, SquareContent)>>;

/// Returns the other states of the level. `board` is the value that `start` was decoded from.
pub(super) fn find<'a>(context: &Context, level: &'a Node<'a>, board: &Node, start: &TileGrid) -> Vec<&'a Node<'a>> {
    /// The length of the smallest walled board as a string: three rows of three, and two separators.
    const MIN_LENGTH: usize = 11;
    let may_be_grid = |node: &&Node| {
        !std::ptr::eq(*node, board) && (node.is_container() || node.scalar().is_some_and(|it| it.len() >= MIN_LENGTH))
    };
    let mut pending: Vec<_> = level.members().iter().map(|member| &member.node).filter(may_be_grid).collect();
    if pending.is_empty() || level.members().len() > MAX_KEYS {
        return Vec::new();
    }
    let mut states = Vec::new();
    let own = room(start.rows.iter().map(|row| row.chars().map(Some)));
    while let Some(node) = pending.pop() {
        // A map with a name or an id is a separate level.
        if [Key::Id, Key::Name].into_iter().any(|key| fields::has(node, &context.keys, key)) {
            continue;
        }
        match RawGrid::new(context, level, node).and_then(|grid| room_of(context, &grid)) {
            Some(other) if other == own => states.push(node),
            _ => pending.extend(node.children().filter(may_be_grid)),
        }
    }
    states
}

fn room_of(context: &Context, grid: &RawGrid) -> Option<Room> {
    let legend = &context.legend;
    match grid.form.as_ref().ok()? {
        GridForm::Lines(lines) => {
            Some(room(lines.iter().map(|line| line.text.chars().map(|symbol| legend.tile_of(symbol)))))
        }
        GridForm::Cells(rows) => {
            Some(room(rows.iter().map(|row| row.iter().map(|cell| legend.tile(&raw_grid::cell(cell))))))
        }
        GridForm::Layers(_) | GridForm::Stack(_) => None,
    }
}

fn room(rows: impl Iterator<Item = impl Iterator<Item = Option<char>>>) -> Room {
    let fixed = |(x, tile): (usize, Option<char>)| {
        Some((x, pieces::content(tile?) & (WALL | GOAL))).filter(|&(_, content)| content != 0)
    };
    rows.map(|row| Vec::from_iter(row.enumerate().filter_map(fixed))).filter(|row| !row.is_empty()).collect()
}
