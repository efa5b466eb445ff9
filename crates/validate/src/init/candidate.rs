//! A file that may hold levels.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pargate_formats::format::Format;
use pargate_formats::paths;
use pargate_levels::config::settings::Settings;
use pargate_levels::error::FileError;
use pargate_levels::file::{File, Origin};
use pargate_levels::inspect::{LdtkProject, RawSymbol};

use super::role::Role;

/// Only about this much of a text collection is read. Any other format can only be parsed whole.
const MAX_TEXT_BYTES: usize = 256 << 10;
/// A byte of source code takes about this many times the time and the memory of a byte of data.
const SOURCE_COST: usize = 3;

/// The file's contents are read anew whenever they are needed, so that no repository fills the memory.
#[derive(Debug, Clone)]
pub(super) struct Candidate {
    /// The file's path from the game's folder.
    pub name: String,
    pub path: PathBuf,
    /// The file's length in bytes.
    pub size: usize,
    pub role: Role,
    /// Whether the gate already sees a level in the file. If not, it only has grids, which a legend may show to be
    /// levels.
    pub shows_level: bool,
    /// The project that the file is a level of.
    pub project: Option<Arc<LdtkProject>>,
    /// This is empty if the file has not been parsed.
    pub outline: Outline,
}

/// What a first parse of a file showed.
#[derive(Debug, Clone, Default)]
pub(super) struct Outline {
    pub level_count: usize,
    pub symbols: BTreeSet<RawSymbol>,
    /// The paths of the levels' numbers and flags.
    pub keys: BTreeSet<String>,
}

impl Candidate {
    /// `folder` is the game's.
    pub fn new(folder: &Path, path: &Path) -> Self {
        let name =
            paths::display(&path.strip_prefix(folder).map_or_else(|_| paths::relative(path, folder), PathBuf::from));
        Self {
            role: Role::of(&name).0,
            name,
            path: path.strip_prefix(".").unwrap_or(path).to_owned(),
            size: path.metadata().map_or(0, |found| usize::try_from(found.len()).unwrap_or(usize::MAX)),
            shows_level: false,
            project: None,
            outline: Outline::default(),
        }
    }

    /// Returns whether only the start of the file is read.
    pub fn is_cut(&self) -> bool {
        self.size > MAX_TEXT_BYTES && self.is_plain_text()
    }

    pub fn is_plain_text(&self) -> bool {
        matches!(Format::by_extension(&self.path), None | Some(Format::Text))
    }

    /// Returns whether the file is in a programming language that the reader parses.
    pub fn is_source(&self) -> bool {
        Format::is_source_file(&self.path)
    }

    /// Returns the work of reading the file once, in bytes of data.
    pub fn cost(&self) -> usize {
        match self.size {
            _ if self.is_cut() => MAX_TEXT_BYTES,
            size if self.is_source() => size.saturating_mul(SOURCE_COST),
            size => size,
        }
    }

    pub fn open(&self, settings: Settings, origin: Origin) -> Result<File, FileError> {
        if let Some(project) = &self.project {
            return Ok(project.complete(File::open(&self.path, settings, origin)?));
        }
        let head = self.is_cut().then(|| paths::read(&self.path, MAX_TEXT_BYTES).ok()).flatten();
        let Some(mut bytes) = head else { return File::open(&self.path, settings, origin) };
        // The cut comes at a blank line, so that it leaves no half of a board.
        let starts_blank_line = |&at: &usize| bytes[at..].starts_with(b"\n\n") || bytes[at..].starts_with(b"\n\r\n");
        bytes.truncate((0..bytes.len()).rfind(starts_blank_line).unwrap_or(bytes.len()));
        Ok(File::new(&self.path, bytes, settings, origin))
    }
}
