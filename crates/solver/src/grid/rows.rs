//! The ways in which people write a board's rows. Each part that a function returns is a slice of its
//! argument, so a reader can tell where in its file a square stands.

use std::collections::HashSet;

/// The rows of a board that is one string, parted by line ends or `|`, without empty ones at either end.
///
/// ```
/// let rows: Vec<_> = pargate_solver::rows::split("\n1 2|3 _\r\n").collect();
/// assert_eq!(rows, ["1 2", "3 _"]);
/// ```
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let drawn = text.trim_matches(['\r', '\n', '|']);
    let rows = drawn.split([line_end, '|']).filter(move |_| !drawn.is_empty());
    rows.map(|row| row.trim_end_matches('\r'))
}

/// The squares of one row of a tile board, parted by white space or commas.
pub fn words(row: &str) -> impl Iterator<Item = &str> {
    row.split(|character: char| character == ',' || character.is_whitespace()).filter(|word| !word.is_empty())
}

/// The number on a tile, which is 0 for the blank.
pub fn number(word: &str) -> Option<usize> {
    if word == "_" { Some(0) } else { word.parse().ok() }
}

/// Whether these words are a tile board's: numbers that are all different, or that would be but for a slip.
/// A Sokoban that is written in numbers has the same few many times.
pub(crate) fn are_tiles<'a>(words: impl Iterator<Item = &'a str>) -> bool {
    let Some(numbers) = words.map(number).collect::<Option<Vec<_>>>() else { return false };
    let different: HashSet<_, foldhash::fast::FixedState> = numbers.iter().copied().collect();
    let in_range = different.iter().filter(|&&number| number <= numbers.len()).count();
    !numbers.is_empty() && (different.len() == numbers.len() || 4 * in_range >= 3 * numbers.len())
}
