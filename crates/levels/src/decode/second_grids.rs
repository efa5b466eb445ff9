//! Finds a grid of the board's size that was not read, such as the `ice` of `{"map": [...], "ice": [...]}`.
//!
//! A game lays such a grid over the board, so a proof on the board alone may be wrong. The grid need not look like a
//! board, which is why the cover step would miss it.

use std::collections::{HashMap, HashSet};

use pargate_formats::source_text::Span;
use pargate_formats::tree::Node;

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
/// What games write for an empty square of a layer.
const EMPTY_SYMBOLS: [&str; 5] = ["", "0", "-1", ".", "false"];

/// The squares of a value that may be a grid.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Extent {
    /// The number of squares in the longest row, and the number of rows.
    Rows([usize; 2]),
    /// The number of cells in a flat list.
    Flat(usize),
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
    fn has_size(&self, [width, height]: [usize; 2]) -> bool {
        height > 1 && [Extent::Rows([width, height]), Extent::Flat(width * height)].contains(&self.extent)
    }
}

/// Returns the first grid of `size` inside `level` that may affect play. `read` has the spans of the values that were
/// decoded.
pub(super) fn in_level<'a>(
    context: &Context,
    level: &'a Node<'a>,
    size: [usize; 2],
    read: &HashSet<Span>,
) -> Option<Grid<'a>> {
    let known = [Key::Id, Key::Name, Key::Stars, Key::Solution]
        .into_iter()
        .flat_map(|key| fields::all(level, &context.keys, key));
    let known: Vec<_> =
        known.filter(|field| !field.node.items().iter().any(Node::is_list)).map(|field| field.node.span).collect();
    let grids = below(context, level, &|node| read.contains(&node.span) || known.contains(&node.span));
    grids.into_iter().find(|grid| grid.has_size(size) && may_affect_play(context, grid.node))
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
    /// The first grid of each extent in each of those maps.
    grids: HashMap<(usize, Extent), Grid<'a>>,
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
            for field in fields::members(holder).filter(|field| !read.contains(&field.node.span)) {
                if let Some(extent) = extent(context, field.node).filter(|_| may_affect_play(context, field.node)) {
                    let grid = Grid { path: field.key.into(), node: field.node, extent };
                    neighbors.grids.entry((holder.address(), extent)).or_insert(grid);
                }
            }
        }
        neighbors
    }

    /// Returns the key of a bare board, and a grid of its size beside it.
    pub fn of(&self, board: &Node, size: [usize; 2]) -> Option<(&'a str, Grid<'a>)> {
        let &(holder, key) = self.holders.get(&board.address())?;
        let extents = [Extent::Rows(size), Extent::Flat(size[0] * size[1])];
        let grid = extents.into_iter().find_map(|extent| self.grids.get(&(holder, extent)))?;
        grid.has_size(size).then(|| (key, grid.clone()))
    }
}

fn step(key: &str, index: usize) -> String {
    if key == ANY { index.to_string() } else { fields::dotted(&[key]) }
}

/// Returns the outermost values below `holder` that may be grids, without those that `is_skipped` holds for.
fn below<'a>(context: &Context, holder: &'a Node<'a>, is_skipped: &impl Fn(&Node) -> bool) -> Vec<Grid<'a>> {
    let mut grids = Vec::new();
    for (index, child) in fields::children(holder).enumerate().filter(|(_, child)| !is_skipped(child.node)) {
        let own = extent(context, child.node);
        grids.extend(own.map(|extent| Grid { path: step(child.key, index), node: child.node, extent }));
        // A list of flat layers has the shape of one wide grid, so its items are examined too.
        if child.node.is_map() || child.node.items().iter().any(|item| own.is_none() || item.is_list()) {
            let inner = below(context, child.node, is_skipped).into_iter();
            grids.extend(inner.map(|grid| Grid { path: format!("{}.{}", step(child.key, index), grid.path), ..grid }));
        }
    }
    grids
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

/// Whether a grid is neither empty nor a whole level. The cover step reports a level, and gives better advice for it.
fn may_affect_play(context: &Context, node: &Node) -> bool {
    let is_empty = |symbol: &str| {
        EMPTY_SYMBOLS.contains(&symbol.trim()) && context.legend.tile(symbol).is_none_or(|tile| " .".contains(tile))
            || context.legend.tile(symbol) == Some(' ')
    };
    let mut symbols = HashSet::new();
    add_symbols(node, &mut symbols);
    let is_level = || {
        RawGrid::new(context, node, node).map(|grid| grid.counts(&context.legend)).is_some_and(|counts| {
            counts.is_all_known()
                && counts.walls >= MIN_WALLS
                && counts.players == 1
                && counts.boxes.min(counts.goals) > 0
        })
    };
    (symbols.len() > 1 || symbols.iter().any(|symbol| !is_empty(symbol))) && !is_level()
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
