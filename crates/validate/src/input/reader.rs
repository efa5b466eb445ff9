//! Tells a file's format, and collects its levels within the limits.

use std::sync::Arc;

use super::config::Config;
use super::{Choices, File, FileError, Level, Source, Span, json, repeats, slc, text};
use crate::paths;

pub(super) const MAX_LEVELS: usize = 100_000;
/// Run lengths and coordinates let a small file describe a great many squares.
const MAX_SQUARES: usize = 16_000_000;

/// What the reader of any format works with.
pub(super) struct Reader<'a> {
    pub file: &'a File,
    pub source: &'a Arc<Source>,
    pub config: &'a Config,
    flags: &'a Choices,
    levels: Vec<Level>,
    squares: usize,
}

impl Reader<'_> {
    /// The next level. Without an id of its own it has its position.
    pub fn start(&self, at: Span, id: Option<String>) -> Level {
        let place = self.levels.len();
        let id = id.unwrap_or_else(|| (place + 1).to_string());
        Level::new(self.source, at, place, self.config.terms(self.flags, &id), id)
    }

    pub fn add(&mut self, level: Level) -> Result<(), FileError> {
        let rows = &level.drawing.rows;
        self.squares += rows.len() * rows.iter().map(|row| row.squares.len().max(8)).max().unwrap_or(0);
        // Finding that a board is too large takes as long as reading the largest.
        self.squares += level.findings.iter().filter(|it| it.code == "too-large").count() * super::drawing::MAX_AREA;
        if self.levels.len() == MAX_LEVELS {
            return Err(self.too_many(&format!("{MAX_LEVELS} levels")));
        }
        if self.squares > MAX_SQUARES {
            return Err(self.too_many(&format!("{MAX_SQUARES} squares")));
        }
        self.levels.push(level);
        Ok(())
    }

    pub fn too_many(&self, limit: &str) -> FileError {
        FileError::new(&self.source.name, format!("it is over the limit of {limit} in one file"))
            .help("split it into several files")
    }
}

/// The file's levels. Its first character tells its format, and its extension settles a doubt.
pub(super) fn read(file: &File, flags: &Choices) -> Result<Vec<Level>, FileError> {
    let with = |format: fn(&mut Reader) -> Result<(), FileError>| {
        let mut reader =
            Reader { file, source: &file.source, config: &file.config, flags, levels: Vec::new(), squares: 0 };
        format(&mut reader)?;
        repeats::flag_ids(&mut reader.levels);
        Ok(reader.levels)
    };
    let by_extension = match &*paths::extension(&file.path) {
        "json" | "jsonc" => Some(json::read as fn(&mut Reader) -> _),
        "slc" | "xml" => Some(slc::read as _),
        _ => None,
    };
    let by_content = match file.source.text.trim_start().as_bytes() {
        [b'[' | b'{', ..] | [b'/', b'/' | b'*', ..] => Some(json::read as fn(&mut Reader) -> _),
        [b'<', ..] => Some(slc::read as _),
        _ => None,
    };
    // Broken JSON has rows in it too, so only a whole board shows that a file is text after all.
    let has_board = |levels: &Vec<Level>| levels.iter().any(|level| level.board.is_some());
    match (by_content, by_extension) {
        (Some(format), Some(_)) => with(format),
        // A text file may open with a title such as `[Easy]`.
        (Some(format), None) => with(format).or_else(|error| {
            with(text::read).ok().filter(|levels| has_board(levels) || file.in_folder && levels.is_empty()).ok_or(error)
        }),
        (None, Some(format)) => with(text::read).ok().filter(has_board).map_or_else(|| with(format), Ok),
        (None, None) => with(text::read),
    }
}
