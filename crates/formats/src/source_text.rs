//! A file's text, and places in it.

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
    pub fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    /// The empty span at `offset`.
    pub fn at(offset: usize) -> Self {
        Self::new(offset..offset)
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    /// The least span that holds both.
    pub fn join(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// The empty span at the start of this one.
    pub fn head(self) -> Self {
        Self { end: self.start, ..self }
    }
}

#[derive(Debug)]
pub struct Source {
    pub path: PathBuf,
    /// The path as reports show it. Two that are not UTF-8 may show alike.
    pub name: String,
    /// The decoded text, with each lone CR turned into LF, which moves no offset.
    pub text: String,
    line_starts: Vec<u32>,
    /// The characters before each block of bytes, so that columns stay cheap in a one-line file.
    block_starts: Vec<usize>,
}

const BLOCK: usize = 256;

fn characters(utf8: &[u8]) -> usize {
    if utf8.is_ascii() { utf8.len() } else { utf8.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() }
}

impl Source {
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
        let mut block_starts = vec![0];
        for block in text.as_bytes().chunks(BLOCK) {
            block_starts.push(block_starts[block_starts.len() - 1] + characters(block));
        }
        Self { path: path.into(), name: paths::display(path), text, line_starts, block_starts }
    }

    /// The line that holds `offset`, counted from 1.
    pub fn line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start as usize <= offset)
    }

    /// The column of `offset` in characters, counted from 1.
    pub fn column(&self, offset: usize) -> usize {
        let before =
            |end: usize| self.block_starts[end / BLOCK] + characters(&self.text.as_bytes()[end / BLOCK * BLOCK..end]);
        before(offset) - before(self.line_range(self.line(offset)).start) + 1
    }

    /// The bytes of a line, without its line end.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let start = self.line_starts[line - 1] as usize;
        let end = self.line_starts.get(line).map_or(self.text.len(), |&next| next as usize);
        start..start + self.text[start..end].trim_end_matches(['\r', '\n']).len()
    }
}
