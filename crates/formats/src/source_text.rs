//! A file's decoded text, with byte ranges, line numbers and columns in it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::paths;

/// A range of bytes in a [`Source`]'s text. The limit on file size keeps offsets within 32 bits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// Creates a span from a range of byte offsets.
    pub fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    /// Returns the empty span at `offset`.
    pub fn at(offset: usize) -> Self {
        Self::new(offset..offset)
    }

    /// Returns the offset of the first byte.
    pub fn start(self) -> usize {
        self.start as usize
    }

    /// Returns the offset just past the last byte.
    pub fn end(self) -> usize {
        self.end as usize
    }

    /// Returns the span as a range for slicing the text.
    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    /// Returns the smallest span that contains both spans.
    pub fn join(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    /// Returns whether `other` lies entirely inside this span.
    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// Returns the empty span at the start of this span.
    pub fn start_point(self) -> Self {
        Self { end: self.start, ..self }
    }
}

/// A file's path and decoded text, with an index for finding lines and columns.
#[derive(Debug)]
pub struct Source {
    /// The path that the file was read from.
    pub path: PathBuf,
    /// The path as reports show it. Two paths that are not valid UTF-8 may have the same name.
    pub name: String,
    /// The decoded text. Each CR without an LF after it is replaced by LF, which leaves all offsets unchanged.
    pub text: String,
    /// Whether the text is the output of the file's code, so that its lines cannot be found in the file.
    pub is_generated: bool,
    /// The byte offset of the start of each line.
    line_starts: Vec<u32>,
    /// The number of characters before each block of [`BLOCK_BYTES`] bytes. This keeps finding a column cheap in a file
    /// that is one long line.
    characters_before_block: Vec<usize>,
}

/// Finding a column scans at most this many bytes.
const BLOCK_BYTES: usize = 256;

/// Counts the characters that start in `utf8`, which are the bytes that are not continuation bytes.
fn count_characters(utf8: &[u8]) -> usize {
    if utf8.is_ascii() { utf8.len() } else { utf8.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() }
}

impl Source {
    /// Indexes the decoded `text` of the file at `path`.
    pub fn new(path: &Path, mut text: String) -> Self {
        if text.contains('\r') {
            let mut bytes = text.into_bytes();
            for at in 0..bytes.len() {
                if bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n') {
                    bytes[at] = b'\n';
                }
            }
            text = String::from_utf8(bytes).expect("one ASCII byte took the place of another");
        }
        let line_ends = memchr::memchr_iter(b'\n', text.as_bytes());
        let line_starts = std::iter::once(0).chain(line_ends.map(|at| at as u32 + 1)).collect();
        let mut characters_before_block = vec![0];
        let mut characters = 0;
        for block in text.as_bytes().chunks(BLOCK_BYTES) {
            characters += count_characters(block);
            characters_before_block.push(characters);
        }
        Self {
            path: path.into(),
            name: paths::display(path),
            text,
            is_generated: false,
            line_starts,
            characters_before_block,
        }
    }

    /// Returns the number of the line that contains `offset`, counted from 1.
    pub fn line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start as usize <= offset)
    }

    /// Returns the line that a report should name, or `None` if the text is generated.
    pub fn line_in_file(&self, offset: usize) -> Option<usize> {
        (!self.is_generated).then(|| self.line(offset))
    }

    /// Returns the column of `offset` in characters, counted from 1.
    pub fn column(&self, offset: usize) -> usize {
        let line_start = self.line_range(self.line(offset)).start;
        self.characters_before(offset) - self.characters_before(line_start) + 1
    }

    fn characters_before(&self, offset: usize) -> usize {
        let block = offset / BLOCK_BYTES;
        self.characters_before_block[block] + count_characters(&self.text.as_bytes()[block * BLOCK_BYTES..offset])
    }

    /// Returns the byte range of a line, without its line ending. Lines count from 1.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let start = self.line_starts[line - 1] as usize;
        let end = self.line_starts.get(line).map_or(self.text.len(), |&next| next as usize);
        start..start + self.text[start..end].trim_end_matches(['\r', '\n']).len()
    }
}
