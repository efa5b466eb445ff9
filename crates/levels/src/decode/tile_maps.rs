//! Decodes a Sokoban board from a map editor's layers, in the shape that [`tile_map`](pargate_formats::tile_map)
//! describes.
//!
//! A tile's meaning comes from the legend, or else from the name of its class, or without a class from the name of its
//! layer. An object's meaning comes from its type or name, or else its tile, or else its layer. No layer or object is
//! skipped because of its name.

use std::collections::HashMap;

use pargate_formats::limits::MAX_VALUES;
use pargate_formats::source_text::Span;
use pargate_formats::tile_map::MISSING_TILESETS;
use pargate_formats::tree::Node;
use pargate_solver::{MAX_SIDE, Square};

use super::progress::BoardFailure;
use crate::config::legend;
use crate::context::{Context, Schema};
use crate::finding::{Fault, MAX_UNKNOWN_SYMBOLS};
use crate::grid::pieces::{self, BOX, FLOOR, GOAL, PLAYER, Piece, SquareContent, UNRECOGNIZED, WALL};
use crate::grid::raw_grid;
use crate::level::Size;
use crate::limits::MAX_AREA;
use crate::text::{clip, quote};
use crate::tile_grid::TileGrid;
use crate::tile_names;
use crate::unread::UnreadLevel;

/// The number that means "no tile" in a layer's `data`.
const EMPTY: &str = "0";
/// The most layers to examine, one by one, for a walled outline.
const MAX_OUTLINE_LAYERS: usize = 16;

/// A tile or an object that a layer puts on one square.
pub(crate) struct Placement<'a> {
    pub point: [i64; 2],
    /// The tile's number. An object has none if its own type or name says what it is.
    pub symbol: Option<&'a str>,
    /// The meaning according to the names in the map, without the legend.
    pub named: Option<SquareContent>,
    pub object: Option<&'a Node<'a>>,
    layer: &'a Node<'a>,
    /// The tile that the legend of its layer gives for `symbol`.
    tile: Option<char>,
    span: Span,
}

fn integer(node: &Node, key: &str) -> Option<i64> {
    node.get(key)?.whole_number()
}

/// Returns the scalar under `key`, or an empty string if there is none.
fn text_of<'a>(node: &'a Node, key: &str) -> &'a str {
    node.get(key).and_then(Node::scalar).unwrap_or_default()
}

fn size(level: &Node) -> Option<[i64; 2]> {
    Some([integer(level, "width")?, integer(level, "height")?])
}

fn objects<'a>(level: &'a Node<'a>) -> impl Iterator<Item = &'a Node<'a>> {
    level.items_of("layers").iter().flat_map(|layer| layer.items_of("objects"))
}

pub(crate) fn layer_names<'a>(level: &'a Node<'a>) -> impl Iterator<Item = &'a str> {
    level.items_of("layers").iter().map(|layer| text_of(layer, "name"))
}

/// Returns the level's first object that is defined by a template.
pub(super) fn template<'a>(context: &Context, level: &'a Node<'a>) -> Option<&'a Node<'a>> {
    objects(level).filter(|_| context.schema == Schema::TileMaps).find(|object| object.get("template").is_some())
}

/// Returns the meaning of each tile that has a class in this level or layer, by the tile's number.
fn classes<'a>(context: &Context, holder: &'a Node<'a>) -> HashMap<&'a str, Option<SquareContent>> {
    let content = |class: &Node| pieces::content_of_name(class.scalar()?, &context.keys);
    let classes = holder.get("classes").map_or(&[][..], Node::members);
    classes.iter().map(|class| (&*class.key, content(&class.node))).collect()
}

/// Returns everything that the level's layers put on squares, layer by layer.
pub(crate) fn placements<'a>(context: &Context, level: &'a Node<'a>) -> Vec<Placement<'a>> {
    let content_of = |name: &str| pieces::content_of_name(name, &context.keys);
    let shared_classes = classes(context, level);
    let mut placements = Vec::new();
    for layer in level.items_of("layers") {
        let own_classes = classes(context, layer);
        let legend = context.legend.of_layer(text_of(layer, "name"));
        // The general legend's entry for an empty square fills only what no layer covers, but a layer's own entry adds up.
        let own_empty = context.legend.only_of_layer(text_of(layer, "name")).and_then(|own| own.tile(EMPTY));
        let is_placed = |symbol: &&str| *symbol != EMPTY || own_empty.is_some_and(|tile| tile != ' ');
        // A layer's name is not used if it says floor or several tiles, because walls are often drawn in a layer called
        // `ground`, and boxes in one called `boxes and goals`.
        let own_name = text_of(layer, "name").rsplit('/').next().filter(|name| !tile_names::names_several_tiles(name));
        let of_layer = own_name.and_then(content_of).filter(|&content| content != FLOOR);
        let named = |symbol| own_classes.get(symbol).or(shared_classes.get(symbol)).copied().unwrap_or(of_layer);
        let [left, top, width] = ["x", "y", "width"].map(|key| integer(layer, key).unwrap_or(0));
        for (tile, place) in layer.items_of("data").iter().zip(0..).filter(|_| width > 0) {
            let Some(symbol) = tile.scalar().filter(is_placed) else { continue };
            let point = [left + place % width, top + place / width];
            placements.push(Placement {
                point,
                symbol: Some(symbol),
                named: named(symbol),
                object: None,
                layer,
                tile: legend.tile(symbol),
                span: tile.span,
            });
        }
        for object in layer.items_of("objects").iter().filter(|object| object.is_map()) {
            let own = content_by_own_names(context, object);
            let symbol = object.get("tile").and_then(Node::scalar).filter(|_| own.is_none());
            // An object with an unknown type does not take its meaning from its layer or its tile.
            let named = own.or(symbol.map_or(of_layer, named).filter(|_| object.get("type").is_none()));
            let placement = |point| Placement {
                point,
                symbol,
                named,
                object: Some(object),
                layer,
                tile: symbol.and_then(|symbol| legend.tile(symbol)),
                span: object.span.start_point(),
            };
            let squares = squares(object, placement([0, 0]).content());
            placements.extend(squares.take(MAX_VALUES.saturating_sub(placements.len())).map(placement));
        }
    }
    placements
}

/// Returns what an object's type or name says that it is. A name from `[keys]` takes precedence over the common words.
fn content_by_own_names(context: &Context, object: &Node) -> Option<SquareContent> {
    let stated =
        ["type", "name"].into_iter().find_map(|key| pieces::stated_content(text_of(object, key), &context.keys));
    stated.or_else(|| pieces::content_of_object(object, &context.keys))
}

/// Returns the squares that an object covers. A wall or floor fills its rectangle. Any other entity or tile object is
/// on its anchor square, however large it is drawn.
fn squares(object: &Node, content: Option<SquareContent>) -> impl Iterator<Item = [i64; 2]> + use<> {
    let [x, y, width, height] = match integer(object, "anchorX").zip(integer(object, "anchorY")) {
        Some((x, y)) if content.is_none_or(|content| content & (WALL | FLOOR) == 0) => [x, y, 1, 1],
        _ => ["x", "y", "width", "height"].map(|key| integer(object, key).unwrap_or(1)),
    };
    // One square past the limit shows that the board is too large. An unknown object needs only one to be reported.
    let max_squares = if content.is_some() { MAX_AREA + 1 } else { 1 };
    (y..y + height).flat_map(move |y| (x..x + width).map(move |x| [x, y])).take(max_squares)
}

impl Placement<'_> {
    /// Returns the meaning according to the legend, or else the names in the map.
    pub fn content(&self) -> Option<SquareContent> {
        self.tile.map(pieces::content).or(self.named)
    }

    pub fn layer_name(&self) -> &str {
        text_of(self.layer, "name")
    }

    /// Returns the type or the name of an object that has no known meaning and no tile.
    pub fn unknown_object(&self) -> Option<&str> {
        let object = self.object.filter(|_| self.symbol.is_none() && self.named.is_none())?;
        object.get("type").or(object.get("name"))?.scalar()
    }
}

/// Finds the first part of a map that may affect play and whose meaning is unknown.
fn unread(context: &Context, level: &Node, placements: &[Placement]) -> Option<(Span, UnreadLevel)> {
    let short = |name: &str| clip(name, 100).into_owned();
    let layer_name = |placement: &Placement| short(placement.layer_name());
    let template = || Some((template(context, level)?.span.start_point(), UnreadLevel::Template));
    let other_grid = || {
        let placement = placements.iter().find(|placement| placement.layer.get("gridSize").is_some())?;
        Some((placement.span.start_point(), UnreadLevel::OtherGridSize(layer_name(placement))))
    };
    // If no box is recognized, the legend is probably missing, and an unknown-tile error explains that better.
    let has_pieces = placements.iter().any(|placement| placement.content().is_some_and(|content| content & BOX != 0));
    let unknown_layer = || {
        let is_unknown = |layer: &&[Placement]| {
            layer.iter().all(|placement| placement.content().is_none() && placement.unknown_object().is_none())
        };
        let layer = placements
            .chunk_by(|one, other| std::ptr::eq(one.layer, other.layer))
            .find(is_unknown)
            .filter(|_| has_pieces)?;
        Some((layer[0].layer.span.start_point(), UnreadLevel::UnknownLayer(layer_name(&layer[0]))))
    };
    let unknown_object = || {
        let placement = placements.iter().find(|placement| placement.symbol.is_none() && placement.named.is_none())?;
        Some((
            placement.span,
            UnreadLevel::UnknownObject {
                name: short(placement.unknown_object().unwrap_or_default()),
                layer: layer_name(placement),
            },
        ))
    };
    template()
        .or_else(|| missing_tileset(level, placements))
        .or_else(|| ambiguous_object(context, level))
        .or_else(other_grid)
        .or_else(unknown_layer)
        .or_else(unknown_object)
}

/// Finds an object whose name says that it is one piece, while its type or else its tile says something else.
fn ambiguous_object(context: &Context, level: &Node) -> Option<(Span, UnreadLevel)> {
    let content_of = |name: &str| pieces::content_of_name(name, &context.keys);
    let classes = classes(context, level);
    let layers = level.items_of("layers").iter();
    layers.flat_map(|layer| layer.items_of("objects").iter().map(move |object| (layer, object))).find_map(
        |(layer, object)| {
            let [class, name, tile] = ["type", "name", "tile"].map(|key| text_of(object, key));
            let is_stated = [class, name].iter().any(|name| pieces::stated_content(name, &context.keys).is_some());
            let by_name = content_of(name).filter(|_| !is_stated)?;
            let by_tile = || {
                context
                    .legend
                    .of_layer(text_of(layer, "name"))
                    .tile(tile)
                    .map(pieces::content)
                    .or(classes.get(tile).copied().flatten())
            };
            let other = match class {
                "" if tile.is_empty() => return None,
                "" => by_tile().filter(|&content| content != by_name).map(|_| format!("the tile {tile}"))?,
                _ => (content_of(class) != Some(by_name)).then(|| format!("the type {}", quote(class)))?,
            };
            Some((object.span.start_point(), UnreadLevel::AmbiguousObject { name: clip(name, 100).into(), other }))
        },
    )
}

/// Finds an unreadable tileset that the board depends on. A tileset positions its tile objects, and its classes take
/// precedence over a layer's name, so only a plain tile in the legend is safe without it.
fn missing_tileset(level: &Node, placements: &[Placement]) -> Option<(Span, UnreadLevel)> {
    let tilesets = Some(level.items_of(MISSING_TILESETS)).filter(|tilesets| !tilesets.is_empty())?;
    let tile_in_doubt = |placement: &Placement| match placement.object {
        Some(object) => integer(object, "tile"),
        None => placement.symbol.filter(|_| placement.named.is_some() && placement.tile.is_none())?.parse().ok(),
    };
    let has_tile =
        |tileset: &Node, tile| integer(tileset, "first") <= Some(tile) && Some(tile) < integer(tileset, "end");
    let tileset =
        placements.iter().filter_map(tile_in_doubt).find_map(|tile| tilesets.iter().find(|it| has_tile(it, tile)))?;
    Some((tileset.span.start_point(), UnreadLevel::MissingTileset(clip(text_of(tileset, "path"), 200).into())))
}

/// Builds the tile grid of a map, and adds the work done to `squares`.
pub(super) fn to_tile_grid(
    context: &Context,
    level: &Node,
    edge_is_wall: bool,
    squares: &mut usize,
) -> Result<TileGrid, BoardFailure> {
    let whole = level.get("layers").map_or(level.span, |layers| layers.span);
    let is_present = |name: &&String| layer_names(level).any(|layer| legend::names_layer(name, layer));
    if let Some(name) = context.keys.layers().iter().find(|name| !is_present(name)) {
        return Err(Fault::MissingLayer(name.clone()).at(whole.start_point()).into());
    }
    let placements = placements(context, level);
    *squares += placements.len();
    if let Some((at, unread)) = unread(context, level, &placements) {
        return Err(BoardFailure::Unread(at, unread));
    }
    // Two empty pieces in opposite corners stretch the grid to the size of the map.
    let mut pieces = Vec::with_capacity(placements.len() + 2);
    if let Some([width, height]) = size(level) {
        pieces.extend([[0, 0], [width - 1, height - 1]].map(|point| Piece {
            point,
            content: 0,
            span: whole.start_point(),
        }));
    }
    let mut unknown: Vec<&Placement> = Vec::new();
    for placement in &placements {
        let content = placement.content();
        if content.is_some() && placement.object.is_some_and(|object| object.get("shape").is_some()) {
            return Err(Fault::Polygon.at(placement.span).into());
        }
        if content.is_none()
            && unknown.len() < MAX_UNKNOWN_SYMBOLS
            && unknown.iter().all(|known| known.symbol != placement.symbol)
        {
            unknown.push(placement);
        }
        pieces.push(Piece { point: placement.point, content: content.unwrap_or(UNRECOGNIZED), span: placement.span });
    }
    let has_floor = pieces.iter().any(|piece| piece.content == FLOOR);
    // In LDtk's tile layers, 0 is the tileset's first tile.
    let is_zero_a_tile = placements.iter().any(|placement| placement.symbol == Some(EMPTY))
        || level.items_of("layers").iter().all(|it| it.get("data").is_none());
    let background = match context.legend.tile(EMPTY).filter(|_| !is_zero_a_tile) {
        Some(tile) => pieces::tile(pieces::content(tile)).unwrap_or(tile),
        None if edge_is_wall && has_floor => '#',
        None => '_',
    };
    let grid = pieces::to_tile_grid(&pieces, whole, background, Size::default(), squares);
    let Some(first) = unknown.first() else { return Ok(grid?) };
    let [x, y] = first.point.map(|it| it.clamp(0, MAX_SIDE as i64) as usize);
    let symbols = unknown.iter().filter_map(|placement| Some(placement.symbol?.into())).collect();
    let rows = grid.map(|grid| grid.rows).unwrap_or_default().into();
    let layer = context.legend.layer_names().next().map(|_| text_of(first.layer, "name").into());
    Err(Fault::UnknownTiles { square: Square { x, y }, symbols, rows, layer }.at(first.span).into())
}

/// Whether a map looks like a level: it has pieces, or it has a wall around a few kinds of tile.
pub(crate) fn shows_level(context: &Context, level: &Node) -> bool {
    let placements = placements(context, level);
    let contents = placements.iter().filter_map(|placement| placement.content()).fold(0, |all, content| all | content);
    if contents & BOX != 0 || contents & (PLAYER | GOAL) == PLAYER | GOAL {
        return true;
    }
    let Some([width, height]) = size(level).filter(|size| size.iter().all(|side| (1..=MAX_SIDE as i64).contains(side)))
    else {
        return false;
    };
    // An upper layer may hide the outline, so each layer is also tried by itself.
    let shows_outline = |placements: &[Placement]| {
        let mut rows = vec![vec![EMPTY.into(); width as usize]; height as usize];
        for placement in placements {
            let square =
                rows.get_mut(placement.point[1] as usize).and_then(|row| row.get_mut(placement.point[0] as usize));
            let symbol = placement.symbol.or(placement.object.map(|object| text_of(object, "type")));
            square.into_iter().for_each(|square| *square = symbol.unwrap_or_default().to_owned().into());
        }
        raw_grid::is_walled_in(&rows)
    };
    let mut layers = placements.chunk_by(|one, other| std::ptr::eq(one.layer, other.layer)).take(MAX_OUTLINE_LAYERS);
    shows_outline(&placements) || layers.any(shows_outline)
}
