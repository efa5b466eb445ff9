//! Reads files with the gate's own reader, under a draft of their settings.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use pargate_levels::config::file::{Config, FILE_NAME};
use pargate_levels::config::level_settings::PartialLevelSettings;
use pargate_levels::config::settings::Settings;
use pargate_levels::error::FileError;
use pargate_levels::file::{File, Origin};
use pargate_levels::finding::Fault;
use pargate_levels::inspect::{self, RawFile};
use pargate_levels::level::Level;
use pargate_levels::read;
use pargate_levels::unread::UnreadLevel;
use pargate_solver::Kind;

use super::candidate::Candidate;
use super::draft::Draft;

/// Files that are tried together. Most steps leave the draft as it was, so the latest results are kept.
pub(super) struct FileGroup<'a> {
    pub files: &'a [Candidate],
    latest_trial: Latest<Trial>,
    latest_raw: Latest<Vec<RawFile>>,
}

/// The result for the draft that was tried last.
#[derive(Default)]
struct Latest<T>(RefCell<Option<(Draft, Rc<T>)>>);

/// What the reader made of the files under one draft.
#[derive(Default)]
pub(super) struct Trial {
    pub levels: Vec<Level>,
    pub unread: Vec<UnreadLevel>,
    pub errors: Vec<FileError>,
}

/// Returns what gives each file its settings under `draft`.
pub(super) fn settings_under(draft: &Draft) -> Result<impl Fn(&Path) -> Settings + use<>, FileError> {
    let text: String = draft.settings.iter().map(|setting| format!("{setting}\n")).collect();
    let config = Arc::new(Config::parse(Path::new(FILE_NAME), text.as_bytes())?);
    Ok(move |path: &Path| Settings::new(&config, path, PartialLevelSettings::default()))
}

impl<T> Latest<T> {
    fn get_or_compute(&self, draft: &Draft, compute: impl FnOnce() -> T) -> Rc<T> {
        let kept = self.0.take().filter(|(latest, _)| latest == draft);
        let result = kept.map_or_else(|| Rc::new(compute()), |(_, result)| result);
        self.0.replace(Some((draft.clone(), Rc::clone(&result))));
        result
    }
}

impl<'a> FileGroup<'a> {
    pub fn new(files: &'a [Candidate]) -> Self {
        Self { files, latest_trial: Latest::default(), latest_raw: Latest::default() }
    }

    pub fn of_one(file: &'a Candidate) -> Self {
        Self::new(std::slice::from_ref(file))
    }

    fn open(&self, draft: &Draft, origin: Origin) -> impl Iterator<Item = Result<File, FileError>> {
        let settings = settings_under(draft);
        self.files.iter().map(move |file| file.open(settings.as_ref().map_err(FileError::clone)?(&file.path), origin))
    }

    /// Reads the files as if each were named on the command line.
    pub fn read(&self, draft: &Draft) -> Rc<Trial> {
        self.latest_trial.get_or_compute(draft, || self.read_as(draft, Origin::Named))
    }

    pub fn read_as(&self, draft: &Draft, origin: Origin) -> Trial {
        let mut trial = Trial::default();
        for file in self.open(draft, origin) {
            match file.and_then(|file| read::levels(&file)) {
                Ok(content) => {
                    trial.levels.extend(content.levels);
                    trial.unread.extend(content.unread);
                    trial.errors.extend(content.errors);
                }
                Err(error) => trial.errors.push(error),
            }
        }
        trial
    }

    /// Returns each file's levels in their own symbols. A file that cannot be opened has none.
    pub fn raw(&self, draft: &Draft) -> Rc<Vec<RawFile>> {
        let raw = |file: Result<File, _>| file.map(|file| inspect::raw_file(&file)).unwrap_or_default();
        self.latest_raw.get_or_compute(draft, || self.open(draft, Origin::Named).map(raw).collect())
    }
}

impl Trial {
    /// Returns the number of levels that have a valid board.
    pub fn valid_count(&self) -> usize {
        self.levels.iter().filter(|level| level.board().is_some()).count()
    }

    pub fn is_sliding_tiles(&self) -> bool {
        let has_goal = |unread| matches!(unread, &UnreadLevel::UnreadGoal(_));
        let valid = self.levels.iter().filter(|level| level.board().is_some_and(|board| board.kind() == Kind::Tiles));
        2 * valid.count() >= self.levels.len().max(1) || self.unread.iter().any(has_goal)
    }

    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.levels.iter().flat_map(|level| &level.findings).map(|finding| &finding.fault)
    }

    /// Returns what the gate would say first about the files, if it has an objection.
    pub fn first_problem(&self) -> Option<String> {
        let with_help = |error: &FileError| match error.cause.help() {
            Some(help) => format!("{error}; {help}"),
            None => error.to_string(),
        };
        let invalid = self.levels.iter().filter(|level| level.board().is_none());
        let mut faults = invalid.filter_map(|level| {
            Some(format!("line {}: {}", level.source.line(level.at.start()), level.findings.first()?.fault))
        });
        self.errors.first().map(with_help).or_else(|| faults.next())
    }
}
