//! A Sokoban as things that are put on squares: what a square may hold at once, and how a point is written.

use pargate_solver::MAX_SIDE;

use super::fields;
use crate::config::keys::{Key, Keys};
use crate::input::drawing::Drawing;
use crate::input::finding::{Fault, Finding, UNKNOWN};
use crate::input::level::Size;
use crate::input::tile_names;
use crate::input::tree::{Node, same_name};
use crate::source::Span;

/// What is on a square, as a set of these.
pub(super) type Content = u8;
pub(super) const FLOOR: Content = 1;
pub(super) const WALL: Content = 2;
pub(super) const GOAL: Content = 4;
pub(super) const BOX: Content = 8;
pub(super) const PLAYER: Content = 16;
/// What a map has that is no tile.
pub(super) const STRANGE: Content = 32;

#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub point: [i64; 2],
    pub content: Content,
    pub span: Span,
}

/// Of a standard character.
pub(super) fn content(tile: char) -> Content {
    match tile {
        '#' => WALL,
        '.' => GOAL,
        '$' => BOX,
        '*' => BOX | GOAL,
        '@' => PLAYER,
        '+' => PLAYER | GOAL,
        _ => FLOOR,
    }
}

/// `None` for what cannot share a square. A wall may cover floor.
pub(super) fn tile(content: Content) -> Option<char> {
    let on_goal = usize::from(content & GOAL != 0);
    match content & !(FLOOR | GOAL) {
        0 => Some(['_', '.'][on_goal]),
        BOX => Some(['$', '*'][on_goal]),
        PLAYER => Some(['@', '+'][on_goal]),
        WALL if on_goal == 0 => Some('#'),
        _ => None,
    }
}

/// What a thing of this name is: as `[keys]` names the pieces, or else by the usual words.
pub(super) fn content_of_name(name: &str, keys: &Keys) -> Option<Content> {
    let stated = [(Key::Player, PLAYER), (Key::Boxes, BOX), (Key::Goals, GOAL)];
    let stated = stated.into_iter().find(|&(key, _)| keys.path(key).is_some_and(|stated| same_name(stated, name)));
    stated.map(|(_, content)| content).or_else(|| tile_names::named_tile(name).map(content))
}

/// What an object is, by its type or else by its name.
pub(super) fn content_of_object(object: &Node, keys: &Keys) -> Option<Content> {
    let names = fields::named(object, &["type", "kind", "class", "name"]);
    names.iter().find_map(|name| content_of_name(name.node.scalar()?, keys))
}

/// A square with no content is `nothing`. `size` is given where points count from 0, whatever the least is.
/// Every square is counted in `squares`.
pub(super) fn draw(
    pieces: &[Piece],
    whole: Span,
    nothing: char,
    size: Size,
    squares: &mut usize,
) -> Result<Drawing, Finding> {
    let (left, width) = extent(pieces.iter().map(|piece| piece.point[0]), size.width);
    let (top, height) = extent(pieces.iter().map(|piece| piece.point[1]), size.height);
    if width.max(height) > MAX_SIDE {
        return Err(Fault::TooLarge.at(whole));
    }
    *squares += height * width.max(8);

    let mut contents = vec![vec![0; width]; height];
    let mut spans = vec![vec![whole.head(); width]; height];
    for piece in pieces {
        let x = (piece.point[0] - left) as usize;
        let y = (piece.point[1] - top) as usize;
        if piece.content > FLOOR || contents[y][x] == 0 {
            spans[y][x] = piece.span;
        }
        contents[y][x] |= piece.content;
    }
    let tile = |(&content, &span): (&Content, &Span)| match content {
        0 => Ok(nothing),
        _ if content & STRANGE != 0 => Ok(UNKNOWN),
        _ => tile(content).ok_or_else(|| Fault::Overlap.at(span)),
    };
    let rows = contents.iter().zip(&spans).map(|(contents, spans)| contents.iter().zip(spans).map(tile).collect());
    Ok(Drawing { span: whole, rows: rows.collect::<Result<_, _>>()?, squares: spans })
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
pub(super) fn point(node: &Node) -> Option<[i64; 2]> {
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
