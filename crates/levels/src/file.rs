//! A level file in memory.

use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use pargate_formats::encoding::{self, FileEncoding};
use pargate_formats::format::Format;
use pargate_formats::ldtk::Definitions;
use pargate_formats::limits::{FormatLimit, MAX_BYTES};
use pargate_formats::paths;
use pargate_formats::source_text::{Source, Span};

use crate::config::file::default_paths_in;
use crate::config::pattern::Pattern;
use crate::config::rules::Rules;
use crate::config::settings::Settings;
use crate::error::FileError;
use crate::load_error::LoadError;

/// The number of bytes at the start of a file that are examined to detect its kind.
pub(crate) const HEAD_BYTES: usize = 1024;

/// A file's contents, with the settings that apply to it.
#[derive(Debug)]
pub struct File {
    /// The path and the decoded text.
    pub source: Arc<Source>,
    /// The contents before decoding.
    pub bytes: Vec<u8>,
    /// How the text was encoded, so that `--fix` can write it back in the same way.
    pub saved: FileEncoding,
    /// The settings from the file's config and the command line.
    pub settings: Settings,
    /// How the file came into the run.
    pub origin: Origin,
    /// The definitions from the file's LDtk project, if that project saves each level in a separate file.
    pub(crate) ldtk_definitions: Option<Arc<Definitions>>,
    /// For each level that a module built, the value at `keys.requires` as its host read it from the level itself. That
    /// includes what JSON loses, such as a getter or an inherited member.
    pub(crate) built_requires: Vec<serde_json::Value>,
}

/// How a file came into the run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// The file's own path was given, so it must hold levels.
    Named,
    /// A folder or a glob contains the file, so it need not hold levels.
    Found,
    /// The file is in a searched folder, and is a source file or has an unknown extension. No levels are taken from it,
    /// and it is an error if it holds boards.
    Scanned,
}

impl File {
    /// Reads and decodes the file at `path`. Fails if it cannot be read, or if it is a level file over the size limit.
    pub fn open(path: &Path, settings: Settings, origin: Origin) -> Result<Self, FileError> {
        let bytes = paths::read(path, MAX_BYTES).map_err(|error| FileError::new(path, LoadError::Unreadable(error)))?;
        if bytes.len() > MAX_BYTES && !may_hold_any_data(path, origin) {
            return Err(FileError::new(path, LoadError::OverLimit(FormatLimit::Bytes.into())));
        }
        Ok(Self::new(path, bytes, settings, origin))
    }

    /// Whether the start of the file at `path` looks like text, so that the rest is worth reading.
    pub fn starts_like_text(path: &Path) -> io::Result<bool> {
        paths::read(path, HEAD_BYTES).map(|head| is_text(&head))
    }

    /// Reads the rest of a file that is over the size limit, in chunks. The chunks overlap by more than the size of any
    /// board, so that each board is whole in one of them.
    pub(crate) fn later_chunks(&self) -> impl Iterator<Item = io::Result<Self>> {
        const OVERLAP: usize = 1 << 20;
        let chunk = move |index: u64| {
            let mut bytes = Vec::new();
            let mut file = std::fs::File::open(&self.source.path)?;
            file.seek(SeekFrom::Start(index * (MAX_BYTES - OVERLAP) as u64))?;
            file.take(MAX_BYTES as u64).read_to_end(&mut bytes)?;
            Ok(self.with_bytes(bytes))
        };
        let is_over_limit = self.bytes.len() > MAX_BYTES;
        (1..).map(chunk).take_while(move |chunk: &io::Result<Self>| {
            is_over_limit && !chunk.as_ref().is_ok_and(|it| it.bytes.is_empty())
        })
    }

    /// Creates a file from bytes that are already in memory.
    pub fn new(path: &Path, bytes: Vec<u8>, settings: Settings, origin: Origin) -> Self {
        let (text, saved) = encoding::decode(&bytes, settings.encoding);
        Self {
            source: Arc::new(Source::new(path, text)),
            bytes,
            saved,
            settings,
            origin,
            ldtk_definitions: None,
            built_requires: Vec::new(),
        }
    }

    /// Creates a virtual file, at the path of `rules`, from the JSON that their `levels()` returned. `requires`
    /// has each level's value at `keys.requires`, if the host looked it up.
    pub fn from_rules_levels(
        rules: &Arc<Rules>,
        json: String,
        requires: Vec<serde_json::Value>,
        mut settings: Settings,
    ) -> Self {
        settings.rules = Some(Arc::clone(rules));
        settings.encoding = None;
        settings.keys.levels = None;
        let mut file = Self::new(&rules.path, json.into(), settings, Origin::Named);
        Arc::get_mut(&mut file.source).expect("nothing shares a new source").is_generated = true;
        Self { built_requires: requires, ..file }
    }

    /// Returns a copy of this file with other contents.
    pub fn with_bytes(&self, bytes: Vec<u8>) -> Self {
        let ldtk_definitions = self.ldtk_definitions.clone();
        Self { ldtk_definitions, ..Self::new(&self.source.path, bytes, self.settings.clone(), self.origin) }
    }

    /// Returns the format that the file is parsed as.
    pub(crate) fn format(&self) -> Format {
        match Format::of(&self.source) {
            _ if self.source.is_generated => Format::Json,
            Format::Source(_) if self.settings.reads_as_text => Format::Text,
            format => format,
        }
    }

    /// Whether the file may have nothing to do with levels. Such a file is skipped, even if it is malformed, unless it
    /// shows a sign of a level.
    pub(crate) fn may_hold_any_data(&self) -> bool {
        may_hold_any_data(&self.source.path, self.origin)
    }

    /// Whether finding no level in this file is an error.
    pub(crate) fn must_hold_levels(&self) -> bool {
        self.origin == Origin::Named
            || match paths::extension(&self.source.path).as_str() {
                "slc" | "sok" | "xsb" => true,
                // XML under this extension is either a misnamed pack or broken JSON.
                "json" => Format::of(&self.source) == Format::Slc,
                _ => false,
            }
    }

    /// Returns the file's path as pargate.toml would spell it.
    pub(crate) fn name_in_config(&self) -> String {
        self.spelled_for_config(&self.source.path)
    }

    fn spelled_for_config(&self, path: &Path) -> String {
        let config = &self.settings.config;
        let name = if config.source.is_some() { config.name_of(path) } else { paths::display(path) };
        if name.is_empty() { ".".into() } else { name }
    }

    /// Returns a value for the `files` setting that keeps what a run without paths already reads, and adds this file.
    pub(crate) fn files_setting_with_this(&self) -> Vec<String> {
        let config = &self.settings.config;
        let mut paths: Vec<_> = config.files.iter().map(Pattern::full_path).collect();
        if paths.is_empty() {
            let home = config.source.as_ref().map_or(Path::new(""), |source| paths::folder(&source.path));
            paths = default_paths_in(home);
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

    /// Returns an error if the file looks like UTF-16 without a byte order mark. In UTF-16, every other byte of a board
    /// is NUL, while a file in an 8-bit encoding has NULs only between its boards, if at all.
    pub(crate) fn unmarked_utf16(&self) -> Option<FileError> {
        let head = &self.source.text.as_bytes()[..self.source.text.len().min(HEAD_BYTES)];
        // A board in UTF-16 is half NULs. A quarter is enough, which leaves room for text that is not ASCII.
        let is_wide = head.iter().filter(|&&byte| byte == 0).count() > head.len() / 4;
        is_wide.then(|| FileError::new(&self.source.path, LoadError::UnmarkedUtf16 { is_big_endian: head[0] == 0 }))
    }

    pub(crate) fn without_nuls(&self) -> Self {
        self.with_bytes(self.bytes.iter().copied().filter(|&byte| byte != 0).collect())
    }

    /// Checks that the `encoding` setting fits the file, since a wrong one can corrupt or hide a level. A file that is
    /// valid UTF-8 and yields no level fails only if decoding hid its walls. Any other file fails if decoding lost
    /// bytes.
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

    /// Whether the contents came from standard input.
    pub fn is_standard_input(&self) -> bool {
        paths::is_standard_input(&self.source.path)
    }
}

/// Whether a file may have nothing to do with levels. A JSON, XML or text file in a level folder is assumed to be meant
/// for levels, but a file in another general format, such as TOML or YAML, is not.
fn may_hold_any_data(path: &Path, origin: Origin) -> bool {
    let is_for_levels = ["json", "jsonc", "slc", "xml", "sok", "txt", "xsb"].contains(&paths::extension(path).as_str());
    origin == Origin::Scanned || origin == Origin::Found && !is_for_levels && Format::by_extension(path).is_some()
}

/// Whether `bytes` look like text: they have a byte order mark, or at most 1% are control characters. White space and
/// the control characters that old level collections use do not count.
pub(crate) fn is_text(bytes: &[u8]) -> bool {
    let is_control = |byte: &&u8| **byte < b' ' && !b"\0\t\n\r\x0C\x1A\x1B".contains(byte);
    encoding_rs::Encoding::for_bom(bytes).is_some() || bytes.iter().filter(is_control).count() <= bytes.len() / 100
}
