//! A Sokoban from the layers of a map editor, in the shape of [`tile_map`](pargate_formats::tile_map).
//!
//! A tile is what the legend says, or else what its class is called, or without a class what its layer is. An object
//! is what its type or name says, or else its tile, or else its layer. No layer and no object is left out by its name.

use std::collections::HashMap;

use pargate_formats::limits::MAX_VALUES;
use pargate_formats::source_text::Span;
use pargate_formats::tile_map::MISSING_TILESETS;
use pargate_formats::tree::Node;
use pargate_solver::{MAX_SIDE, Square};

use super::progress::NoGrids;
use crate::context::{Context, Layout};
use crate::finding::Fault;
use crate::level::Size;
use crate::limits::MAX_AREA;
use crate::pieces::{self, BOX, Content, FLOOR, GOAL, PLAYER, Piece, STRANGE, WALL};
use crate::text::{clip, quote};
use crate::tile_grid::TileGrid;
use crate::unread::UnreadLevel;
use crate::{raw_grid, tile_names};

/// In a layer's `data`, this stands for no tile.
const EMPTY: &str = "0";

/// What a layer puts on one square.
pub(crate) struct Mark<'a> {
    pub point: [i64; 2],
    /// The tile's number, unless the object's own name says what it is.
    pub symbol: Option<&'a str>,
    /// What the map's own names make of it.
    pub named: Option<Content>,
    pub object: Option<&'a Node<'a>>,
    layer: &'a Node<'a>,
    span: Span,
}

fn whole(node: &Node, key: &str) -> Option<i64> {
    node.get(key)?.whole_number()
}

fn word<'a>(node: &'a Node, key: &str) -> &'a str {
    node.get(key).and_then(Node::scalar).unwrap_or_default()
}

fn size(level: &Node) -> Option<[i64; 2]> {
    Some([whole(level, "width")?, whole(level, "height")?])
}

fn objects<'a>(level: &'a Node<'a>) -> impl Iterator<Item = &'a Node<'a>> {
    level.items_of("layers").iter().flat_map(|layer| layer.items_of("objects"))
}

/// Returns the level's first object from a template.
pub(super) fn template<'a>(context: &Context, level: &'a Node<'a>) -> Option<&'a Node<'a>> {
    objects(level).filter(|_| context.layout == Layout::TileMaps).find(|object| object.get("template").is_some())
}

/// Returns what each tile that has a class in this level or layer is, by the tile's number.
fn classes<'a>(context: &Context, holder: &'a Node<'a>) -> HashMap<&'a str, Option<Content>> {
    let content = |class: &Node| pieces::content_of_name(class.scalar()?, &context.keys);
    let classes = holder.get("classes").map_or(&[][..], Node::members);
    classes.iter().map(|class| (&*class.key, content(&class.node))).collect()
}

pub(crate) fn marks<'a>(context: &Context, level: &'a Node<'a>) -> Vec<Mark<'a>> {
    let content_of = |name: &str| pieces::content_of_name(name, &context.keys);
    let shared_classes = classes(context, level);
    let mut marks = Vec::new();
    for layer in level.items_of("layers") {
        let own_classes = classes(context, layer);
        // Walls are often drawn in a layer that is called the ground, and boxes in one called `boxes and goals`.
        let own_name = word(layer, "name").rsplit('/').next().filter(|name| !tile_names::names_several_tiles(name));
        let of_layer = own_name.and_then(content_of).filter(|&content| content != FLOOR);
        let named = |symbol| own_classes.get(symbol).or(shared_classes.get(symbol)).copied().unwrap_or(of_layer);
        let [left, top, width] = ["x", "y", "width"].map(|key| whole(layer, key).unwrap_or(0));
        for (tile, place) in layer.items_of("data").iter().zip(0..).filter(|_| width > 0) {
            let Some(symbol) = tile.scalar().filter(|&symbol| symbol != EMPTY) else { continue };
            let point = [left + place % width, top + place / width];
            marks.push(Mark {
                point,
                symbol: Some(symbol),
                named: named(symbol),
                object: None,
                layer,
                span: tile.span,
            });
        }
        for object in layer.items_of("objects").iter().filter(|object| object.is_map()) {
            let own = content_by_own_names(context, object);
            let symbol = object.get("tile").and_then(Node::scalar).filter(|_| own.is_none());
            // An unknown type says that the object is something else than its layer or its picture.
            let named = own.or(symbol.map_or(of_layer, named).filter(|_| object.get("type").is_none()));
            let mark = |point| Mark { point, symbol, named, object: Some(object), layer, span: object.span.head() };
            let squares = squares(object, mark([0, 0]).content(context));
            marks.extend(squares.take(MAX_VALUES.saturating_sub(marks.len())).map(mark));
        }
    }
    marks
}

/// A name that `[keys]` gives goes before the usual words.
fn content_by_own_names(context: &Context, object: &Node) -> Option<Content> {
    let stated = ["type", "name"].into_iter().find_map(|key| pieces::stated_content(word(object, key), &context.keys));
    stated.or_else(|| pieces::content_of_object(object, &context.keys))
}

/// A wall fills its extent. Any other entity or tile object stands on one square, however large it is drawn.
fn squares(object: &Node, content: Option<Content>) -> impl Iterator<Item = [i64; 2]> + use<> {
    let [x, y, width, height] = match whole(object, "anchorX").zip(whole(object, "anchorY")) {
        Some((x, y)) if content.is_none_or(|content| content & (WALL | FLOOR) == 0) => [x, y, 1, 1],
        _ => ["x", "y", "width", "height"].map(|key| whole(object, key).unwrap_or(1)),
    };
    let most = if content.is_some() { MAX_AREA + 1 } else { 1 };
    (y..y + height).flat_map(move |y| (x..x + width).map(move |x| [x, y])).take(most)
}

impl Mark<'_> {
    pub fn content(&self, context: &Context) -> Option<Content> {
        self.symbol.and_then(|symbol| context.legend.tile(symbol)).map(pieces::content).or(self.named)
    }

    /// Returns the type or the name of an object that is no piece and has no tile.
    pub fn unknown_object(&self) -> Option<&str> {
        let object = self.object.filter(|_| self.symbol.is_none() && self.named.is_none())?;
        object.get("type").or(object.get("name"))?.scalar()
    }
}

/// Finds the first part of a map that may bear on play, and of which the gate cannot tell what it is.
fn unread(context: &Context, level: &Node, marks: &[Mark]) -> Option<(Span, UnreadLevel)> {
    let short = |name: &str| clip(name, 100).into_owned();
    let layer_name = |mark: &Mark| short(word(mark.layer, "name"));
    let template = || Some((template(context, level)?.span.head(), UnreadLevel::Template));
    let other_grid = || {
        let mark = marks.iter().find(|mark| mark.layer.get("gridSize").is_some())?;
        Some((mark.span.head(), UnreadLevel::OtherGridSize(layer_name(mark))))
    };
    // Without any known piece it is the legend that is missing, which an unknown tile reports better.
    let has_pieces = marks.iter().any(|mark| mark.content(context).is_some_and(|content| content & BOX != 0));
    let unknown_layer = || {
        let is_unknown = |layer: &&[Mark]| {
            layer.iter().all(|mark| mark.content(context).is_none() && mark.unknown_object().is_none())
        };
        let layer = marks
            .chunk_by(|one, other| std::ptr::eq(one.layer, other.layer))
            .find(is_unknown)
            .filter(|_| has_pieces)?;
        Some((layer[0].layer.span.head(), UnreadLevel::UnknownLayer(layer_name(&layer[0]))))
    };
    let unknown_object = || {
        let mark = marks.iter().find(|mark| mark.symbol.is_none() && mark.named.is_none())?;
        Some((
            mark.span,
            UnreadLevel::UnknownObject {
                name: short(mark.unknown_object().unwrap_or_default()),
                layer: layer_name(mark),
            },
        ))
    };
    template()
        .or_else(|| missing_tileset(context, level, marks))
        .or_else(|| ambiguous_object(context, level))
        .or_else(other_grid)
        .or_else(unknown_layer)
        .or_else(unknown_object)
}

/// Finds an object whose name says that it is one piece, while its type or else its tile says something else.
fn ambiguous_object(context: &Context, level: &Node) -> Option<(Span, UnreadLevel)> {
    let content_of = |name: &str| pieces::content_of_name(name, &context.keys);
    let classes = classes(context, level);
    objects(level).find_map(|object| {
        let [class, name, tile] = ["type", "name", "tile"].map(|key| word(object, key));
        let is_stated = [class, name].iter().any(|name| pieces::stated_content(name, &context.keys).is_some());
        let by_name = content_of(name).filter(|_| !is_stated)?;
        let by_tile = || context.legend.tile(tile).map(pieces::content).or(classes.get(tile).copied().flatten());
        let other = match class {
            "" if tile.is_empty() => return None,
            "" => by_tile().filter(|&content| content != by_name).map(|_| format!("the tile {tile}"))?,
            _ => (content_of(class) != Some(by_name)).then(|| format!("the type {}", quote(class)))?,
        };
        Some((object.span.head(), UnreadLevel::AmbiguousObject { name: clip(name, 100).into(), other }))
    })
}

/// A tileset places its objects, and a tile's class goes before its layer's name. Only the legend goes before that.
fn missing_tileset(context: &Context, level: &Node, marks: &[Mark]) -> Option<(Span, UnreadLevel)> {
    let tilesets = Some(level.items_of(MISSING_TILESETS)).filter(|tilesets| !tilesets.is_empty())?;
    let tile_in_doubt = |mark: &Mark| match mark.object {
        Some(object) => whole(object, "tile"),
        None => {
            mark.symbol.filter(|symbol| mark.named.is_some() && context.legend.tile(symbol).is_none())?.parse().ok()
        }
    };
    let has_tile = |tileset: &Node, tile| whole(tileset, "first") <= Some(tile) && Some(tile) < whole(tileset, "end");
    let tileset =
        marks.iter().filter_map(tile_in_doubt).find_map(|tile| tilesets.iter().find(|it| has_tile(it, tile)))?;
    Some((tileset.span.head(), UnreadLevel::MissingTileset(clip(word(tileset, "path"), 200).into())))
}

/// Every square is counted in `squares`.
pub(super) fn draw(
    context: &Context,
    level: &Node,
    edge_is_wall: bool,
    squares: &mut usize,
) -> Result<TileGrid, NoGrids> {
    let whole = level.get("layers").map_or(level.span, |layers| layers.span);
    let marks = marks(context, level);
    *squares += marks.len();
    if let Some((at, unread)) = unread(context, level, &marks) {
        return Err(NoGrids::Unread(at, unread));
    }
    let mut pieces = Vec::with_capacity(marks.len() + 2);
    if let Some([width, height]) = size(level) {
        pieces.extend([[0, 0], [width - 1, height - 1]].map(|point| Piece { point, content: 0, span: whole.head() }));
    }
    let mut unknown: Vec<&Mark> = Vec::new();
    for mark in &marks {
        let content = mark.content(context);
        if content.is_some() && mark.object.is_some_and(|object| object.get("shape").is_some()) {
            return Err(Fault::Polygon.at(mark.span).into());
        }
        if content.is_none() && unknown.len() < 8 && unknown.iter().all(|known| known.symbol != mark.symbol) {
            unknown.push(mark);
        }
        pieces.push(Piece { point: mark.point, content: content.unwrap_or(STRANGE), span: mark.span });
    }
    let has_floor = pieces.iter().any(|piece| piece.content == FLOOR);
    // In LDtk's tile layers, 0 is the tileset's first tile.
    let is_zero_a_tile = marks.iter().any(|mark| mark.symbol == Some(EMPTY))
        || level.items_of("layers").iter().all(|it| it.get("data").is_none());
    let nothing = match context.legend.tile(EMPTY).filter(|_| !is_zero_a_tile) {
        Some(tile) => pieces::tile(pieces::content(tile)).unwrap_or(tile),
        None if edge_is_wall && has_floor => '#',
        None => '_',
    };
    let grid = pieces::draw(&pieces, whole, nothing, Size::default(), squares);
    let Some(first) = unknown.first() else { return Ok(grid?) };
    let [x, y] = first.point.map(|it| it.clamp(0, MAX_SIDE as i64) as usize);
    let symbols = unknown.iter().filter_map(|mark| Some(mark.symbol?.into())).collect();
    let rows = grid.map(|grid| grid.rows).unwrap_or_default().into();
    Err(Fault::UnknownTiles { square: Square { x, y }, symbols, rows }.at(first.span).into())
}

/// Whether a map shows a level: by its pieces, or without a legend for them, by a wall around a few kinds of tile.
pub(crate) fn shows_level(context: &Context, level: &Node) -> bool {
    let marks = marks(context, level);
    let contents = marks.iter().filter_map(|mark| mark.content(context)).fold(0, |all, content| all | content);
    if contents & BOX != 0 || contents & (PLAYER | GOAL) == PLAYER | GOAL {
        return true;
    }
    let Some([width, height]) = size(level).filter(|size| size.iter().all(|side| (1..=MAX_SIDE as i64).contains(side)))
    else {
        return false;
    };
    // Each square shows the last tile or object that is put on it, so one layer alone may show the outline too.
    let shows_outline = |marks: &[Mark]| {
        let mut rows = vec![vec![EMPTY.into(); width as usize]; height as usize];
        for mark in marks {
            let square = rows.get_mut(mark.point[1] as usize).and_then(|row| row.get_mut(mark.point[0] as usize));
            let symbol = mark.symbol.or(mark.object.map(|object| word(object, "type")));
            square.into_iter().for_each(|square| *square = symbol.unwrap_or_default().to_owned().into());
        }
        raw_grid::is_walled_in(&rows)
    };
    let mut layers = marks.chunk_by(|one, other| std::ptr::eq(one.layer, other.layer)).take(16);
    shows_outline(&marks) || layers.any(shows_outline)
}
