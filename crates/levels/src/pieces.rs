//! A Sokoban as things that are put on squares: what a square may hold at once, and how a point is written.

use pargate_formats::source_text::Span;
use pargate_formats::tree::{Node, same_name};
use pargate_solver::MAX_SIDE;

use crate::config::keys::{Key, Keys};
use crate::fields;
use crate::finding::{Fault, Finding, UNKNOWN};
use crate::level::Size;
use crate::tile_grid::TileGrid;
use crate::tile_names;

/// What is on a square, as a set of these.
pub(crate) type Content = u8;
pub(crate) const FLOOR: Content = 1;
pub(crate) const WALL: Content = 2;
pub(crate) const GOAL: Content = 4;
pub(crate) const BOX: Content = 8;
pub(crate) const PLAYER: Content = 16;
/// What a map has that is no tile.
pub(crate) const STRANGE: Content = 32;

#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub point: [i64; 2],
    pub content: Content,
    pub span: Span,
}

/// Of a standard character.
pub(crate) fn content(tile: char) -> Content {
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
pub(crate) fn tile(content: Content) -> Option<char> {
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
pub(crate) fn content_of_name(name: &str, keys: &Keys) -> Option<Content> {
    // Floor adds nothing to a square, so a name such as `IceFloor` must not pass for it.
    let usual = || tile_names::named_tile(name).filter(|&tile| tile != ' ' || tile_names::names_only_floor(name));
    stated_content(name, keys).or_else(|| usual().map(content))
}

/// What `[keys]` says that a thing of this name is.
pub(crate) fn stated_content(name: &str, keys: &Keys) -> Option<Content> {
    let stated = [(Key::Player, PLAYER), (Key::Boxes, BOX), (Key::Goals, GOAL)];
    let stated = stated.into_iter().find(|&(key, _)| keys.path(key).is_some_and(|stated| same_name(stated, name)));
    stated.map(|(_, content)| content)
}

/// What an object is, by its type or else by its name.
pub(crate) fn content_of_object(object: &Node, keys: &Keys) -> Option<Content> {
    let names = fields::named(object, &["type", "kind", "class", "name"]);
    names.iter().find_map(|name| content_of_name(name.node.scalar()?, keys))
}

/// A square with no content is `nothing`. `size` is given where points count from 0, whatever the least is.
/// Every square is counted in `squares`.
pub(crate) fn draw(
    pieces: &[Piece],
    whole: Span,
    nothing: char,
    size: Size,
    squares: &mut usize,
) -> Result<TileGrid, Finding> {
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
    Ok(TileGrid { span: whole, rows: rows.collect::<Result<_, _>>()?, squares: spans })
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
pub(crate) fn point(node: &Node) -> Option<[i64; 2]> {
    // Godot saves a tile's place in its atlas beside its place on the map.
    let wrappers = fields::members(node).filter(|field| !field.key.to_lowercase().contains("atlas"));
    bare_point(node).or_else(|| only(wrappers.filter_map(|field| bare_point(field.node))))
}

/// The keys of lists that add to what a grid shows, and that no setting renames.
pub(crate) const WALL_KEYS: [&str; 5] = ["walls", "wall", "obstacles", "rocks", "wallPositions"];
pub(crate) const BOX_ON_GOAL_KEYS: [&str; 3] = ["boxesOnGoals", "boxesOnTargets", "targetBoxes"];
/// The keys of lists of objects, each of which says what it is.
pub(crate) const OBJECT_KEYS: [&str; 3] = ["entities", "objects", "pieces"];
pub(crate) const PLAYER_X_KEYS: [&str; 4] = ["playerX", "startX", "playerCol", "startCol"];
pub(crate) const PLAYER_Y_KEYS: [&str; 4] = ["playerY", "startY", "playerRow", "startRow"];

/// Whether a level's member with this key may place a piece, or give the goal of a tile board.
pub(crate) fn is_piece_key(key: &str, keys: &Keys) -> bool {
    let is_its = |part: Key| match keys.path(part) {
        Some(path) => fields::steps(path).next().is_some_and(|step| same_name(step, key)),
        None => part.usual_names().iter().any(|name| same_name(name, key)),
    };
    let others = [&WALL_KEYS[..], &BOX_ON_GOAL_KEYS, &OBJECT_KEYS, &PLAYER_X_KEYS, &PLAYER_Y_KEYS];
    [Key::Player, Key::Boxes, Key::Goals, Key::Goal].into_iter().any(is_its)
        || others.into_iter().flatten().any(|name| same_name(name, key))
}

/// Whether a level has points under two of the pieces' keys, so that its grid need show no more than walls.
pub(crate) fn lists_pieces(level: &Node, keys: &Keys) -> bool {
    let is_points = |node: &Node| written_point(node).or_else(|| written_point(node.items().first()?)).is_some();
    let has_points = |&key: &Key| fields::all(level, keys, key).iter().any(|field| is_points(field.node));
    [Key::Player, Key::Boxes, Key::Goals].into_iter().filter(has_points).count() > 1
}

/// Reads a point in any spelling. Returns its two numbers, with the column first if it names them, and whether it is a
/// bare pair that names neither.
pub(crate) fn written_point(node: &Node) -> Option<([i64; 2], bool)> {
    let named = |names: &[&str]| fields::named(node, names).first()?.node.whole_number();
    let by_line = || Some([named(&["col", "column", "c"])?, named(&["row", "r"])?]);
    let in_text = || {
        let (first, second) = node.as_text()?.as_str().trim_matches(['(', ')', '[', ']']).split_once(',')?;
        Some([first.trim().parse::<i32>().ok()?.into(), second.trim().parse::<i32>().ok()?.into()])
    };
    let has_names = |node: &Node| node.find(&|inner| !fields::named(inner, &["x"]).is_empty()).is_some();
    let by_axes = || Some((point(node)?, !has_names(node)));
    by_line().map(|point| (point, false)).or_else(by_axes).or_else(|| Some((in_text()?, true)))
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
