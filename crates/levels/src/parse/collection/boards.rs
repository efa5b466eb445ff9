//! Separates a text collection's boards from its other lines.
//!
//! A level's id is its position, so what counts as a board here must never change. What this misses is caught by
//! [`cover`](crate::cover).

use std::ops::Range;

use super::line::Line;
use crate::config::legend::Legend;
use crate::grid::raw_grid::count_characters;

/// A row may have this many characters that are not tiles, so that a typo does not hide it.
const MAX_TYPOS: usize = 2;
/// A line of nothing but floor needs this many squares to be a board's first or last row.
const MIN_FLOOR_WIDTH: usize = 3;

/// How much a line looks like a row, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum RowLikeness {
    /// Not a row.
    Text,
    /// A row only if it is between other rows, such as `-` or words that start with `#`.
    Inner,
    /// Nothing but floor. A line of spaces counts only beside a row of a board that needs no walls around it.
    Floor,
    /// A row only if it is beside other rows, because it has a typo, or has pieces but no wall.
    Doubtful,
    /// A row of tiles.
    Row,
}

/// What a line has besides walls and floor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PieceEvidence {
    None,
    Some,
    /// Pieces that so clearly belong to a level that the block must be reported, however broken it is.
    Unmistakable,
}

#[derive(Clone, Copy)]
struct LineClass {
    likeness: RowLikeness,
    pieces: PieceEvidence,
}

/// Returns the range of lines of each board. `flat_width` is a constant `keys.width`.
pub(super) fn find(
    lines: &[Line],
    legend: &Legend,
    is_borderless: bool,
    flat_width: Option<usize>,
) -> Vec<Range<usize>> {
    let mut classes: Vec<_> = lines.iter().map(|&line| classify(line, legend, is_borderless)).collect();
    if is_borderless {
        mark_floor(lines, &mut classes, legend);
    }
    let mut boards = Vec::new();
    for (index, &line) in lines.iter().enumerate() {
        if flat_width.is_some_and(|width| is_flat(line, legend, width)) {
            classes[index].likeness = RowLikeness::Text;
            boards.push(index..index + 1);
        }
    }
    let mut start = 0;
    for block in classes.split(|line| line.likeness == RowLikeness::Text) {
        let rows = block.iter().filter(|line| line.likeness == RowLikeness::Row).count();
        let has_bar = || lines[start..][..block.len()].iter().any(|line| line.text.contains('|'));
        // The weaker the pieces, the more rows a block needs. A single row is too small for a walled level, unless bars
        // divide it into several. Without any pieces, one or two rows are a banner or a divider of `#`.
        let is_level = match block.iter().map(|line| line.pieces).max() {
            Some(PieceEvidence::Unmistakable) => true,
            Some(PieceEvidence::Some) => rows >= 2 || rows == 1 && (is_borderless || has_bar()),
            _ => rows >= 3,
        };
        let is_edge = |line: &LineClass| line.likeness >= RowLikeness::Floor;
        if is_level && let Some((first, last)) = block.iter().position(is_edge).zip(block.iter().rposition(is_edge)) {
            boards.push(start + first..start + last + 1);
        }
        start += block.len() + 1;
    }
    boards.sort_by_key(|board| board.start);
    boards
}

/// Whether a line is a whole board without separators: it has only tiles, fills several rows of `width`, and has a
/// player and a box.
pub(super) fn is_flat(line: Line, legend: &Legend, width: usize) -> bool {
    const MIN_ROWS: usize = 3;
    let text = line.without_comment().text;
    let counts = count_characters([text].into_iter(), legend);
    let has_rows = text.chars().count() > (MIN_ROWS - 1) * width;
    has_rows && counts.is_all_known() && counts.players == 1 && counts.boxes > 0
}

#[derive(Default)]
struct CharacterCounts {
    walls: usize,
    floors: usize,
    pieces: usize,
    /// The characters that no row has. A colon marks a label, so by itself it counts as more than [`MAX_TYPOS`].
    foreign: usize,
}

fn count(text: &str, legend: &Legend) -> CharacterCounts {
    let mut counts = CharacterCounts::default();
    for character in text.chars() {
        match legend.tile_of(character) {
            Some('#') => counts.walls += 1,
            Some(' ') => counts.floors += 1,
            Some(_) => counts.pieces += 1,
            None if character.is_ascii_digit() || character.is_whitespace() || "()|".contains(character) => {}
            None if character == ':' => counts.foreign += MAX_TYPOS + 1,
            None => counts.foreign += 1,
        }
    }
    counts
}

fn classify(line: Line, legend: &Legend, is_borderless: bool) -> LineClass {
    let text = line.without_comment().text;
    let CharacterCounts { walls, floors, pieces, foreign } = count(text, legend);
    let tile_or_letter = |character: char| legend.tile_of(character).or(character.is_alphabetic().then_some(character));
    let starts_with_wall = text.chars().filter_map(tile_or_letter).find(|&first| first != ' ') == Some('#');
    let is_walled = starts_with_wall && walls >= 2;
    // A title such as `#12` or `1.2` ends in a digit, which a run-length encoded row never does.
    let ends_in_count = text.ends_with(|last: char| last.is_ascii_digit() && legend.tile_of(last).is_none());
    let is_only_tiles = foreign == 0 && (!ends_in_count || text.contains('|'));
    let has_player_and_box = text.contains(['@', '+']) && text.contains(['$', '*']);
    let is_unmistakable = has_player_and_box && (foreign <= MAX_TYPOS || is_walled)
        || foreign == 0 && walls >= 2 && text.contains(['@', '$']);
    let is_floor_row =
        || pieces == 0 && text.trim().chars().count() >= MIN_FLOOR_WIDTH && floors == text.chars().count();

    let likeness = if is_only_tiles && (walls > 0 || is_borderless && pieces + floors > 0) {
        RowLikeness::Row
    } else if is_only_tiles && text.contains(['*', '$', '@']) {
        // The line has pieces but no wall, as `@$.` does.
        RowLikeness::Doubtful
    } else if is_only_tiles && is_floor_row() {
        RowLikeness::Floor
    } else if is_only_tiles && pieces + floors > 0 {
        RowLikeness::Inner
    } else if foreign <= MAX_TYPOS && is_walled || is_unmistakable {
        // The line has a typo, as `#@$x#` does.
        RowLikeness::Doubtful
    } else if starts_with_wall {
        RowLikeness::Inner
    } else {
        RowLikeness::Text
    };
    let pieces = match pieces {
        _ if is_unmistakable => PieceEvidence::Unmistakable,
        1.. if likeness >= RowLikeness::Doubtful => PieceEvidence::Some,
        _ => PieceEvidence::None,
    };
    LineClass { likeness, pieces }
}

/// Marks lines of spaces as floor where the player could step onto them, unless they separate two boards.
fn mark_floor(lines: &[Line], classes: &mut [LineClass], legend: &Legend) {
    let is_spaces = |line: &Line| line.text.is_empty() && !line.padded().text.is_empty();
    let tiles = |index: usize| lines[index].without_comment().text.chars().map(|symbol| legend.tile_of(symbol));
    let mut start = 0;
    for run in lines.chunk_by(|one, other| is_spaces(one) == is_spaces(other)) {
        let end = start + run.len();
        let is_open_row = |index: usize| {
            let is_row = classes.get(index).is_some_and(|line| line.likeness == RowLikeness::Row);
            is_row && (tiles(index).any(|tile| tile != Some('#')) || lines[index].padded().text != lines[index].text)
        };
        if is_spaces(&run[0]) && (is_open_row(end) || start.checked_sub(1).is_some_and(is_open_row)) {
            classes[start..end].iter_mut().for_each(|line| line.likeness = RowLikeness::Floor);
        }
        start = end;
    }

    // A board has one player, so floor lines between two players separate two boards.
    let mut last_player = None;
    for index in 0..lines.len() {
        if classes[index].likeness == RowLikeness::Text {
            last_player = None;
        } else if classes[index].likeness >= RowLikeness::Doubtful
            && tiles(index).any(|tile| matches!(tile, Some('@' | '+')))
            && let Some(earlier) = last_player.replace(index)
        {
            let between = classes[earlier..index].iter_mut().filter(|line| line.likeness == RowLikeness::Floor);
            between.for_each(|line| line.likeness = RowLikeness::Text);
        }
    }
}
