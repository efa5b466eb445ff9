//! Tells a text file's boards from its other lines.
//!
//! A level's id is its position, so what counts as a board here must never change. What it misses is
//! caught by [`cover`](crate::cover).

use std::ops::Range;

use super::line::Line;
use crate::config::legend::Legend;

/// How much a line looks like a row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    Text,
    /// A row only between others: `-`, or words that start with `#`.
    Inner,
    /// Nothing but floor. A line of spaces is that only beside a row of a board that needs no border.
    Floor,
    /// A row only beside others: one with a slip in it, or with pieces but no wall.
    Doubtful,
    Row,
}

/// What a line has besides walls and floor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pieces {
    None,
    Some,
    /// So plainly a level's that its block must be reported, however broken.
    Unmistakable,
}

#[derive(Clone, Copy)]
struct Judged {
    look: Look,
    pieces: Pieces,
}

/// The lines of each board.
pub(super) fn find(lines: &[Line], legend: &Legend, is_borderless: bool) -> Vec<Range<usize>> {
    let mut judged: Vec<_> = lines.iter().map(|&line| judge(line, legend, is_borderless)).collect();
    if is_borderless {
        mark_floor(lines, &mut judged, legend);
    }
    let mut boards = Vec::new();
    let mut start = 0;
    for block in judged.split(|line| line.look == Look::Text) {
        let rows = block.iter().filter(|line| line.look == Look::Row).count();
        let has_bar = || lines[start..][..block.len()].iter().any(|line| line.text.contains('|'));
        // A banner or a rule of `#` has no pieces, and a lone row has no room for a level.
        let is_level = match block.iter().map(|line| line.pieces).max() {
            Some(Pieces::Unmistakable) => true,
            Some(Pieces::Some) => rows >= 2 || rows == 1 && (is_borderless || has_bar()),
            _ => rows >= 3,
        };
        let is_edge = |line: &Judged| line.look >= Look::Floor;
        if is_level && let Some((first, last)) = block.iter().position(is_edge).zip(block.iter().rposition(is_edge)) {
            boards.push(start + first..start + last + 1);
        }
        start += block.len() + 1;
    }
    boards
}

#[derive(Default)]
struct Counts {
    walls: usize,
    floors: usize,
    pieces: usize,
    /// What no row has. A colon counts thrice, since it marks a label.
    strange: usize,
}

fn count(text: &str, legend: &Legend) -> Counts {
    let mut counts = Counts::default();
    for character in text.chars() {
        match legend.tile_of(character) {
            Some('#') => counts.walls += 1,
            Some(' ') => counts.floors += 1,
            Some(_) => counts.pieces += 1,
            None if character.is_ascii_digit() || character.is_whitespace() || "()|".contains(character) => {}
            None if character == ':' => counts.strange += 3,
            None => counts.strange += 1,
        }
    }
    counts
}

fn judge(line: Line, legend: &Legend, is_borderless: bool) -> Judged {
    let text = line.without_comment().text;
    let Counts { walls, floors, pieces, strange } = count(text, legend);
    let tile_or_letter = |character: char| legend.tile_of(character).or(character.is_alphabetic().then_some(character));
    let starts_with_wall = text.chars().filter_map(tile_or_letter).find(|&first| first != ' ') == Some('#');
    let is_walled = starts_with_wall && walls >= 2;
    // A title such as `#12` or `1.2` ends in what would be a count.
    let ends_in_count = text.ends_with(|last: char| last.is_ascii_digit() && legend.tile_of(last).is_none());
    let is_only_tiles = strange == 0 && (!ends_in_count || text.contains('|'));
    let is_play = text.contains(['@', '+']) && text.contains(['$', '*']);
    let is_unmistakable =
        is_play && (strange <= 2 || is_walled) || strange == 0 && walls >= 2 && text.contains(['@', '$']);

    let look = if is_only_tiles && (walls > 0 || is_borderless && pieces + floors > 0) {
        Look::Row
    } else if is_only_tiles && text.contains(['*', '$', '@']) {
        Look::Doubtful
    } else if is_only_tiles && pieces == 0 && text.trim().chars().count() > 2 && floors == text.chars().count() {
        Look::Floor
    } else if is_only_tiles && pieces + floors > 0 {
        Look::Inner
    } else if strange <= 2 && is_walled || is_unmistakable {
        Look::Doubtful
    } else if starts_with_wall {
        Look::Inner
    } else {
        Look::Text
    };
    let pieces = match pieces {
        _ if is_unmistakable => Pieces::Unmistakable,
        1.. if look >= Look::Doubtful => Pieces::Some,
        _ => Pieces::None,
    };
    Judged { look, pieces }
}

/// Lines of spaces are floor where the player could step onto them, unless they part two boards.
fn mark_floor(lines: &[Line], judged: &mut [Judged], legend: &Legend) {
    let is_spaces = |line: &Line| line.text.is_empty() && !line.padded().text.is_empty();
    let tiles = |place: usize| lines[place].without_comment().text.chars().map(|symbol| legend.tile_of(symbol));
    let mut start = 0;
    for run in lines.chunk_by(|one, other| is_spaces(one) == is_spaces(other)) {
        let end = start + run.len();
        let is_open_row = |place: usize| {
            let is_row = judged.get(place).is_some_and(|line| line.look == Look::Row);
            is_row && (tiles(place).any(|tile| tile != Some('#')) || lines[place].padded().text != lines[place].text)
        };
        if is_spaces(&run[0]) && (is_open_row(end) || start.checked_sub(1).is_some_and(is_open_row)) {
            judged[start..end].iter_mut().for_each(|line| line.look = Look::Floor);
        }
        start = end;
    }

    let mut last_player = None;
    for place in 0..lines.len() {
        if judged[place].look == Look::Text {
            last_player = None;
        } else if judged[place].look >= Look::Doubtful
            && tiles(place).any(|tile| matches!(tile, Some('@' | '+')))
            && let Some(earlier) = last_player.replace(place)
        {
            let between = judged[earlier..place].iter_mut().filter(|line| line.look == Look::Floor);
            between.for_each(|line| line.look = Look::Text);
        }
    }
}
