//! Detects what is left of a damaged board in a text collection, where a line of tiles can only be meant as a row.
//! In any other file these shapes are too weak, since a banner or a comment may have them.

use std::collections::HashSet;

use pargate_formats::source_text::Span;
use pargate_formats::string::offset_in;
use pargate_solver::MAX_SIDE;

use super::detector::{Shape, Sighting};
use super::rows::{HIDDEN, Pieces};
use crate::config::legend::Legend;

/// A line of walls that is this long is a rule across the page.
const SHORTEST_RULE: usize = 12;
const MAX_SYMBOLS: usize = 8;

pub(super) fn find<'t>(text: &'t str, collection: Span, legend: &'t Legend) -> impl Iterator<Item = Sighting> {
    let is_gap = |line: &&str| line.bytes().all(|byte| byte <= b' ');
    let mut lines = text[collection.range()]
        .lines()
        .map(|line| line.split(char::from(HIDDEN)).next().unwrap_or(line).trim_end())
        .peekable();
    let paragraphs = std::iter::from_fn(move || {
        while lines.next_if(is_gap).is_some() {}
        Some(Vec::from_iter(std::iter::from_fn(|| lines.next_if(|line| !is_gap(line)))))
            .filter(|lines| !lines.is_empty())
    });
    paragraphs.filter_map(move |lines| {
        let grid = || {
            Some((
                lines.chunk_by(|one, other| one.len() == other.len()).find(|rows| is_grid(rows))?,
                Shape::OtherSymbols(None),
            ))
        };
        let (rows, shape) = damaged_rows(&lines, legend).map(|rows| (rows, Shape::Fragment)).or_else(grid)?;
        let last = rows[rows.len() - 1];
        Some(Sighting { span: Span::new(offset_in(text, rows[0])..offset_in(text, last) + last.len()), shape })
    })
}

/// What one line has of a board.
struct Line {
    /// Whether it is a short line of nothing but wall.
    is_wall: bool,
    /// Whether it starts with a wall and has only tiles.
    is_row: bool,
    /// Whether it starts with a wall and has words, as a banner or another language's comment does.
    is_remark: bool,
    /// Whether a piece stands right beside a wall or another piece, which happens in no sentence.
    has_pieces: bool,
    letters: usize,
    walls: usize,
}

impl Line {
    fn new(text: &str, legend: &Legend) -> Self {
        let text = text.trim_start();
        let tiles = || text.chars().map(|character| legend.tile_of(character));
        let walls = tiles().filter(|&tile| tile == Some('#')).count();
        let is_notation = |character: char| {
            legend.tile_of(character).is_some() || character.is_ascii_digit() || "|()".contains(character)
        };
        let starts_with_wall = tiles().find(|&tile| tile != Some(' ')) == Some(Some('#'));
        let is_row = starts_with_wall && tiles().all(|tile| tile.is_some());
        // In `b.` or `#Bob`, a letter is no piece.
        let is_drawn = |token: &str| {
            let is_mostly_notation = token.len() > 2 && token.chars().take(3).all(is_notation);
            let signs =
                token.chars().map(|it| legend.tile_of(it).filter(|_| is_mostly_notation || !it.is_alphabetic()));
            signs
                .clone()
                .zip(signs.skip(1))
                .any(|(one, next)| one != next && (is_telling(one, next) || is_telling(next, one)))
        };
        Self {
            is_wall: (3..SHORTEST_RULE).contains(&walls) && walls == text.chars().count(),
            is_row,
            is_remark: starts_with_wall && !is_row,
            has_pieces: text.split_whitespace().any(is_drawn),
            letters: text
                .chars()
                .filter(|&character| character.is_alphanumeric() && legend.tile_of(character).is_none())
                .count(),
            walls,
        }
    }
}

fn is_telling(one: Option<char>, next: Option<char>) -> bool {
    matches!((one, next), (Some('#'), Some('@' | '$' | '.' | '*' | '+')) | (Some('@' | '$'), Some('@' | '$' | '.')))
}

fn damaged_rows<'l, 't>(paragraph: &'l [&'t str], legend: &Legend) -> Option<&'l [&'t str]> {
    let lines: Vec<_> = paragraph.iter().map(|line| Line::new(line, legend)).collect();
    let has_remark = lines.iter().any(|line| line.is_remark);
    let length_from = |first: usize| match &lines[first..] {
        [top, row, bottom, ..]
            if top.is_wall && bottom.is_wall && (row.has_pieces || row.letters <= 1 && !row.is_wall) =>
        {
            Some(3).filter(|_| row.has_pieces || row.letters == 0 || !paragraph[first + 1].contains(' '))
        }
        [one, other, ..] if one.is_wall && other.has_pieces || other.is_wall && one.has_pieces => Some(2),
        [one, other, ..] if one.is_row && other.is_row && !has_remark && one.walls + other.walls > 3 => {
            Some(2).filter(|_| one.is_wall || paragraph[first] != paragraph[first + 1])
        }
        [only, ..] => is_board_on_one_line(paragraph[first], only, legend).then_some(1),
        [] => None,
    };
    (0..lines.len()).find_map(|first| Some(&paragraph[first..first + length_from(first)?]))
}

/// Whether the line is a lone row with a piece in it, rows between bars, or a whole board with one unknown symbol.
fn is_board_on_one_line(text: &str, line: &Line, legend: &Legend) -> bool {
    let is_unknown = |symbol: &char| legend.tile_of(*symbol).is_none() && !symbol.is_ascii_digit() && *symbol != '|';
    let is_joined = |token: &str| {
        let has_wall = token.chars().any(|symbol| legend.tile_of(symbol) == Some('#'));
        has_wall && token.trim_matches('|').contains('|') && 2 * token.chars().filter(is_unknown).count() < token.len()
    };
    let mut pieces = Pieces::default();
    pieces.add(text.trim().chars().map(|character| legend.tile_of(character)));
    let is_lone_row = pieces.others == 0 && pieces.off_goals > 0;
    if line.walls > 1 && (is_lone_row || text.split_whitespace().take(4).any(is_joined)) {
        return true;
    }
    let has_rows = line.walls > 3 || text.matches('|').count() > 1;
    let unknown = || HashSet::<_>::from_iter(text.chars().filter(is_unknown).take(MAX_SIDE));
    has_rows && pieces.players == 1 && pieces.kinds() == 3 && unknown().len() <= 1
}

/// Whether lines of one length are a board without walls in unknown symbols: mostly floor, with scattered pieces.
fn is_grid(rows: &[&str]) -> bool {
    let width = rows[0].chars().count();
    if rows.len() < 3
        || width < 4
        || rows.iter().any(|row| row.contains(' ') || row.chars().all(|it| "lurdLURD".contains(it)))
    {
        return false;
    }
    let mut counts = std::collections::BTreeMap::<char, usize>::new();
    rows.iter().flat_map(|row| row.chars()).for_each(|symbol| *counts.entry(symbol).or_default() += 1);
    let Some((&floor, &floors)) = counts.iter().max_by_key(|&(_, count)| count) else { return false };
    let has_tiles_of_board = (4..=MAX_SYMBOLS).contains(&counts.len()) && counts.values().any(|&count| count == 1);
    // A column of scores or dates differs only at its start or its end.
    let piece_columns =
        (0..width.min(256)).filter(|&x| rows.iter().any(|row| row.chars().nth(x) != Some(floor))).count();
    let is_scattered = piece_columns >= 3 && rows.iter().any(|row| row.starts_with(floor));
    has_tiles_of_board && 5 * floors >= 3 * width * rows.len() && is_scattered && !rows[0].starts_with(['*', '=', '#'])
}
