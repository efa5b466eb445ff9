//! A Sokoban from the layers of a map editor, in the shape of [`tile_map`](crate::input::syntax::tile_map).
//!
//! A tile is what the legend says, or else what its class is called, or else its layer. An object is what its
//! type or name says, or else its tile, or else its layer; one that is nothing and has no tile is the game's own.

use std::collections::HashMap;

use pargate_solver::{MAX_SIDE, Square};

use super::context::Context;
use super::frames;
use super::pieces::{self, BOX, Content, FLOOR, GOAL, PLAYER, Piece, STRANGE};
use crate::input::drawing::Drawing;
use crate::input::finding::{Fault, Finding};
use crate::input::level::Size;
use crate::input::limits::{MAX_AREA, MAX_VALUES};
use crate::input::tile_names;
use crate::input::tree::Node;
use crate::source::Span;
use crate::text::clip;

/// In `data`, it stands for no tile.
const EMPTY: &str = "0";

/// What a layer puts on one square.
pub(super) struct Mark<'a> {
    pub point: [i64; 2],
    /// The tile's number, unless its own name says what it is.
    pub symbol: Option<&'a str>,
    /// What the map's own names make of it.
    pub named: Option<Content>,
    pub object: Option<&'a Node<'a>>,
    span: Span,
}

fn whole(node: &Node, key: &str) -> Option<i64> {
    node.get(key)?.whole_number()
}

fn size(level: &Node) -> Option<[i64; 2]> {
    Some([whole(level, "width")?, whole(level, "height")?])
}

pub(super) fn marks<'a>(context: &Context, level: &'a Node<'a>) -> Vec<Mark<'a>> {
    let classes = |holder: &'a Node<'a>| -> HashMap<&str, Content> {
        let named = holder.get("classes").map_or(&[][..], Node::members).iter();
        named.filter_map(|it| Some((&*it.key, pieces::content_of_name(it.node.scalar()?, &context.keys)?))).collect()
    };
    let shared_classes = classes(level);
    let mut marks = Vec::new();
    for layer in level.items_of("layers") {
        let name = layer.get("name").and_then(Node::scalar).unwrap_or_default();
        if tile_names::names_ornament(name) {
            continue;
        }
        let own_classes = classes(layer);
        // Walls are often drawn in a layer that is called the ground, and boxes in one called `boxes and goals`.
        let own_name = name.rsplit('/').next().filter(|name| !tile_names::names_several_tiles(name));
        let of_layer = own_name.and_then(|name| pieces::content_of_name(name, &context.keys)).filter(|&it| it != FLOOR);
        let named = |symbol| own_classes.get(symbol).or(shared_classes.get(symbol)).copied().or(of_layer);

        let [left, top, width] = ["x", "y", "width"].map(|key| whole(layer, key).unwrap_or(0));
        for (tile, place) in layer.items_of("data").iter().zip(0..).filter(|_| width > 0) {
            let Some(symbol) = tile.scalar().filter(|&symbol| symbol != EMPTY) else { continue };
            let point = [left + place % width, top + place / width];
            marks.push(Mark { point, symbol: Some(symbol), named: named(symbol), object: None, span: tile.span });
        }
        for object in layer.items_of("objects") {
            let own = pieces::content_of_object(object, &context.keys);
            let symbol = object.get("tile").and_then(Node::scalar).filter(|_| own.is_none());
            let named = own.or(symbol.map_or(of_layer, named));
            let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| whole(object, key).unwrap_or(1));
            let points = (y..y + height)
                .flat_map(|y| (x..x + width).map(move |x| [x, y]))
                .take(if named.is_some() || symbol.is_some() { MAX_AREA + 1 } else { 1 });
            let points = points.take(MAX_VALUES.saturating_sub(marks.len()));
            marks.extend(points.map(|point| Mark {
                point,
                symbol,
                named,
                object: Some(object),
                span: object.span.head(),
            }));
        }
    }
    marks
}

impl Mark<'_> {
    pub fn content(&self, context: &Context) -> Option<Content> {
        self.symbol.and_then(|symbol| context.legend.tile(symbol)).map(pieces::content).or(self.named)
    }

    /// The name of an object of one square that is no piece, and so may be something that the rules lack.
    pub fn stranger(&self) -> Option<&str> {
        let object = self.object.filter(|_| self.symbol.is_none() && self.named.is_none())?;
        let is_one_square = whole(object, "width") == Some(1) && whole(object, "height") == Some(1);
        object.get("type").or(object.get("name")).filter(|_| is_one_square)?.scalar()
    }
}

/// Every square is counted in `squares`, and an object that is left out adds to `warnings`.
pub(super) fn draw(
    context: &Context,
    level: &Node,
    edge_is_wall: bool,
    squares: &mut usize,
    warnings: &mut Vec<Finding>,
) -> Result<Drawing, Finding> {
    let whole = level.get("layers").map_or(level.span, |layers| layers.span);
    let marks = marks(context, level);
    *squares += marks.len();
    let mut pieces = Vec::with_capacity(marks.len() + 2);
    if let Some([width, height]) = size(level) {
        pieces.extend([[0, 0], [width - 1, height - 1]].map(|point| Piece { point, content: 0, span: whole.head() }));
    }
    warnings.extend(
        marks.iter().find_map(|mark| Some(Fault::IgnoredObject(clip(mark.stranger()?, 60).into()).at(mark.span))),
    );
    let mut unknown: Vec<&Mark> = Vec::new();
    for mark in &marks {
        match mark.content(context) {
            Some(_) if mark.object.is_some_and(|object| object.get("shape").is_some()) => {
                return Err(Fault::Polygon.at(mark.span));
            }
            Some(content) => pieces.push(Piece { point: mark.point, content, span: mark.span }),
            None if mark.symbol.is_none() => {}
            None => {
                pieces.push(Piece { point: mark.point, content: STRANGE, span: mark.span });
                if unknown.len() < 8 && unknown.iter().all(|known| known.symbol != mark.symbol) {
                    unknown.push(mark);
                }
            }
        }
    }
    let has_floor = pieces.iter().any(|piece| piece.content == FLOOR);
    let nothing = match context.legend.tile(EMPTY) {
        Some(tile) => pieces::tile(pieces::content(tile)).unwrap_or(tile),
        None if edge_is_wall && has_floor => '#',
        None => '_',
    };
    let drawing = pieces::draw(&pieces, whole, nothing, Size::default(), squares);
    let Some(first) = unknown.first() else { return drawing };
    let [x, y] = first.point.map(|it| it.clamp(0, MAX_SIDE as i64) as usize);
    let symbols = unknown.iter().filter_map(|mark| Some(mark.symbol?.into())).collect();
    let rows = drawing.map(|drawing| drawing.rows).unwrap_or_default().into();
    Err(Fault::UnknownTiles { square: Square { x, y }, symbols, rows }.at(first.span))
}

/// Whether it shows a level: by its pieces, or without a legend for them, by a wall around a few kinds of tile.
pub(super) fn shows_level(context: &Context, level: &Node) -> bool {
    let marks = marks(context, level);
    let contents = marks.iter().filter_map(|mark| mark.content(context)).fold(0, |all, content| all | content);
    if contents & BOX != 0 || contents & (PLAYER | GOAL) == PLAYER | GOAL {
        return true;
    }
    let Some([width, height]) = size(level).filter(|size| size.iter().all(|side| (1..=MAX_SIDE as i64).contains(side)))
    else {
        return false;
    };
    // Each tile gets a letter, and each square shows the last that is put on it.
    let mut letters = HashMap::new();
    let mut rows = vec![vec![' '; width as usize]; height as usize];
    for Mark { point: [x, y], symbol, named, .. } in
        marks.iter().filter(|mark| mark.symbol.is_some() || mark.named.is_some())
    {
        let next = char::from(b'a' + letters.len().min(25) as u8);
        let square = rows.get_mut(*y as usize).and_then(|row| row.get_mut(*x as usize));
        square.into_iter().for_each(|square| *square = *letters.entry((symbol, named)).or_insert(next));
    }
    letters.len() > 3 && frames::find(&Vec::from_iter(rows.iter().map(String::from_iter))).is_some()
}
