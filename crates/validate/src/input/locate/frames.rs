//! Tells a board by its outline, whatever its letters are, or whatever stands between its rows.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::census::Census;
use crate::config::legend::Legend;

/// A legend has seven tiles, and perhaps a second floor for the outside.
const MAX_SYMBOLS: usize = 8;

/// The first run of `lines` that one symbol walls in, with a few other symbols inside, as pieces are.
pub(super) fn find(lines: &[impl AsRef<str>]) -> Option<Range<usize>> {
    let mut top = 0;
    while top + 2 < lines.len() {
        let mut next_top = top + 1;
        for (wall, outside) in wall_and_outside(lines[top].as_ref()) {
            let walled =
                |line| trimmed(line, outside).strip_prefix(wall).filter(|rest| rest.is_empty() || rest.ends_with(wall));
            let rows: Vec<_> = lines[top..].iter().map_while(|line| walled(line.as_ref())).collect();
            let is_solid = |row: &&str| row.chars().all(|it| it == wall || it == outside || is_gap(it));
            let bottom = rows.iter().rposition(is_solid).filter(|&bottom| bottom >= 2);
            if let Some(bottom) = bottom.filter(|&bottom| holds_pieces(&rows[1..bottom], wall)) {
                return Some(top..top + bottom + 1);
            }
            next_top = next_top.max(top + rows.len());
        }
        top = next_top;
    }
    None
}

/// Lines of one length in a few symbols, most of them floor: a board that has no walls at all.
pub(super) fn is_grid(lines: &[impl AsRef<str>]) -> bool {
    let rows = || lines.iter().map(|line| line.as_ref().chars().filter(|&it| !is_gap(it)));
    let width = rows().next().map_or(0, Iterator::count);
    if lines.len() < 3 || width < 4 || rows().any(|row| row.count() != width) {
        return false;
    }
    let counts = symbol_counts(lines.iter().map(AsRef::as_ref));
    let Some((&floor, &floors)) = counts.iter().max_by_key(|&(_, count)| count) else { return false };
    let has_tiles_of_board = (4..=MAX_SYMBOLS).contains(&counts.len()) && counts.values().any(|&count| count == 1);
    let is_mostly_floor = 5 * floors >= 3 * width * lines.len() && rows().all(|mut row| row.any(|it| it == floor));

    // Pieces are scattered, while a column of scores differs at its start.
    let columns: BTreeSet<_> =
        rows().flat_map(|row| row.zip(0..).filter(|&(it, _)| it != floor).map(|(_, x)| x)).collect();
    let is_scattered = columns.len() >= 3 && rows().any(|mut row| row.next() == Some(floor));
    let is_banner = lines.iter().any(|line| is_caption(line.as_ref(), floor));
    has_tiles_of_board && is_mostly_floor && is_scattered && !is_banner
}

/// Whether `text` has a board's walled rows with markup between them, as JSON or XML in the wrong place does.
pub(super) fn is_in_markup(text: &str, legend: &Legend) -> bool {
    let is_wall = |character| legend.tile_of(character) == Some('#');
    let mut census = Census::default();
    let mut rows = 0;
    // Rows that only a bar or a line end parts may be an example in prose.
    for part in text.split(|character| legend.tile_of(character).is_none() && !"|\r\n".contains(character)) {
        let row = part.trim_matches(|character| !is_wall(character));
        if row.len() > 2 && !row.contains(['|', '\n']) {
            rows += 1;
            row.chars().filter(|&it| it != ' ').for_each(|it| census.count(legend.tile_of(it)));
        }
    }
    rows > 2 && census.players > 0 && census.boxes > 0
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || character == ','
}

fn trimmed(line: &str, outside: char) -> &str {
    line.trim_matches(|character| character == outside || is_gap(character))
}

/// Stops counting new symbols once there are too many for a board.
fn symbol_counts<'a>(rows: impl Iterator<Item = &'a str>) -> BTreeMap<char, usize> {
    let mut counts = BTreeMap::new();
    for symbol in rows.flat_map(str::chars).filter(|&it| !is_gap(it)) {
        *counts.entry(symbol).or_default() += 1;
        if counts.len() > MAX_SYMBOLS {
            break;
        }
    }
    counts
}

/// What the two may be, if `line` is a board's top row.
fn wall_and_outside(line: &str) -> Vec<(char, char)> {
    let mut symbols = line.chars().filter(|&it| !is_gap(it));
    let Some(first) = symbols.next() else { return Vec::new() };
    let second = symbols.find(|&symbol| symbol != first);
    if symbols.any(|symbol| symbol != first && Some(symbol) != second) {
        return Vec::new();
    }
    // The outside does not show in a top row that is wall from end to end.
    let pairs = match second {
        Some(second) => vec![(first, second), (second, first)],
        None => {
            [' ', '-', '_', '0', '.'].into_iter().filter(|&outside| outside != first).map(|it| (first, it)).collect()
        }
    };
    let has_stretch_of =
        |wall| ["", " ", ",", ", "].iter().any(|gap| line.contains(&format!("{wall}{gap}{wall}{gap}{wall}")));
    let is_wall = has_stretch_of(first) || second.is_some_and(has_stretch_of);
    pairs.into_iter().filter(|&(wall, _)| is_wall && line.matches(wall).nth(2).is_some()).collect()
}

fn holds_pieces(rows: &[&str], wall: char) -> bool {
    let mut counts = symbol_counts(rows.iter().copied());
    let is_few = counts.len() <= MAX_SYMBOLS;
    counts.remove(&wall);
    // The player stands out.
    let has_player = counts.values().any(|&count| count == 1);
    let is_banner = rows.iter().any(|row| is_caption(row, wall));
    is_few && has_player && counts.len() >= if wall.is_alphanumeric() { 2 } else { 3 } && !is_banner
}

/// Words in a frame of punctuation: `Easy`, or with room on either side, `SET` or `1-10`.
fn is_caption(row: &str, frame: char) -> bool {
    let inside = row.trim_matches(frame);
    let is_capitalized = |word: &str| {
        word.len() > 2 && word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase)
    };
    let is_plain_word = |word: &str| word.chars().count() > 2 || word.contains(|it: char| it.is_ascii_digit());
    let has_room = inside.starts_with(' ') && inside.ends_with(' ');
    let words = || inside.split(|it: char| !it.is_alphanumeric());
    let is_long = |word: &str| word.len() > 4 && word.chars().all(char::is_uppercase);
    let has_word = words().any(|word| is_capitalized(word) || is_long(word) || has_room && is_plain_word(word));
    let is_one_box = !inside.contains(frame) || words().filter(|word| word.len() > 2).count() > 1;
    frame.is_ascii_punctuation() && has_word && is_one_box
}
