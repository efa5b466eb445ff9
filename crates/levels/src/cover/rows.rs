//! Cuts any text into candidate rows, whatever its syntax is.
//!
//! A row ends at a line end, a quote, a bracket, a bar or a slash, which is where every format ends one. Its symbols
//! are its characters, or its cells if commas separate those.

use std::hash::{DefaultHasher, Hash, Hasher};

use pargate_formats::source_text::Span;

use crate::config::legend::Legend;

/// This byte stands for each one that is covered. It ends a row, and belongs to none.
pub(super) const HIDDEN: u8 = 1;
const DELIMITERS: &[u8] = b"\n\x0C\x01\"'`[]{}()<>|/:\\";
/// These end a row only after a stretch of wall, since they also separate cells.
const SEPARATORS: &[u8] = b",;!";
const QUOTES: &[u8] = b"\"'`";
/// A cell's number has at most this many digits. A longer one is a colour, an address or a measurement.
const MAX_DIGITS: usize = 3;
const MAX_WORD: usize = 32;
/// A flat board of the largest size has this many symbols.
const MAX_SYMBOLS: usize = 256 * 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Symbol {
    pub id: SymbolId,
    /// The standard character that the legend makes of it.
    pub tile: Option<char>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum SymbolId {
    Character(char),
    /// A cell of two digits or three.
    Number(u16),
    /// Any other cell, by its hash.
    Word(u32),
}

pub(super) struct Row<'a> {
    pub span: Span,
    pub text: &'a str,
    /// A space is no symbol, since it may be floor or only padding.
    pub symbols: &'a [Symbol],
    pub has_cells: bool,
    pub line: usize,
    /// How many rows come before it.
    pub index: usize,
    pub is_whole_line: bool,
    /// Whether it is cut from a longer expression, as by a parenthesis or an escape, and not set off as a value is.
    pub is_in_expression: bool,
}

/// Where the last row of a run was.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    line: usize,
    index: usize,
}

impl Row<'_> {
    pub fn position(&self) -> Position {
        Position { line: self.line, index: self.index }
    }

    /// Whether it is at most so many lines below `last`, with at most so many other rows between the two.
    pub fn follows(&self, last: Position, lines: usize, rows_between: usize) -> bool {
        self.line - last.line <= lines && self.index - last.index <= rows_between + 1
    }

    /// Its width in squares, with its spaces.
    pub fn width(&self) -> usize {
        if self.has_cells { self.symbols.len() } else { self.text.chars().count() }
    }
}

impl Symbol {
    fn of_character(character: char, legend: &Legend) -> Self {
        Self { id: SymbolId::Character(character), tile: legend.tile_of(character) }
    }

    pub fn is_wall(&self) -> bool {
        self.tile == Some('#')
    }

    pub fn is_punctuation(&self) -> bool {
        matches!(self.id, SymbolId::Character(character) if !character.is_alphanumeric())
    }

    pub fn number(&self) -> Option<usize> {
        match self.id {
            SymbolId::Character(character) => character.to_digit(10).map(|digit| digit as usize),
            SymbolId::Number(number) => Some(number.into()),
            SymbolId::Word(_) => None,
        }
    }
}

/// Calls `visit` on each row, until that returns `false`.
pub(super) fn each(text: &str, legend: &Legend, mut visit: impl FnMut(&Row) -> bool) {
    let reader = Reader::new(legend);
    let bytes = text.as_bytes();
    let mut symbols = Vec::new();
    let mut line = 0;
    let mut index = 0;
    let mut start = 0;
    while start < bytes.len() {
        let (end, next) = reader.end_of_row(text, start);
        let before = start.checked_sub(1).map_or(b'\n', |before| bytes[before]);
        let after = bytes.get(end).copied().unwrap_or(b'\n');
        let is_whole_line = before == b'\n' && after == b'\n';
        let row = &text[start..end];
        let row = row.strip_suffix('\r').unwrap_or(row);
        // What only joins two rows, such as a comma or a plus, is no row itself.
        let is_joiner = |byte| matches!(byte, b' ' | b'\t' | b',' | b';' | 0);
        if !row.bytes().all(is_joiner) && (row.trim_ascii() != "+" || is_whole_line) {
            symbols.clear();
            let has_cells = reader.add_cells(row, &mut symbols);
            if !has_cells {
                symbols.clear();
                let has_run_lengths = before == b'|' || after == b'|' || row.as_bytes().contains(&b'#');
                reader.add_characters(row, has_run_lengths, &mut symbols);
                remove_separators(&mut symbols);
            }
            let span = Span::new(start..start + row.len());
            let is_in_expression = !has_cells && (b"\\(<".contains(&before) || b")>".contains(&after));
            if !visit(&Row {
                span,
                text: row,
                symbols: &symbols,
                has_cells,
                line,
                index,
                is_whole_line,
                is_in_expression,
            }) {
                return;
            }
            index += 1;
        }
        line += usize::from(after == b'\n');
        start = next;
    }
}

/// An unknown symbol that stands between each two tiles of a row only separates them.
fn remove_separators(symbols: &mut Vec<Symbol>) {
    let [_, separator, _, _, _, ..] = symbols[..] else { return };
    let is_in_place =
        |(symbol, index): (&Symbol, usize)| if index % 2 == 0 { symbol.tile.is_some() } else { *symbol == separator };
    if separator.tile.is_none() && symbols.len() % 2 == 1 && symbols.iter().zip(0..).all(is_in_place) {
        symbols.retain(|symbol| *symbol != separator);
    }
}

struct Reader<'a> {
    legend: &'a Legend,
    /// Both tables are by an ASCII character's code, since a lookup in the legend for each would be slow.
    is_delimiter: [bool; 256],
    ascii: [Symbol; 128],
}

impl<'a> Reader<'a> {
    fn new(legend: &'a Legend) -> Self {
        let ascii: [_; 128] = std::array::from_fn(|code| Symbol::of_character(char::from(code as u8), legend));
        let mut is_delimiter = [false; 256];
        DELIMITERS
            .iter()
            .chain(SEPARATORS)
            .for_each(|&byte| is_delimiter[usize::from(byte)] = ascii[usize::from(byte)].tile.is_none());
        Self { legend, is_delimiter, ascii }
    }

    /// Returns where the row that starts at `start` ends, and where the next one starts.
    fn end_of_row(&self, text: &str, start: usize) -> (usize, usize) {
        let bytes = text.as_bytes();
        let mut at = start;
        let mut cell_start = start;
        loop {
            let Some(length) = bytes[at..].iter().position(|&byte| self.is_delimiter[usize::from(byte)]) else {
                return (bytes.len(), bytes.len());
            };
            at += length;
            match bytes[at..] {
                [b'\\', b'n' | b'r', ..] => return (at, at + 2),
                [b'\\', b'u' | b'#', ..] => at += 2,
                [b',' | b';' | b'!', ..] if !self.is_walled_row(&bytes[cell_start..at]) => {
                    at += 1;
                    cell_start = at;
                }
                [HIDDEN, ..] => return (at, at + bytes[at..].iter().take_while(|&&byte| byte == HIDDEN).count()),
                [b',' | b';' | b'!', ..] if cell_start > start => return (cell_start - 1, cell_start),
                [quote, ..] if QUOTES.contains(&quote) => match self.quoted_cell_length(&text[at..]) {
                    Some(length) => at += length,
                    None => return (at, at + 1),
                },
                _ => return (at, at + 1),
            }
        }
    }

    fn is_walled_row(&self, text: &[u8]) -> bool {
        let is_wall = |byte: &u8| byte.is_ascii_punctuation() && self.ascii[usize::from(*byte)].is_wall();
        text.split_last().is_some_and(|(last, rest)| is_wall(last) && rest.iter().any(is_wall))
    }

    /// Quotes around one square, as in `["#", "@"]`, do not end its row.
    fn quoted_cell_length(&self, text: &str) -> Option<usize> {
        let quote = text.as_bytes()[0];
        let length = text.bytes().skip(1).take(MAX_WORD).position(|byte| byte == quote || byte == b'\n')?;
        let cell = &text[1..=length];
        let rest = text[length + 1..].strip_prefix(char::from(quote))?.trim_start_matches(' ');
        let is_square = || cell != "," && cell.chars().nth(1).is_none() || self.legend.tile(cell).is_some();
        (rest.starts_with([',', ']', ')', '}']) && is_square()).then_some(length + 2)
    }

    /// Returns `false` unless the row is several cells and nothing else.
    fn add_cells(&self, row: &str, symbols: &mut Vec<Symbol>) -> bool {
        let is_separator = |character: char| matches!(character, ',' | ';' | '\t');
        let is_numbers =
            |row: &str| row.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b'_' | b',' | b';' | b'\t'));
        if memchr::memchr3(b',', b';', b'\t', row.as_bytes()).is_none() && !is_numbers(row) {
            return false;
        }
        let row = row.trim_matches(|character| character == ' ' || is_separator(character));
        let add = |cell: &str| self.cell(cell).map(|symbol| symbols.push(symbol)).is_some();
        if row.contains(is_separator) {
            row.split(is_separator).take(MAX_SYMBOLS).all(add)
        } else {
            is_numbers(row) && row.contains(' ') && row.split_whitespace().take(MAX_SYMBOLS).all(add)
        }
    }

    fn cell(&self, cell: &str) -> Option<Symbol> {
        let cell = cell.trim_matches(' ').trim_matches(['"', '\'', '`']);
        let mut characters = cell.chars();
        let (Some(first), Some(_)) = (characters.next(), characters.next()) else {
            return Some(self.character(cell.chars().next().unwrap_or(' ')));
        };
        if first.is_ascii_digit() {
            // Only the first few numbers count in hexadecimal, since the others are a font's or a picture's bytes.
            if let Some(digit) = cell.strip_prefix("0x0").filter(|digit| digit.len() == 1) {
                return digit.chars().next().map(|digit| self.character(digit));
            }
            let number = cell.parse().ok().filter(|_| cell.len() <= MAX_DIGITS)?;
            return Some(Symbol { id: SymbolId::Number(number), tile: self.legend.tile(cell) });
        }
        if cell.len() > MAX_WORD || !cell.bytes().all(|byte| byte.is_ascii_alphabetic() || b"_.-".contains(&byte)) {
            return None;
        }
        let mut hasher = DefaultHasher::new();
        cell.hash(&mut hasher);
        let name = cell.rsplit('.').next().unwrap_or(cell);
        Some(Symbol {
            id: SymbolId::Word(hasher.finish() as u32),
            tile: self.legend.tile(name).filter(|_| name.len() > 1),
        })
    }

    fn character(&self, character: char) -> Symbol {
        self.ascii.get(character as usize).copied().unwrap_or_else(|| Symbol::of_character(character, self.legend))
    }

    fn add_characters(&self, row: &str, has_run_lengths: bool, symbols: &mut Vec<Symbol>) {
        let has_run_lengths = has_run_lengths && !row.trim_end().ends_with(|last: char| last.is_ascii_digit());
        // Nearly all text takes this way, which is several times as fast as the one below.
        if !has_run_lengths && row.is_ascii() && memchr::memchr2(b'\\', b'&', row.as_bytes()).is_none() {
            let drawn = row.bytes().filter(|&byte| byte > b' ').take(MAX_SYMBOLS);
            return symbols.extend(drawn.map(|byte| self.ascii[usize::from(byte)]));
        }
        let row = row.replace("&nbsp;", " ").replace("\\#", "#");
        let mut characters = row.chars();
        let mut times = 1;
        while let Some(mut character) = characters.next().filter(|_| symbols.len() < MAX_SYMBOLS) {
            // Some writers of JSON escape a plus, as `\u002B`.
            if character == '\\' && characters.as_str().starts_with('u') {
                let code = characters.as_str().get(1..5).and_then(|digits| u32::from_str_radix(digits, 16).ok());
                character = code.and_then(char::from_u32).inspect(|_| _ = characters.nth(4)).unwrap_or(character);
            }
            let symbol = self.character(character);
            if has_run_lengths && symbol.tile.is_none() && character.is_ascii_digit() {
                // Three of a symbol show a wall as well as any more would.
                times = 3;
            } else if !character.is_whitespace() && character != '\0' {
                symbols.extend(std::iter::repeat_n(symbol, std::mem::replace(&mut times, 1)));
            }
        }
    }
}

/// How many of each piece some symbols are.
#[derive(Clone, Copy, Default)]
pub(super) struct Pieces {
    pub players: usize,
    pub boxes: usize,
    pub goals: usize,
    /// The players and boxes that are off the goals. An ornament may have `+` or `*`, but seldom `@` or `$`.
    pub off_goals: usize,
    /// The symbols that are no tiles.
    pub others: usize,
}

impl Pieces {
    pub fn add(&mut self, tiles: impl IntoIterator<Item = Option<char>>) {
        for tile in tiles {
            self.players += usize::from(matches!(tile, Some('@' | '+')));
            self.boxes += usize::from(matches!(tile, Some('$' | '*')));
            self.goals += usize::from(matches!(tile, Some('.' | '*' | '+')));
            self.off_goals += usize::from(matches!(tile, Some('@' | '$')));
            self.others += usize::from(tile.is_none());
        }
    }

    /// How many of the three kinds of piece there are.
    pub fn kinds(&self) -> usize {
        [self.players, self.boxes, self.goals].into_iter().filter(|&count| count > 0).count()
    }
}
