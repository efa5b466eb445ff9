//! Gives each board the titles, pars and solutions that stand around it.

use std::ops::Range;

use super::lines::Line;
use crate::input::Stated;

/// Fields that are never a title.
const FIELDS: [&str; 11] =
    ["title", "par", "author", "comment", "collection", "set", "copyright", "date", "email", "homepage", "solution"];

pub(super) struct Notes<'a> {
    pub title: Option<&'a str>,
    pub pars: Vec<Line<'a>>,
    /// Whether this file writes `Par:` above its boards.
    pub par_leads: bool,
    pub solutions: Vec<Stated<String>>,
}

fn is_blank(line: &Line) -> bool {
    line.words().text.is_empty()
}

pub(super) fn sort<'a>(lines: &[Line<'a>], boards: &[Range<usize>]) -> Vec<Notes<'a>> {
    // Gap n is above board n, and the last is below them all.
    let starts = [0].into_iter().chain(boards.iter().map(|board| board.end));
    let ends = boards.iter().map(|board| board.start).chain([lines.len()]);
    let gaps: Vec<&[Line]> = starts.zip(ends).map(|(start, end)| &lines[start..end]).collect();

    let par_leads = leads(&gaps, "par");
    let around = |gaps: &[&[Line<'a>]]| Notes {
        title: heading(gaps[0]),
        pars: Vec::new(),
        par_leads,
        solutions: solutions(gaps[1]),
    };
    let mut notes: Vec<Notes> = gaps.windows(2).map(around).collect();
    fields(&gaps, "par").into_iter().for_each(|(board, par)| notes[board].pars.push(par.without_comment()));
    for (board, title) in fields(&gaps, "title").into_iter().filter(|(_, title)| !title.text.is_empty()) {
        notes[board].title = Some(title.text);
    }
    notes
}

/// Whether the file writes `key` above its boards: it is above the first, and not below the last.
fn leads(gaps: &[&[Line]], key: &str) -> bool {
    let has_key = |gap: &[Line]| gap.iter().any(|line| line.value_of(key).is_some());
    has_key(gaps[0]) && !has_key(gaps[gaps.len() - 1])
}

/// Each value of `key` with its board: the one that its paragraph touches or is the title of, or else by the file's habit.
fn fields<'a>(gaps: &[&[Line<'a>]], key: &str) -> Vec<(usize, Line<'a>)> {
    let titles_lead = leads(gaps, "title");
    let (leads, last, mut found) = (leads(gaps, key), gaps.len() - 1, Vec::new());
    for (below, gap) in gaps.iter().enumerate() {
        let heading = heading(gap);
        let (first_blank, last_blank) = (gap.iter().position(is_blank), gap.iter().rposition(is_blank));
        for (place, value) in gap.iter().enumerate().filter_map(|(place, line)| Some((place, line.value_of(key)?))) {
            let touches_above = below > 0 && first_blank.is_none_or(|blank| place < blank);
            let touches_below = below < last && last_blank.is_none_or(|blank| place > blank);
            let above = gap[..place].iter().rev().take(8).take_while(|line| !is_blank(line));
            let is_title = |line: &Line| {
                Some(line.words().text.as_ptr()) == heading.map(str::as_ptr)
                    || titles_lead && line.value_of("title").is_some()
            };
            let follows_title = key == "par" && !touches_above && below < last && above.clone().any(is_title);
            let is_for_below = follows_title || if touches_above == touches_below { leads } else { touches_below };
            // One that floats above a first board with a heading of its own is the collection's.
            let is_collections = below == 0 && !touches_below && key == "title" && heading.is_some();
            let board = if is_for_below { Some(below) } else { below.checked_sub(1) };
            found.extend(board.filter(|&board| board < last && !is_collections).map(|board| (board, value)));
        }
    }
    found
}

fn is_field(line: &Line) -> bool {
    line.field().is_some_and(|(key, _)| FIELDS.iter().any(|field| key.eq_ignore_ascii_case(field)))
}

/// The last line above a board, if a blank line precedes it or it stands alone.
fn heading<'a>(gap: &[Line<'a>]) -> Option<&'a str> {
    let last = gap.iter().rposition(|line| !is_blank(line) && line.value_of("par").is_none())?;
    let above = gap[..last].iter().rfind(|line| line.value_of("par").is_none());
    let is_moves = gap[..last].iter().rfind(|line| !is_blank(line)).is_some_and(|title| is_solution_title(*title))
        && is_moves(gap[last]);
    (above.is_none_or(is_blank) && !is_field(&gap[last]) && !is_moves).then(|| gap[last].words().text)
}

/// A title such as `Best solution`, with its moves on the lines below.
fn is_solution_title(line: Line) -> bool {
    let title = line.field().filter(|_| is_field(&line)).map_or(line.text, |(key, _)| key);
    title.to_lowercase().contains("solution") && inline_moves(line).is_none()
}

fn inline_moves(line: Line) -> Option<Line> {
    line.field()
        .filter(|&(key, moves)| key.to_lowercase().contains("solution") && is_moves(moves))
        .map(|(_, moves)| moves)
}

/// Mostly moves will do, so that a slip in a solution is reported and not passed over.
fn is_moves(line: Line) -> bool {
    let line = line.words().without_comment();
    let letters = line.text.chars().filter(|it| !it.is_ascii_digit() && !" ()".contains(*it));
    let moves = letters.clone().filter(|it| "lurdLURD".contains(*it)).count();
    moves > 0 && 3 * moves >= 2 * letters.count() && line.field().is_none()
}

fn solutions(gap: &[Line]) -> Vec<Stated<String>> {
    let mut solutions = Vec::new();
    for (place, &line) in gap.iter().enumerate() {
        let (inline, rest) = (inline_moves(line), gap[place + 1..].iter());
        if inline.is_some() || is_solution_title(line) {
            let below = rest.skip_while(|line| inline.is_none() && is_blank(line)).map(|line| line.words());
            let moves: Vec<Line> = inline
                .into_iter()
                .chain(below.take_while(|&line| is_moves(line) && !is_solution_title(line)))
                .collect();
            let span = moves.iter().map(|line| line.span()).reduce(crate::input::Span::join);
            solutions.extend(
                span.map(|span| Stated { value: moves.iter().map(|line| line.without_comment().text).collect(), span }),
            );
        }
    }
    solutions
}
