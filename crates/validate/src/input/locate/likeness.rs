//! How much a value looks like a board, and a map like a level.
//!
//! These decide which values are levels, and so their ids, which must never change. What they miss
//! is caught among the leftovers.

use std::collections::HashSet;

use pargate_solver::rows;

use super::census::{Census, Numbers};
use super::context::Context;
use super::fields::{self, Field};
use super::frames;
use super::picture::{self, Form, Picture};
use crate::config::keys::Key;
use crate::config::legend::Legend;
use crate::input::file::Origin;
use crate::input::finding::Fault;
use crate::input::tree::Node;
use crate::input::words;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    /// Prose, a file name, a list of tags.
    Unlike,
    /// It could be a board in a legend that is not known.
    Vague,
    Clear,
}

/// A board that stands under a level's key.
pub(super) struct Candidate<'a> {
    pub field: Field<'a>,
    pub picture: Picture<'a>,
}

fn each_symbol(picture: &Picture, mut visit: impl FnMut(&str)) {
    match &picture.form {
        Ok(Form::Lines(lines)) => {
            let characters = lines.iter().flat_map(|line| line.text.chars()).filter(|it| !it.is_whitespace());
            characters.for_each(|character| visit(character.encode_utf8(&mut [0; 4])));
        }
        Ok(Form::Cells(rows)) => {
            let cells = rows.iter().copied().flatten().map(picture::cell).filter(|cell| !cell.trim().is_empty());
            cells.for_each(|cell| visit(&cell));
        }
        _ => {}
    }
}

pub(super) fn census(picture: &Picture, legend: &Legend) -> Census {
    let mut census = Census::default();
    each_symbol(picture, |symbol| census.count(legend.tile(symbol)));
    census
}

pub(super) fn of(picture: &Picture, legend: &Legend) -> Likeness {
    let rows = match &picture.form {
        Ok(Form::Lines(lines)) => {
            let drawn = |line: &picture::Line| !line.text.is_empty();
            lines.iter().position(drawn).zip(lines.iter().rposition(drawn)).map_or(0, |(first, last)| last + 1 - first)
        }
        Ok(Form::Cells(rows)) => rows.len(),
        Ok(Form::Layers(_)) => return Likeness::Clear,
        Err(finding) if matches!(finding.fault, Fault::TooLarge) => return Likeness::Vague,
        Err(_) => return Likeness::Unlike,
    };
    let census = census(picture, legend);
    let is_drawn = rows > 1 && census.walls > 0 || census.players > 0 && census.boxes > 0;
    let is_tile_board = || census.symbols > 0 && Numbers::new(&picture.texts()).is_some_and(|it| it.are_complete());
    if is_drawn && census.is_mostly_tiles() || is_tile_board() {
        Likeness::Clear
    } else if rows > 1 && census.symbols > 3 && has_few_letters(picture) {
        Likeness::Vague
    } else {
        Likeness::Unlike
    }
}

/// Prose has more different letters than a legend has tiles.
fn has_few_letters(picture: &Picture) -> bool {
    const TILES: usize = 7;
    let mut letters = HashSet::new();
    each_symbol(picture, |symbol| {
        if letters.len() <= TILES && symbol.chars().all(char::is_alphabetic) && !letters.contains(symbol) {
            letters.insert(symbol.to_owned());
        }
    });
    letters.len() <= TILES
}

/// Whether `node` is a board by itself, with at least this likeness.
pub(super) fn is_bare_board(context: &Context, node: &Node, least: Likeness) -> bool {
    Picture::new(context, node, node).is_some_and(|picture| of(&picture, &context.legend) >= least)
}

/// Whether `node` is a level, if perhaps a broken one. `least` is asked only of a bare board.
pub(super) fn is_level(context: &Context, node: &Node, least: Likeness) -> bool {
    if !node.is_map() {
        return is_bare_board(context, node, least);
    }
    let has_par = fields::has_par(node, &context.keys);
    let tells = |Candidate { field, picture }: &Candidate| {
        has_par
            || field.key == "rows" && context.file.origin == Origin::Named
            || of(picture, &context.legend) > Likeness::Unlike
    };
    candidates(context, node).iter().any(tells) || has_par && misplaced(context, node).is_some()
}

/// The key of a value that is plainly a board, whatever that key is.
pub(super) fn misplaced<'a>(context: &Context, level: &'a Node<'a>) -> Option<&'a str> {
    let mut members = fields::members(level).take(64);
    members.find(|field| is_bare_board(context, field.node, Likeness::Clear)).map(|field| field.key)
}

pub(super) fn candidates<'a>(context: &Context, level: &'a Node<'a>) -> Vec<Candidate<'a>> {
    let candidate = |field: Field<'a>| Some(Candidate { field, picture: Picture::new(context, level, field.node)? });
    let under_keys: Vec<_> =
        fields::all(level, &context.keys, Key::Rows).into_iter().take(64).filter_map(candidate).take(16).collect();
    if !under_keys.is_empty() {
        return under_keys;
    }
    // A bare board is its own value, and so is a level with lists of walls and boxes.
    let whole = candidate(Field { key: "", node: level });
    // Pieces without any walls are listed beside a grid, if there is one further in.
    let lacks_walls =
        |whole: &Candidate| matches!(&whole.picture.form, Ok(Form::Layers(layers)) if !layers.has_walls());
    let grid = whole.as_ref().filter(|whole| lacks_walls(whole)).and_then(|_| inner_grid(context, level));
    grid.or(whole).or_else(|| candidate(only_board(context, level)?)).into_iter().collect()
}

/// One with walls, under any key of the level or of a map in it.
fn inner_grid<'a>(context: &Context, level: &'a Node<'a>) -> Option<Candidate<'a>> {
    let maps = fields::members(level).take(64).map(|field| field.node).filter(|node| node.is_map());
    let grid_in = |holder: &'a Node<'a>| {
        let own =
            fields::members(holder).take(64).filter(|field| !field.node.is_map() && !words::names_picture(field.key));
        let mut pictures =
            own.filter_map(|field| Some(Candidate { field, picture: Picture::new(context, holder, field.node)? }));
        let is_points = |list: &Node| list.items().iter().any(|item| item.items().len() == 2);
        pictures.find(|it| census(&it.picture, &context.legend).walls > 3 && !is_points(it.field.node))
    };
    [level].into_iter().chain(maps).find_map(grid_in)
}

/// In a source file, arguments and tuples have no keys. So there, a level's one board may stand under any.
fn only_board<'a>(context: &Context, level: &'a Node<'a>) -> Option<Field<'a>> {
    const MAX_TUPLE: usize = 8;
    let keys = &context.keys;
    if !context.is_code() || keys.path(Key::Rows).is_some() || context.is_whole_program(level) {
        return None;
    }
    let is_title =
        |item: &Node| item.scalar().is_some_and(|it| it.contains(char::is_alphabetic) && !it.contains(['\n', '#']));
    let is_tuple = level.items().len() <= MAX_TUPLE
        && (level.items().first().is_some_and(is_title) || level.items().iter().any(|it| it.whole_number().is_some()));
    let has_argument =
        fields::members(level).any(|field| field.key.parse::<u8>().is_ok() && !field.node.is_container());
    let is_record = is_tuple
        || has_argument
        || fields::has_par(level, keys)
        || [Key::Id, Key::Name].iter().any(|&key| fields::has(level, keys, key));
    if !is_record {
        return None;
    }
    let is_board = |field: &Field| {
        let picture = Picture::new(context, level, field.node).filter(|_| !words::names_picture(field.key));
        picture.is_some_and(|it| {
            of(&it, &context.legend) == Likeness::Clear && it.texts().len() > 1 || frames::find(&it.texts()).is_some()
        })
    };
    let mut boards = fields::children(level).take(64).filter(is_board);
    boards.next().filter(|_| boards.next().is_none())
}

/// Of a level's candidates, the one that looks most like a board.
pub(super) fn likeliest<'a>(context: &Context, level: &'a Node<'a>) -> Option<Candidate<'a>> {
    candidates(context, level).into_iter().max_by_key(|candidate| of(&candidate.picture, &context.legend))
}

/// Whether a value is tiles in some order: rows of numbers, even with a slip, which reading
/// them will report; or a flat list or a string of digits that has a blank.
pub(super) fn is_arrangement(context: &Context, node: &Node) -> bool {
    let words = tile_words(context, node);
    let numbers: Vec<_> = words.iter().filter_map(|word| rows::number(word)).collect();
    let is_flat =
        node.items().first().is_some_and(|cell| cell.whole_number().is_some() || cell.is_null()) || is_digits(node);
    2 * numbers.len() > words.len().max(2) && (!is_flat || numbers.len() > 3 && numbers.contains(&0))
}

/// What the squares of a tile board would say, in reading order, whatever shape `node` has.
fn tile_words(context: &Context, node: &Node) -> Vec<String> {
    if is_digits(node) {
        return node.scalar().unwrap_or_default().chars().map(String::from).collect();
    }
    let picture = node.is_map().then(|| likeliest(context, node)).flatten().map(|board| board.picture);
    match picture.or_else(|| Picture::rough(node, &context.legend)) {
        Some(picture) => picture.texts().iter().flat_map(|row| rows::words(row)).map(String::from).collect(),
        None => node.items().iter().map(|cell| cell.word().map_or("_".into(), String::from)).collect(),
    }
}

fn is_digits(node: &Node) -> bool {
    node.as_text().is_some_and(|text| {
        text.as_str().len() < 10 && text.as_str().chars().all(|it| it.is_ascii_digit() || it == '_')
    })
}
