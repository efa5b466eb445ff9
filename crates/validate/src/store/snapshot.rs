//! `--snapshot`, which keeps every level's answer in a file, so that a change to one is a diff to review.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gix_imara_diff::{Algorithm, BasicLineDiffPrinter, Diff, InternedInput, UnifiedDiffConfig};
use pargate_formats::paths;
use pargate_formats::source_text::{Source, Span};
use pargate_gate::checked_level::{CheckedLevel, by_file};
use pargate_levels::error::FileError;
use pargate_levels::level::Level;
use pargate_levels::load::LoadedLevels;
use pargate_levels::migrate::RenamedId;
use pargate_levels::sanitize::{self, json_string};
use pargate_levels::text::clip;
use pargate_solver::Solution;
use serde::Deserialize;

use super::error::StoreError;
use super::write;
use crate::checker::Checker;

const FORMAT: u32 = 1;
/// A longer name of a level is clipped in a diff.
const MAX_NAME_CHARS: usize = 60;
pub(super) const HEADER: &str = "# What pargate proved. `validate --snapshot FILE --update-snapshot` rewrites it.";

/// The recorded answer for one level.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelEntry {
    status: String,
    shortest: Option<u32>,
    /// The number of shortest solutions, where it was asked for.
    solutions: Option<u64>,
    solution: Option<String>,
    /// The names of the moves in `solution`. They are only stored if splitting it at spaces would not give them.
    moves: Option<Vec<String>>,
}

impl LevelEntry {
    /// Returns the names of the solution's moves, for a game's own rules.
    fn names(&self) -> Option<Vec<String>> {
        self.moves.clone().or_else(|| Some(self.solution.as_ref()?.split_whitespace().map(String::from).collect()))
    }
}

/// The entries by file and then by level id. A file's key is its path from the snapshot's folder.
type Entries = BTreeMap<String, BTreeMap<String, LevelEntry>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SnapshotFile {
    format: u32,
    #[serde(default)]
    level: Entries,
}

/// A snapshot to compare with. Its file is read only after the searches, since another run may update it until then.
pub(crate) struct Snapshot {
    path: PathBuf,
    update: bool,
    /// The level ids in each file that this run has read completely. Such a file's entries for other ids are removed.
    whole_files: HashMap<String, HashSet<String>>,
    /// The folders that this run has searched. The entries of a file that is gone from one of them are removed.
    whole_folders: Vec<PathBuf>,
    /// For each file's key, the ids that an earlier release may have stored its entries under.
    renamed: Vec<(String, Vec<RenamedId>)>,
}

/// How a snapshot differed from a run.
#[derive(Debug, serde::Serialize)]
pub(crate) struct Change {
    pub file: String,
    pub diff: String,
    /// Whether the file was rewritten. If not, it is stale.
    pub saved: bool,
}

impl Snapshot {
    /// Creates the snapshot. With `update`, [`compare`](Self::compare) rewrites its file.
    pub fn new(path: &Path, update: bool, renamed: &[(PathBuf, Vec<RenamedId>)]) -> Self {
        // Keys are relative to the snapshot's folder, so that has to exist. If it cannot be created, the write reports
        // the error.
        if update {
            _ = write::make_folder_for(path);
        }
        let mut snapshot = Self {
            path: path.into(),
            update,
            whole_files: HashMap::new(),
            whole_folders: Vec::new(),
            renamed: Vec::new(),
        };
        snapshot.renamed = renamed.iter().map(|(file, ids)| (snapshot.key(file), ids.clone())).collect();
        snapshot
    }

    /// Makes this run detect the levels that were removed from the loaded files, and the files that were removed from
    /// `folders`.
    pub fn track_removals(&mut self, loaded: &LoadedLevels, folders: &[PathBuf]) {
        for path in &loaded.skipped {
            self.whole_files.entry(self.key(path)).or_default();
        }
        // A file with an unread level is skipped, since that level has not been removed.
        let with_unread: HashSet<_> = loaded.unread.iter().map(|error| &error.file).collect();
        for of_file in loaded
            .levels
            .chunk_by(Level::shares_file_with)
            .filter(|of_file| !with_unread.contains(&of_file[0].source.name))
        {
            let ids = self.whole_files.entry(self.key(&of_file[0].source.path)).or_default();
            ids.extend(of_file.iter().map(|level| level.id.clone()));
        }
        self.whole_folders = folders.iter().filter_map(|folder| folder.canonicalize().ok()).collect();
    }

    /// Returns how `levels` differ from the recorded file, if they do.
    pub fn compare(&self, levels: &[CheckedLevel], checker: &Checker) -> Result<Option<Change>, FileError> {
        if self.update && self.path.exists() && !self.path.is_file() {
            return Err(FileError::new(
                &self.path,
                StoreError::Unwritable(io::Error::other("it is not a regular file")),
            ));
        }
        let recorded = match std::fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            read => Some(read.map_err(|error| FileError::new(&self.path, StoreError::Unreadable(error)))?),
        };
        let mut texts = self.texts(recorded.as_deref(), levels, checker)?;
        if self.update && texts.old != texts.new {
            let rewrite = |current: Option<&[u8]>| {
                let texts = self.texts(current, levels, checker);
                let new =
                    texts.as_ref().ok().filter(|texts| texts.old != texts.new).map(|texts| texts.new.clone().into());
                Ok((new, texts))
            };
            let unwritable = |error: io::Error| FileError::new(&self.path, StoreError::Unwritable(error));
            texts = write::update(&self.path, rewrite).map_err(unwritable)??;
        }
        let Texts { old, new } = texts;
        let diff = || self.with_names(&unified_diff(&old, &new), levels);
        Ok((old != new).then(|| Change { file: paths::display(&self.path), diff: diff(), saved: self.update }))
    }

    /// Adds the levels' names to a diff. They are not in the file, so that renaming a level does not make it stale.
    fn with_names(&self, diff: &str, levels: &[CheckedLevel]) -> String {
        let mut names = HashMap::new();
        for of_file in by_file(levels) {
            let key = self.key(&of_file[0].level.source.path);
            let named = of_file
                .iter()
                .filter_map(|it| Some((it.level.name.as_ref().filter(|&name| *name != it.level.id)?, it)));
            names.extend(named.map(|(name, checked)| (heading(&key, &checked.level.id), name)));
        }
        // Each line of a diff starts with a space, `+` or `-`.
        let line = |line: &str| match line.get(1..).and_then(|heading| names.get(heading)) {
            Some(name) => format!("{line}  # {}\n", sanitize::line(&clip(name, MAX_NAME_CHARS))),
            None => format!("{line}\n"),
        };
        diff.lines().map(line).collect()
    }

    fn texts(&self, recorded: Option<&[u8]>, levels: &[CheckedLevel], checker: &Checker) -> Result<Texts, FileError> {
        let mut recorded = recorded.map(|bytes| parse(&self.path, bytes)).transpose()?;
        recorded.iter_mut().for_each(|entries| self.migrate(entries));
        let old = recorded.as_ref().map(render).unwrap_or_default();
        let mut entries = recorded.unwrap_or_default();
        self.drop_removed(&mut entries);
        let mut keys = HashSet::new();
        for of_file in by_file(levels) {
            let key = self.key(&of_file[0].level.source.path);
            if !keys.insert(key.clone()) {
                return Err(FileError::new(&self.path, StoreError::SameName(key)));
            }
            update_entries(entries.entry(key).or_default(), of_file, checker);
        }
        Ok(Texts { old, new: render(&entries) })
    }

    /// Moves each entry that an earlier release stored under another id to its level's current one.
    fn migrate(&self, entries: &mut Entries) {
        for (file, renamed) in &self.renamed {
            let Some(of_file) = entries.get_mut(file) else { continue };
            for RenamedId { stored, current } in renamed {
                if !of_file.contains_key(current)
                    && let Some(entry) = of_file.remove(stored)
                {
                    of_file.insert(current.clone(), entry);
                }
            }
        }
    }

    fn key(&self, file: &Path) -> String {
        let is_file = !paths::is_standard_input(file);
        paths::display(&if is_file { paths::relative(file, paths::folder(&self.path)) } else { file.into() })
    }

    fn drop_removed(&self, entries: &mut Entries) {
        entries.retain(|file, levels| match self.whole_files.get(file) {
            Some(ids) => {
                levels.retain(|id, _| ids.contains(id));
                true
            }
            None => !self.is_gone(file),
        });
    }

    /// Returns whether the file with this key no longer exists, and was in a folder that this run has searched.
    fn is_gone(&self, file: &str) -> bool {
        let path = paths::folder(&self.path).join(file);
        let home = path.ancestors().find_map(|above| above.canonicalize().ok()).unwrap_or_default();
        let is_missing = path.symlink_metadata().is_err_and(|error| error.kind() != ErrorKind::PermissionDenied);
        file != "-" && is_missing && self.whole_folders.iter().any(|folder| home.starts_with(folder))
    }
}

/// The snapshot's text before and after a run, both in the form that this version writes.
struct Texts {
    old: String,
    new: String,
}

/// Updates one file's entries. A recorded solution is kept while it is still a shortest one, to avoid needless diffs.
fn update_entries(entries: &mut BTreeMap<String, LevelEntry>, levels: &[CheckedLevel], checker: &Checker) {
    // A level is skipped if its verdict is not repeatable, as after a timeout, or if another level has its id.
    let is_recordable = |checked: &&CheckedLevel| {
        checked.is_repeatable() && checked.findings.iter().all(|finding| !finding.fault.is_duplicate_id())
    };
    for checked in levels.iter().filter(is_recordable) {
        let level = &checked.level;
        let mut entry = LevelEntry {
            status: checked.status().to_string(),
            shortest: checked.shortest(),
            solutions: checked.facts.solution_count(),
            solution: checked.shortest_solution().map(ToString::to_string),
            moves: None,
        };
        let names = level.custom().and(checked.shortest_solution()).map(Solution::moves);
        entry.moves = names.filter(|names| Some(names) != entry.names().as_ref());
        let old = entries.remove(&level.id);
        // A count that a timeout has ended says nothing against the recorded one.
        if entry.solutions.is_none() && checked.facts.resource_limit().is_some() {
            entry.solutions = old.as_ref().filter(|old| old.shortest == entry.shortest).and_then(|old| old.solutions);
        }
        if let Some(old) = old.filter(|old| *old != entry && is_shortest(old, checked, checker)) {
            entry = LevelEntry { solution: old.solution, moves: old.moves, ..entry };
        }
        entries.insert(level.id.clone(), entry);
    }
}

/// Returns whether the entry's solution is a shortest one, and is spelled as a report would spell it.
fn is_shortest(entry: &LevelEntry, checked: &CheckedLevel, checker: &Checker) -> bool {
    let level = &checked.level;
    let Some((solution, shortest)) = entry.solution.as_ref().zip(checked.shortest()) else { return false };
    let length = match level.board() {
        Some(board) => {
            let replayed = board.replay(solution).ok().filter(|replayed| replayed.to_string() == *solution);
            replayed.map(|replayed| replayed.length(level.settings.metric))
        }
        None => entry
            .names()
            .filter(|names| names.join(" ") == *solution)
            .and_then(|it| checker.solution_length(level, &it)),
    };
    length == Some(shortest)
}

fn parse(path: &Path, bytes: &[u8]) -> Result<Entries, FileError> {
    let text =
        str::from_utf8(bytes).map_err(|error| FileError::new(path, StoreError::NotASnapshot(error.to_string())))?;
    let source = Arc::new(Source::new(path, text.into()));
    let stored: SnapshotFile = toml::from_str(&source.text).map_err(|error| {
        FileError::at(
            &source,
            Span::new(error.span().unwrap_or_default()),
            StoreError::NotASnapshot(error.message().into()),
        )
    })?;
    if stored.format > FORMAT {
        return Err(FileError::new(path, StoreError::LaterFormat(stored.format)));
    }
    Ok(stored.level)
}

fn heading(file: &str, id: &str) -> String {
    format!("[level.{}.{}]", json_string(file), json_string(id))
}

fn unified_diff(old: &str, new: &str) -> String {
    let lines = InternedInput::new(old, new);
    let mut diff = Diff::compute(Algorithm::Myers, &lines);
    diff.postprocess_lines(&lines);
    diff.unified_diff(&BasicLineDiffPrinter(&lines.interner), UnifiedDiffConfig::default(), &lines).to_string()
}

fn render(entries: &Entries) -> String {
    let mut text = format!("{HEADER}\nformat = {FORMAT}\n");
    for (file, levels) in entries {
        let mut levels: Vec<_> = levels.iter().collect();
        // Numeric ids are sorted by value, so that 2 comes before 10. The others follow in alphabetical order.
        levels.sort_by_key(|(id, _)| id.parse().unwrap_or(u64::MAX));
        for (id, LevelEntry { status, shortest, solutions, solution, moves }) in levels {
            text += &format!("\n{}\nstatus = {}\n", heading(file, id), json_string(status));
            text.extend(shortest.map(|shortest| format!("shortest = {shortest}\n")));
            text.extend(solutions.map(|solutions| format!("solutions = {solutions}\n")));
            text.extend(solution.as_ref().map(|solution| format!("solution = {}\n", json_string(solution))));
            let list = |names: &Vec<String>| names.iter().map(|name| json_string(name)).collect::<Vec<_>>().join(", ");
            text.extend(moves.as_ref().map(|names| format!("moves = [{}]\n", list(names))));
        }
    }
    text
}
