//! Finds the grids that `keys.layers` names in a level.

use pargate_formats::tree::Node;

use super::raw_grid::{self, GridForm, RawGrid, StackedGrid};
use super::tile_counts::MIN_WALLS;
use crate::config::keys::Key;
use crate::context::{Context, Schema};
use crate::fields::{self, ANY, Field};
use crate::finding::Fault;

/// The most grids that one `*` is followed to. Any further one stays unread, and is reported as such.
const MAX_GRIDS: usize = 64;

/// Returns the values that the entries of `keys.layers` lead to.
pub(crate) fn values<'a>(context: &Context, level: &'a Node<'a>) -> impl Iterator<Item = Field<'a>> {
    context.keys.layers().iter().flat_map(|path| fields::all_of(level, Some(path), &[]).into_iter().take(MAX_GRIDS))
}

/// Returns the level's stack, or `None` if none of its layers is a grid. The result's node is the first such grid.
pub(crate) fn find<'a>(context: &Context, level: &'a Node<'a>) -> Option<RawGrid<'a>> {
    if context.schema == Schema::TileMaps {
        return None;
    }
    // The index `0` also leads to the first row of a plain board, so an item of a list must have several rows.
    let is_grid = |field: &Field<'a>| {
        let is_named_list = field.key != ANY && field.node.is_list();
        RawGrid::new(context, level, field.node)
            .is_some_and(|grid| grid.height() > 1 || is_named_list || field.key != ANY && grid.form.is_err())
    };
    let first = values(context, level).find(is_grid)?;
    let stack = context.keys.layers().iter().flat_map(|path| at_path(context, level, first.node, path));
    Some(RawGrid { node: first.node, form: Ok(GridForm::Stack(stack.collect())) })
}

/// Returns the grids at one entry of `keys.layers`. A missing layer takes `first` as its node, since it has none.
fn at_path<'a>(context: &Context, level: &'a Node<'a>, first: &'a Node<'a>, path: &str) -> Vec<StackedGrid<'a>> {
    let layer = |grid| StackedGrid { name: path.into(), grid };
    let faulty = |node, finding| RawGrid { node, form: Err(finding) };
    let grid = |field: &Field<'a>| {
        let no_grid = || faulty(field.node, Fault::LayerIsNoGrid(path.into()).at(field.node.span.start_point()));
        RawGrid::new(context, level, field.node).unwrap_or_else(no_grid)
    };
    match &fields::all_of(level, Some(path), &[])[..] {
        [] => vec![layer(faulty(first, Fault::MissingLayer(path.into()).at(first.span.start_point())))],
        [one, other, ..] if !path.contains(ANY) => {
            vec![layer(faulty(one.node, fields::twice(Key::Rows, *one, *other)))]
        }
        found => found.iter().take(MAX_GRIDS).map(grid).map(layer).collect(),
    }
}

/// Whether a stack is clearly a level: one of its grids shows a room or a box, or it has every layer by name.
pub(crate) fn shows_level(context: &Context, stack: &[StackedGrid]) -> bool {
    let shows_board = |layer: &StackedGrid| {
        let counts = layer.grid.counts(&context.legend.of_layer(&layer.name));
        counts.is_mostly_known() && (counts.walls >= MIN_WALLS || counts.boxes > 0)
            || raw_grid::is_walled_in(&layer.grid.symbols())
    };
    let is_named = |layer: &StackedGrid| layer.name.contains(char::is_alphabetic) && layer.grid.height() > 1;
    stack.iter().any(shows_board) || stack.len() > 1 && stack.iter().all(is_named)
}
