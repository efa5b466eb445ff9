//! A file's lines, without its comments.

use super::boards;
use super::line::Line;
use crate::config::legend::Legend;
use crate::input::doubt::{Doubt, Doubts};
use crate::input::limits::{Limit, MAX_LINES};
use crate::input::syntax::document::SyntaxError;

/// A `Comment:` that a `Comment-End:` may yet close.
#[derive(Clone, Copy)]
struct Opening {
    /// Its place among the lines.
    place: usize,
    /// `Comment: text` is often the whole comment, so it holds only to the end of its paragraph.
    is_bare: bool,
}

/// The lines, without `::` comments, and with each `Comment:` block cut down to its first line.
pub(super) fn split<'a>(
    text: &'a str,
    legend: &Legend,
    par_label: &str,
    doubts: &mut Doubts,
) -> Result<Vec<Line<'a>>, SyntaxError> {
    let mut lines: Vec<Line> = Vec::new();
    let mut opening: Option<Opening> = None;
    for (number, line) in Line::all_of(text).enumerate() {
        if number == MAX_LINES {
            return Err(SyntaxError::OverLimit(Limit::Lines));
        }
        let key = line.label().map_or(line.text, |(key, _)| key);
        if ["comment-end", "comment_end"].iter().any(|end| key.eq_ignore_ascii_case(end)) {
            let Some(Opening { place, .. }) = opening.take() else { continue };
            if swallows_level(&lines[place + 1..], legend, par_label) {
                doubts.add(lines[place].span(), Doubt::OpenComment);
            }
            lines.truncate(place + 1);
        } else if !line.text.trim_start().starts_with("::") {
            let is_sure = opening.is_some_and(|opening| opening.is_bare);
            match line.value_of("comment").map(|rest| rest.text.is_empty()) {
                Some(is_bare) if is_bare || !is_sure => opening = Some(Opening { place: lines.len(), is_bare }),
                None if line.text.is_empty() && !is_sure => opening = None,
                _ => {}
            }
            lines.push(line);
        }
    }
    Ok(lines)
}

/// A comment may show a board. But one that was left open, or left empty, runs on to the end of a
/// later level's comment, and then that level is inside it with its own paragraph or notes.
fn swallows_level(inside: &[Line], legend: &Legend, par_label: &str) -> bool {
    let has = |lines: &[Line], label: &str| lines.iter().any(|line| line.value_of(label).is_some());
    let has_notes = |lines: &[Line]| has(lines, par_label) || has(lines, "title");
    let has_board = |lines: &[Line]| !boards::find(lines, legend, false).is_empty();
    match inside.iter().rposition(|line| ["comment", "comments"].iter().any(|label| line.value_of(label).is_some())) {
        Some(second_opening) => {
            let between = &inside[..second_opening];
            (between.iter().any(Line::is_blank) || has_notes(between)) && has_board(between)
        }
        None => inside.first().is_some_and(Line::is_blank) && has_notes(inside) && has_board(inside),
    }
}
