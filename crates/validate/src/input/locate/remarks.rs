//! Goes over the free text around the boards of a collection, for what looks like another board.

use std::ops::Range;

use super::census::{Census, Numbers};
use super::frames;
use crate::config::legend::Legend;
use crate::input::doubt::{Doubt, Doubts};
use crate::input::tree::Text;

pub(super) fn sweep(paragraphs: &[Vec<Text>], legend: &Legend, doubts: &mut Doubts) {
    for paragraph in paragraphs {
        let lines: Vec<_> = paragraph.iter().map(Text::as_str).collect();
        let sign = in_other_letters(&lines, legend).or_else(|| tile_board(&lines)).or_else(|| scrap(&lines, legend));
        let sign = sign.or_else(|| between_walls(&lines, legend)).or_else(|| in_markup(&lines, legend));
        if let Some((place, doubt)) = sign {
            doubts.add(paragraph[place].span_of(lines[place]), doubt);
        }
    }
}

/// The doubt about a board that has the outline of one.
fn about_letters(rows: &[impl AsRef<str>], legend: &Legend) -> Doubt {
    let mut symbols = rows.iter().flat_map(|row| row.as_ref().chars()).filter(|it| !it.is_whitespace());
    symbols.find(|&symbol| legend.tile_of(symbol).is_none()).map_or(Doubt::Scrap, Doubt::OtherLetters)
}

fn in_other_letters(lines: &[&str], legend: &Legend) -> Option<(usize, Doubt)> {
    let rows: Vec<_> = lines.iter().map(|line| line.split(';').next().unwrap_or(line)).collect();
    let is_moves = |row: &&str| row.chars().all(|it| "lurdLURD".contains(it));
    let grid = || {
        let mut runs = runs(rows.len(), |place| rows[place].len() == rows[place - 1].len());
        runs.find(|run| frames::is_grid(&rows[run.clone()]) && !rows[run.clone()].iter().any(is_moves))
    };
    if let Some(run) = frames::find(&rows).or_else(grid) {
        return Some((run.start, about_letters(&rows[run], legend)));
    }
    rows.iter().enumerate().filter(|(_, row)| row.contains('|')).find_map(|(place, row)| {
        let parts: Vec<_> = row.split('|').take(300).map(without_counts).collect();
        frames::find(&parts).map(|run| (place, about_letters(&parts[run], legend)))
    })
}

/// A row with run lengths, each cut down to three.
fn without_counts(row: &str) -> String {
    let mut text = String::new();
    let mut times = 1;
    for character in row.chars().filter(|it| !"()".contains(*it)) {
        if character.is_ascii_digit() {
            times = 3;
        } else {
            text.extend(std::iter::repeat_n(character, std::mem::replace(&mut times, 1)));
        }
    }
    text
}

fn tile_board(lines: &[&str]) -> Option<(usize, Doubt)> {
    let is_numbers = |place: usize| lines[place].chars().all(|it| it.is_ascii_digit() || " \t,_".contains(it));
    let is_board = |run: &Range<usize>| {
        run.len() > 1
            && Numbers::new(&lines[run.clone()]).is_some_and(|it| it.are_complete() && it.are_nearly_a_level())
    };
    let mut runs = runs(lines.len(), |place| is_numbers(place) && is_numbers(place - 1));
    runs.find(is_board).map(|run| (run.start, Doubt::Tiles))
}

/// Splits the places up to `count` into runs, in which each but the first `continues` the one before.
fn runs(count: usize, continues: impl Fn(usize) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let end = (start + 1..count).find(|&place| !continues(place)).unwrap_or(count);
        (start < count).then(|| std::mem::replace(&mut start, end)..end)
    })
}

/// The longest stretch of a line that has no word in it.
struct Stretch<'a> {
    text: &'a str,
    census: Census,
    words_before: usize,
    words_after: usize,
}

impl<'a> Stretch<'a> {
    fn of(line: &'a str, legend: &Legend) -> Self {
        let is_tile = |character: char| legend.tile_of(character).is_some();
        let is_drawn = |token: &str| {
            let notation = token.chars().filter(|&it| is_tile(it) || it.is_ascii_digit() || "()|".contains(it)).count();
            let has_sign = token.chars().any(|it| is_tile(it) && !it.is_alphabetic());
            token.chars().all(is_tile) || has_sign && 2 * notation >= token.chars().count()
        };
        let offset = |token: &str| token.as_ptr().addr() - line.as_ptr().addr();
        let mut longest = 0..0;
        let mut words_before = 0;
        let mut words = 0;
        let mut start = None;
        for token in line.split_whitespace() {
            if is_drawn(token) {
                let stretch = *start.get_or_insert(offset(token))..offset(token) + token.len();
                if stretch.len() > longest.len() {
                    longest = stretch;
                    words_before = words;
                }
            } else {
                start = None;
                words += 1;
            }
        }
        let text = &line[longest];
        let mut census = Census::default();
        let mut is_repeated = false;
        for character in text.chars().filter(|it| !it.is_whitespace() && !"()|".contains(*it)) {
            let tile = legend.tile_of(character);
            let is_count = tile.is_none() && character.is_ascii_digit();
            if !is_count {
                (0..=usize::from(is_repeated && tile == Some('#'))).for_each(|_| census.count(tile));
            }
            is_repeated = is_count;
        }
        Self { text, census, words_before, words_after: words - words_before }
    }

    fn is_whole_line(&self) -> bool {
        self.census.tiles > 0 && self.words_before + self.words_after == 0
    }

    fn is_row(&self) -> bool {
        self.census.walls >= 2 || self.is_whole_line()
    }

    /// A board on one line, or what is left of one. In the middle of a sentence, it is an example.
    fn is_board(&self) -> bool {
        let Census { walls, players, boxes, .. } = self.census;
        let has_bar = self.text.trim_matches('|').contains('|') && !self.text.contains(" | ");
        let stands_out = self.words_before == 0 || has_bar && self.words_before <= 3 && self.words_after == 0;
        let is_play = players == 1 && boxes > 0;
        walls >= 2 && stands_out && (has_bar || is_play) || self.is_whole_line() && has_bar && is_play
    }
}

/// Rows that words or slips keep from being read, or too few of them to be a level.
fn scrap(lines: &[&str], legend: &Legend) -> Option<(usize, Doubt)> {
    let stretches: Vec<_> = lines.iter().map(|line| Stretch::of(line, legend)).collect();
    let starts_with_wall = |place: usize| {
        lines.get(place).and_then(|line| line.trim_start().chars().next()).and_then(|it| legend.tile_of(it))
            == Some('#')
    };
    let is_scrap = |run: &Range<usize>| {
        let rows = &stretches[run.clone()];
        let total = rows.iter().fold(Census::default(), |total, row| total + row.census);
        // Lines of walls beside words that start with one are a banner, or a comment in another language.
        let is_banner = starts_with_wall(run.end) || run.start.checked_sub(1).is_some_and(starts_with_wall);
        let is_bare = rows.iter().all(|row| row.is_whole_line() && row.census.tiles == row.census.symbols);
        let is_cut_short = is_bare
            && !is_banner
            && total.walls > 3
            && run.clone().all(starts_with_wall)
            && rows.iter().any(|row| row.text != rows[0].text);
        let is_lone_row = is_bare && total.walls >= 2 && total.players + total.boxes == 1;
        rows.len() > 1 && (total.is_playable() || is_cut_short) || is_lone_row || rows.iter().any(Stretch::is_board)
    };
    let mut runs = runs(lines.len(), |place| stretches[place].is_row() && stretches[place - 1].is_row());
    runs.find(is_scrap).map(|run| (run.start, Doubt::Scrap))
}

/// The top and bottom walls of a level with one row, which is lost or spoilt. A rule or a banner is
/// longer, or has words between them.
fn between_walls(lines: &[&str], legend: &Legend) -> Option<(usize, Doubt)> {
    const SHORTEST_RULE: usize = 16;
    let tile = |character| legend.tile_of(character);
    let is_wall = |line: &str| {
        (3..SHORTEST_RULE).contains(&line.trim().len()) && line.trim().chars().all(|it| tile(it) == Some('#'))
    };
    let is_drawn = |token: &str| {
        // In `b.` or `#Bob`, a letter is no piece.
        let starts_as_row = token.len() > 2 && token.chars().take(4).all(|it| tile(it).is_some());
        let signs = token.chars().map(|it| tile(it).filter(|_| starts_as_row || !it.is_alphabetic()));
        let is_telling = |pair| {
            matches!(pair, (Some('#'), Some('@' | '$' | '.' | '*' | '+')) | (Some('@' | '$'), Some('@' | '$' | '.')))
        };
        signs
            .clone()
            .zip(signs.skip(1))
            .any(|(one, next)| one != next && (is_telling((one, next)) || is_telling((next, one))))
    };
    let has_pieces = |row: &str| row.split_whitespace().any(is_drawn);
    let has_no_word = |row: &str| {
        let letters = row.chars().filter(|&it| it.is_alphanumeric() && tile(it).is_none()).count();
        letters == 0 || letters == 1 && !row.contains(' ')
    };
    let has_banner = lines.iter().any(|line| line.starts_with('#') && !is_wall(line));
    let is_level = |top: &usize| match lines[*top..] {
        [top, row, bottom, ..] if is_wall(top) && !is_wall(row) && is_wall(bottom) => {
            has_pieces(row) || has_no_word(row)
        }
        [top, bottom, ..] if is_wall(top) && is_wall(bottom) => !has_banner,
        [top, bottom, ..] => is_wall(top) && has_pieces(bottom) || is_wall(bottom) && has_pieces(top),
        _ => false,
    };
    (0..lines.len()).find(is_level).map(|top| (top, Doubt::Scrap))
}

fn in_markup(lines: &[&str], legend: &Legend) -> Option<(usize, Doubt)> {
    lines.iter().position(|line| frames::is_in_markup(line, legend)).map(|place| (place, Doubt::Scrap))
}
