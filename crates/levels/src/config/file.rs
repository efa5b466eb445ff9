//! Finds, parses and validates one pargate.toml, and matches paths against its patterns.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pargate_formats::source_text::{Source, Span};
use pargate_formats::{encoding, paths};
use toml::Spanned;

use super::pattern::{Pattern, PatternSet};
use super::placement;
use super::rules::Rules;
use super::table::Table;
use crate::error::{Cause, FileError};
use crate::text::clip;

/// The name of the config file.
pub const FILE_NAME: &str = "pargate.toml";
const MAX_BYTES: usize = 16 << 20;

/// One parsed pargate.toml. The default value stands for a game that has no such file.
#[derive(Debug, Default)]
pub struct Config {
    /// The file's text, or `None` if there is no file.
    pub source: Option<Arc<Source>>,
    /// The patterns of `files`, relative to the working folder if the config's own path is.
    pub files: Vec<Pattern>,
    /// The patterns of `files` again, as absolute paths.
    absolute_files: PatternSet,
    exclude: PatternSet,
    /// The folder that contains the file, with all symbolic links resolved.
    home: PathBuf,
    /// The top-level table.
    pub(super) top: Table,
    /// The `[file."..."]` tables, in file order.
    pub(super) file_tables: Vec<FileTable>,
    /// The pattern of each of the `file_tables`, at the same index.
    file_patterns: PatternSet,
}

/// A `[file."..."]` table, with its pattern as written.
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
    #[error("{}", clip(error.message().trim_end(), 500))]
    Toml { error: toml::de::Error, help: Option<String> },
    #[error("this is not a glob: {}", .0.kind())]
    Glob(globset::Error),
    #[error("`files`, `exclude`, `unanswered` and `[file]` belong at the top level, not under `[file]`")]
    TopLevelKeyInFileTable,
    #[error("`rules-command` replaces `rules`, `runtime`, `scripts` and `stubs`, so one table cannot have both")]
    RulesAndCommand,
}

impl Cause for BadConfig {
    fn code(&self) -> &'static str {
        "bad-config"
    }

    fn help(&self) -> Option<String> {
        match self {
            Self::Toml { help, .. } => help.clone(),
            Self::Glob(_) => Some("to match a bracket itself, write `[[]` or `[{]`".into()),
            _ => None,
        }
    }
}

/// Returns the path of the pargate.toml in `folder`, or else in the nearest folder above it.
pub fn nearest(folder: &Path) -> Option<PathBuf> {
    let folder = folder.canonicalize().ok()?;
    let mut candidates = folder.ancestors().map(|above| above.join(FILE_NAME));
    let found = candidates.find(|path| paths::is_present(path) && !path.is_dir())?;
    Some(paths::relative(&found, Path::new(".")))
}

impl Config {
    /// Reads and parses the config file at `path`.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let bytes = paths::read(path, MAX_BYTES).map_err(|error| FileError::new(path, BadConfig::Unreadable(error)))?;
        if bytes.len() > MAX_BYTES { Err(FileError::new(path, BadConfig::TooLarge)) } else { Self::parse(path, &bytes) }
    }

    /// Parses and validates a config file's content. Its patterns are relative to the folder of `path`.
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        let source = Arc::new(Source::new(path, encoding::decode(bytes, None).0));
        let error_at = |range, cause| FileError::at(&source, Span::new(range), cause);
        let mut top: Table = toml::from_str(&source.text).map_err(|error: toml::de::Error| {
            let help = placement::help(&source, &error);
            error_at(error.span().unwrap_or_default(), BadConfig::Toml { error, help })
        })?;

        let home_as_given = path.parent().unwrap_or(Path::new(""));
        let home = paths::folder(path).canonicalize().unwrap_or_default();
        let pattern = |home: &Path, text: &Path, range| {
            Pattern::new(home, text).map_err(|error| error_at(range, BadConfig::Glob(error)))
        };
        let files = top.files.iter().map(|text| pattern(home_as_given, text.get_ref(), text.span()));
        let files = files.collect::<Result<_, _>>()?;
        let absolute_files = top.files.iter().map(|text| pattern(&home, text.get_ref(), text.span()));
        let absolute_files = PatternSet::new(absolute_files.collect::<Result<_, _>>()?);
        let exclude = top.exclude.iter().map(|text| pattern(&home, text.get_ref(), text.span()));
        let exclude = PatternSet::new(exclude.collect::<Result<_, _>>()?);

        let mut file_tables = Vec::new();
        for (name, table) in std::mem::take(&mut top.file) {
            let lists = table.files.iter().chain(&table.exclude).map(Spanned::span);
            let lists = lists.chain(table.unanswered.iter().map(Spanned::span));
            if let Some(range) = lists.chain(table.file.keys().map(Spanned::span)).next() {
                return Err(error_at(range, BadConfig::TopLevelKeyInFileTable));
            }
            file_tables.push(FileTable { name, table });
        }
        file_tables.sort_by_key(|file| file.name.span().start);
        for table in file_tables.iter().map(|file| &file.table).chain([&top]) {
            if let Some(command) = table.rules_command.as_ref().filter(|_| table.rules().is_for_module()) {
                return Err(error_at(command.span(), BadConfig::RulesAndCommand));
            }
        }
        let file_patterns = file_tables.iter().map(|it| pattern(&home, it.name.get_ref().as_ref(), it.name.span()));
        let file_patterns = PatternSet::new(file_patterns.collect::<Result<_, _>>()?);
        Ok(Self { source: Some(source), files, absolute_files, exclude, home, top, file_tables, file_patterns })
    }

    /// Returns the top-level table and then the `[file]` tables at these indices, from the lowest precedence to the
    /// highest.
    pub(super) fn tables<'a>(&'a self, indices: &'a [usize]) -> impl Iterator<Item = &'a Table> {
        std::iter::once(&self.top).chain(indices.iter().map(|&index| &self.file_tables[index].table))
    }

    /// Returns the game's own rules for a file that the `[file]` tables at these indices apply to.
    pub(super) fn rules(&self, indices: &[usize]) -> Option<Arc<Rules>> {
        let stated = self.tables(indices).map(Table::rules).reduce(|weaker, stronger| stronger.or(weaker))?;
        stated.rules(&self.source.as_ref()?.path, &self.home).map(Arc::new)
    }

    /// Returns the rules that each table names, for the tables that name any.
    pub fn all_rules(&self) -> Vec<Arc<Rules>> {
        let names_rules = |&index: &usize| {
            let stated = self.file_tables[index].table.rules();
            stated.module.is_some() || stated.command.is_some()
        };
        let of_files = (0..self.file_tables.len()).filter(names_rules).map(|index| self.rules(&[index]));
        std::iter::once(self.rules(&[])).chain(of_files).flatten().collect()
    }

    /// Returns whether `path` belongs to this config: it is inside the config's folder, perhaps by way of a symbolic
    /// link there, or `files` matches it.
    pub fn includes(&self, path: &Path) -> bool {
        let is_below = !paths::is_standard_input(path) && self.resolve_to_home(path).starts_with(&self.home);
        is_below || !self.matching(&self.absolute_files, path).is_empty()
    }

    /// Returns whether `exclude` matches `path` or a folder above it.
    pub fn excludes(&self, path: &Path) -> bool {
        !self.matching(&self.exclude, path).is_empty()
    }

    /// Returns the indices of the `[file]` tables that apply to `path`.
    pub(super) fn tables_for(&self, path: &Path) -> Vec<usize> {
        self.matching(&self.file_patterns, path)
    }

    /// Returns the patterns of the `[file]` tables that apply to `path`, from the lowest precedence to the highest.
    pub fn table_names_for(&self, path: &Path) -> Vec<&str> {
        self.tables_for(path).into_iter().map(|index| self.file_tables[index].name.get_ref().as_str()).collect()
    }

    /// Returns `path` as a `[file."..."]` table would name it.
    pub(crate) fn name_of(&self, path: &Path) -> String {
        let path = self.resolve_to_home(path);
        paths::display(path.strip_prefix(&self.home).unwrap_or(&path))
    }

    fn matching(&self, patterns: &PatternSet, path: &Path) -> Vec<usize> {
        let cannot_match = patterns.is_empty() || paths::is_standard_input(path);
        if cannot_match { Vec::new() } else { patterns.matching(&self.resolve_to_home(path)) }
    }

    /// Returns the absolute path in the form that this config's patterns match. Symbolic links on the way to the
    /// config's folder are resolved, and those inside the folder are not.
    fn resolve_to_home(&self, path: &Path) -> PathBuf {
        let path = paths::absolute(path);
        if path.starts_with(&self.home) {
            return path;
        }
        let resolve_via = |above: &Path| {
            let real = above.canonicalize().ok().filter(|real| real.starts_with(&self.home))?;
            Some(real.join(path.strip_prefix(above).ok()?))
        };
        let outermost = path.ancestors().filter_map(resolve_via).last();
        outermost.unwrap_or(path)
    }
}

/// Returns those of the default level paths that exist in `folder`. They are checked when `files` is not set.
pub(crate) fn default_paths_in(folder: &Path) -> Vec<PathBuf> {
    let paths = ["levels/levels.json", "levels.json", "levels"].map(|name| folder.join(name));
    paths.into_iter().filter(|path| paths::is_present(path)).collect()
}
