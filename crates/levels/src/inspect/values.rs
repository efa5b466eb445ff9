//! Extracts raw levels, and hints about their layout, from the values of a tree.

use std::collections::BTreeMap;

use pargate_formats::tree::{Node, Tag, Value};

use super::raw_level::{Number, RawLevel, RawSymbol};
use super::text;
use crate::context::{Context, Schema};
use crate::decode::listed_pieces::ListedPieces;
use crate::decode::tile_maps;
use crate::fields::{self, Field};
use crate::grid::pieces;
use crate::grid::raw_grid::{self, GridForm, MIN_WALLED_SIDE, RawGrid, StackedGrid};
use crate::limits::MAX_AREA;
use crate::select::recognize;
use crate::words::{self, any_among};

/// The most keys of a level to examine.
const MAX_KEYS: usize = 64;
/// A longer list of numbers is not a level's limits for stars.
const MAX_STARS: usize = 5;
/// A search of the whole tree stops after this many grids.
const MAX_GRIDS: usize = 1000;
/// The number that a map has for a square without a tile.
const NO_TILE: &str = "0";

pub(super) fn of_record(context: &Context, record: &Node, position: usize) -> Option<RawLevel> {
    let mut level =
        RawLevel { position: Some(position), numbers: numbers(record), flags: flags(record), ..RawLevel::default() };
    if context.schema == Schema::TileMaps {
        add_map(context, record, &mut level);
    } else if context.is_collection() {
        let grid = RawGrid::of_rows(record.get("rows")?);
        match text::without_run_lengths(&grid.texts().join("\n")) {
            Some(board) => level.add_lines("", &Vec::from_iter(board.lines()), None),
            None => add_grid(context, &mut level, "", grid)?,
        }
    } else if record.tag != Tag::Ignored {
        let board = recognize::board(context, record)?;
        // The numbers of a level that is nothing but its flat board are squares.
        level.numbers.retain(|_| board.node.address() != record.address());
        add_grid(context, &mut level, "", board)?;
        add_points(context, record, &mut level);
    }
    (!level.squares.is_empty()).then_some(level)
}

/// Returns `None` if the grid has no rows, as a flat list without a width has not.
fn add_grid(context: &Context, level: &mut RawLevel, layer: &str, grid: RawGrid) -> Option<()> {
    match grid.form.ok()? {
        GridForm::Lines(lines) => {
            let lines: Vec<_> = lines.iter().map(|line| line.text).skip_while(|line| line.is_empty()).collect();
            level.add_lines(layer, &lines, context.file.settings.tab_width);
        }
        GridForm::Cells(rows) => {
            level.add_grid(layer, &Vec::from_iter(rows.iter().map(|row| row.iter().map(raw_grid::cell).collect())));
        }
        GridForm::Stack(stack) => {
            for StackedGrid { name, grid } in stack {
                add_grid(context, level, &name, grid)?;
            }
        }
        GridForm::Layers(_) => return None,
    }
    Some(())
}

/// Adds the pieces that are listed beside the grid, and any other lists of points.
fn add_points(context: &Context, record: &Node, level: &mut RawLevel) {
    for piece in ListedPieces::new(context, record, 0).ok().unwrap_or_default().pieces {
        pieces::tile(piece.content).into_iter().for_each(|tile| level.add(RawSymbol::ListedPiece(tile), piece.point));
    }
    for (index, Field { key, node }) in fields::children(record).enumerate().take(MAX_KEYS) {
        let items = if pieces::written_point(node).is_some() { std::slice::from_ref(node) } else { node.items() };
        let Some(points) = items.iter().map(pieces::written_point).collect::<Option<Vec<_>>>() else { continue };
        level.has_pairs |= points.iter().any(|&(_, is_pair)| is_pair);
        if !pieces::is_piece_key(key, &context.keys) {
            points.into_iter().for_each(|(point, _)| level.add(RawSymbol::List(step(key, index)), point));
        }
    }
}

/// Returns the step of a path that leads to a child: its key, or for an item of a list its index.
fn step(key: &str, index: usize) -> String {
    if key == fields::ANY { index.to_string() } else { key.into() }
}

fn add_map(context: &Context, record: &Node, level: &mut RawLevel) {
    let cell = |text: &str| RawSymbol::Cell { layer: String::new(), text: text.into() };
    let placements = tile_maps::placements(context, record);
    for placement in &placements {
        let symbol = match (placement.named.and_then(pieces::tile), placement.symbol) {
            (Some(tile), _) => RawSymbol::Named(tile),
            (None, Some(number)) => {
                let entry = (number.to_owned(), placement.layer_name().to_owned());
                level.tile_layers.insert(entry);
                cell(number)
            }
            (None, None) => RawSymbol::Object(placement.unknown_object().unwrap_or(placement.layer_name()).into()),
        };
        level.add(symbol, placement.point);
    }
    let side = |key| record.get(key).and_then(Node::whole_number).filter(|&side| side > 0);
    let Some((width, height)) =
        side("width").zip(side("height")).filter(|(w, h)| w.saturating_mul(*h) <= MAX_AREA as i64)
    else {
        return;
    };
    let filled: std::collections::HashSet<_> = placements.iter().map(|placement| placement.point).collect();
    let squares = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
    squares.filter(|point| !filled.contains(point)).for_each(|point| level.add(cell(NO_TILE), point));
}

/// Returns a level's numbers, down to those in a map of its own such as `stars.gold`.
fn numbers(record: &Node) -> Vec<Number> {
    let of_holder = |holder: &Node, prefix: &str| {
        let number = |(index, Field { key, node }): (usize, Field)| {
            Some(Number { path: format!("{prefix}{}", step(key, index)), values: whole_numbers(node, MAX_STARS)? })
        };
        fields::children(holder).enumerate().take(MAX_KEYS).filter_map(number).collect::<Vec<_>>()
    };
    let inner = fields::members(record).take(MAX_KEYS).filter(|field| field.node.is_map());
    let inner = inner.flat_map(|field| of_holder(field.node, &format!("{}.", field.key)));
    of_holder(record, "").into_iter().chain(inner).collect()
}

fn flags(record: &Node) -> Vec<String> {
    let members = fields::members(record).take(MAX_KEYS);
    members.filter(|field| matches!(field.node.value, Value::Boolean(true))).map(|field| field.key.into()).collect()
}

/// Returns the number that `node` is, or the at most `limit` numbers that it holds.
fn whole_numbers(node: &Node, limit: usize) -> Option<Vec<u32>> {
    let number = |node: &Node| u32::try_from(node.whole_number()?).ok();
    if !node.is_container() {
        return Some(vec![number(node)?]);
    }
    // The numbers of `{moves: 9, time: 4}` are not of one kind.
    let names_unit = |Field { key, .. }| words::names_other_amount(key) || any_among(&words::words(key), "move pushe");
    if fields::members(node).take(limit).any(names_unit) {
        return None;
    }
    let numbers: Vec<_> = node.children().take(limit + 1).map(number).collect::<Option<_>>()?;
    (1..=limit).contains(&numbers.len()).then_some(numbers)
}

pub(super) fn has_tab(record: &Node) -> bool {
    record.find(&|node| node.as_text().is_some_and(|text| text.as_str().contains('\t'))).is_some()
}

/// A value anywhere in a tree that has the shape of a board.
struct FoundGrid<'a> {
    /// The keys that lead to the grid, without digits, so that `level1` and `level2` are alike.
    family: String,
    holder: &'a Node<'a>,
    grid: RawGrid<'a>,
}

fn find_grids<'a>(context: &Context, holder: &'a Node<'a>, path: &str, found: &mut Vec<FoundGrid<'a>>) {
    for Field { key, node } in fields::children(holder) {
        if found.len() >= MAX_GRIDS {
            return;
        }
        let family = || format!("{path}.{}", key.trim_end_matches(|last: char| last.is_ascii_digit()));
        let is_large = |grid: &RawGrid| match &grid.form {
            Ok(GridForm::Cells(rows)) => rows.len() >= MIN_WALLED_SIDE && rows[0].len() >= MIN_WALLED_SIDE,
            Ok(GridForm::Lines(_)) if flat_lines(grid).is_some() => true,
            Ok(GridForm::Lines(_)) => {
                grid.height() >= MIN_WALLED_SIDE && !text::boards(&grid.texts().join("\n")).is_empty()
            }
            Ok(GridForm::Layers(_) | GridForm::Stack(_)) => false,
            Err(_) => node.items().len() >= MIN_WALLED_SIDE * MIN_WALLED_SIDE,
        };
        match RawGrid::new(context, holder, node).filter(is_large) {
            Some(grid) => found.push(FoundGrid { family: family(), holder, grid }),
            None if node.is_container() => find_grids(context, node, &family(), found),
            None => {}
        }
    }
}

/// Returns the largest family of grids in the tree.
fn largest_family<'a>(context: &Context, root: &'a Node<'a>) -> Vec<FoundGrid<'a>> {
    let mut found = Vec::new();
    match RawGrid::new(context, root, root).filter(|_| root.is_list()) {
        Some(grid) => found.push(FoundGrid { family: String::new(), holder: root, grid }),
        None => find_grids(context, root, "", &mut found),
    }
    let mut families = BTreeMap::<_, Vec<_>>::new();
    found.into_iter().for_each(|grid| families.entry(grid.family.clone()).or_default().push(grid));
    let size = |family: &Vec<FoundGrid>| family.iter().map(|found| found.grid.node.span.range().len()).sum::<usize>();
    families.into_values().max_by_key(size).unwrap_or_default()
}

/// Returns the grids of a file in which the reader selects no level, as it may not until it has a legend.
pub(super) fn unselected(context: &Context, root: &Node) -> Vec<RawLevel> {
    let levels = |FoundGrid { holder, grid, .. }| {
        let in_string =
            grid.node.as_text().map(|string| text::boards(string.as_str())).filter(|boards| boards.len() > 1);
        if let Some(boards) = in_string {
            return boards.iter().map(|board| board.level(context.file.settings.tab_width)).collect();
        }
        let mut level = RawLevel::default();
        if holder.is_map() {
            level.numbers = numbers(holder);
            level.flags = flags(holder);
            add_points(context, holder, &mut level);
        }
        Vec::from_iter(add_grid(context, &mut level, "", grid).map(|()| level))
    };
    largest_family(context, root).into_iter().flat_map(levels).collect()
}

pub(super) fn flat_lengths(context: &Context, root: &Node) -> Vec<usize> {
    let lengths = |FoundGrid { grid, .. }| match &grid.form {
        Err(_) if grid.node.items().iter().any(Node::is_container) => Vec::new(),
        Err(_) => vec![grid.node.items().len()],
        // A list of flat boards of one size has the shape of one wide board.
        Ok(GridForm::Cells(rows)) => {
            rows.iter().map(|row| row.len()).filter(|&length| length >= text::MIN_FLAT_SQUARES).collect()
        }
        Ok(_) => flat_lines(&grid).unwrap_or_default(),
    };
    largest_family(context, root).into_iter().flat_map(lengths).collect()
}

fn flat_lines(grid: &RawGrid) -> Option<Vec<usize>> {
    let Ok(GridForm::Lines(lines)) = &grid.form else { return None };
    text::flat_lengths(lines.iter().map(|line| line.text)).filter(|lengths| !lengths.is_empty())
}

pub(super) fn grid_keys(context: &Context, root: &Node, records: &[&Node]) -> Vec<String> {
    let in_holder = |holder: &Node| {
        let size = |(index, Field { key, node }): (usize, Field)| {
            let grid = RawGrid::new(context, holder, node).filter(|_| node.is_list() || node.as_text().is_some())?;
            let width = grid.symbols().iter().map(Vec::len).max()?;
            (grid.height() >= MIN_WALLED_SIDE && (width >= MIN_WALLED_SIDE || node.as_text().is_none()))
                .then(|| (step(key, index), grid.height(), width))
        };
        let grids: Vec<_> = fields::children(holder).enumerate().take(MAX_KEYS).filter_map(size).collect();
        let Some(&(_, height, _)) = grids.iter().max_by_key(|&&(_, _, width)| width) else { return Vec::new() };
        let is_like_widest =
            |(key, own_height, width): (String, usize, usize)| (own_height == height && width != 2).then_some(key);
        grids.into_iter().filter_map(is_like_widest).collect::<Vec<_>>()
    };
    let family = largest_family(context, root);
    let holders = records.first().copied().into_iter().chain(family.first().map(|found| found.holder));
    holders.map(in_holder).find(|keys| keys.len() > 1).unwrap_or_default()
}

pub(super) fn parallel_lists(root: &Node, level_count: usize) -> Vec<Number> {
    let list = |Field { key, node }: Field| {
        let values = whole_numbers(node, level_count).filter(|values| node.is_list() && values.len() == level_count)?;
        Some(Number { path: key.into(), values })
    };
    fields::members(root).filter_map(list).collect()
}
