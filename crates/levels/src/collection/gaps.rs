//! The lines between boards.

use std::ops::Range;

use super::line::Line;

/// Gap n is above board n, and the last is below them all.
pub(super) fn around<'l, 'a>(lines: &'l [Line<'a>], boards: &[Range<usize>]) -> Vec<&'l [Line<'a>]> {
    let starts = [0].into_iter().chain(boards.iter().map(|board| board.end));
    let ends = boards.iter().map(|board| board.start).chain([lines.len()]);
    starts.zip(ends).map(|(start, end)| &lines[start..end]).collect()
}

/// The lines of a gap that follow the board above without a blank one.
pub(super) fn first_paragraph<'l, 'a>(gap: &'l [Line<'a>]) -> &'l [Line<'a>] {
    gap.split(Line::is_blank).next().unwrap_or(gap)
}
