//! Finds other states of a Sokoban level's room inside the level, such as a picture of it solved.
//!
//! They have the level's walls and goals, so they are no other level, and need no setting to be left out.

use pargate_formats::tree::Node;

use crate::config::keys::Key;
use crate::context::Context;
use crate::coverage::Coverage;
use crate::fields;
use crate::pieces::{self, Content, GOAL, WALL};
use crate::raw_grid::{self, Form, RawGrid};
use crate::tile_grid::TileGrid;

/// Each value is read with the help of the level's keys, so a level with more would take quadratic time.
const MAX_KEYS: usize = 256;

/// For each row that has any, the columns of its walls and goals, with which of the two each is.
type Room = Vec<Vec<(usize, Content)>>;

/// Adds each such state to `read`. `board` is the value that `start` was read from.
pub(super) fn cover(context: &Context, level: &Node, board: &Node, start: &TileGrid, read: &mut Coverage) {
    let may_be_grid = |node: &&Node| {
        !std::ptr::eq(*node, board) && (node.is_container() || node.scalar().is_some_and(|it| it.len() > 10))
    };
    let mut pending: Vec<_> = level.members().iter().map(|member| &member.node).filter(may_be_grid).collect();
    if pending.is_empty() || level.members().len() > MAX_KEYS {
        return;
    }
    let own = room(start.rows.iter().map(|row| row.chars().map(Some)));
    while let Some(node) = pending.pop() {
        // A map with a name or an id is a level of its own.
        if [Key::Id, Key::Name].into_iter().any(|key| fields::has(node, &context.keys, key)) {
            continue;
        }
        match RawGrid::new(context, level, node).and_then(|grid| room_of(context, &grid)) {
            Some(other) if other == own => read.add(node),
            _ => pending.extend(node.children().filter(may_be_grid)),
        }
    }
}

fn room_of(context: &Context, grid: &RawGrid) -> Option<Room> {
    let legend = &context.legend;
    match grid.form.as_ref().ok()? {
        Form::Lines(lines) => {
            Some(room(lines.iter().map(|line| line.text.chars().map(|symbol| legend.tile_of(symbol)))))
        }
        Form::Cells(rows) => {
            Some(room(rows.iter().map(|row| row.iter().map(|cell| legend.tile(&raw_grid::cell(cell))))))
        }
        Form::Layers(_) => None,
    }
}

fn room(rows: impl Iterator<Item = impl Iterator<Item = Option<char>>>) -> Room {
    let fixed = |(x, tile): (usize, Option<char>)| {
        Some((x, pieces::content(tile?) & (WALL | GOAL))).filter(|&(_, content)| content != 0)
    };
    rows.map(|row| Vec::from_iter(row.enumerate().filter_map(fixed))).filter(|row| !row.is_empty()).collect()
}
