//! The predicates that decide whether a value is a level.
//!
//! A level's default id is its position among the recognized ones, and users store ids, so the results of these
//! predicates must never change. What they miss is caught by [`cover`](crate::cover).

use std::collections::HashSet;

use pargate_formats::format::Format;
use pargate_formats::string::Text;
use pargate_formats::tree::Node;
use pargate_solver::rows;

use crate::config::keys::Key;
use crate::context::{Context, Schema};
use crate::fields::{self, ANY, Field};
use crate::file::Origin;
use crate::finding::{Fault, Finding};
use crate::grid::raw_grid::{self, GridForm, MIN_WALLED_SIDE, RawGrid};
use crate::grid::tile_counts::{MIN_WALLS, NumberCounts};
use crate::grid::{pieces, stack};
use crate::words;

/// The most keys of a map to examine. No level has more that matter, and the limit keeps a large map of levels from
/// taking quadratic time.
const MAX_KEYS: usize = 64;
/// The most values under a board's keys to consider as its board.
const MAX_CANDIDATES: usize = 16;
/// The fewest squares in a board, which is the size of the smallest sliding-tile board with several rows and columns.
const MIN_SQUARES: usize = 4;

/// What a value must show to count as a level, from the strictest test to the loosest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Evidence {
    /// A board with pieces on it, or a par and a board. Under custom rules, a par is enough.
    Pieces,
    /// A board in the legend's tiles, whether or not it has pieces.
    KnownTiles,
    /// The shape of a board, with a few distinct symbols of any kind.
    AnySymbols,
}

/// A value that may be a level's board. Its key is empty if the level itself is the board.
pub(crate) struct Candidate<'a> {
    pub field: Field<'a>,
    pub grid: RawGrid<'a>,
}

/// Whether `node` shows enough `evidence` to be a level.
pub(crate) fn is_level(context: &Context, node: &Node, evidence: Evidence) -> bool {
    if collection(context, node).is_some() {
        return true;
    }
    if context.has_custom_rules() {
        let is_stated = node.is_map() && fields::has_stated_par(node, &context.keys);
        // A custom board can have any shape, so almost any value counts where a source file should have levels.
        let is_expected = evidence != Evidence::Pieces && context.is_source();
        return is_stated || is_expected && (node.is_container() || node.as_text().is_some());
    }
    let candidates = candidates(context, node);
    if evidence == Evidence::Pieces {
        return candidates.iter().any(|candidate| has_pieces(context, node, candidate));
    }
    let shows_board = |Candidate { field, grid }: &Candidate| match field.key {
        "" if evidence == Evidence::KnownTiles => is_in_known_tiles(context, grid),
        key => may_be_board(context, grid) || key == "rows" && context.file.origin == Origin::Named,
    };
    let has_par = node.is_map() && fields::has_par(node, &context.keys);
    candidates.iter().any(|it| has_par || shows_board(it)) || has_par && key_of_misplaced_board(context, node).is_some()
}

/// Whether a candidate board meets the test of [`Evidence::Pieces`].
fn has_pieces(context: &Context, level: &Node, Candidate { field, grid }: &Candidate) -> bool {
    if let Ok(GridForm::Layers(layers)) = &grid.form {
        return layers.has_placed_box();
    }
    if let Ok(GridForm::Stack(layers)) = &grid.form {
        return stack::shows_level(context, layers) || fields::has_stated_par(level, &context.keys);
    }
    if is_miscounted_board(context, grid) {
        return true;
    }
    let counts = grid.counts(&context.legend);
    // Programs use single rows, lists of characters and lists of pairs for many purposes, so those are too narrow.
    let is_wide = match &grid.form {
        Ok(GridForm::Cells(rows)) => rows.iter().any(|row| row.len() >= MIN_WALLED_SIDE),
        _ => grid.texts().iter().any(|row| row.chars().nth(1).is_some()),
    };
    let is_sokoban =
        is_wide && grid.height() > 1 && counts.is_playable() && (counts.walls >= MIN_WALLS || counts.is_all_known());
    let is_sliding_tiles = || NumberCounts::new(&grid.texts()).is_some_and(|numbers| numbers.are_nearly_a_level());
    let is_in_other_symbols = || !counts.is_all_known() && raw_grid::is_walled_in(&grid.symbols());
    if field.key.is_empty() {
        // Bare numbers may be any table, so they count as sliding tiles only if they are text with a `_` for the blank.
        let has_blank =
            || matches!(grid.form, Ok(GridForm::Lines(_))) && grid.texts().iter().any(|row| row.contains('_'));
        return is_sokoban || has_blank() && is_sliding_tiles() || is_in_other_symbols();
    }
    // A value under one of the board keys needs less evidence than a bare one.
    let has_piece = counts.is_mostly_known() && counts.walls >= MIN_WALLS && counts.players + counts.boxes > 0;
    let is_stated = || fields::has_stated_par(level, &context.keys) || pieces::lists_pieces(level, &context.keys);
    let is_one_row = || counts.is_playable() && counts.is_all_known() && fields::has_stated_par(level, &context.keys);
    is_sokoban
        || has_piece
        || is_sliding_tiles()
        || is_in_other_symbols()
        || may_be_board(context, grid) && is_stated()
        || is_one_row()
}

/// Whether a grid consists mostly of the legend's tiles, has all the numbers of a sliding-tile board, or is in layers.
fn is_in_known_tiles(context: &Context, grid: &RawGrid) -> bool {
    let counts = grid.counts(&context.legend);
    let has_sokoban_tiles = grid.height() > 1 && counts.walls > 0 || counts.players > 0 && counts.boxes > 0;
    let is_sliding_tiles =
        || counts.symbols > 0 && NumberCounts::new(&grid.texts()).is_some_and(|numbers| numbers.are_complete());
    matches!(grid.form, Ok(GridForm::Layers(_) | GridForm::Stack(_)))
        || has_sokoban_tiles && counts.is_mostly_known()
        || is_sliding_tiles()
        || is_miscounted_board(context, grid)
}

/// Whether a flat board has a level's tiles, but too many or too few cells for the constant size.
fn is_miscounted_board(context: &Context, grid: &RawGrid) -> bool {
    let has_constant = [Key::Width, Key::Height].into_iter().any(|key| context.keys.constant(key).is_some());
    let is_miscounted =
        |finding: &Finding| matches!(finding.fault, Fault::UnevenCells { .. } | Fault::WrongHeight { .. });
    if !has_constant || !grid.form.as_ref().is_err_and(is_miscounted) {
        return false;
    }
    let counts = match grid.node.as_text() {
        Some(text) => raw_grid::count_characters([text.as_str()].into_iter(), &context.legend),
        None => grid.node.items().iter().map(|cell| context.legend.tile(&raw_grid::cell(cell))).collect(),
    };
    counts.is_playable() && counts.walls >= MIN_WALLS
}

/// Whether a grid could be a board under some legend. Prose fails, because it has more distinct letters than there are
/// kinds of tile.
pub(crate) fn may_be_board(context: &Context, grid: &RawGrid) -> bool {
    const TILE_KINDS: usize = 7;
    let has_few_letters = || {
        let symbols = grid.symbols();
        let letters: HashSet<_> =
            symbols.iter().flatten().filter(|symbol| symbol.chars().all(char::is_alphabetic)).collect();
        symbols.iter().map(Vec::len).sum::<usize>() >= MIN_SQUARES && letters.len() <= TILE_KINDS
    };
    matches!(&grid.form, Err(finding) if matches!(finding.fault, Fault::TooLarge))
        || is_in_known_tiles(context, grid)
        || grid.height() > 1 && has_few_letters()
}

/// Returns the key of the first member that is clearly a board, even if it is not one of the board keys.
pub(crate) fn key_of_misplaced_board<'a>(context: &Context, level: &'a Node<'a>) -> Option<&'a str> {
    let is_board = |field: &Field| {
        RawGrid::new(context, field.node, field.node).is_some_and(|grid| is_in_known_tiles(context, &grid))
    };
    fields::members(level).take(MAX_KEYS).find(is_board).map(|field| field.key)
}

/// Returns the values that may be a level's board. These are its stack, or else the grids under the board keys,
/// or else the level itself if it is a bare board or has lists of points.
pub(crate) fn candidates<'a>(context: &Context, level: &'a Node<'a>) -> Vec<Candidate<'a>> {
    if let Some(grid) = stack::find(context, level) {
        return vec![Candidate { field: Field { key: "", node: grid.node }, grid }];
    }
    let candidate = |field: Field<'a>| Some(Candidate { field, grid: RawGrid::new(context, level, field.node)? });
    let under_keys = fields::all(level, &context.keys, Key::Rows).into_iter().take(MAX_KEYS);
    let under_keys: Vec<_> = under_keys.filter_map(candidate).take(MAX_CANDIDATES).collect();
    if !under_keys.is_empty() {
        return under_keys;
    }
    let whole = candidate(Field { key: "", node: level });
    // If the level lists pieces but no walls, its walls may be in a grid under some other key.
    let lacks_walls =
        |whole: &&Candidate| matches!(&whole.grid.form, Ok(GridForm::Layers(layers)) if !layers.has_walls());
    let inner = whole.as_ref().filter(lacks_walls).and_then(|_| inner_grid(context, level));
    inner.or(whole).or_else(|| candidate(only_board(context, level)?)).into_iter().collect()
}

/// Returns the level's first candidate that may be a board, or failing that its first candidate.
pub(crate) fn board<'a>(context: &Context, level: &'a Node<'a>) -> Option<RawGrid<'a>> {
    let mut candidates = candidates(context, level);
    let index = candidates.iter().position(|it| candidates.len() == 1 || may_be_board(context, &it.grid)).unwrap_or(0);
    (!candidates.is_empty()).then(|| candidates.swap_remove(index).grid)
}

/// Finds a grid with walls, under any key of the level or of a map in it.
fn inner_grid<'a>(context: &Context, level: &'a Node<'a>) -> Option<Candidate<'a>> {
    let is_points = |list: &Node| list.items().iter().any(|item| item.items().len() == 2);
    let grid_in = |holder: &'a Node<'a>| {
        let own = fields::members(holder).take(MAX_KEYS).filter(|field| !field.node.is_map() && !is_points(field.node));
        let mut grids =
            own.filter_map(|field| Some(Candidate { field, grid: RawGrid::new(context, holder, field.node)? }));
        grids.find(|candidate| candidate.grid.counts(&context.legend).walls >= MIN_WALLS)
    };
    std::iter::once(level).chain(level.children().take(MAX_KEYS).filter(|node| node.is_map())).find_map(grid_in)
}

/// Returns the only board in a source file's record, under any key, since arguments and tuple items have no keys.
/// `level` must look like a record: a tuple such as `("Shed", 5, ROWS)`, a call's arguments, or a map with a par, an id
/// or a name.
fn only_board<'a>(context: &Context, level: &'a Node<'a>) -> Option<Field<'a>> {
    /// A longer list is not taken for a tuple.
    const MAX_TUPLE: usize = 8;
    let keys = &context.keys;
    if !context.is_source() || keys.path(Key::Rows).is_some() || context.is_source_root(level) {
        return None;
    }
    let is_title =
        |item: &Node| item.scalar().is_some_and(|it| it.contains(char::is_alphabetic) && !it.contains(['\n', '#']));
    let items = level.items();
    let is_tuple = items.len() <= MAX_TUPLE
        && (items.first().is_some_and(is_title) || items.iter().any(|it| it.whole_number().is_some()));
    let has_argument =
        fields::members(level).any(|field| field.key.parse::<u8>().is_ok() && !field.node.is_container());
    let is_record = is_tuple
        || has_argument
        || fields::has_par(level, keys)
        || [Key::Id, Key::Name].iter().any(|&key| fields::has(level, keys, key));
    let is_board = |field: &Field| {
        let is_board = |grid: RawGrid| {
            grid.height() > 1 && is_in_known_tiles(context, &grid) || raw_grid::is_walled_in(&grid.symbols())
        };
        RawGrid::new(context, level, field.node).is_some_and(is_board)
    };
    let mut boards = fields::children(level).take(if is_record { MAX_KEYS } else { 0 }).filter(is_board);
    boards.next().filter(|_| boards.next().is_none())
}

/// Whether a sibling of `model` in a map resembles it enough to be a broken level. A title or a version does not.
pub(super) fn is_like(context: &Context, node: &Node, model: &Node) -> bool {
    let keys = fields::members(node).take(MAX_KEYS);
    let shared_keys = keys.clone().filter(|own| fields::members(model).take(MAX_KEYS).any(|it| it.key == own.key));
    let evidence = if node.has_same_type(model) { Evidence::AnySymbols } else { Evidence::KnownTiles };
    // Over half of the keys must be shared, and a single shared key is never enough.
    let shares_most_keys = || 2 * shared_keys.count() > keys.clone().count().max(2);
    fields::has_par(node, &context.keys) || shares_most_keys() || is_level(context, node, evidence)
}

/// Whether `node` has keys other than its id, name and title, and `model` has all of those too.
pub(super) fn has_keys_of(node: &Node, model: &Node) -> bool {
    let mut distinctive =
        fields::members(node).filter(|field| !["id", "name", "title"].contains(&field.key)).peekable();
    distinctive.peek().is_some()
        && distinctive.take(MAX_KEYS).all(|field| fields::members(model).take(MAX_KEYS).any(|it| it.key == field.key))
}

pub(super) fn has_par_key(context: &Context, node: &Node) -> bool {
    node.is_map() && [Key::Par, Key::Stars].into_iter().any(|key| fields::has(node, &context.keys, key))
}

/// Whether some value below `node` has the keys of a custom level, or is a list of levels by its key.
pub(super) fn holds_levels(context: &Context, node: &Node) -> bool {
    nested_levels(context, node).next().is_some()
}

fn nested_levels<'a>(context: &'a Context, node: &'a Node<'a>) -> impl Iterator<Item = Field<'a>> {
    let mut pending: Vec<_> = fields::children(node).collect();
    let below = std::iter::from_fn(move || pending.pop().inspect(|field| pending.extend(fields::children(field.node))));
    below.filter(|&field| has_par_key(context, field.node) || is_list_of_records(field))
}

/// Whether a field is a list of maps under a key such as `levels`, `stages` or `puzzles`.
pub(super) fn is_list_of_records(Field { key, node }: Field) -> bool {
    node.items().iter().any(Node::is_map)
        && key.ends_with(['s', 'S'])
        && words::words(key).pop().is_some_and(|last| ["level", "stage", "puzzle"].contains(&&*last))
}

/// Whether a value is a world, which groups levels. In a data file, `{"par": 9, "hard": {"par": 7}}` is a level, but
/// `{"par": 9, "stages": [{"par": 7}]}` is a world, because it has a list of levels.
pub(super) fn is_world(context: &Context, node: &Node) -> bool {
    if !context.is_source() {
        return nested_levels(context, node)
            .any(|field| field.key == ANY || field.node.is_list() || !has_par_key(context, node));
    }
    let lists_levels = |Field { key, node }: Field| {
        node.items().iter().any(|item| item.is_map() && is_level(context, item, Evidence::Pieces))
            || node.is_container() && words::names_list_of_levels(key)
    };
    !fields::has_par(node, &context.keys) && fields::members(node).chain([Field { key: "", node }]).any(lists_levels)
}

/// Whether a source file is one level, with its par and its board as constants.
pub(super) fn is_one_level_with_par(context: &Context, root: &Node) -> bool {
    let is_certain = |node: &Node| is_level(context, node, Evidence::Pieces);
    let boards = || root.children().filter(|value| value.find(&is_certain).is_some()).count();
    fields::has_stated_par(root, &context.keys)
        && if context.has_custom_rules() { boards() == 0 } else { boards() == 1 && is_certain(root) }
}

/// Whether a source file is one level, with a constant for its grid and others for its pieces.
pub(super) fn is_one_level_with_pieces(context: &Context, root: &Node) -> bool {
    pieces::lists_pieces(root, &context.keys) && is_level(context, root, Evidence::Pieces)
}

/// Whether a file that was found by a search clearly holds no level, although a looser test might select some.
pub(super) fn is_other_data(context: &Context, root: &Node) -> bool {
    let file = context.file;
    if file.origin == Origin::Named {
        return false;
    }
    if !context.has_custom_rules() {
        return file.may_hold_any_data() && root.find(&|node| is_level(context, node, Evidence::Pieces)).is_none();
    }
    let is_at_path = |path: &String| !fields::all_of(root, Some(path), &[]).is_empty();
    if context.schema == Schema::CsvGrids
        || context.keys.levels.iter().flat_map(|places| places.paths()).any(is_at_path)
    {
        return false;
    }
    let name = file.source.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_manifest = ["package.json", "package-lock.json", "jsconfig.json", "deno.json"].contains(&&*name)
        || name.starts_with("tsconfig.");
    let names_a_file =
        |node: &Node| node.as_text().is_some_and(|text| Format::by_extension(text.as_str().as_ref()).is_some());
    let lists_files = |node: &Node| !node.items().is_empty() && node.items().iter().all(names_a_file);
    let mut parts = root.members().iter().map(|member| &member.node).filter(|node| node.is_container()).peekable();
    // An index only names other files, as `{"packs": ["easy.json", "hard.json"]}` does.
    let is_index = lists_files(root) || parts.peek().is_some() && parts.all(lists_files);
    let has_par =
        |node: &Node| fields::all(node, &context.keys, Key::Par).iter().any(|par| par.node.whole_number().is_some());
    let lists_levels =
        |node: &Node| fields::members(node).any(|it| it.node.is_list() && words::names_list_of_levels(it.key));
    if file.may_hold_any_data() {
        return root.find(&|node| has_par(node) || lists_levels(node)).is_none();
    }
    (is_manifest || is_index || root.children().next().is_none())
        && !has_par_key(context, root)
        && !holds_levels(context, root)
}

/// Returns the text of `node` if it is a source file's string that holds a text collection. Unlike a bare board, a
/// collection has blank lines, or titles such as `; 1`, `Par: 5` or `First steps`.
pub(crate) fn collection<'a>(context: &Context, node: &'a Node<'a>) -> Option<&'a Text<'a>> {
    let text = node.as_text().filter(|text| context.is_source() && text.as_str().trim().contains('\n'))?;
    let is_word = |word: &str| {
        word.len() > 2 && word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase)
    };
    let is_title = |line: &str| {
        line.starts_with(';') || line.contains(": ") || line.split_whitespace().any(is_word) && !line.contains('#')
    };
    let lines: Vec<_> = text.as_str().trim().lines().map(str::trim).collect();
    let is_break = |line: &&str| line.is_empty() || is_title(line);
    let is_board = |rows: &[&str]| {
        let counts = raw_grid::count_characters(rows.iter().copied(), &context.legend);
        rows.len() > 1 && counts.is_playable() && (counts.walls >= MIN_WALLS || counts.is_all_known())
            || raw_grid::is_walled_in(&raw_grid::symbols_of(rows))
    };
    (lines.iter().any(is_break) && !context.has_custom_rules() && lines.split(is_break).any(is_board)).then_some(text)
}

/// Like [`collection`], for a value that is already selected. A custom board cannot be recognized, so under custom
/// rules any string with a blank line, a comment or a label counts as a collection.
pub(crate) fn collection_of_record<'a>(context: &Context, record: &'a Node<'a>) -> Option<&'a Text<'a>> {
    let is_break = |line: &str| line.trim().is_empty() || line.trim_start().starts_with(';') || line.contains(": ");
    let has_paragraphs =
        |text: &&Text| text.as_str().trim().contains('\n') && text.as_str().trim().lines().any(is_break);
    collection(context, record)
        .or(record.as_text().filter(|_| context.is_source() && context.has_custom_rules()).filter(has_paragraphs))
}

/// Whether a value is an arrangement of sliding tiles: rows that are mostly numbers, or a flat sequence of numbers that
/// includes the blank.
pub(crate) fn is_arrangement(context: &Context, node: &Node) -> bool {
    /// A board of up to 3 by 3 may be written with one digit for each tile, as in `12345678_`.
    const MAX_DIGITS: usize = 9;
    let digits = node
        .scalar()
        .filter(|text| text.len() <= MAX_DIGITS && text.chars().all(|it| it.is_ascii_digit() || it == '_'));
    let rows = board(context, node).map(|grid| grid.texts()).filter(|rows| !rows.is_empty());
    let words: Vec<String> = match (digits, rows) {
        (Some(digits), _) => digits.chars().map(String::from).collect(),
        (_, Some(rows)) => rows.iter().flat_map(|row| rows::words(row)).map(String::from).collect(),
        _ => node
            .items()
            .iter()
            .filter(|cell| !cell.is_container())
            .map(|cell| cell.normalized_scalar().map_or("_".into(), String::from))
            .collect(),
    };
    let numbers: Vec<_> = words.iter().filter_map(|word| rows::number(word)).collect();
    let is_flat =
        digits.is_some() || node.items().first().is_some_and(|cell| cell.whole_number().is_some() || cell.is_null());
    let is_mostly_numbers = numbers.len() > 1 && 2 * numbers.len() > words.len();
    is_mostly_numbers && (!is_flat || numbers.len() >= MIN_SQUARES && numbers.contains(&0))
}
