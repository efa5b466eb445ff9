//! Assigns each label, which is a `Key: value` line, to a board.

use std::collections::HashSet;

use pargate_formats::tree::{normalized_key, same_name, whole_number};

use super::line::Line;

/// The labels that describe a level or its file, and so are never used as a heading.
const DESCRIPTIVE: [&str; 11] =
    ["title", "par", "author", "comment", "collection", "set", "copyright", "date", "email", "homepage", "solution"];
/// The most lines that a par may be below a title and still belong with it.
const MAX_LINES_BELOW_TITLE: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Label<'a> {
    pub key: &'a str,
    pub value: Line<'a>,
}

pub(super) struct Labels<'a> {
    pub by_board: Vec<Vec<Label<'a>>>,
    /// The par lines that belong to no board.
    pub stray_pars: Vec<Line<'a>>,
    /// Whether the file writes each par above its board.
    pub par_leads: bool,
}

impl<'a> Labels<'a> {
    /// Returns the lines that start with `key` and `:` or `=`, but are not a label of any board.
    pub fn unassigned(&self, lines: &[Line<'a>], key: &str) -> Vec<Line<'a>> {
        let assigned = self.by_board.iter().flatten().filter(|label| same_name(label.key, key));
        let assigned: HashSet<_> = assigned.map(|label| label.value.span()).collect();
        let has_key =
            |line: &Line| line.words().text.split_once([':', '=']).is_some_and(|(it, _)| same_name(it.trim(), key));
        let is_assigned = |line: &Line| line.label().is_some_and(|(_, value)| assigned.contains(&value.span()));
        lines.iter().copied().filter(|line| has_key(line) && !is_assigned(line)).collect()
    }
}

/// Returns the label for par: `keys.par` if it is set, or else `Par`. A setting that this file never uses is ignored if
/// the file has `Par:` lines or the setting cannot be a label, since it is then meant for the game's JSON.
pub(super) fn par_label<'k>(text: &str, configured: Option<&'k str>) -> &'k str {
    let has = |label: &str| Line::all_of(text).any(|line| line.value_of(label).is_some());
    configured.filter(|&label| has(label) || !has("Par") && !label.contains(['.', ':'])).unwrap_or("Par")
}

pub(super) fn is_descriptive(line: &Line) -> bool {
    line.label().is_some_and(|(key, _)| DESCRIPTIVE.iter().any(|name| key.eq_ignore_ascii_case(name)))
}

/// Assigns the labels in `gaps` to boards. A label belongs to the board that its paragraph touches, and a par just
/// below a title to the board with that title. Otherwise the file's convention for that key decides.
pub(super) fn assign<'a>(gaps: &[&[Line<'a>]], headings: &[Option<Line>], par_label: &str) -> Labels<'a> {
    let boards = gaps.len() - 1;
    let leading = leading_keys(gaps);
    let leads = |key: &str| leading.contains(&Vec::from_iter(normalized_key(key)));
    let titles_lead = leads("title");
    let mut labels = Labels { by_board: vec![Vec::new(); boards], stray_pars: Vec::new(), par_leads: leads(par_label) };
    // A gap has the same index as the board below it.
    for (below, (gap, heading)) in gaps.iter().zip(headings).enumerate() {
        let first_blank = gap.iter().position(Line::is_blank);
        let last_blank = gap.iter().rposition(Line::is_blank);
        let mut title_index = None;
        for (index, line) in gap.iter().enumerate() {
            let follows_title = title_index.is_some_and(|title| index - title <= MAX_LINES_BELOW_TITLE);
            let is_heading = heading.is_some_and(|heading| heading.span() == line.words().span());
            if line.is_blank() {
                title_index = None;
            } else if is_heading || titles_lead && line.value_of("title").is_some() {
                title_index = Some(index);
            }
            let Some((key, value)) = line.label() else { continue };
            let is_par = same_name(key, par_label);
            let touches_above = below > 0 && first_blank.is_none_or(|blank| index < blank);
            let touches_below = below < boards && last_blank.is_none_or(|blank| index > blank);
            let is_in_heading = is_par && follows_title && !touches_above && below < boards;
            let is_for_below = is_in_heading || if touches_above == touches_below { leads(key) } else { touches_below };
            // A detached title above the first board is the collection's title, if that board has its own heading.
            let is_collection_title = below == 0 && !touches_below && same_name(key, "title") && heading.is_some();
            let board = if is_for_below { Some(below) } else { below.checked_sub(1) };
            match board.filter(|&board| board < boards && !is_collection_title) {
                Some(board) => labels.by_board[board].push(Label { key, value }),
                None if is_par && whole_number(value.without_comment().text).is_some() => labels.stray_pars.push(*line),
                None => {}
            }
        }
    }
    labels
}

/// Returns the keys that the file writes above its boards: those that occur above the first and not below the last.
fn leading_keys(gaps: &[&[Line]]) -> HashSet<Vec<u8>> {
    let keys = |gap: &[Line]| {
        gap.iter().filter_map(|line| line.label()).map(|(key, _)| normalized_key(key).collect()).collect::<HashSet<_>>()
    };
    if gaps.len() > 1 { &keys(gaps[0]) - &keys(gaps[gaps.len() - 1]) } else { HashSet::new() }
}
