//! Searches the text of one file for boards, without parsing it.

use std::path::Path;

use pargate_formats::format::Format;
use pargate_formats::limits::MAX_BYTES;
use pargate_formats::paths;
use pargate_levels::config::settings::Settings;
use pargate_levels::file::{File, Origin};
use pargate_levels::inspect;
use pargate_levels::other_languages::{self, PIPE_LEVELS};

use super::candidate::Candidate;
use super::scenes;

/// What the search of one file's text found.
pub(super) enum Sight {
    Binary,
    Text {
        has_board: bool,
    },
    /// The boards are in unit tests at the end of a source file.
    UnitTests,
    Unreadable {
        why: String,
        shows_level: bool,
    },
    OutOfTime,
}

/// A file that cannot be opened counts as text, so that its error is found and reported.
pub(super) fn is_text(path: &Path) -> bool {
    File::starts_like_text(path).unwrap_or(true)
}

pub(super) fn search(candidate: &Candidate) -> Sight {
    if !is_text(&candidate.path) {
        return Sight::Binary;
    }
    let file = match File::open(&candidate.path, Settings::default(), Origin::Scanned) {
        Ok(file) => file,
        Err(error) => return Sight::Unreadable { why: error.to_string(), shows_level: false },
    };
    if let Some(scene) = scenes::recognize(&candidate.name, &paths::extension(&candidate.path), &file.source.text) {
        let why = format!(
            "it is a {} scene with a tile map, which the gate cannot read; have the game export its levels as JSON, \
             or draw them in Tiled or LDtk",
            scene.engine
        );
        return Sight::Unreadable { why, shows_level: scene.is_like_level };
    }
    let first_board = inspect::first_board(&file);
    if first_board.is_some_and(|board| has_test_module(&file.source.text[..board.start()])) {
        return Sight::UnitTests;
    }
    let has_board = first_board.is_some();
    match obstacle(candidate) {
        Some(why) if has_board => Sight::Unreadable { why, shows_level: true },
        Some(why) if candidate.size > MAX_BYTES && Format::by_extension(&candidate.path).is_some() => {
            Sight::Unreadable { why, shows_level: false }
        }
        _ => Sight::Text { has_board },
    }
}

/// Returns why the gate cannot read this file, whatever its settings.
pub(super) fn obstacle(candidate: &Candidate) -> Option<String> {
    match other_languages::name_of(&candidate.path) {
        Some(language) => Some(format!("the gate does not read {language}; {PIPE_LEVELS}")),
        None => (candidate.size > MAX_BYTES).then(|| format!("it is over the gate's limit of {} MiB", MAX_BYTES >> 20)),
    }
}

/// Returns whether Rust code opens a module of unit tests, which by convention runs to the end of the file.
fn has_test_module(code: &str) -> bool {
    let opens_module = |line: &str| line.starts_with("mod ") && line.ends_with('{');
    code.lines().zip(code.lines().skip(1)).any(|(line, next)| line == "#[cfg(test)]" && opens_module(next))
}
