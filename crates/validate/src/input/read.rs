//! One file to its levels: choosing a format, parsing, and locating.

use encoding_rs::WINDOWS_1252;

use super::file::{File, Origin};
use super::level::Level;
use super::limits::{Limit, MAX_BYTES};
use super::refusal::Refusal;
use super::syntax::document::{Format, SyntaxError};
use super::{locate, own_report, repeats, syntax};
use crate::error::FileError;
use crate::source::Span;

#[derive(Debug, Default)]
pub(crate) struct Content {
    pub levels: Vec<Level>,
    /// What looks like a level, and was not read.
    pub doubts: Vec<FileError>,
}

impl Content {
    /// Whether the file plainly holds no level.
    pub fn is_empty(&self) -> bool {
        self.levels.is_empty() && self.doubts.is_empty()
    }
}

pub(crate) fn whole(file: &File) -> Result<Content, FileError> {
    let mut content = unbuilt(file, &mut 0)?;
    content.levels.iter_mut().for_each(Level::build_board);
    Ok(content)
}

/// The levels, still without their boards. Every square that is drawn on the way is counted in `squares`.
pub(super) fn unbuilt(file: &File, squares: &mut usize) -> Result<Content, FileError> {
    let source = &file.source;
    if file.bytes.len() > MAX_BYTES {
        return Err(FileError::new(&source.path, Refusal::OverLimit(Limit::Bytes)));
    }
    let mut content = in_likeliest_format(file, squares)?;
    if content.levels.is_empty() && own_report::is_one(&source.text) {
        content.doubts.clear();
    }
    check_encoding(file, &content)?;
    let is_meant_for_levels = file.origin == Origin::Named || syntax::is_only_for_levels(&source.path);
    if content.is_empty() && is_meant_for_levels {
        let refusal = if file.is_listed { Refusal::NoneListed } else { Refusal::NoLevelInFile };
        return Err(FileError::new(&source.path, refusal));
    }
    repeats::flag_ids(&mut content.levels);
    Ok(content)
}

/// The wrong `encoding` may spoil a level, or hide it. It does no harm to notes in UTF-8 among the levels.
fn check_encoding(file: &File, content: &Content) -> Result<(), FileError> {
    if file.settings.encoding.is_none() {
        return Ok(());
    }
    let is_wrong = match str::from_utf8(&file.bytes) {
        Ok(text) if content.is_empty() => text.contains("###") && !file.source.text.contains("###"),
        _ => file.saved.is_lossy,
    };
    if is_wrong {
        let at = Span::at(file.source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        Err(FileError::at(&file.source, at, Refusal::WrongEncoding(file.saved.encoding.name())))
    } else {
        Ok(())
    }
}

/// The content tells the format, and the extension settles a doubt. Any file at all parses as text,
/// and broken JSON has rows in it too, so only a whole board shows that a file is text after all.
fn in_likeliest_format(file: &File, squares: &mut usize) -> Result<Content, FileError> {
    let text = &file.source.text;
    let has_whole_board = |content: &Content| content.levels.iter().any(Level::has_whole_board);
    match (syntax::by_opening(text), syntax::by_extension(&file.source.path)) {
        (None, None) => read_as(syntax::TEXT, file, squares),
        (None, Some(named)) => match read_as(syntax::TEXT, file, squares) {
            Ok(content) if has_whole_board(&content) => Ok(content),
            _ => read_as(named, file, squares),
        },
        (Some(shown), Some(named)) => match read_as(shown, file, squares) {
            Ok(content) if content.is_empty() && named.name != shown.name => read_as(named, file, squares),
            read => read,
        },
        (Some(shown), None) => {
            let error = match read_as(shown, file, squares) {
                Ok(content) => return Ok(content),
                Err(error) => error,
            };
            // A text file may open with a title such as `[Easy]`.
            let Ok(content) = read_as(syntax::TEXT, file, squares) else { return Err(error) };
            let is_explained = !content.is_empty() || file.origin == Origin::Found;
            let is_text = has_whole_board(&content) || is_explained && !(shown.is_unmistakable)(text);
            if is_text { Ok(content) } else { Err(error) }
        }
    }
}

fn read_as(format: &Format, file: &File, squares: &mut usize) -> Result<Content, FileError> {
    let source = &file.source;
    let document = (format.parse)(source, &file.settings).map_err(|error| match error {
        SyntaxError::OverLimit(limit) => FileError::new(&source.path, Refusal::OverLimit(limit)),
        SyntaxError::Malformed { at, why } => {
            let is_encoding_guessed = file.settings.encoding.is_none() && file.saved.encoding == WINDOWS_1252;
            FileError::at(source, Span::at(at), Refusal::Malformed { format: format.name, why, is_encoding_guessed })
        }
    })?;
    let (levels, doubts) = locate::levels(document, file, squares)?;
    Ok(Content { levels, doubts: doubts.into_errors(source) })
}
