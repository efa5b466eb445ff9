//! Finds the boards in plain text without a legend.
//!
//! A board uses a few symbols many times, and a title or a sentence does not. So a line counts as a row if it is mostly
//! made of its paragraph's most common symbols, or starts and ends with them.

use std::collections::HashMap;

use pargate_solver::{MAX_SIDE, run_length};

use super::raw_level::{Number, RawLevel};
use crate::grid::raw_grid::MIN_WALLED_SIDE;
use crate::limits::MAX_AREA;

/// Wall, floor and the outside are the symbols that a board has many of.
const COMMON_SYMBOLS: usize = 3;
/// Rows with more distinct symbols than this are a picture or a table.
const MAX_SYMBOLS: usize = 24;
/// A line is taken for a whole board only if it has at least this many squares, and at most this many symbols.
pub(super) const MIN_FLAT_SQUARES: usize = 25;
const MAX_FLAT_SYMBOLS: usize = 9;

pub(super) struct TextBoard<'a> {
    rows: Vec<&'a str>,
    /// The other lines of the paragraph, if this is its only board.
    notes: Vec<&'a str>,
}

pub(super) fn boards(text: &str) -> Vec<TextBoard<'_>> {
    let lines: Vec<_> = text.lines().map(|line| line.trim_end_matches(char::is_control)).collect();
    lines.split(|line| line.trim().is_empty()).flat_map(boards_of_paragraph).collect()
}

fn boards_of_paragraph<'a>(lines: &[&'a str]) -> Vec<TextBoard<'a>> {
    let is_comment = |line: &str| line.trim_start().starts_with(';') || line.contains(": ");
    let mut counts = Vec::from_iter(symbol_counts(lines.iter().copied().filter(|line| !is_comment(line))));
    counts.sort_by_key(|&(symbol, count)| (std::cmp::Reverse(count), symbol));
    // A symbol that is much rarer than the most common one may be a letter of a title.
    let most = counts.first().map_or(0, |&(_, count)| count);
    counts.retain(|&(_, count)| 5 * count >= most);
    let is_common = |symbol: char| counts.iter().take(COMMON_SYMBOLS).any(|&(common, _)| common == symbol);
    let is_row = |line: &&str| {
        let line = without_comment(line).trim();
        let length = line.chars().filter(|symbol| !symbol.is_whitespace()).count();
        let is_framed = line.starts_with(is_common) && line.ends_with(is_common);
        let is_mostly_common = 2 * line.matches(is_common).count() >= length;
        line.chars().count() >= MIN_WALLED_SIDE && (is_framed || is_mostly_common)
    };
    let is_board = |rows: &&[&str]| {
        rows.len() >= MIN_WALLED_SIDE && (2..=MAX_SYMBOLS).contains(&symbol_counts(rows.iter().copied()).len())
    };
    let runs: Vec<_> = lines.split(|line| !is_row(line)).filter(is_board).collect();
    let notes: Vec<_> = lines.iter().copied().filter(|line| runs.len() == 1 && !is_row(line)).collect();
    let board = |rows: &[&'a str]| TextBoard {
        rows: rows.iter().map(|row| without_comment(row)).collect(),
        notes: notes.clone(),
    };
    runs.into_iter().map(board).collect()
}

/// Takes each line for a whole board, with rows of `width` squares.
pub(super) fn flat_boards(text: &str, width: usize) -> Vec<TextBoard<'_>> {
    let board = |line: &str| {
        let starts: Vec<_> = line.char_indices().step_by(width).map(|(start, _)| start).chain([line.len()]).collect();
        starts.windows(2).map(|row| row[0]..row[1]).collect::<Vec<_>>()
    };
    let lines = text.lines().filter(|line| line.chars().count() >= MIN_WALLED_SIDE * width);
    lines
        .map(|line| TextBoard { rows: board(line).into_iter().map(|row| &line[row]).collect(), notes: Vec::new() })
        .collect()
}

/// Returns the length of each of the lines, if every one could be a whole board.
pub(super) fn flat_lengths<'a>(lines: impl Iterator<Item = &'a str>) -> Option<Vec<usize>> {
    let length = |line: &str| {
        let length = if line.contains(',') { line.split_terminator(',').count() } else { line.chars().count() };
        let has_few_symbols = (3..=MAX_FLAT_SYMBOLS).contains(&symbol_counts([line].into_iter()).len());
        (length >= MIN_FLAT_SQUARES && has_few_symbols).then_some(length)
    };
    lines.filter(|line| !line.trim().is_empty()).map(length).collect()
}

/// Expands a board whose top wall is written with run lengths, as in `7#`. Any other board's digits are its own tiles.
pub(super) fn without_run_lengths(board: &str) -> Option<String> {
    let top = board.split(['\n', '|']).next()?.trim_end();
    let has_count = top.contains(|symbol: char| symbol.is_ascii_digit());
    let is_wall = top.ends_with('#') && top.chars().all(|symbol| symbol.is_ascii_digit() || "#-_ ".contains(symbol));
    let expanded = (has_count && is_wall).then(|| run_length::expand(board, MAX_AREA + MAX_SIDE).ok()).flatten()?;
    Some(expanded.into_iter().map(|(_, symbol)| if symbol == '|' { '\n' } else { symbol }).collect())
}

fn without_comment(line: &str) -> &str {
    line.split_once(';').map_or(line, |(row, _)| row.trim_end())
}

fn symbol_counts<'a>(lines: impl Iterator<Item = &'a str>) -> HashMap<char, usize> {
    let mut counts = HashMap::new();
    for symbol in lines.flat_map(|line| without_comment(line).chars()).filter(|symbol| !symbol.is_whitespace()) {
        *counts.entry(symbol).or_default() += 1;
    }
    counts
}

impl TextBoard<'_> {
    pub fn level(&self, tab_width: Option<usize>) -> RawLevel {
        let number = |note: &&str| {
            let (label, value) = note.split_once(':')?;
            Some(Number { path: label.trim().into(), values: vec![value.trim().parse().ok()?] })
        };
        let mut level = RawLevel { numbers: self.notes.iter().filter_map(number).collect(), ..RawLevel::default() };
        level.add_lines("", &self.rows, tab_width);
        level
    }
}
