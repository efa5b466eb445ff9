//! One pargate.toml: finding it, checking it, and the files that it names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pargate_formats::source_text::{Source, Span};
use pargate_formats::{encoding, paths};
use toml::Spanned;

use super::pattern::{Pattern, Patterns};
use super::rules::Rules;
use super::table::Table;
use crate::error::{Cause, FileError};
use crate::text::clip;

pub const FILE_NAME: &str = "pargate.toml";
const MAX_BYTES: usize = 16 << 20;

/// The default is that of a game without the file.
#[derive(Debug, Default)]
pub struct Config {
    pub source: Option<Arc<Source>>,
    pub files: Vec<Pattern>,
    /// The same patterns, as absolute paths.
    covered: Patterns,
    exclude: Patterns,
    /// Its folder, with every link followed.
    home: PathBuf,
    pub(super) top: Table,
    /// In the order of the file.
    pub(super) file_tables: Vec<FileTable>,
    /// One for each of those.
    file_patterns: Patterns,
}

#[derive(Debug)]
pub(super) struct FileTable {
    pub name: Spanned<String>,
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
    #[error("`rules-command` takes the place of `rules` and `runtime`, so one table cannot have both")]
    TwoPrograms,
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
pub fn nearest(folder: &Path) -> Option<PathBuf> {
    let folder = folder.canonicalize().ok()?;
    let mut candidates = folder.ancestors().map(|above| above.join(FILE_NAME));
    let found = candidates.find(|path| paths::is_taken(path) && !path.is_dir())?;
    Some(paths::relative(&found, Path::new(".")))
}

impl Config {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let bytes = paths::read(path, MAX_BYTES).map_err(|error| FileError::new(path, BadConfig::Unreadable(error)))?;
        if bytes.len() > MAX_BYTES { Err(FileError::new(path, BadConfig::TooLarge)) } else { Self::parse(path, &bytes) }
    }

    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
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
        let covered = top.files.iter().map(|text| pattern(&home, text.get_ref(), text.span()));
        let covered = Patterns::new(covered.collect::<Result<_, _>>()?);
        let exclude = top.exclude.iter().map(|text| pattern(&home, text.get_ref(), text.span()));
        let exclude = Patterns::new(exclude.collect::<Result<_, _>>()?);

        let mut file_tables = Vec::new();
        for (name, table) in std::mem::take(&mut top.file) {
            let lists = table.files.iter().chain(&table.exclude).map(Spanned::span);
            if let Some(range) = lists.chain(table.file.keys().map(Spanned::span)).next() {
                return Err(fault(range, BadConfig::Misplaced));
            }
            file_tables.push(FileTable { name, table });
        }
        file_tables.sort_by_key(|file| file.name.span().start);
        for table in file_tables.iter().map(|file| &file.table).chain([&top]) {
            let has_module = table.rules().module.is_some() || table.rules().runtime.is_some();
            if let Some(command) = table.rules_command.as_ref().filter(|_| has_module) {
                return Err(fault(command.span(), BadConfig::TwoPrograms));
            }
        }
        let file_patterns = file_tables.iter().map(|it| pattern(&home, it.name.get_ref().as_ref(), it.name.span()));
        let file_patterns = Patterns::new(file_patterns.collect::<Result<_, _>>()?);
        Ok(Self { source: Some(source), files, covered, exclude, home, top, file_tables, file_patterns })
    }

    /// The top and then the `[file]` tables at these places, which is the weakest first.
    pub(super) fn tables<'a>(&'a self, places: &'a [usize]) -> impl Iterator<Item = &'a Table> {
        std::iter::once(&self.top).chain(places.iter().map(|&place| &self.file_tables[place].table))
    }

    /// Those of a file to which the `[file]` tables at these places apply.
    pub(super) fn rules(&self, places: &[usize]) -> Option<Arc<Rules>> {
        let stated = self.tables(places).map(Table::rules).reduce(|weaker, stronger| stronger.or(weaker))?;
        stated.rules(&self.source.as_ref()?.path, &self.home).map(Arc::new)
    }

    /// Those that its tables name.
    pub fn all_rules(&self) -> Vec<Arc<Rules>> {
        let names_rules = |&place: &usize| {
            let stated = self.file_tables[place].table.rules();
            stated.module.is_some() || stated.command.is_some()
        };
        let of_files = (0..self.file_tables.len()).filter(names_rules).map(|place| self.rules(&[place]));
        std::iter::once(self.rules(&[])).chain(of_files).flatten().collect()
    }

    /// Whether `files` names the path, or the path as it is spelled leads through this config's folder.
    pub fn takes_in(&self, path: &Path) -> bool {
        let is_below = !paths::is_standard_input(path) && self.as_seen_from_home(path).starts_with(&self.home);
        is_below || !self.covering(&self.covered, path).is_empty()
    }

    pub fn excludes(&self, path: &Path) -> bool {
        !self.covering(&self.exclude, path).is_empty()
    }

    /// The places in `file_tables` of those that apply to `path`.
    pub(super) fn tables_for(&self, path: &Path) -> Vec<usize> {
        self.covering(&self.file_patterns, path)
    }

    /// The path as a `[file."..."]` would name it.
    pub(crate) fn name_of(&self, path: &Path) -> String {
        let path = self.as_seen_from_home(path);
        paths::display(path.strip_prefix(&self.home).unwrap_or(&path))
    }

    fn covering(&self, patterns: &Patterns, path: &Path) -> Vec<usize> {
        let is_moot = patterns.is_empty() || paths::is_standard_input(path);
        if is_moot { Vec::new() } else { patterns.covering(&self.as_seen_from_home(path)) }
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

/// Returns the level files that a game without `files` has in this folder.
pub(crate) fn usual_paths_in(folder: &Path) -> Vec<PathBuf> {
    let paths = ["levels/levels.json", "levels.json", "levels"].map(|name| folder.join(name));
    paths.into_iter().filter(|path| paths::is_taken(path)).collect()
}
