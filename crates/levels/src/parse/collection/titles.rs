//! Infers the name of a board that has no `Title:` line.

use std::collections::HashSet;

use super::gaps::first_paragraph;
use super::labels::is_descriptive;
use super::line::Line;
use super::moves::{is_moves, is_solution_title};

/// The words that make a title when a number follows them, wherever the line is.
const STEMS: [&str; 6] = ["#", "level", "stage", "puzzle", "maze", "room"];
/// How many lines from a board to look for its title.
const MAX_DISTANCE: usize = 16;

/// Returns the heading for the board below a gap. By SOK's rule, this is the gap's last non-blank line, if a blank line
/// precedes it or it is the only one. Lines with one of `data_labels`, such as the par's, do not count.
pub(super) fn heading<'a>(gap: &[Line<'a>], data_labels: &[&str]) -> Option<Line<'a>> {
    let is_data = |line: &Line| data_labels.iter().any(|label| line.value_of(label).is_some());
    let last = gap.iter().rposition(|line| !line.is_blank() && !is_data(line))?;
    let stands_apart = gap[..last].iter().rfind(|line| !is_data(line)).is_none_or(Line::is_blank);
    let follows_solution_title =
        gap[..last].iter().rfind(|line| !line.is_blank()).is_some_and(|it| is_solution_title(*it));
    let is_solution = follows_solution_title && is_moves(gap[last]);
    (stands_apart && !is_descriptive(&gap[last]) && !is_solution).then(|| gap[last].words())
}

/// Chooses a title for each board. In a file that consistently names its boards below them, that line is used.
/// Otherwise the title is the board's heading, or else a numbered line above it.
pub(super) fn choose<'a>(
    gaps: &[&[Line<'a>]],
    headings: &[Option<Line<'a>>],
    par_label: &str,
) -> Vec<Option<Line<'a>>> {
    let boards = gaps.len() - 1;
    let numbers = NumberedLines::new(gaps, par_label);
    let numbers_below: Vec<_> = (1..=boards).map(|gap| numbers.title_among(gap, gaps[gap].iter())).collect();
    let numbers_above: Vec<_> = (0..boards).map(|gap| numbers.title_among(gap, gaps[gap].iter().rev())).collect();
    let captions: Vec<_> = gaps[1..].iter().map(|gap| caption(gap)).collect();

    // The file writes titles above its boards if a heading touches the first board, or if some heading could not also
    // be the caption of the board above it.
    let is_own_heading = |board: usize| match (headings[board], board.checked_sub(1)) {
        (None, _) => false,
        (Some(_), None) => gaps[0].last().is_some_and(|line| !line.is_blank()),
        (Some(heading), Some(above)) => {
            [captions[above], numbers_below[above]].iter().flatten().all(|it| it.span() != heading.span())
        }
    };
    if boards > 0 && numbers_above[0].is_none() && !(0..boards).any(is_own_heading) {
        let is_numbered = boards > 1 || headings[0].is_none() || captions[0].is_some();
        if is_numbered && numbers_below.iter().all(Option::is_some) {
            return numbers_below;
        }
        // One board shows no convention, so its caption counts only if it is a comment and there is no heading.
        let is_convention =
            boards > 1 || headings[0].is_none() && gaps[1].first().is_some_and(|line| line.has_comment());
        if is_convention && captions.iter().all(Option::is_some) {
            return captions;
        }
    }
    headings.iter().zip(numbers_above).map(|(heading, number)| heading.or(number)).collect()
}

/// Returns the first line below a board that is not a label, unless it is part of a saved game or an amount such as
/// `Moves 31`.
fn caption<'a>(gap: &[Line<'a>]) -> Option<Line<'a>> {
    let first = *first_paragraph(gap).iter().find(|line| line.label().is_none())?;
    let is_amount =
        first.words().text.split_once(' ').is_some_and(|(word, number)| {
            number.parse::<u32>().is_ok() && !STEMS.contains(&word.to_lowercase().as_str())
        });
    let is_words = first.text.contains(char::is_alphanumeric);
    (is_words && !is_solution_title(first) && !is_moves(first) && !is_amount).then(|| first.words())
}

/// An index of the lines near boards that consist of a word and a number.
struct NumberedLines<'k> {
    /// The gap, the word and the number of each such line.
    seen: HashSet<(usize, String, u32)>,
    par_label: &'k str,
}

impl<'k> NumberedLines<'k> {
    fn new(gaps: &[&[Line]], par_label: &'k str) -> Self {
        let mut numbers = Self { seen: HashSet::new(), par_label };
        for (index, gap) in gaps.iter().enumerate() {
            for line in gap.iter().take(MAX_DISTANCE).chain(gap.iter().skip(MAX_DISTANCE).rev().take(MAX_DISTANCE)) {
                let numbered = numbers.parse(line);
                numbers.seen.extend(numbered.map(|(stem, number)| (index, stem, number)));
            }
        }
        numbers
    }

    /// Returns the best numbered title among a gap's `lines`. A line that starts with one of [`STEMS`] is best, then
    /// a number that continues the sequence of a neighboring gap, and then a bare number too small to be a year.
    fn title_among<'l, 'a: 'l>(&self, gap: usize, lines: impl Iterator<Item = &'l Line<'a>>) -> Option<Line<'a>> {
        const FIRST_YEAR: u32 = 1900;
        let rank = |line: &Line| {
            let (stem, number) = self.parse(line)?;
            let is_seen = |gap, number| self.seen.contains(&(gap, stem.clone(), number));
            let continues_sequence =
                is_seen(gap + 1, number.wrapping_add(1)) || is_seen(gap.wrapping_sub(1), number.wrapping_sub(1));
            [STEMS.contains(&stem.as_str()), continues_sequence, stem.is_empty() && number < FIRST_YEAR]
                .iter()
                .position(|&holds| holds)
        };
        let ranked = lines.take(MAX_DISTANCE).filter_map(|line| Some((rank(line)?, line)));
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, line)| line.words())
    }

    /// Parses `Level 12`, `#12` or `12`, optionally followed by punctuation and a name, into its word and its number.
    fn parse(&self, line: &Line) -> Option<(String, u32)> {
        /// Longer text before the number is not taken for a word.
        const MAX_STEM_LENGTH: usize = 31;
        let words = line.words().text;
        let (stem, rest) = words.split_at(words.find(|it: char| it.is_ascii_digit())?);
        let name = rest.trim_start_matches(|it: char| it.is_ascii_digit());
        let number = rest[..rest.len() - name.len()].parse().ok()?;
        let is_one_word = stem.len() <= MAX_STEM_LENGTH && !stem.trim().contains(' ') && !stem.contains([':', '=']);
        // These two reject `12 levels by Ann` and `2020-05-01`.
        let is_sentence = name.trim_start().starts_with(char::is_alphanumeric);
        let is_date = name.chars().nth(1).is_some_and(|it| it.is_ascii_digit());
        let is_note = name.contains('|')
            || is_moves(*line)
            || is_solution_title(*line)
            || line.value_of(self.par_label).is_some();
        (is_one_word && !is_sentence && !is_date && !is_note).then(|| (stem.trim().to_lowercase(), number))
    }
}
