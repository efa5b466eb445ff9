//! `--snapshot`: a file of every level's answer, so that a change to one is a diff to review.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gix_imara_diff::{Algorithm, BasicLineDiffPrinter, Diff, InternedInput, UnifiedDiffConfig};
use pargate_formats::paths;
use pargate_formats::source_text::{Source, Span};
use pargate_levels::error::FileError;
use pargate_levels::level::Level;
use pargate_levels::load::Loaded;
use pargate_levels::migrate::Renamed;
use pargate_levels::text::clip;
use serde::Deserialize;

use super::failure::Failure;
use super::write;
use crate::gate::check::Gate;
use crate::gate::verdict::{self, Checked};
use crate::sanitize;
use crate::sanitize::json_string;

const FORMAT: u32 = 1;
pub(super) const HEADER: &str = "# What pargate proved. `validate --snapshot FILE --update-snapshot` rewrites it.";

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    status: String,
    shortest: Option<u32>,
    solution: Option<String>,
    /// The names in `solution`, where its spaces do not tell them apart.
    moves: Option<Vec<String>>,
}

impl Entry {
    /// Of the moves in its solution, under a game's own rules.
    fn names(&self) -> Option<Vec<String>> {
        self.moves.clone().or_else(|| Some(self.solution.as_ref()?.split_whitespace().map(String::from).collect()))
    }
}

/// By file, as a path from the snapshot's folder, and then by id.
type Entries = BTreeMap<String, BTreeMap<String, Entry>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: u32,
    #[serde(default)]
    level: Entries,
}

/// The file is read only once the run's answers are in, since another run may update it until then.
pub(crate) struct Snapshot {
    path: PathBuf,
    update: bool,
    /// The ids of each file that this run answers for whole. Any other entry of such a file goes.
    whole_files: HashMap<String, HashSet<String>>,
    /// The entry of a file that has gone from one of these goes too.
    whole_folders: Vec<PathBuf>,
    /// For each file's key, the ids that its entries may have been stored under.
    renamed: Vec<(String, Vec<Renamed>)>,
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
    /// With `update`, [`compare`](Self::compare) rewrites the file.
    pub fn new(path: &Path, update: bool, renamed: &[(PathBuf, Vec<Renamed>)]) -> Self {
        // Keys lead from its folder, which must exist for that. If it cannot, the write will say so.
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

    /// Makes this run answer for what has been removed from the loaded files, and from `folders`.
    pub fn answer_for_removals(&mut self, loaded: &Loaded, folders: &[PathBuf]) {
        for path in &loaded.skipped {
            self.whole_files.entry(self.key(path)).or_default();
        }
        // A level that could not be read has not been removed.
        let with_unread: HashSet<_> = loaded.unread.iter().map(|error| &error.file).collect();
        for own in
            loaded.levels.chunk_by(Level::shares_file_with).filter(|own| !with_unread.contains(&own[0].source.name))
        {
            let ids = self.whole_files.entry(self.key(&own[0].source.path)).or_default();
            ids.extend(own.iter().map(|level| level.id.clone()));
        }
        self.whole_folders = folders.iter().filter_map(|folder| folder.canonicalize().ok()).collect();
    }

    /// How `levels` differ from the recorded file, if they do.
    pub fn compare(&self, levels: &[Checked], gate: &Gate) -> Result<Option<Change>, FileError> {
        if self.update && self.path.exists() && !self.path.is_file() {
            return Err(FileError::new(&self.path, Failure::Unwritable(io::Error::other("it is not a regular file"))));
        }
        let recorded = match std::fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            read => Some(read.map_err(|error| FileError::new(&self.path, Failure::Unreadable(error)))?),
        };
        let mut texts = self.texts(recorded.as_deref(), levels, gate)?;
        if self.update && texts.old != texts.new {
            let rewrite = |current: Option<&[u8]>| {
                let texts = self.texts(current, levels, gate);
                let new =
                    texts.as_ref().ok().filter(|texts| texts.old != texts.new).map(|texts| texts.new.clone().into());
                Ok((new, texts))
            };
            let unwritable = |error: io::Error| FileError::new(&self.path, Failure::Unwritable(error));
            texts = write::update(&self.path, rewrite).map_err(unwritable)??;
        }
        let Texts { old, new } = texts;
        let diff = || self.with_names(&unified_diff(&old, &new), levels);
        Ok((old != new).then(|| Change { file: paths::display(&self.path), diff: diff(), saved: self.update }))
    }

    /// Names stay out of the file, so that a level can be renamed without making it stale.
    fn with_names(&self, diff: &str, levels: &[Checked]) -> String {
        let mut names = HashMap::new();
        for own in verdict::by_file(levels) {
            let key = self.key(&own[0].level.source.path);
            let named =
                own.iter().filter_map(|it| Some((it.level.name.as_ref().filter(|&name| *name != it.level.id)?, it)));
            names.extend(named.map(|(name, checked)| (heading(&key, &checked.level.id), name)));
        }
        let line = |line: &str| match line.get(1..).and_then(|heading| names.get(heading)) {
            Some(name) => format!("{line}  # {}\n", sanitize::line(&clip(name, 60))),
            None => format!("{line}\n"),
        };
        diff.lines().map(line).collect()
    }

    fn texts(&self, recorded: Option<&[u8]>, levels: &[Checked], gate: &Gate) -> Result<Texts, FileError> {
        let mut recorded = recorded.map(|bytes| parse(&self.path, bytes)).transpose()?;
        recorded.iter_mut().for_each(|entries| self.migrate(entries));
        let old = recorded.as_ref().map(render).unwrap_or_default();
        let mut entries = recorded.unwrap_or_default();
        self.drop_removed(&mut entries);
        let mut keys = HashSet::new();
        for own in verdict::by_file(levels) {
            let key = self.key(&own[0].level.source.path);
            if !keys.insert(key.clone()) {
                return Err(FileError::new(&self.path, Failure::SameName(key)));
            }
            record(entries.entry(key).or_default(), own, gate);
        }
        Ok(Texts { old, new: render(&entries) })
    }

    /// Moves each entry that an earlier release stored under another id to its level's current one.
    fn migrate(&self, entries: &mut Entries) {
        for (file, renamed) in &self.renamed {
            let Some(own) = entries.get_mut(file) else { continue };
            for Renamed { stored, current } in renamed {
                if !own.contains_key(current)
                    && let Some(entry) = own.remove(stored)
                {
                    own.insert(current.clone(), entry);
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
            None => !self.has_gone(file),
        });
    }

    fn has_gone(&self, file: &str) -> bool {
        let path = paths::folder(&self.path).join(file);
        let home = path.ancestors().find_map(|above| above.canonicalize().ok()).unwrap_or_default();
        let is_missing = path.symlink_metadata().is_err_and(|error| error.kind() != ErrorKind::PermissionDenied);
        file != "-" && is_missing && self.whole_folders.iter().any(|folder| home.starts_with(folder))
    }
}

/// The snapshot before and after a run, both as this version writes it.
struct Texts {
    old: String,
    new: String,
}

fn record(entries: &mut BTreeMap<String, Entry>, levels: &[Checked], gate: &Gate) {
    // A timeout says nothing about the level, and a repeated id has no entry of its own.
    let is_lasting = |checked: &&Checked| {
        checked.verdict.is_repeatable()
            && checked.verdict.findings.iter().all(|finding| !finding.fault.is_of_repeated_id())
    };
    for checked in levels.iter().filter(is_lasting) {
        let Checked { level, verdict } = checked;
        let mut entry = Entry {
            status: verdict.status().to_string(),
            shortest: verdict.shortest(),
            solution: verdict.solution().map(ToString::to_string),
            moves: None,
        };
        entry.moves = checked.moves().filter(|names| Some(names) != entry.names().as_ref());
        if let Some(old) = entries.remove(&level.id).filter(|old| *old != entry && is_shortest(old, checked, gate)) {
            entry = Entry { solution: old.solution, moves: old.moves, ..entry };
        }
        entries.insert(level.id.clone(), entry);
    }
}

/// Whether the entry's solution is a shortest one, and written as a report would write it.
fn is_shortest(entry: &Entry, Checked { level, verdict }: &Checked, gate: &Gate) -> bool {
    let Some((solution, shortest)) = entry.solution.as_ref().zip(verdict.shortest()) else { return false };
    let length = match level.board() {
        Some(board) => {
            let replayed = board.replay(solution).ok().filter(|replayed| replayed.to_string() == *solution);
            replayed.map(|replayed| replayed.length(level.settings.metric))
        }
        None => entry.names().filter(|names| names.join(" ") == *solution).and_then(|it| gate.length_of(level, &it)),
    };
    length == Some(shortest)
}

fn parse(path: &Path, bytes: &[u8]) -> Result<Entries, FileError> {
    let text = str::from_utf8(bytes).map_err(|error| FileError::new(path, Failure::NotASnapshot(error.to_string())))?;
    let source = Arc::new(Source::new(path, text.into()));
    let stored: Stored = toml::from_str(&source.text).map_err(|error| {
        FileError::at(
            &source,
            Span::new(error.span().unwrap_or_default()),
            Failure::NotASnapshot(error.message().into()),
        )
    })?;
    if stored.format > FORMAT {
        return Err(FileError::new(path, Failure::LaterFormat(stored.format)));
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
        levels.sort_by_key(|(id, _)| id.parse().unwrap_or(u64::MAX));
        for (id, Entry { status, shortest, solution, moves }) in levels {
            text += &format!("\n{}\nstatus = {}\n", heading(file, id), json_string(status));
            text.extend(shortest.map(|shortest| format!("shortest = {shortest}\n")));
            text.extend(solution.as_ref().map(|solution| format!("solution = {}\n", json_string(solution))));
            let list = |names: &Vec<String>| names.iter().map(|name| json_string(name)).collect::<Vec<_>>().join(", ");
            text.extend(moves.as_ref().map(|names| format!("moves = [{}]\n", list(names))));
        }
    }
    text
}
