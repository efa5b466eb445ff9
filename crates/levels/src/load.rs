//! Reads all the files of a run, and applies the checks and limits that span files.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use pargate_formats::paths;

use crate::config::overrides::OverrideUsage;
use crate::decode::Decoded;
use crate::discover::Files;
use crate::duplicates;
use crate::error::FileError;
use crate::file::Origin;
use crate::finding::Fault;
use crate::level::Level;
use crate::limits::{Limit, MAX_SQUARES, SQUARES_PER_BYTE, SQUARES_PER_LEVEL};
use crate::load_error::LoadError;
use crate::migrate::{self, RenamedId};
use crate::read::LevelCopy;

/// The levels of a run, and the errors that reading them produced.
#[derive(Debug, Default)]
pub struct LoadedLevels {
    /// The levels, in the order of their files.
    pub levels: Vec<Level>,
    /// The errors of files that could not be read at all, and of the run as a whole.
    pub errors: Vec<FileError>,
    /// The errors about what was not read. They fail the gate, but do not stop a tool that is asked about another level.
    pub unread: Vec<FileError>,
    /// Warnings about per-file and per-level tables in the configs.
    pub warnings: Vec<FileError>,
    /// The files that were found and clearly hold no level.
    pub skipped: Vec<PathBuf>,
    /// The former ids under which a snapshot may have stored the levels of each file.
    pub renamed: Vec<(PathBuf, Vec<RenamedId>)>,
    /// The copies that LDtk projects keep of separately saved levels, by the absolute path of each level's file.
    copies: HashMap<PathBuf, LevelCopy>,
}

impl LoadedLevels {
    /// Reads every file. If the run exceeds its limit on squares, the result has errors and no levels.
    pub fn new(files: &Files) -> Self {
        let mut loaded = Self { errors: files.errors.clone(), ..Self::default() };
        let mut overrides = OverrideUsage::default();
        let bytes: usize = files.files.iter().map(|file| file.bytes.len()).sum();
        let mut squares_left = MAX_SQUARES + SQUARES_PER_BYTE * bytes;
        let mut decoded = Vec::new();
        for file in &files.files {
            let mut squares = 0;
            let read = migrate::read(file, &mut squares);
            let levels = read.as_ref().map_or(0, |(content, _)| content.levels.len());
            let Some(left) = squares_left.checked_sub(squares.min(MAX_SQUARES) + SQUARES_PER_LEVEL * levels) else {
                loaded.errors.push(FileError::new(&file.source.path, LoadError::OverLimit(Limit::SquaresInRun)));
                return Self { errors: loaded.errors, ..Self::default() };
            };
            squares_left = left;
            match read {
                Ok((content, renamed)) => {
                    if file.origin != Origin::Scanned {
                        let ids = content.levels.iter().map(|level| &*level.info.id);
                        let names = content.levels.iter().filter_map(|level| level.info.name_in_config());
                        let stored_ids = renamed.iter().map(|ids| &*ids.stored);
                        let table_names = ids.chain(names).chain(stored_ids).collect();
                        let lists_mechanics = content.levels.iter().any(|level| level.info.lists_mechanics);
                        overrides.record_file(&file.settings, &file.source.path, &table_names, lists_mechanics);
                        loaded.skipped.extend(content.is_empty().then(|| file.source.path.clone()));
                    }
                    decoded.extend(content.levels);
                    loaded.unread.extend(content.errors);
                    loaded.renamed.extend((!renamed.is_empty()).then(|| (file.source.path.clone(), renamed)));
                    for copy in content.copies {
                        loaded.copies.insert(paths::absolute(&copy.level_file), copy);
                    }
                }
                Err(error) => loaded.errors.push(error),
            }
        }
        loaded.levels = decoded.into_iter().map(Decoded::build).collect();
        duplicates::flag_repeats(&mut loaded.levels);

        // An error in a config is found again by each file that the config applies to.
        let mut places = HashSet::new();
        loaded
            .unread
            .retain(|error| error.cause.code() != "bad-config" || places.insert((error.file.clone(), error.span())));
        let is_all_read = loaded.errors.is_empty() && loaded.unread.is_empty();
        loaded.warnings = overrides.warnings(files.is_whole_game && is_all_read);
        if is_all_read && !loaded.levels.is_empty() {
            // A run of some of the files may just have left out the levels that have the key.
            let problems = if files.is_whole_game { &mut loaded.unread } else { &mut loaded.warnings };
            problems.extend(overrides.unused_requires_keys());
        }
        if loaded.levels.is_empty() && is_all_read && files.excluded.len() < files.requested.len() {
            let asked: Vec<_> = files.requested.iter().map(|path| paths::display(path)).collect();
            loaded.errors.push(FileError::new(asked.join(", "), LoadError::NoLevelInRun));
        }
        loaded
    }

    /// Returns the copy that an LDtk project keeps of the level in `level_file`.
    pub fn ldtk_copy_for(&self, level_file: &Path) -> Option<&LevelCopy> {
        (!self.copies.is_empty()).then(|| self.copies.get(&paths::absolute(level_file))).flatten()
    }

    /// Makes a level invalid if its LDtk project has a different par for it, since the game may read either one.
    pub fn check_ldtk_copies(&mut self) {
        for index in 0..self.levels.len() {
            let level = &self.levels[index];
            let Some(copy) = self.ldtk_copy_for(&level.source.path).filter(|copy| copy.info.par() != level.par())
            else {
                continue;
            };
            let fault = Fault::ParCopiesDiffer { own: level.par(), project: copy.info.par() };
            let finding = fault.at(level.par.as_ref().map_or(level.at, |par| par.span));
            self.levels[index].findings.push(finding);
        }
    }

    /// Keeps only the `wanted` levels, or all levels if the list is empty.
    ///
    /// Each entry is matched against ids, then against exact names, and then against names in any letter case. An entry
    /// that matches nothing adds an error.
    pub fn select(&mut self, wanted: &[String]) {
        let comparisons: [fn(&Level, &str) -> bool; 3] = [
            |level, wanted| level.id == wanted,
            |level, wanted| level.name.as_deref() == Some(wanted),
            |level, wanted| level.name.as_ref().is_some_and(|name| name.trim().to_lowercase() == wanted.to_lowercase()),
        ];
        let mut matchers = Vec::new();
        for wanted in wanted {
            match comparisons.into_iter().find(|matches| self.levels.iter().any(|level| matches(level, wanted))) {
                Some(matches) => matchers.push((matches, wanted)),
                None => self.errors.push(FileError::new("--level", LoadError::NoSuchId(wanted.clone()))),
            }
        }
        self.levels
            .retain(|level| wanted.is_empty() || matchers.iter().any(|(matches, wanted)| matches(level, wanted)));
    }
}
