//! One pargate.toml: finding it, checking it, and the files that it names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::Spanned;

use super::pattern::Pattern;
use super::table::Table;
use crate::error::{Cause, FileError};
use crate::source::{Source, Span};
use crate::text::clip;
use crate::{encoding, paths};

pub(crate) const FILE_NAME: &str = "pargate.toml";
const MAX_BYTES: usize = 16 << 20;

/// The default is that of a game without the file.
#[derive(Debug, Default)]
pub(crate) struct Config {
    pub source: Option<Arc<Source>>,
    pub files: Vec<Pattern>,
    exclude: Vec<Pattern>,
    /// Its folder, with every link followed.
    home: PathBuf,
    pub(super) top: Table,
    /// In the order of the file.
    pub(super) file_tables: Vec<FileTable>,
}

#[derive(Debug)]
pub(super) struct FileTable {
    pub name: Spanned<String>,
    pattern: Pattern,
    pub table: Table,
}

#[derive(Debug, thiserror::Error)]
enum BadConfig {
    #[error("cannot read it: {0}")]
    Unreadable(std::io::Error),
    #[error("it is over the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("{}", clip(.0.message().trim_end(), 300))]
    Toml(toml::de::Error),
    #[error("this is not a glob: {}", .0.kind())]
    Glob(globset::Error),
    #[error("`files`, `exclude` and `[file]` belong at the top, not under `[file]`")]
    Misplaced,
}

impl Cause for BadConfig {
    fn code(&self) -> &'static str {
        "bad-config"
    }

    fn help(&self) -> Option<String> {
        matches!(self, Self::Glob(_)).then(|| "to match a bracket itself, write `[[]` or `[{]`".into())
    }
}

/// The path of the one in `folder`, or else of the nearest above it.
pub(crate) fn nearest(folder: &Path) -> Option<PathBuf> {
    let folder = folder.canonicalize().ok()?;
    let mut candidates = folder.ancestors().map(|above| above.join(FILE_NAME));
    let found = candidates.find(|path| paths::is_taken(path) && !path.is_dir())?;
    Some(paths::relative(&found, Path::new(".")))
}

impl Config {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let bytes = paths::read(path, MAX_BYTES).map_err(|error| FileError::new(path, BadConfig::Unreadable(error)))?;
        Self::parse(path, &bytes.ok_or_else(|| FileError::new(path, BadConfig::TooLarge))?)
    }

    pub(super) fn parse(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        let source = Arc::new(Source::new(path, encoding::decode(bytes, None).0));
        let fault = |range, cause| FileError::at(&source, Span::new(range), cause);
        let mut top: Table = toml::from_str(&source.text)
            .map_err(|error| fault(error.span().unwrap_or_default(), BadConfig::Toml(error)))?;

        let spelled_home = path.parent().unwrap_or(Path::new(""));
        let home = paths::folder(path).canonicalize().unwrap_or_default();
        let pattern = |home: &Path, text: &Path, range| {
            Pattern::new(home, text).map_err(|error| fault(range, BadConfig::Glob(error)))
        };
        let files = top.files.iter().map(|text| pattern(spelled_home, text.get_ref(), text.span()));
        let files = files.collect::<Result<_, _>>()?;
        let exclude = top.exclude.iter().map(|text| Ok(pattern(&home, text.get_ref(), text.span())?.absolute()));
        let exclude = exclude.collect::<Result<_, _>>()?;

        let mut file_tables = Vec::new();
        for (name, table) in std::mem::take(&mut top.file) {
            let lists = table.files.iter().chain(&table.exclude).map(Spanned::span);
            if let Some(range) = lists.chain(table.file.keys().map(Spanned::span)).next() {
                return Err(fault(range, BadConfig::Misplaced));
            }
            let pattern = pattern(&home, name.get_ref().as_ref(), name.span())?.absolute();
            file_tables.push(FileTable { name, pattern, table });
        }
        file_tables.sort_by_key(|file| file.name.span().start);
        Ok(Self { source: Some(source), files, exclude, home, top, file_tables })
    }

    pub fn excludes(&self, path: &Path) -> bool {
        if self.exclude.is_empty() {
            return false;
        }
        let path = self.as_seen_from_home(path);
        self.exclude.iter().any(|pattern| pattern.covers(&path))
    }

    /// The places in `file_tables` of those that apply to `path`.
    pub(super) fn tables_for(&self, path: &Path) -> Vec<usize> {
        if self.file_tables.is_empty() || paths::is_standard_input(path) {
            return Vec::new();
        }
        let path = self.as_seen_from_home(path);
        (0..self.file_tables.len()).filter(|&place| self.file_tables[place].pattern.covers(&path)).collect()
    }

    /// The absolute path as this file's patterns spell it: links on the way to its folder are
    /// followed, and those below it are not.
    fn as_seen_from_home(&self, path: &Path) -> PathBuf {
        let path = paths::absolute(path);
        if path.starts_with(&self.home) {
            return path;
        }
        let through = |above: &Path| {
            let real = above.canonicalize().ok().filter(|real| real.starts_with(&self.home))?;
            Some(real.join(path.strip_prefix(above).ok()?))
        };
        let outermost = path.ancestors().filter_map(through).last();
        outermost.unwrap_or(path)
    }
}
