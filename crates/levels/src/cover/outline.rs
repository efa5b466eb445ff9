//! Detects a board in any symbols by its outline: one symbol walls in a few others, which count up like pieces.

use std::collections::HashSet;

use pargate_formats::source_text::Span;
use pargate_solver::MAX_SIDE;

use super::detector::{Detector, Hints, Shape, Sighting};
use super::rows::{Position, Row, Symbol, SymbolId};

/// A legend has seven tiles, and perhaps a second floor for the outside.
const MAX_SYMBOLS: usize = 8;
/// A table with larger numbers holds measurements or codes.
const MAX_TILE_NUMBER: usize = 99;
/// A tag or a call around each row makes a few other rows between two of a board.
const MAX_ROWS_BETWEEN: usize = 4;
/// The markup between two rows on one line is at most this long.
const MAX_MARKUP: usize = 40;
/// What a board has outside its walls, where its first row does not show it.
const USUAL_OUTSIDES: &str = "-_.0 ";

pub(super) struct Outline {
    allows_any_pieces: bool,
    /// A first row of two symbols leaves open which of them is the wall.
    frames: Vec<Frame>,
}

struct Frame {
    wall: Symbol,
    outside: Option<SymbolId>,
    span: Span,
    last: Position,
    /// Each symbol inside the outline but the wall, with its count.
    inside: Vec<(Symbol, usize)>,
    /// All the squares inside the outline, and how many of them are walls.
    squares: usize,
    walls: usize,
    has_caption: bool,
    /// The length of the text between the last two rows, if those were on one line.
    gap: Option<usize>,
}

impl Outline {
    pub fn new(hints: Hints) -> Self {
        Self { allows_any_pieces: hints.allows_any_pieces, frames: Vec::new() }
    }
}

impl Detector for Outline {
    fn push(&mut self, row: &Row) -> Option<Sighting> {
        if let Some(frame) = Frame::of_flat(row, self.allows_any_pieces) {
            return frame.sighting();
        }
        let symbols = without_remark(row);
        let edge = edge_symbols(symbols).filter(|_| !row.is_in_expression);
        self.frames.retain_mut(|frame| frame.take(row, symbols));
        let (one, other) = edge?;
        let closes = |frame: &&Frame| frame.span.end() == row.span.end() && frame.is_board(self.allows_any_pieces);
        if let Some(frame) = self.frames.iter().find(closes) {
            let sighting = frame.sighting();
            self.frames.clear();
            return sighting;
        }
        // A row of nothing but wall may end a banner, and start a board.
        self.frames.retain(|frame| other.is_some() || frame.wall != one);
        for (wall, outside) in [(Some(one), other), (other, Some(one))] {
            let has_stretch = |wall: &Symbol| symbols.windows(3).any(|three| three.iter().all(|symbol| symbol == wall));
            let is_new =
                |wall: &Symbol| self.frames.len() < MAX_SYMBOLS && self.frames.iter().all(|frame| frame.wall != *wall);
            if let Some(wall) = wall.filter(has_stretch).filter(is_new) {
                self.frames.push(Frame::new(row, wall, outside.map(|symbol| symbol.id)));
            }
        }
        None
    }
}

impl Frame {
    fn new(top: &Row, wall: Symbol, outside: Option<SymbolId>) -> Self {
        Self {
            wall,
            outside,
            span: top.span,
            last: top.position(),
            inside: Vec::new(),
            squares: 0,
            walls: 0,
            has_caption: false,
            gap: None,
        }
    }

    /// Adds the row if it stands between walls. Returns whether the frame may still become a board.
    fn take(&mut self, row: &Row, symbols: &[Symbol]) -> bool {
        if !row.follows(self.last, if row.is_whole_line { 1 } else { 3 }, MAX_ROWS_BETWEEN) {
            return false;
        }
        let Some(inside) = self.between_walls(symbols) else { return !row.is_whole_line };
        // Within a line, the same markup stands between each two rows, which is not so in data such as Base64.
        let gap = row.follows(self.last, 0, MAX_ROWS_BETWEEN).then(|| row.span.start() - self.span.end());
        if gap.zip(self.gap).is_some_and(|(gap, last)| gap.abs_diff(last) > 1) || gap > Some(MAX_MARKUP) {
            return false;
        }
        self.gap = gap;
        self.span = self.span.join(row.span);
        self.last = row.position();
        if inside.iter().all(|symbol| *symbol == self.wall) && row.text.trim().matches(' ').count() < 2 {
            return true;
        }
        self.squares += inside.len() + if row.has_cells { 0 } else { row.text.trim().matches(' ').count() };
        self.has_caption |= self.wall.is_punctuation() && is_caption(row.text);
        self.count(inside)
    }

    /// Finds a width under which the row is a whole board, with all its rows one after another.
    fn of_flat(row: &Row, allows_any_pieces: bool) -> Option<Self> {
        const MIN_SIDE: usize = 4;
        let symbols = row.symbols;
        let wall = *symbols.first().filter(|_| row.has_cells && symbols.len() >= MIN_SIDE * MIN_SIDE)?;
        let is_wall = |symbols: &[Symbol]| symbols.iter().all(|&symbol| symbol == wall);
        let top = symbols.iter().take(MAX_SIDE).take_while(|&&symbol| symbol == wall).count();
        (MIN_SIDE..top).filter(|&width| symbols.len().is_multiple_of(width) && symbols.len() > 2 * width).find_map(
            |width| {
                let (inner, bottom) = symbols[width..].split_at(symbols.len() - 2 * width);
                let mut frame = Self::new(row, wall, None);
                frame.squares = inner.len() / width * (width - 2);
                let mut is_walled =
                    |row: &[Symbol]| is_wall(&[row[0], row[width - 1]]) && frame.count(&row[1..width - 1]);
                (is_wall(bottom) && inner.chunks(width).all(&mut is_walled) && frame.is_board(allows_any_pieces))
                    .then_some(frame)
            },
        )
    }

    /// Adds the symbols inside a row's walls. Returns whether they may still be those of a board.
    fn count(&mut self, inside: &[Symbol]) -> bool {
        for symbol in inside {
            match self.inside.iter_mut().find(|(known, _)| known == symbol) {
                _ if *symbol == self.wall => self.walls += 1,
                Some((_, count)) => *count += 1,
                None => self.inside.push((*symbol, 1)),
            }
            if self.inside.len() >= MAX_SYMBOLS || symbol.tile.is_none() && symbol.number() > Some(MAX_TILE_NUMBER) {
                return false;
            }
        }
        true
    }

    fn between_walls<'s>(&self, symbols: &'s [Symbol]) -> Option<&'s [Symbol]> {
        let is_usual = |id| matches!(id, SymbolId::Character(character) if USUAL_OUTSIDES.contains(character));
        let is_drawn =
            |symbol: &Symbol| *symbol == self.wall || !self.outside.map_or(is_usual(symbol.id), |id| id == symbol.id);
        match &symbols[symbols.iter().position(is_drawn)?..=symbols.iter().rposition(is_drawn)?] {
            [first, inside @ .., last] if *first == self.wall && *last == self.wall => Some(inside),
            _ => None,
        }
    }

    /// One symbol comes once, as the player does, and two others about equally often, as boxes and goals do.
    fn is_board(&self, allows_any_pieces: bool) -> bool {
        let mut counts: Vec<_> = self.inside.iter().map(|&(_, count)| count).collect();
        counts.sort_unstable();
        let [1, others @ ..] = &counts[..] else { return false };
        let has_pair = others.windows(2).any(|pair| pair[1] - pair[0] <= 1);
        // In a matrix that is mostly zeros, the zeros are no walls.
        let has_room = 10 * self.walls <= 7 * self.squares;
        (has_pair || allows_any_pieces && !others.is_empty()) && has_room && !self.has_caption
    }

    /// Returns `None` for a board in the legend's own tiles, which is for the other detectors to judge.
    fn sighting(&self) -> Option<Sighting> {
        let mut symbols = std::iter::once(&self.wall).chain(self.inside.iter().map(|(symbol, _)| symbol));
        let shape = match symbols.find(|symbol| symbol.tile.is_none()).map(|symbol| symbol.id) {
            Some(SymbolId::Character(character)) => Shape::OtherSymbols(Some(character)),
            Some(_) => Shape::OtherSymbols(None),
            None if self.wall.is_wall() => return None,
            None if self.inside.iter().any(|(symbol, _)| matches!(symbol.tile, Some('@' | '$'))) => Shape::Sokoban,
            None => return None,
        };
        Some(Sighting { span: self.span, shape })
    }
}

/// Returns the row's one or two symbols, if it has no more and is long enough to be a board's first or last row.
fn edge_symbols(symbols: &[Symbol]) -> Option<(Symbol, Option<Symbol>)> {
    let one = *symbols.first().filter(|_| symbols.len() > 2)?;
    let mut others = symbols.iter().filter(|&&symbol| symbol != one);
    let other = others.next().copied();
    others.all(|&symbol| Some(symbol) == other).then_some((one, other))
}

/// A line may have words after its row, from which two spaces separate them.
fn without_remark<'s>(row: &Row<'s>) -> &'s [Symbol] {
    let is_word = |word: &str| word.len() > 2 && word.chars().skip(1).all(char::is_lowercase);
    let parts = row.is_whole_line.then(|| row.text.trim_start().rsplit_once("  ")).flatten();
    match parts.filter(|(_, remark)| !row.has_cells && remark.contains(' ') && remark.split(' ').any(is_word)) {
        Some((drawn, _)) => {
            &row.symbols[..drawn.chars().filter(|it| !it.is_whitespace()).count().min(row.symbols.len())]
        }
        None => row.symbols,
    }
}

/// Whether the row is words in a frame of punctuation: `Easy`, or with a space on either side, `SET` or `1-10`.
fn is_caption(row: &str) -> bool {
    let row = row.trim();
    let Some(frame) = row.chars().next() else { return false };
    let inside = row.trim_matches(frame);
    let is_word = |word: &str| {
        let is_padded = inside.starts_with(' ') && inside.ends_with(' ') || inside.contains(&format!(" {word} "));
        let is_capitalized = word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase);
        let length = word.chars().count();
        let has_long_word = length > 4 && word.chars().collect::<HashSet<_>>().len() > 3;
        has_long_word || length > 2 && (is_capitalized || is_padded) || is_padded && word.contains(char::is_numeric)
    };
    let words = || inside.split(|character: char| !character.is_alphanumeric());
    words().any(is_word) && (!inside.contains(frame) || words().filter(|word| word.len() > 2).count() > 1)
}
