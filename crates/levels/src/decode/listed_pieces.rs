//! Pieces that a level lists beside its grid.
//!
//! A list places its pieces if the grid has none of that kind. Many games keep both, so any other list has to agree
//! with the grid. One that does not may be what the game plays by, and the level is not read.

use pargate_formats::tree::{Expression, Node, same_name};
use pargate_solver::LevelSpec;

use super::progress::NoGrids;
use crate::config::keys::Key;
use crate::config::level_settings::LevelSettings;
use crate::config::points::{Order, Origin};
use crate::context::{Context, Layout};
use crate::fields::{self, Field};
use crate::finding::{Fault, Finding};
use crate::pieces::{self, BOX, Content, GOAL, PLAYER, Piece, WALL, written_point};
use crate::tile_grid::TileGrid;
use crate::unread::UnreadLevel;

const KINDS: [(Key, Content); 3] = [(Key::Player, PLAYER), (Key::Boxes, BOX), (Key::Goals, GOAL)];

/// One way to take a file's points.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Reading {
    pub order: Order,
    pub origin: Origin,
}

/// A level's listed pieces, with their points as they are written.
#[derive(Default)]
pub(crate) struct Listed<'a> {
    /// The pieces to put on the grid.
    pub pieces: Vec<Piece>,
    /// The lists that only repeat the grid, each with its pieces.
    echoes: Vec<(Field<'a>, Vec<Piece>)>,
    /// All the values that either came from.
    pub sources: Vec<&'a Node<'a>>,
    /// Whether any point is a bare pair, which does not say which number is which.
    has_pairs: bool,
}

fn unread(field: Field) -> NoGrids {
    NoGrids::Unread(field.node.span.head(), UnreadLevel::Pieces(field.key.into()))
}

impl<'a> Listed<'a> {
    /// `drawn` is what the grid has itself.
    pub fn new(context: &Context, level: &'a Node<'a>, drawn: Content) -> Result<Self, NoGrids> {
        let mut listed = Self::default();
        if !fields::members(level).any(|field| pieces::is_piece_key(field.key, &context.keys)) {
            return Ok(listed);
        }
        let lacks_piece = KINDS.iter().any(|(_, content)| drawn & content == 0);
        for (key, content) in KINDS {
            let is_stated = context.keys.path(key).is_some();
            // A count of boxes is no list of them.
            let may_list = |field: &Field| {
                is_stated
                    || field.node.is_container()
                    || field.node.is_computed()
                    || written_point(field.node).is_some()
            };
            let mut is_missing = is_stated || drawn & content == 0;
            for field in fields::all(level, &context.keys, key).into_iter().filter(may_list).take(16) {
                // `goal` is a tile board's key too, so it places no goals for boxes that are drawn.
                let places = is_missing && (is_stated || drawn & BOX == 0 || !same_name(field.key, "goal"));
                listed.add_list(context, level, field, content, places)?;
                is_missing &= content != PLAYER;
            }
        }
        for (content, names) in [(WALL, &pieces::WALL_KEYS[..]), (BOX | GOAL, &pieces::BOX_ON_GOAL_KEYS)] {
            for field in fields::named(level, names).into_iter().filter(|it| it.node.is_list() || it.node.is_computed())
            {
                listed.add_list(context, level, field, content, lacks_piece)?;
            }
        }
        for field in fields::named(level, &pieces::OBJECT_KEYS) {
            listed.add_objects(context, field, |content| lacks_piece && drawn & content & !WALL == 0)?;
        }
        if let Some((field, piece)) = player_by_axes(level) {
            let known = listed.pieces.iter().fold(drawn, |all, piece| all | piece.content);
            if known & PLAYER == 0 { listed.pieces.push(piece) } else { listed.echoes.push((field, vec![piece])) }
        }
        Ok(listed)
    }

    fn add_list(
        &mut self,
        context: &Context,
        level: &Node,
        field: Field<'a>,
        content: Content,
        places: bool,
    ) -> Result<(), NoGrids> {
        let list = field.node;
        let computed = list.find(&|part| part.expression().is_some_and(|it| it != Expression::Function));
        let items =
            if list.is_list() && written_point(list).is_none() { list.items() } else { std::slice::from_ref(list) };
        if !places {
            // In a file that is one level, such names also hold the state of play. Settings and words are no places.
            let is_play = context.is_whole_program(level) && (content == PLAYER || computed.is_some());
            let is_words =
                |item: &Node| item.as_text().is_some_and(|text| text.as_str().matches(char::is_alphabetic).count() > 2);
            let is_other_value =
                !list.is_list() && written_point(list).is_none() && (content == PLAYER || computed.is_none());
            if is_play || is_other_value || items.iter().all(is_words) {
                return Ok(());
            }
        }
        let mut pieces = Vec::new();
        for item in items {
            match (self.piece(content, item), computed) {
                (Some(piece), _) => pieces.push(piece),
                (None, Some(part)) => {
                    return Err(NoGrids::Unread(part.span.head(), UnreadLevel::of_computed(part, Some(field.key))));
                }
                (None, None) => return Err(if places { Fault::NotAPoint.at(item.span).into() } else { unread(field) }),
            }
        }
        self.sources.push(list);
        if places {
            self.pieces.extend(pieces)
        } else {
            self.echoes.push((field, pieces))
        }
        Ok(())
    }

    fn add_objects(
        &mut self,
        context: &Context,
        field: Field<'a>,
        places: impl Fn(Content) -> bool,
    ) -> Result<(), NoGrids> {
        if field.node.expression().is_some_and(|expression| expression != Expression::Function) && places(0) {
            return Err(NoGrids::Unread(field.node.span.head(), UnreadLevel::of_computed(field.node, Some(field.key))));
        }
        let mut echoed = Vec::new();
        for object in field.node.items() {
            let content = pieces::content_of_object(object, &context.keys);
            match (content, self.piece(content.unwrap_or(0), object)) {
                (Some(content), Some(piece)) if places(content) => self.pieces.push(piece),
                (Some(_), Some(piece)) => echoed.push(piece),
                (Some(content), None) if places(content) => return Err(Fault::NotAPoint.at(object.span).into()),
                // An object of an unknown kind that stands on a square may block it.
                (None, Some(_)) => return Err(unread(field)),
                (_, None) if object.is_computed() => return Err(unread(field)),
                (_, None) => {}
            }
        }
        self.sources.push(field.node);
        self.echoes.extend((!echoed.is_empty()).then_some((field, echoed)));
        Ok(())
    }

    fn piece(&mut self, content: Content, node: &Node) -> Option<Piece> {
        let (point, is_pair) = written_point(node)?;
        self.has_pairs |= is_pair;
        Some(Piece { point, content, span: node.span })
    }

    /// Returns the readings that the config leaves open, the usual one first.
    pub(super) fn readings(&self, context: &Context) -> Vec<Reading> {
        let stated = context.file.settings.points;
        let orders = stated.order.map_or([Order::Xy, Order::Yx][..=usize::from(self.has_pairs)].into(), |it| vec![it]);
        let origins = match (stated.origin, context.layout) {
            (Some(origin), _) => vec![origin],
            (None, Layout::Source { counts_from_one: true }) => vec![Origin(1), Origin(0)],
            (None, _) => vec![Origin(0)],
        };
        origins.iter().flat_map(|&origin| orders.iter().map(move |&order| Reading { order, origin })).collect()
    }

    /// Returns the grid with these pieces on it.
    pub(super) fn on(&self, grid: &TileGrid, reading: Reading) -> Result<TileGrid, Finding> {
        let mut rows: Vec<Vec<char>> = grid.rows.iter().map(|row| row.chars().collect()).collect();
        let mut squares = grid.squares.clone();
        for &Piece { point, content, span } in &self.pieces {
            let [x, y] = reading.square(point);
            let misplaced = || Fault::Misplaced.at(span);
            let square = rows.get_mut(y).and_then(|row| row.get_mut(x)).ok_or_else(misplaced)?;
            let was_listed =
                squares[y][x] != grid.squares[y][x] && pieces::content(*square) & content & (BOX | PLAYER) != 0;
            *square = pieces::tile(pieces::content(*square) | content).filter(|_| !was_listed).ok_or_else(misplaced)?;
            squares[y][x] = span;
        }
        Ok(TileGrid { span: grid.span, rows: rows.into_iter().map(String::from_iter).collect(), squares })
    }

    /// Returns the readings that put every piece on floor, and of those, any that also make a valid board.
    pub(super) fn fitting(
        &self,
        context: &Context,
        grid: &TileGrid,
        settings: LevelSettings,
    ) -> Vec<(Reading, TileGrid)> {
        let placed = |reading| Some((reading, self.on(grid, reading).ok()?));
        let mut fitting: Vec<_> = self.readings(context).into_iter().filter_map(placed).collect();
        let is_level =
            |(_, grid): &(Reading, TileGrid)| LevelSpec::new(&grid.rows).rules(settings.rules()).board().is_ok();
        if fitting.len() > 1 && fitting.iter().any(is_level) {
            fitting.retain(is_level);
        }
        fitting
    }

    /// Checks that each list which places nothing says what `grid` does, in some reading.
    pub(super) fn check_echoes(&self, context: &Context, grid: &TileGrid) -> Result<(), NoGrids> {
        let content_at =
            |[x, y]: [usize; 2]| grid.rows.get(y).and_then(|row| row.chars().nth(x)).map_or(0, pieces::content);
        let count = |content: Content| {
            grid.rows
                .iter()
                .flat_map(|row| row.chars())
                .filter(|&tile| pieces::content(tile) & content == content)
                .count()
        };
        let agrees = |pieces: &[Piece]| {
            // A list of walls may have only the inner ones. Any other list that lacks a piece says something else.
            let is_whole = |content| {
                content == WALL
                    || pieces.iter().filter(|piece| piece.content & content == content).count() >= count(content)
            };
            let is_there = |reading: Reading| {
                pieces.iter().all(|piece| content_at(reading.square(piece.point)) & piece.content == piece.content)
            };
            pieces.first().is_none_or(|first| is_whole(first.content))
                && self.readings(context).into_iter().any(is_there)
        };
        self.echoes.iter().find(|(_, pieces)| !agrees(pieces)).map_or(Ok(()), |&(field, _)| Err(unread(field)))
    }
}

impl Reading {
    /// Returns a point's column and row from 0. One that is off the grid stays off it.
    fn square(self, [first, second]: [i64; 2]) -> [usize; 2] {
        let point = if self.order == Order::Xy { [first, second] } else { [second, first] };
        point.map(|it| usize::try_from(it - self.origin.0).unwrap_or(usize::MAX))
    }
}

pub(super) fn drawn_in(grid: &TileGrid) -> Content {
    grid.rows.iter().flat_map(|row| row.chars()).fold(0, |all, tile| all | pieces::content(tile))
}

/// Reads the player as `playerX` and `playerY`, or the like.
fn player_by_axes<'a>(level: &'a Node<'a>) -> Option<(Field<'a>, Piece)> {
    let x = *fields::named(level, &pieces::PLAYER_X_KEYS).first()?;
    let y = *fields::named(level, &pieces::PLAYER_Y_KEYS).first()?;
    Some((x, Piece { point: [x.node.whole_number()?, y.node.whole_number()?], content: PLAYER, span: x.node.span }))
}
