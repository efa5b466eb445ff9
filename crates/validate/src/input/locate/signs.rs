//! What shows that a value is a level, though it was not read as one.

use pargate_solver::{Kind, MAX_SIDE};

use super::census::Numbers;
use super::context::Context;
use super::fields::{self, Field};
use super::frames;
use super::likeness::{self, Likeness};
use super::picture::{Form, Picture};
use super::places::Entry;
use crate::config::keys::Key;
use crate::input::tree::{Node, same_name};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    /// It would be read, if it stood where the levels are.
    Level,
    BrokenLevel,
}

pub(super) struct Signs<'a> {
    context: &'a Context<'a>,
    model: Option<Model<'a>>,
}

/// A level that was read, to compare others with.
#[derive(Clone, Copy)]
struct Model<'a> {
    node: &'a Node<'a>,
    board_key: &'a str,
    is_tiles: bool,
}

impl<'a> Signs<'a> {
    pub fn new(context: &'a Context, entries: &[Entry<'a>]) -> Self {
        let model = |entry: &Entry<'a>| {
            let board = likeness::likeliest(context, entry.node)?;
            let is_tiles = Numbers::new(&board.picture.texts()).is_some_and(|numbers| numbers.are_complete());
            Some(Model { node: entry.node, board_key: board.field.key, is_tiles })
        };
        Self { context, model: entries.iter().find_map(model) }
    }

    /// Whether `node` has a board, or is one.
    pub fn of_board(&self, node: &Node) -> Option<Sign> {
        let context = self.context;
        if node.as_text().is_some_and(|text| frames::is_in_markup(text.as_str(), &context.legend)) {
            return Some(Sign::BrokenLevel);
        }
        if !node.is_map() {
            let picture = Picture::rough(node, &context.legend).filter(|_| !holds_pictures(node))?;
            let is_readable = || Picture::new(context, node, node).is_some();
            return self.is_playable(&picture).then(|| if is_readable() { Sign::Level } else { Sign::BrokenLevel });
        }
        let is_stated = || self.is_stated_level(node);
        let is_board = |picture: &Picture| {
            self.is_board_under_key(picture) || likeness::of(picture, &context.legend) > Likeness::Unlike && is_stated()
        };
        if likeness::candidates(context, node).iter().any(|candidate| is_board(&candidate.picture)) {
            return Some(Sign::Level);
        }
        let under_keys = fields::all(node, &context.keys, Key::Rows).into_iter().filter(|it| !holds_pictures(it.node));
        let mut pictures = under_keys.filter_map(|field| Picture::rough(field.node, &context.legend));
        pictures.any(|picture| self.is_board_under_key(&picture)).then_some(Sign::BrokenLevel)
    }

    /// Whether a map that holds levels is one itself. Its `map` may only show the way between them.
    pub fn is_level_too(&self, holder: &Node) -> bool {
        let is_whole = |picture: &Picture| self.is_playable(picture) || matches!(picture.form, Ok(Form::Layers(_)));
        let has_whole_board = || likeness::candidates(self.context, holder).iter().any(|it| is_whole(&it.picture));
        holder.is_map() && self.of_board(holder).is_some() && (self.is_stated_level(holder) || has_whole_board())
    }

    /// Whether `node` has a level's keys, with a board that is beyond telling.
    pub fn is_ruined_level(&self, node: &Node) -> bool {
        let is_board = |field: &Field| self.model.is_none_or(|model| same_name(field.key, model.board_key));
        let mut boards = fields::all(node, &self.context.keys, Key::Rows).into_iter().filter(is_board);
        let has_only_models_keys = |model: Model| {
            let is_models = |own: Field| fields::members(model.node).take(32).any(|it| it.key == own.key);
            fields::members(node).all(is_models)
        };
        if self.context.is_collection() {
            return fields::members(node).any(|field| field.key == "rows");
        }
        let is_ruined = |board: Field| {
            let has_list_and_par = || board.node.is_list() && !holds_records(board.node) && self.is_stated_level(node);
            let is_levels_map = || self.is_stated_level(node) || self.model.is_none_or(has_only_models_keys);
            let is_empty_board = Self::is_blank(board.node) && (self.model.is_some() || self.is_stated_level(node));
            has_list_and_par() || (is_empty_board || self.is_scrap(board.node) || is_numbers(board)) && is_levels_map()
        };
        boards.any(is_ruined)
    }

    /// Whether a file is all that a level is, but for its board. One that names a file is an index.
    pub fn is_level_without_board(&self, root: &Node) -> bool {
        let is_file_name =
            |text: &str| text.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic));
        let is_plain = |field: Field| !field.node.is_container() && !field.node.scalar().is_some_and(is_file_name);
        let has = |key| !fields::all(root, &self.context.keys, key).is_empty();
        self.is_stated_level(root) && (has(Key::Id) || has(Key::Name)) && fields::members(root).all(is_plain)
    }

    /// Whether it is made of tiles, or of a tile board's numbers, however few.
    pub fn is_scrap(&self, node: &Node) -> bool {
        let Some(picture) = Picture::rough(node, &self.context.legend) else { return false };
        let census = likeness::census(&picture, &self.context.legend);
        let texts = picture.texts();
        let is_numbers = texts.len() > 1
            && texts.iter().any(|row| row.contains(' '))
            && Numbers::new(&texts).is_some_and(|it| !it.count_up());
        census.is_mostly_tiles() && census.walls + census.players + census.boxes > 0
            || is_numbers && self.expects_tiles()
    }

    fn expects_tiles(&self) -> bool {
        self.model.is_some_and(|model| model.is_tiles)
    }

    /// By a par, or by a kind of puzzle.
    fn is_stated_level(&self, node: &Node) -> bool {
        let kinds = fields::all(node, &self.context.keys, Key::Kind);
        let has_kind = kinds.iter().filter_map(|kind| kind.node.scalar()).any(|name| name.parse::<Kind>().is_ok());
        has_kind || fields::has_par(node, &self.context.keys)
    }

    /// Whether it is a board, with no key to say so.
    fn is_playable(&self, picture: &Picture) -> bool {
        let census = likeness::census(picture, &self.context.legend);
        if census.symbols < 3 {
            return false;
        }
        let texts = picture.texts();
        // A list of the tiles themselves has neither walls nor room.
        let has_room = texts.len() > 1 && texts.iter().all(|row| row.len() > 1) && census.tiles == census.symbols;
        let is_framed = || frames::find(&texts).is_some_and(|rows| 2 * rows.len() > texts.len());
        let is_board = census.is_playable() && (census.walls > 1 || has_room)
            || self.expects_tiles() && is_tile_board(&texts)
            || census.tiles < census.symbols && is_framed();
        is_board && !texts.iter().any(|row| self.is_sentence(row))
    }

    /// A board among sentences is an example.
    fn is_sentence(&self, line: &str) -> bool {
        let is_word = |word: &&str| {
            word.chars().filter(|&it| it.is_alphabetic() && self.context.legend.tile_of(it).is_none()).count() > 1
        };
        line.split_whitespace().filter(is_word).count() > 1 && !line.contains('#')
    }

    /// Under a board's key, less is enough.
    fn is_board_under_key(&self, picture: &Picture) -> bool {
        if let Ok(Form::Layers(layers)) = &picture.form {
            return layers.has_placed_box();
        }
        let census = likeness::census(picture, &self.context.legend);
        let has_piece = census.is_mostly_tiles() && census.walls > 3 && census.players + census.boxes > 0;
        has_piece || self.is_playable(picture) || is_tile_board(&picture.texts())
    }

    /// What is no board, and yet no count, word or file name either.
    fn is_blank(node: &Node) -> bool {
        let is_words = !node.items().is_empty() && node.items().iter().all(|item| item.as_text().is_some());
        let is_empty_text = node.as_text().is_some_and(|text| text.as_str().trim().is_empty());
        node.is_null() || is_empty_text || node.is_list() && !is_words && !holds_records(node)
    }
}

fn holds_records(list: &Node) -> bool {
    !list.items().is_empty() && list.items().iter().all(Node::is_map)
}

/// Rows that are mostly small numbers. Under a key as common as `data`, those may be anything.
fn is_numbers(board: Field) -> bool {
    let cells = board.node.items().iter().take(MAX_SIDE).flat_map(Node::items);
    let small = cells.clone().filter(|cell| cell.whole_number().is_some_and(|number| (0..100).contains(&number)));
    !same_name(board.key, "data") && 2 * small.count() > cells.count()
}

fn is_tile_board(rows: &[impl AsRef<str>]) -> bool {
    Numbers::new(rows).is_some_and(|numbers| numbers.are_nearly_a_level())
}

/// Whether it is a list of levels or whole boards, and not of the rows or cells of one.
pub(super) fn holds_pictures(node: &Node) -> bool {
    let is_cell = |node: &Node| node.is_null() || node.scalar().is_some_and(|text| text.chars().nth(2).is_none());
    let is_whole = |item: &Node| {
        let has_breaks = item.as_text().is_some_and(|text| text.as_str().trim_end().contains(['\n', '|']));
        item.is_map() || has_breaks || !item.items().is_empty() && !item.items().iter().any(is_cell)
    };
    2 * node.items().iter().take(64).filter(|item| is_whole(item)).count() > node.items().len().min(64)
}
