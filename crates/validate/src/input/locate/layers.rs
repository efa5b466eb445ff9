//! A Sokoban board as lists of coordinates, the way that Godot games save their tile maps.

use pargate_solver::MAX_SIDE;

use super::fields;
use crate::input::drawing::Drawing;
use crate::input::finding::{Fault, Finding};
use crate::input::level::Size;
use crate::input::tree::Node;
use crate::source::Span;

const FLOOR: u8 = 1;
const WALL: u8 = 2;
const GOAL: u8 = 4;
const BOX: u8 = 8;
const PLAYER: u8 = 16;

const LAYERS: [(u8, &[&str]); 5] = [
    (FLOOR, &["floor", "floors"]),
    (WALL, &["wall", "walls"]),
    (GOAL, &["target", "targets", "goal", "goals"]),
    (BOX, &["box", "boxes", "crate", "crates"]),
    (BOX | GOAL, &["targetBox", "targetBoxes", "boxesOnTargets", "boxesOnGoals"]),
];
const PLAYER_KEYS: [&str; 4] = ["playerStart", "player", "playerPos", "playerPosition"];

/// Each value is a point or a list of points, with what it puts there. Layers are sets that may overlap.
pub(super) struct Layers<'a>(Vec<(u8, &'a Node<'a>)>);

struct Piece {
    point: [i64; 2],
    content: u8,
    span: Span,
}

impl<'a> Layers<'a> {
    /// `None` unless `node` has a list of boxes and one of walls or goals.
    pub fn new(level: &'a Node<'a>, node: &'a Node<'a>) -> Option<Self> {
        fields::members(node).find(|field| field.node.is_list())?;
        let mut layers = Vec::new();
        for (content, names) in LAYERS {
            let lists = fields::named(node, names).into_iter().filter(|field| field.node.is_list());
            layers.extend(lists.map(|field| (content, field.node)));
        }
        let contents = layers.iter().fold(0, |all, (content, _)| all | content);
        if contents & BOX == 0 || contents & (WALL | GOAL) == 0 {
            return None;
        }
        let players = [node, level].into_iter().flat_map(|holder| fields::named(holder, &PLAYER_KEYS));
        layers.extend(players.map(|player| (PLAYER, player.node)));
        Some(Self(layers))
    }

    /// Whether these are coordinates, and not such as the sprites of walls and boxes.
    pub fn has_placed_box(&self) -> bool {
        self.0.iter().any(|(content, layer)| content & BOX != 0 && layer.items().first().and_then(point).is_some())
    }

    /// In a game whose edge stops the player, the floor ends where its layer does, whatever size is stated.
    pub fn has_floor(&self) -> bool {
        self.0.iter().any(|(content, layer)| *content == FLOOR && !layer.items().is_empty())
    }

    /// `size` is stated only where the edge is a wall. Every square is counted in `squares`.
    pub fn draw(&self, whole: Span, edge_is_wall: bool, size: Size, squares: &mut usize) -> Result<Drawing, Finding> {
        let pieces = self.pieces()?;
        let (left, width) = extent(pieces.iter().map(|piece| piece.point[0]), size.width);
        let (top, height) = extent(pieces.iter().map(|piece| piece.point[1]), size.height);
        if width.max(height) > MAX_SIDE {
            return Err(Fault::TooLarge.at(whole));
        }
        *squares += height * width.max(8);

        let mut contents = vec![vec![0; width]; height];
        let mut spans = vec![vec![whole.head(); width]; height];
        for piece in &pieces {
            let x = (piece.point[0] - left) as usize;
            let y = (piece.point[1] - top) as usize;
            contents[y][x] |= piece.content;
            spans[y][x] = piece.span;
        }
        let nothing = if edge_is_wall && self.has_floor() { '#' } else { '_' };
        let tile = |(&content, &span): (&u8, &Span)| {
            let on_goal = usize::from(content & GOAL != 0);
            match content & !(FLOOR | GOAL) {
                _ if content == 0 => Ok(nothing),
                0 => Ok(['_', '.'][on_goal]),
                BOX => Ok(['$', '*'][on_goal]),
                PLAYER => Ok(['@', '+'][on_goal]),
                WALL if on_goal == 0 => Ok('#'),
                _ => Err(Fault::Overlap.at(span)),
            }
        };
        let rows = contents.iter().zip(&spans).map(|(contents, spans)| contents.iter().zip(spans).map(tile).collect());
        Ok(Drawing { span: whole, rows: rows.collect::<Result<_, _>>()?, squares: spans })
    }

    fn pieces(&self) -> Result<Vec<Piece>, Finding> {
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

/// The first coordinate of the board along one axis, and its squares from there to the last piece.
/// A board of a stated size starts at 0, unless its pieces fill that size from somewhere else.
fn extent(coordinates: impl Iterator<Item = i64> + Clone, stated: Option<usize>) -> (i64, usize) {
    let (Some(least), Some(most)) = (coordinates.clone().min(), coordinates.max()) else { return (0, 0) };
    let filled = most - least + 1;
    let first = match stated {
        Some(stated) if filled < stated as i64 && least >= 0 && most < MAX_SIDE as i64 => 0,
        // Nothing tells where such a board starts. Drawn past its size, it passes only if walls make that moot.
        Some(stated) if filled < stated as i64 && stated < MAX_SIDE => most - stated as i64,
        _ => least,
    };
    (first, (most - first + 1) as usize)
}

/// `{"x": 1, "y": 2}` or `[1, 2]`, bare or under one key of a map.
fn point(node: &Node) -> Option<[i64; 2]> {
    // Godot saves a tile's place in its atlas beside its place on the map.
    let wrappers = fields::members(node).filter(|field| !field.key.to_lowercase().contains("atlas"));
    bare_point(node).or_else(|| only(wrappers.filter_map(|field| bare_point(field.node))))
}

fn bare_point(node: &Node) -> Option<[i64; 2]> {
    let named = |name| only(fields::named(node, &[name]).into_iter())?.node.whole_number();
    match node.items() {
        [x, y] => Some([x.whole_number()?, y.whole_number()?]),
        _ => Some([named("x")?, named("y")?]),
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
