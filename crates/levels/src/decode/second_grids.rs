//! Finds a grid that fits over the board and was not read, such as the `ice` of `{"map": [...], "ice": [...]}`.
//!
//! A game lays such a grid over the board, so a proof on the board alone may be wrong. The grid need not look like a
//! board, which is why the cover step would miss it.

use std::collections::{HashMap, HashSet};

use pargate_formats::source_text::Span;
use pargate_formats::tree::Node;

use super::footprints::{self, Footprint};
use crate::config::keys::Key;
use crate::context::Context;
use crate::fields::{self, ANY};
use crate::grid::raw_grid::{self, GridForm, RawGrid};
use crate::grid::tile_counts::MIN_WALLS;
use crate::select::{Record, recognize};

/// The most distinct symbols in a grid that is written as text. Lines of prose have more.
const MAX_TEXT_SYMBOLS: usize = 10;
/// The most grids to name in advice.
const MAX_NAMED: usize = 8;

/// The squares of a value that may be a grid.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Extent {
    /// The number of squares in the longest row, and the number of rows.
    Rows([usize; 2]),
    /// The number of cells in a flat list.
    Flat(usize),
    /// The squares that are not blank.
    Drawn(Footprint),
}

/// A value that may be a layer of a level.
#[derive(Clone)]
pub(super) struct Grid<'a> {
    /// The path from the level, with actual indices.
    pub path: String,
    pub node: &'a Node<'a>,
    extent: Extent,
}

impl Grid<'_> {
    fn fits(&self, [width, height]: [usize; 2]) -> bool {
        let fits = match self.extent {
            Extent::Rows(size) => size == [width, height],
            Extent::Flat(cells) => cells == width * height,
            Extent::Drawn(footprint) => footprint.fits([width, height]),
        };
        height > 1 && fits
    }

    /// Whether the grid is neither empty nor a whole level. The cover step reports a level, and gives better advice
    /// for it.
    fn may_affect_play(&self, context: &Context) -> bool {
        (matches!(self.extent, Extent::Drawn(_)) || !is_empty(context, self.node)) && !is_level(context, self.node)
    }
}

/// Returns the first grid inside `level` that fits a board of `size` and may affect play. `read` has the spans
/// of the values that were decoded.
pub(super) fn in_level<'a>(
    context: &Context,
    level: &'a Node<'a>,
    size: [usize; 2],
    read: &HashSet<Span>,
) -> Option<Grid<'a>> {
    let known = [Key::Id, Key::Name, Key::Stars, Key::Solution, Key::Requires]
        .into_iter()
        .flat_map(|key| fields::all(level, &context.keys, key));
    let known: Vec<_> =
        known.filter(|field| !field.node.items().iter().any(Node::is_list)).map(|field| field.node.span).collect();
    let grids = below(context, level, &|node| read.contains(&node.span) || known.contains(&node.span));
    grids.into_iter().find(|grid| grid.fits(size) && grid.may_affect_play(context))
}

/// Returns the path of `board` from `level`, or `None` if it is not inside it.
pub(super) fn path_of(level: &Node, board: &Node) -> Option<String> {
    fields::children(level).enumerate().find_map(|(index, child)| {
        let step = step(child.key, index);
        if std::ptr::eq(child.node, board) {
            Some(step)
        } else {
            Some(format!("{step}.{}", path_of(child.node, board)?))
        }
    })
}

/// Returns the paths of a level's first few grids that share their size, if there are several.
pub(super) fn of_one_size(context: &Context, level: &Node) -> Option<Vec<String>> {
    let grids = below(context, level, &|_| false);
    let first = grids.iter().find(|grid| matches!(grid.extent, Extent::Rows([width, _]) if width > 2))?;
    let alike = grids.iter().filter(|grid| grid.extent == first.extent).take(MAX_NAMED);
    Some(Vec::from_iter(alike.map(|grid| grid.path.clone()))).filter(|paths| paths.len() > 1)
}

/// The grids beside the bare boards of a source file, as `ICE` is beside `MAP` if both are constants.
#[derive(Default)]
pub(super) struct Neighbors<'a> {
    /// The address of the map that holds each bare board, and the board's key there, by the board's address.
    holders: HashMap<usize, (usize, &'a str)>,
    /// The first grid of each extent in each of those maps, by the map's address.
    grids: HashMap<usize, Vec<Grid<'a>>>,
}

impl<'a> Neighbors<'a> {
    pub fn new(context: &Context, root: &'a Node<'a>, records: &[Record<'a>]) -> Self {
        let addresses: HashSet<_> = records.iter().map(|record| record.node.address()).collect();
        let boards = records.iter().filter_map(|record| recognize::board(context, record.node));
        let read: HashSet<_> = boards.flat_map(|board| board.nodes()).map(|node| node.span).collect();
        let mut neighbors = Self::default();
        let mut pending = vec![root];
        while let Some(holder) = pending.pop() {
            pending
                .extend(holder.children().filter(|node| node.is_container() && !addresses.contains(&node.address())));
            let levels: Vec<_> =
                fields::members(holder).filter(|field| addresses.contains(&field.node.address())).collect();
            if levels.is_empty() {
                continue;
            }
            neighbors.holders.extend(levels.iter().map(|level| (level.node.address(), (holder.address(), level.key))));
            let unread = fields::members(holder).filter(|field| !read.contains(&field.node.span));
            let grids = unread.flat_map(|field| readings(context, field.node, || field.key.into()));
            let mut extents = HashSet::new();
            let grids = grids.filter(|grid| grid.may_affect_play(context) && extents.insert(grid.extent));
            neighbors.grids.insert(holder.address(), grids.collect());
        }
        neighbors
    }

    /// Returns the key of a bare board, and a grid beside it that fits its `size`.
    pub fn of(&self, board: &Node, size: [usize; 2]) -> Option<(&'a str, Grid<'a>)> {
        let &(holder, key) = self.holders.get(&board.address())?;
        let grid = self.grids.get(&holder)?.iter().find(|grid| grid.fits(size))?;
        Some((key, grid.clone()))
    }
}

fn step(key: &str, index: usize) -> String {
    if key == ANY { index.to_string() } else { fields::dotted(&[key]) }
}

/// Returns the outermost values below `holder` that may be grids, without those that `is_skipped` holds for.
fn below<'a>(context: &Context, holder: &'a Node<'a>, is_skipped: &impl Fn(&Node) -> bool) -> Vec<Grid<'a>> {
    let mut grids = Vec::new();
    for (index, child) in fields::children(holder).enumerate().filter(|(_, child)| !is_skipped(child.node)) {
        let own = readings(context, child.node, || step(child.key, index));
        let is_grid = own.iter().any(|grid| !matches!(grid.extent, Extent::Drawn(_)));
        grids.extend(own);
        // A list of flat layers has the shape of one wide grid, so its items are examined too.
        if child.node.is_map() || child.node.items().iter().any(|item| !is_grid || item.is_list()) {
            let inner = below(context, child.node, is_skipped).into_iter();
            grids.extend(inner.map(|grid| Grid { path: format!("{}.{}", step(child.key, index), grid.path), ..grid }));
        }
    }
    grids
}

/// Returns `node` as a grid of the size that it is written in, and as one of the size of its footprint.
fn readings<'a>(context: &Context, node: &'a Node<'a>, path: impl Fn() -> String) -> Vec<Grid<'a>> {
    let drawn = Footprint::of(&context.legend, node).map(Extent::Drawn);
    extent(context, node).into_iter().chain(drawn).map(|extent| Grid { path: path(), node, extent }).collect()
}

/// Measures a value that may be a grid. Its cells may be of any simple type, since a layer may hold flags or names.
fn extent(context: &Context, node: &Node) -> Option<Extent> {
    let is_cell = |cell: &Node| !cell.is_container() && !cell.is_computed();
    let is_cells = |list: &Node| !list.items().is_empty() && list.items().iter().all(is_cell);
    let items = node.items();
    if items.len() > 1 && items.iter().all(is_cells) {
        return Some(Extent::Rows([items.iter().map(|row| row.items().len()).max()?, items.len()]));
    }
    let is_text = |row: &Node| row.as_text().is_some_and(|row| row.as_str().chars().nth(1).is_some());
    if !is_text(node) && !items.iter().any(is_text) {
        return is_cells(node).then_some(Extent::Flat(items.len()));
    }
    let Ok(GridForm::Lines(lines)) = RawGrid::new(context, node, node)?.form else { return None };
    let symbols: HashSet<_> = lines.iter().flat_map(|line| line.text.chars()).collect();
    let width =
        lines.iter().map(|line| line.text.chars().count()).max().filter(|_| symbols.len() <= MAX_TEXT_SYMBOLS)?;
    Some(if lines.len() == 1 { Extent::Flat(width) } else { Extent::Rows([width, lines.len()]) })
}

fn is_empty(context: &Context, node: &Node) -> bool {
    let mut symbols = HashSet::new();
    add_symbols(node, &mut symbols);
    symbols.len() <= 1 && symbols.iter().all(|symbol| footprints::is_blank(&context.legend, symbol))
}

fn is_level(context: &Context, node: &Node) -> bool {
    RawGrid::new(context, node, node).map(|grid| grid.counts(&context.legend)).is_some_and(|counts| {
        counts.is_all_known() && counts.walls >= MIN_WALLS && counts.players == 1 && counts.boxes.min(counts.goals) > 0
    })
}

/// Adds the distinct symbols of a grid, without white space and row separators.
fn add_symbols(node: &Node, symbols: &mut HashSet<String>) {
    match node.as_text() {
        Some(text) => symbols
            .extend(text.as_str().chars().filter(|it| !it.is_whitespace() && !"|/".contains(*it)).map(String::from)),
        None if node.is_container() => node.children().for_each(|child| add_symbols(child, symbols)),
        None if node.scalar().is_some() => _ = symbols.insert(raw_grid::cell(node).into()),
        None => symbols.extend((!node.is_null()).then(|| node.to_json())),
    }
}
