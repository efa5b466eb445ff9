//! Strings that know where their file has each of their characters.

use crate::source_text::Span;

#[derive(Debug, Clone)]
pub enum Text<'a> {
    /// The file has it as it is, from `start` on.
    Verbatim {
        value: &'a str,
        start: u32,
    },
    Decoded(Box<Decoded>),
}

/// A string that is put together from pieces of a file, such as escapes or lines.
#[derive(Debug, Clone, Default)]
pub struct Decoded {
    value: String,
    /// An offset in `value` with its offset in the file, wherever the two fall out of step.
    anchors: Vec<(u32, u32)>,
}

impl<'a> Text<'a> {
    pub fn verbatim(value: &'a str, start: usize) -> Self {
        Self::Verbatim { value, start: start as u32 }
    }

    /// `value` is what a parser made of `spelling`, which starts at `start`. Its quotes, escapes and
    /// indentation are stepped over, whatever the format.
    pub fn spelled(value: &str, spelling: &'a str, start: usize) -> Self {
        if let Some(offset) = spelling.find(value) {
            return Self::verbatim(&spelling[offset..][..value.len()], start + offset);
        }
        let mut decoded = Decoded::default();
        let mut rest = spelling;
        for character in value.chars() {
            let is_spelling = |it: char| it == character || it == '\\' || it == '\n' && character == ' ';
            rest = &rest[rest.find(is_spelling).unwrap_or(rest.len())..];
            let is_escape = rest.starts_with('\\') && character != '\\';
            let length: usize = rest.chars().take(if is_escape { 2 } else { 1 }).map(char::len_utf8).sum();
            let at = start + offset_in(spelling, rest);
            decoded.push_character(character, Span::new(at..at + length));
            rest = &rest[length..];
        }
        decoded.finish()
    }

    /// A string that the file only implies, at `span`.
    pub fn implied(value: &str, span: Span) -> Self {
        let mut decoded = Decoded::default();
        value.chars().for_each(|character| decoded.push_character(character, span.head()));
        decoded.anchor_at(span.end());
        decoded.finish()
    }

    /// `part` must be a slice of [`as_str`](Self::as_str).
    pub fn part(&self, part: &str) -> Self {
        if let Self::Verbatim { value, start } = self {
            let offset = offset_in(value, part);
            return Self::verbatim(&value[offset..][..part.len()], *start as usize + offset);
        }
        let mut decoded = Decoded::default();
        decoded.append(self, part);
        decoded.finish()
    }

    /// Removes the indentation that all lines share, and empties the lines of white space, as `textwrap.dedent` does.
    pub fn dedented(&self) -> Self {
        let lines = || self.as_str().split_inclusive('\n');
        let unindented = |line: &str| line.trim_start_matches([' ', '\t']).len();
        let is_blank = |line: &str| line[line.len() - unindented(line)..].trim_end_matches('\n').is_empty();
        let indents = lines().filter(|line| !is_blank(line)).map(|line| &line[..line.len() - unindented(line)]);
        let margin =
            indents.reduce(|one, other| &one[..one.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count()]);
        let mut decoded = Decoded::default();
        for line in lines() {
            let cut = if is_blank(line) { line.len() - unindented(line) } else { margin.map_or(0, str::len) };
            decoded.append(self, &line[cut..]);
        }
        decoded.finish()
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        match self {
            Self::Verbatim { value, .. } => value,
            Self::Decoded(decoded) => &decoded.value,
        }
    }

    /// Where the file has `part`, which must be a slice of [`as_str`](Self::as_str).
    #[inline]
    pub fn span_of(&self, part: &str) -> Span {
        let offset = offset_in(self.as_str(), part);
        let start = self.offset_in_file(offset);
        // A string that is joined from constants may end before it starts.
        Span::new(start..self.offset_in_file(offset + part.len()).max(start))
    }

    /// The parts of the file that the string is made of. What a slice or a split has dropped is in none of them.
    pub fn pieces(&self) -> Vec<Span> {
        let Self::Decoded(decoded) = self else { return vec![self.span_of(self.as_str())] };
        let ends = decoded.anchors.iter().skip(1).map(|&(from, _)| from).chain([decoded.value.len() as u32]);
        let piece =
            |(&(from, to), end): (&(u32, u32), u32)| Span::new(to as usize..(to + end.saturating_sub(from)) as usize);
        decoded.anchors.iter().zip(ends).map(piece).collect()
    }

    #[inline]
    pub fn offset_in_file(&self, offset: usize) -> usize {
        match self {
            Self::Verbatim { start, .. } => *start as usize + offset,
            Self::Decoded(decoded) => decoded.offset_in_file(offset),
        }
    }
}

impl Decoded {
    /// Adds `piece`, which the file spells at `span`: as it is, or as the escape of one character.
    pub fn push(&mut self, piece: &str, span: Span) {
        self.anchor_at(span.start());
        self.value += piece;
        self.anchor_at(span.end());
    }

    pub fn push_character(&mut self, character: char, span: Span) {
        self.push(character.encode_utf8(&mut [0; 4]), span);
    }

    /// Adds `part`, which must be a slice of `text`.
    pub fn append(&mut self, text: &Text, part: &str) {
        let offset = offset_in(text.as_str(), part);
        self.anchor_at(text.offset_in_file(offset));
        if let Text::Decoded(other) = text {
            let first = other.anchors.partition_point(|&(from, _)| from as usize <= offset);
            let inside = other.anchors[first..].iter().take_while(|&&(from, _)| from as usize <= offset + part.len());
            let length = self.value.len() as u32;
            self.anchors.extend(inside.map(|&(from, to)| (length + from - offset as u32, to)));
        }
        self.value += part;
    }

    pub fn finish<'a>(self) -> Text<'a> {
        Text::Decoded(Box::new(self))
    }

    fn anchor_at(&mut self, in_file: usize) {
        let in_step = |&(from, to): &(u32, u32)| to as usize + (self.value.len() - from as usize) == in_file;
        if !self.anchors.last().is_some_and(in_step) {
            self.anchors.push((self.value.len() as u32, in_file as u32));
        }
    }

    fn offset_in_file(&self, offset: usize) -> usize {
        let passed = self.anchors.partition_point(|&(from, _)| from as usize <= offset);
        self.anchors[..passed].last().map_or(0, |&(from, to)| to as usize + (offset - from as usize))
    }
}

/// Where `part` starts in `whole`, of which it must be a slice.
#[inline]
pub fn offset_in(whole: &str, part: impl AsRef<[u8]>) -> usize {
    part.as_ref().as_ptr().addr() - whole.as_ptr().addr()
}
