//! A level file in memory.

use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use pargate_formats::encoding::{self, Saved};
use pargate_formats::format::Format;
use pargate_formats::ldtk::Definitions;
use pargate_formats::limits::{Limit, MAX_BYTES};
use pargate_formats::paths;
use pargate_formats::source_text::{Source, Span};

use crate::config::file::usual_paths_in;
use crate::config::pattern::Pattern;
use crate::config::rules::Rules;
use crate::config::settings::Settings;
use crate::error::FileError;
use crate::load_error::LoadError;

/// This much of a file's start shows what kind of file it is.
pub(crate) const HEAD: usize = 1024;

#[derive(Debug)]
pub struct File {
    pub source: Arc<Source>,
    pub bytes: Vec<u8>,
    pub saved: Saved,
    pub settings: Settings,
    pub origin: Origin,
    /// Whether the text is not the file's, but the levels that it builds, as JSON.
    pub is_listed: bool,
    /// Those of its LDtk project, if that saves each level in a file of its own.
    pub(crate) ldtk_definitions: Option<Arc<Definitions>>,
}

/// How a file came into the run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// By its own name, so it must hold levels.
    Named,
    /// In a folder or by a glob, so it need not.
    Found,
    /// In a searched folder, as a source file or under an unknown extension. It is an error if it holds boards.
    Scanned,
}

impl File {
    pub fn open(path: &Path, settings: Settings, origin: Origin) -> Result<Self, FileError> {
        let bytes = paths::read(path, MAX_BYTES).map_err(|error| FileError::new(path, LoadError::Unreadable(error)))?;
        if bytes.len() > MAX_BYTES && !may_hold_any_data(path, origin) {
            return Err(FileError::new(path, LoadError::OverLimit(Limit::Bytes.into())));
        }
        Ok(Self::new(path, bytes, settings, origin))
    }

    /// Whether the file at `path` starts as text does, so that the rest of it is worth reading.
    pub(crate) fn starts_like_text(path: &Path) -> io::Result<bool> {
        paths::read(path, HEAD).map(|head| is_text(&head))
    }

    /// Returns the parts after the first of a file that is over the limit. They overlap by more than any board.
    pub(crate) fn later_parts(&self) -> impl Iterator<Item = io::Result<Self>> {
        const OVERLAP: usize = 1 << 20;
        let part = move |index: u64| {
            let mut bytes = Vec::new();
            let mut file = std::fs::File::open(&self.source.path)?;
            file.seek(SeekFrom::Start(index * (MAX_BYTES - OVERLAP) as u64))?;
            file.take(MAX_BYTES as u64).read_to_end(&mut bytes)?;
            Ok(self.with_bytes(bytes))
        };
        let is_over_limit = self.bytes.len() > MAX_BYTES;
        (1..).map(part).take_while(move |part: &io::Result<Self>| {
            is_over_limit && !part.as_ref().is_ok_and(|it| it.bytes.is_empty())
        })
    }

    pub fn new(path: &Path, bytes: Vec<u8>, settings: Settings, origin: Origin) -> Self {
        let (text, saved) = encoding::decode(&bytes, settings.encoding);
        Self {
            source: Arc::new(Source::new(path, text)),
            bytes,
            saved,
            settings,
            origin,
            is_listed: false,
            ldtk_definitions: None,
        }
    }

    /// The levels that `rules` build, which stand under its path.
    pub fn listed(rules: &Arc<Rules>, json: String, mut settings: Settings) -> Self {
        settings.rules = Some(Arc::clone(rules));
        settings.encoding = None;
        settings.keys.levels = None;
        Self { is_listed: true, ..Self::new(&rules.path, json.into(), settings, Origin::Named) }
    }

    /// The same file with other content.
    pub fn with_bytes(&self, bytes: Vec<u8>) -> Self {
        let ldtk_definitions = self.ldtk_definitions.clone();
        Self { ldtk_definitions, ..Self::new(&self.source.path, bytes, self.settings.clone(), self.origin) }
    }

    /// Whether it is passed over unless it shows a sign of a level, malformed or not.
    pub(crate) fn may_hold_any_data(&self) -> bool {
        may_hold_any_data(&self.source.path, self.origin)
    }

    /// Whether it is an error if it holds no level.
    pub(crate) fn must_hold_levels(&self) -> bool {
        self.origin == Origin::Named
            || match paths::extension(&self.source.path).as_str() {
                "slc" | "sok" | "xsb" => true,
                // XML under this extension is either a misnamed pack or broken JSON.
                "json" => Format::of(&self.source) == Format::Slc,
                _ => false,
            }
    }

    /// Returns its path as pargate.toml would spell it.
    pub(crate) fn name_in_config(&self) -> String {
        self.spelled_for_config(&self.source.path)
    }

    fn spelled_for_config(&self, path: &Path) -> String {
        let config = &self.settings.config;
        if config.source.is_some() { config.name_of(path) } else { paths::display(path) }
    }

    /// Returns a value for `files` under which this file is read, and all that a run with no path has now.
    pub(crate) fn files_with_it(&self) -> Vec<String> {
        let config = &self.settings.config;
        let mut paths: Vec<_> = config.files.iter().map(Pattern::spelled).collect();
        if paths.is_empty() {
            let home = config.source.as_ref().map_or(Path::new(""), |source| paths::folder(&source.path));
            paths = usual_paths_in(home);
        }
        if paths.is_empty() {
            paths.push(paths::folder(&self.source.path).into());
        }
        paths.iter().chain([&self.source.path]).map(|path| self.spelled_for_config(path)).collect()
    }

    /// Returns the encoding that the detector chose, unless that is UTF-8.
    pub(crate) fn detected_encoding(&self) -> Option<&'static str> {
        let encoding = self.saved.encoding;
        (self.settings.encoding.is_none() && encoding.output_encoding() != encoding_rs::UTF_8).then(|| encoding.name())
    }

    /// In UTF-16, every other byte of a board is NUL. A narrow file has a NUL at most between its boards.
    pub(crate) fn unmarked_utf16(&self) -> Option<FileError> {
        let head = &self.source.text.as_bytes()[..self.source.text.len().min(HEAD)];
        let is_wide = head.iter().filter(|&&byte| byte == 0).count() > head.len() / 4;
        is_wide.then(|| FileError::new(&self.source.path, LoadError::UnmarkedUtf16 { is_big_endian: head[0] == 0 }))
    }

    pub(crate) fn without_nuls(&self) -> Self {
        self.with_bytes(self.bytes.iter().copied().filter(|&byte| byte != 0).collect())
    }

    /// A wrong `encoding` may spoil a level, or hide it. It does no harm to notes in UTF-8 among the levels.
    pub(crate) fn check_stated_encoding(&self, holds_no_level: bool) -> Result<(), FileError> {
        let text = &self.source.text;
        let is_wrong = match self.settings.encoding.map(|_| str::from_utf8(&self.bytes)) {
            None => false,
            Some(Ok(as_utf8)) if holds_no_level => as_utf8.contains("###") && !text.contains("###"),
            Some(_) => self.saved.is_lossy,
        };
        let at = || Span::at(text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        if is_wrong {
            Err(FileError::at(&self.source, at(), LoadError::WrongEncoding(self.saved.encoding.name())))
        } else {
            Ok(())
        }
    }

    pub fn is_standard_input(&self) -> bool {
        paths::is_standard_input(&self.source.path)
    }
}

/// Among levels, a file of JSON, XML or text is taken to be meant for them. One of a general format is not.
fn may_hold_any_data(path: &Path, origin: Origin) -> bool {
    let is_for_levels = ["json", "jsonc", "slc", "xml", "sok", "txt", "xsb"].contains(&paths::extension(path).as_str());
    origin == Origin::Scanned || origin == Origin::Found && !is_for_levels && Format::by_extension(path).is_some()
}

/// Text has hardly any control characters, apart from white space and those that old level collections use.
pub(crate) fn is_text(bytes: &[u8]) -> bool {
    let is_control = |byte: &&u8| **byte < b' ' && !b"\0\t\n\r\x0C\x1A\x1B".contains(byte);
    encoding_rs::Encoding::for_bom(bytes).is_some() || bytes.iter().filter(is_control).count() <= bytes.len() / 100
}
