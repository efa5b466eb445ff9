//! Builds a Sokoban board from pieces at coordinates, and reads the ways in which files write a point.

use pargate_formats::source_text::Span;
use pargate_formats::tree::{Node, same_name};
use pargate_solver::MAX_SIDE;

use crate::config::keys::{Key, Keys};
use crate::fields;
use crate::finding::{Fault, Finding, UNKNOWN};
use crate::level::Size;
use crate::limits::MIN_SQUARES_PER_ROW;
use crate::tile_grid::TileGrid;
use crate::tile_names;

/// What is on a square, as a bit set of the constants below.
pub(crate) type SquareContent = u8;
pub(crate) const FLOOR: SquareContent = 1;
pub(crate) const WALL: SquareContent = 2;
pub(crate) const GOAL: SquareContent = 4;
pub(crate) const BOX: SquareContent = 8;
pub(crate) const PLAYER: SquareContent = 16;
/// A tile or an object in a map that has no known meaning.
pub(crate) const UNRECOGNIZED: SquareContent = 32;

/// Something that a file puts on one square. Walls and floor count as pieces here.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub point: [i64; 2],
    pub content: SquareContent,
    pub span: Span,
}

/// Returns what a standard character puts on its square.
pub(crate) fn content(tile: char) -> SquareContent {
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

/// Returns the standard character for `content`, or `None` if its parts cannot share a square. A wall may cover floor.
pub(crate) fn tile(content: SquareContent) -> Option<char> {
    let on_goal = usize::from(content & GOAL != 0);
    match content & !(FLOOR | GOAL) {
        0 => Some(['_', '.'][on_goal]),
        BOX => Some(['$', '*'][on_goal]),
        PLAYER => Some(['@', '+'][on_goal]),
        WALL if on_goal == 0 => Some('#'),
        _ => None,
    }
}

/// Returns what an object, class or layer with this name places: as `[keys]` says, or else by the words in the name.
pub(crate) fn content_of_name(name: &str, keys: &Keys) -> Option<SquareContent> {
    // Plain floor has no effect on play, so a name such as `IceFloor` must not be treated as floor.
    let usual = || tile_names::named_tile(name).filter(|&tile| tile != ' ' || tile_names::names_only_floor(name));
    stated_content(name, keys).or_else(|| usual().map(content))
}

/// Returns the piece that has this name according to `[keys]`.
pub(crate) fn stated_content(name: &str, keys: &Keys) -> Option<SquareContent> {
    let stated = [(Key::Player, PLAYER), (Key::Boxes, BOX), (Key::Goals, GOAL)];
    let stated = stated.into_iter().find(|&(key, _)| keys.path(key).is_some_and(|stated| same_name(stated, name)));
    stated.map(|(_, content)| content)
}

/// Returns what an object places, going by its type, kind, class or name, in that order.
pub(crate) fn content_of_object(object: &Node, keys: &Keys) -> Option<SquareContent> {
    let names = fields::named(object, &["type", "kind", "class", "name"]);
    names.iter().find_map(|name| content_of_name(name.node.scalar()?, keys))
}

/// Builds a tile grid from pieces, and adds its area to `squares`.
///
/// An empty square becomes `background`. `whole` is the span of the board. Without a stated `size`, the grid is the
/// bounding box of the pieces.
pub(crate) fn to_tile_grid(
    pieces: &[Piece],
    whole: Span,
    background: char,
    size: Size,
    squares: &mut usize,
) -> Result<TileGrid, Finding> {
    let (left, width) = extent(pieces.iter().map(|piece| piece.point[0]), size.width);
    let (top, height) = extent(pieces.iter().map(|piece| piece.point[1]), size.height);
    if width.max(height) > MAX_SIDE {
        return Err(Fault::TooLarge.at(whole));
    }
    *squares += height * width.max(MIN_SQUARES_PER_ROW);

    let mut contents = vec![vec![0; width]; height];
    let mut spans = vec![vec![whole.start_point(); width]; height];
    for piece in pieces {
        let x = (piece.point[0] - left) as usize;
        let y = (piece.point[1] - top) as usize;
        // A finding should point at what stands on a square, and not at the floor under it.
        if piece.content > FLOOR || contents[y][x] == 0 {
            spans[y][x] = piece.span;
        }
        contents[y][x] |= piece.content;
    }
    let tile = |(&content, &span): (&SquareContent, &Span)| match content {
        0 => Ok(background),
        _ if content & UNRECOGNIZED != 0 => Ok(UNKNOWN),
        _ => tile(content).ok_or_else(|| Fault::Overlap.at(span)),
    };
    let rows = contents.iter().zip(&spans).map(|(contents, spans)| contents.iter().zip(spans).map(tile).collect());
    Ok(TileGrid { span: whole, rows: rows.collect::<Result<_, _>>()?, squares: spans })
}

/// Returns the board's first coordinate along one axis, and the number of squares from there to the last piece. A board
/// of a stated size starts at 0, unless its pieces fill that size from another origin.
fn extent(coordinates: impl Iterator<Item = i64> + Clone, stated: Option<usize>) -> (i64, usize) {
    let Some((least, most)) = coordinates.clone().min().zip(coordinates.max()) else { return (0, 0) };
    let filled = most - least + 1;
    let first = match stated {
        // Pieces at 2 to 4 on a board of 8 squares leave room on both sides, so the board starts at 0.
        Some(stated) if filled < stated as i64 && least >= 0 && most < MAX_SIDE as i64 => 0,
        // With pieces at -3 to -1 the origin is unknown, so the board is made one square larger than its stated
        // size. It is then valid only if walls enclose it, in which case the origin does not matter.
        Some(stated) if filled < stated as i64 && stated < MAX_SIDE => most - stated as i64,
        _ => least,
    };
    (first, (most - first + 1) as usize)
}

/// Reads a point that is written as `{"x": 1, "y": 2}` or `[1, 2]`, either bare or under one key of a map.
pub(crate) fn point(node: &Node) -> Option<[i64; 2]> {
    // Godot saves a tile's atlas coordinates beside its map coordinates.
    let wrappers = fields::members(node).filter(|field| !field.key.to_lowercase().contains("atlas"));
    bare_point(node).or_else(|| only(wrappers.filter_map(|field| bare_point(field.node))))
}

/// The keys of lists that add walls to a grid. No setting renames these keys or the ones below.
pub(crate) const WALL_KEYS: [&str; 5] = ["walls", "wall", "obstacles", "rocks", "wallPositions"];
pub(crate) const BOX_ON_GOAL_KEYS: [&str; 3] = ["boxesOnGoals", "boxesOnTargets", "targetBoxes"];
/// The keys of lists of objects in which each object has a type or a name.
pub(crate) const OBJECT_KEYS: [&str; 3] = ["entities", "objects", "pieces"];
pub(crate) const PLAYER_X_KEYS: [&str; 4] = ["playerX", "startX", "playerCol", "startCol"];
pub(crate) const PLAYER_Y_KEYS: [&str; 4] = ["playerY", "startY", "playerRow", "startRow"];

/// Whether a level's member with this key may place a piece, or give the goal of a sliding-tile board.
pub(crate) fn is_piece_key(key: &str, keys: &Keys) -> bool {
    is_key_of_list(key, keys) || PLAYER_X_KEYS.iter().chain(&PLAYER_Y_KEYS).any(|name| same_name(name, key))
}

/// Whether this is a [piece's key](is_piece_key) whose value is a list or a point, as opposed to one coordinate.
pub(crate) fn is_key_of_list(key: &str, keys: &Keys) -> bool {
    let is_key_of = |part: Key| match keys.path(part) {
        Some(path) => fields::steps(path).next().is_some_and(|step| same_name(step, key)),
        None => part.usual_names().iter().any(|name| same_name(name, key)),
    };
    let others = [&WALL_KEYS[..], &BOX_ON_GOAL_KEYS, &OBJECT_KEYS];
    [Key::Player, Key::Boxes, Key::Goals, Key::Goal].into_iter().any(is_key_of)
        || others.into_iter().flatten().any(|name| same_name(name, key))
}

/// Whether a level lists points for at least two of the player, the boxes and the goals. Its grid then needs nothing
/// but walls.
pub(crate) fn lists_pieces(level: &Node, keys: &Keys) -> bool {
    let is_points = |node: &Node| written_point(node).or_else(|| written_point(node.items().first()?)).is_some();
    let has_points = |&key: &Key| fields::all(level, keys, key).iter().any(|field| is_points(field.node));
    [Key::Player, Key::Boxes, Key::Goals].into_iter().filter(has_points).count() > 1
}

/// Reads a point in any supported notation, including `{"row": 1, "col": 2}` and `"1,2"`.
///
/// Returns the two numbers, and whether they are an unlabelled pair, whose order is unknown. Labelled numbers are
/// returned with the column first.
pub(crate) fn written_point(node: &Node) -> Option<([i64; 2], bool)> {
    let named = |names: &[&str]| fields::named(node, names).first()?.node.whole_number();
    let by_row_and_column = || Some([named(&["col", "column", "c"])?, named(&["row", "r"])?]);
    let in_text = || {
        let (first, second) = node.as_text()?.as_str().trim_matches(['(', ')', '[', ']']).split_once(',')?;
        Some([first.trim().parse::<i32>().ok()?.into(), second.trim().parse::<i32>().ok()?.into()])
    };
    let has_names = |node: &Node| node.find(&|inner| !fields::named(inner, &["x"]).is_empty()).is_some();
    let by_axes = || Some((point(node)?, !has_names(node)));
    by_row_and_column().map(|point| (point, false)).or_else(by_axes).or_else(|| Some((in_text()?, true)))
}

/// Reads a point that is written as `{"x": 1, "y": 2}` or `[1, 2]`, with nothing around it.
fn bare_point(node: &Node) -> Option<[i64; 2]> {
    let named = |name| only(fields::named(node, &[name]).into_iter())?.node.whole_number();
    match node.items() {
        [x, y] => Some([x.whole_number()?, y.whole_number()?]),
        _ => Some([named("x")?, named("y")?]),
    }
}

/// Returns the only item, or `None` if there are none or several.
fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
