//! A Sokoban board that is stored as lists of coordinates, the way that Godot games save their tile maps.

use pargate_formats::source_text::Span;
use pargate_formats::tree::Node;

use super::pieces::{self, BOX, FLOOR, GOAL, PLAYER, Piece, SquareContent, WALL, point};
use crate::config::keys::{Key, Keys};
use crate::fields;
use crate::finding::{Fault, Finding};
use crate::level::Size;
use crate::tile_grid::TileGrid;

/// The kinds of layer. Each has what it places, the setting that can rename it, and its default keys.
const LAYERS: [(SquareContent, Option<Key>, &[&str]); 5] = [
    (FLOOR, None, &["floor", "floors"]),
    (WALL, None, &["wall", "walls"]),
    (GOAL, Some(Key::Goals), &["target", "targets", "goal", "goals"]),
    (BOX, Some(Key::Boxes), &["box", "boxes", "crate", "crates"]),
    (BOX | GOAL, None, &["targetBox", "targetBoxes", "boxesOnTargets", "boxesOnGoals"]),
];
const PLAYER_KEYS: [&str; 4] = ["playerStart", "player", "playerPos", "playerPosition"];

/// The layers of one board. Each is a point or a list of points, with what it puts on them. Layers may overlap.
pub(crate) struct Layers<'a>(Vec<(SquareContent, &'a Node<'a>)>);

impl<'a> Layers<'a> {
    /// Collects the layers in `node`, which is `level` or a map inside it. Returns `None` unless there is a list of
    /// boxes and a list of walls or goals.
    pub fn new(keys: &Keys, level: &'a Node<'a>, node: &'a Node<'a>) -> Option<Self> {
        // This is a fast path for a map that has no list at all.
        fields::members(node).find(|field| field.node.is_list())?;
        let mut layers = Vec::new();
        for (content, key, names) in LAYERS {
            let lists = fields::all_of(node, key.and_then(|key| keys.path(key)), names).into_iter();
            layers.extend(lists.filter(|field| field.node.is_list()).map(|field| (content, field.node)));
        }
        let contents = layers.iter().fold(0, |all, (content, _)| all | content);
        if contents & BOX == 0 || contents & (WALL | GOAL) == 0 {
            return None;
        }
        let in_node_or_level =
            |path, names| [node, level].into_iter().flat_map(move |holder| fields::all_of(holder, path, names));
        let mut players: Vec<_> = in_node_or_level(keys.path(Key::Player), &PLAYER_KEYS).collect();
        if players.is_empty() {
            players = fields::all(level, keys, Key::Player);
        }
        layers.extend(players.iter().map(|player| (PLAYER, player.node)));
        Some(Self(layers))
    }

    /// Whether a list of boxes starts with a point. A list with the same key might hold something else, such as
    /// sprites.
    pub fn has_placed_box(&self) -> bool {
        self.0.iter().any(|(content, layer)| content & BOX != 0 && layer.items().first().and_then(point).is_some())
    }

    pub fn lists(&self) -> impl Iterator<Item = &'a Node<'a>> {
        self.0.iter().map(|&(_, list)| list)
    }

    /// Whether there is a layer of walls or floor, so that the layers give the room's outline.
    pub fn has_walls(&self) -> bool {
        self.0.iter().any(|(content, _)| content & (WALL | FLOOR) != 0)
    }

    /// Whether there is a non-empty floor layer. If the board's edge acts as a wall, every square without floor is then
    /// a wall, and any stated size is ignored.
    pub fn has_floor(&self) -> bool {
        self.0.iter().any(|(content, layer)| *content == FLOOR && !layer.items().is_empty())
    }

    /// Builds the tile grid, and adds its area to `squares`. `whole` is the span of the board. `size` is the stated
    /// size, which the caller passes only if the board's edge acts as a wall.
    pub fn to_tile_grid(
        &self,
        whole: Span,
        edge_is_wall: bool,
        size: Size,
        squares: &mut usize,
    ) -> Result<TileGrid, Finding> {
        let background = if edge_is_wall && self.has_floor() { '#' } else { '_' };
        pieces::to_tile_grid(&self.pieces()?, whole, background, size, squares)
    }

    /// Returns what the layers put on each of their points.
    pub fn pieces(&self) -> Result<Vec<Piece>, Finding> {
        let mut pieces = Vec::new();
        for &(content, layer) in &self.0 {
            let is_list_of_points = layer.is_list() && point(layer).is_none();
            for node in if is_list_of_points { layer.items() } else { std::slice::from_ref(layer) } {
                let point = point(node).ok_or_else(|| Fault::NotAPoint.at(node.span))?;
                pieces.push(Piece { point, content, span: node.span });
            }
        }
        Ok(pieces)
    }
}
