//! The one shape that the maps of Tiled and LDtk are given in the tree.
//!
//! A level has its custom properties, its size in squares unless it is endless, and `layers`. A layer has
//! a `name`, and either `objects`, or tile numbers as `data` in rows of `width` from the square at `x` and
//! `y`. `classes`, on a layer or on the level, has the names that the editor gives those numbers.
//! An object from a template has a `template`, and an LDtk layer whose squares have another size has a `gridSize`.
//! An LDtk entity and a tile object have the square that they stand on as `anchorX` and `anchorY`.
//! docs/maps.md lists what else a game's own rules are given.

use crate::document::Document;
use crate::edit::Editor;
use crate::source_text::Span;
use crate::string::Text;
use crate::tree::{Member, Node, Value, same_name};

/// The key of a level's tilesets whose files cannot be read. Each has its `path`, and its tiles from `first` up to `end`.
pub const MISSING_TILESETS: &str = "missingTilesets";

/// A custom property with one of these names is moved into a map `properties`, so that it passes for none of them.
const RESERVED: [&str; 6] = ["width", "height", "layers", "classes", "tileProperties", MISSING_TILESETS];

/// How much of a map is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// What stands on each square.
    Squares,
    /// Flips, ids, rotations and the properties of layers and tiles too.
    Everything,
}

pub(super) fn document<'a>(levels: Vec<Node<'a>>, editor: impl Editor + 'static) -> Document<'a> {
    Document::new(Node::map(Span::at(0), vec![Member::new("levels", Node::list(levels))]), editor)
}

pub(super) fn level<'a>(span: Span, properties: Vec<Member<'a>>, parts: Vec<Member<'a>>) -> Node<'a> {
    let is_reserved = |property: &Member| RESERVED.iter().any(|key| same_name(key, &property.key));
    let (moved, mut properties): (Vec<_>, Vec<_>) = properties.into_iter().partition(is_reserved);
    if !moved.is_empty() {
        properties.insert(0, Member::new("properties", Node::map(span.head(), moved)));
    }
    properties.extend(parts);
    Node::map(span, properties)
}

pub(super) fn layer<'a>(name: &str, span: Span, mut members: Vec<Member<'a>>) -> Node<'a> {
    members.insert(0, Member::new("name", Node::text(Text::implied(name, span.head()))));
    Node::map(span, members)
}

pub(super) fn whole_numbers<'a>(span: Span, numbers: &[(&'static str, i64)]) -> Vec<Member<'a>> {
    numbers.iter().map(|&(key, number)| Member::new(key, Node::whole(number, span.head()))).collect()
}

/// The member `from` of `node`, under the name `to`, unless it is empty.
pub(super) fn renamed<'a>(node: &Node<'a>, from: &str, to: &'static str) -> Option<Member<'a>> {
    let value = node.get(from).filter(|value| value.scalar().is_some_and(|text| !text.is_empty()))?;
    Some(Member::new(to, value.clone()))
}

pub(super) fn list<'a>(key: &'static str, span: Span, items: Vec<Node<'a>>) -> Member<'a> {
    Member::new(key, Node::new(span, Value::List(items.into())))
}

pub(super) fn number(node: &Node, key: &str) -> Option<f64> {
    node.get(key)?.scalar()?.trim().parse().ok().filter(|number: &f64| number.abs() < 1e12)
}

pub(super) fn word<'n>(node: &'n Node, key: &str) -> &'n str {
    node.get(key).and_then(Node::scalar).unwrap_or_default()
}

/// What an object covers, in squares that need not be whole.
pub(super) struct Area {
    pub center: [f64; 2],
    pub size: [f64; 2],
}

impl Area {
    /// Returns the first square and the count along each axis: of the squares whose middles it covers, or else of the
    /// one that its own middle is in.
    pub fn squares(&self) -> [(i64, i64); 2] {
        [0, 1].map(|axis| {
            let center = self.center[axis] + 1e-6;
            let [first, end] = [-0.5, 0.5].map(|side| (center + side * self.size[axis]).round() as i64);
            if first < end { (first, end - first) } else { (center.floor() as i64, 1) }
        })
    }

    pub fn members<'a>(&self, span: Span) -> Vec<Member<'a>> {
        let [(x, width), (y, height)] = self.squares();
        whole_numbers(span, &[("x", x), ("y", y), ("width", width), ("height", height)])
    }
}

/// Rounds a layer's offset to whole squares. Half a square is taken for an ornament's shift, and moves nothing.
pub(super) fn nearest_square(squares: f64) -> i64 {
    (squares.abs() - 0.5).ceil().copysign(squares) as i64
}

/// Shortens an offset that ends on half a square by a trifle, so that objects round it as [`nearest_square`] does.
pub(super) fn without_tie(pixels: f64, square: f64) -> f64 {
    if (pixels / square).abs().fract() == 0.5 { pixels - (square / 1000.0).copysign(pixels) } else { pixels }
}

/// Returns an object's custom properties. Unless a game's own rules get them, none may pass for one of its own parts.
pub(super) fn object_properties(mut properties: Vec<Member>, has_details: bool) -> Vec<Member> {
    properties.retain(|it| has_details || !["shape", "template", "tile", "anchorX", "anchorY"].contains(&&*it.key));
    properties
}
