//! `--snapshot`: a file of every level's answer, so that a change to one is a diff to review.

use std::collections::{BTreeMap, HashSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use super::{Attempt, Checked};
use crate::input::{FileError, Loaded, Source, Span};
use crate::paths;
use crate::text::{clip, json_string};

const FORMAT: u32 = 1;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    status: String,
    shortest: Option<u32>,
    solution: Option<String>,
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

#[derive(Debug)]
pub(crate) struct Snapshot {
    path: PathBuf,
    update: bool,
    /// `None` if there is no such file yet.
    recorded: Option<Entries>,
    current: Entries,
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
    pub fn open(path: &Path, update: bool) -> Result<Self, FileError> {
        let name = paths::display(path);
        if update {
            std::fs::create_dir_all(paths::folder(path))
                .map_err(|error| FileError::new(&name, format!("cannot write it: {error}")))?;
        }
        let recorded = match std::fs::read_to_string(path) {
            Ok(text) => Some(parse(&Arc::new(Source::new(name, text)))?),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(FileError::new(name, format!("cannot read it: {error}"))),
        };
        Ok(Self { update, path: path.into(), current: recorded.clone().unwrap_or_default(), recorded })
    }

    fn key(&self, file: &str) -> String {
        if file == "-" {
            file.into()
        } else {
            paths::display(&paths::relative(Path::new(file), paths::folder(&self.path)))
        }
    }

    /// Drops the entries that the loaded files no longer have, and those of files that have
    /// gone from `folders`.
    pub fn drop_removed(&mut self, loaded: &Loaded, folders: &[PathBuf]) {
        for file in &loaded.skipped {
            self.current.remove(&self.key(file));
        }
        for own in loaded.levels.chunk_by(|one, other| one.source.name == other.source.name) {
            let ids: HashSet<_> = own.iter().map(|level| &level.id).collect();
            self.current.entry(self.key(&own[0].source.name)).or_default().retain(|id, _| ids.contains(id));
        }
        let folders: Vec<_> = folders.iter().filter_map(|folder| folder.canonicalize().ok()).collect();
        self.current.retain(|file, _| {
            let path = paths::folder(&self.path).join(file);
            let home = path.ancestors().find_map(|above| above.canonicalize().ok()).unwrap_or_default();
            file == "-" || path.exists() || !folders.iter().any(|folder| home.starts_with(folder))
        });
    }

    fn record(&mut self, levels: &[Checked]) {
        for own in levels.chunk_by(|one, other| one.level.source.name == other.level.source.name) {
            let entries = self.current.entry(self.key(&own[0].level.source.name)).or_default();
            // A timeout says nothing about the level, and a repeated id has no entry of its own.
            let is_lasting = |checked: &&Checked| {
                checked.verdict.attempt.as_ref().is_none_or(Attempt::is_repeatable)
                    && checked.verdict.findings.iter().all(|finding| finding.code != "duplicate-id")
            };
            for Checked { level, verdict } in own.iter().filter(is_lasting) {
                let is_shortest = |moves: &String| {
                    let replayed = level.board.as_ref().and_then(|board| board.replay(moves).ok());
                    replayed.is_some_and(|it| {
                        Some(it.length(level.terms.metric)) == verdict.shortest && it.to_string() == *moves
                    })
                };
                let kept = entries.get(&level.id).and_then(|entry| entry.solution.clone()).filter(is_shortest);
                let solution = kept.or_else(|| verdict.solution().map(ToString::to_string));
                entries.insert(
                    level.id.clone(),
                    Entry { status: verdict.status.to_string(), shortest: verdict.shortest, solution },
                );
            }
        }
    }

    /// How `levels` differ from the recorded file, if they do.
    pub fn compare(mut self, levels: &[Checked]) -> Result<Option<Change>, FileError> {
        self.record(levels);
        let (file, old, new) =
            (paths::display(&self.path), self.recorded.as_ref().map(render).unwrap_or_default(), render(&self.current));
        if old == new {
            return Ok(None);
        }
        if self.update {
            paths::replace(&self.path, new.as_bytes(), || Ok(()))
                .map_err(|error| FileError::new(&file, format!("cannot write it: {error}")))?;
        }
        let diff = similar::TextDiff::from_lines(&old, &new).unified_diff().context_radius(3).to_string();
        Ok(Some(Change { file, diff, saved: self.update }))
    }
}

fn parse(source: &Arc<Source>) -> Result<Entries, FileError> {
    let stored: Stored = toml::from_str(&source.text).map_err(|error| {
        let message = format!("it is not a snapshot: {}", clip(error.message().trim_end(), 200));
        FileError::at(source, Span::new(error.span().unwrap_or_default()), message)
            .help("mend it, or delete it and run with `--update-snapshot` on all levels")
    })?;
    if stored.format > FORMAT {
        return Err(FileError::new(&source.name, format!("its format is {}, from a later pargate", stored.format)));
    }
    Ok(stored.level)
}

fn render(entries: &Entries) -> String {
    let mut text = format!(
        "# What pargate proved. `validate --snapshot FILE --update-snapshot` rewrites it.\nformat = {FORMAT}\n"
    );
    for (file, levels) in entries {
        let mut levels: Vec<_> = levels.iter().collect();
        levels.sort_by_key(|(id, _)| id.parse().unwrap_or(u64::MAX));
        for (id, Entry { status, shortest, solution }) in levels {
            text += &format!("\n[level.{}.{}]\nstatus = {}\n", json_string(file), json_string(id), json_string(status));
            text.extend(shortest.map(|shortest| format!("shortest = {shortest}\n")));
            text.extend(solution.as_ref().map(|solution| format!("solution = {}\n", json_string(solution))));
        }
    }
    text
}
