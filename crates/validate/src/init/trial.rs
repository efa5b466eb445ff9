//! Reads files with the gate's own reader, under a draft of their settings.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pargate_formats::format::Format;
use pargate_formats::limits::MAX_BYTES;
use pargate_formats::paths;
use pargate_levels::config::file::{Config, FILE_NAME};
use pargate_levels::config::level_settings::PartialLevelSettings;
use pargate_levels::config::settings::Settings;
use pargate_levels::error::FileError;
use pargate_levels::file::{File, Origin};
use pargate_levels::finding::Fault;
use pargate_levels::inspect::{self, LdtkProject, RawFile};
use pargate_levels::level::Level;
use pargate_levels::read;
use pargate_levels::unread::UnreadLevel;

use super::draft::Draft;

/// Only about this much of a text collection is read. Any other format can only be parsed whole.
const MAX_TEXT_BYTES: usize = 256 << 10;

/// A file that may hold levels. It is read anew for each trial, so that no repository fills the memory.
#[derive(Debug, Clone)]
pub(super) struct Candidate {
    /// The file's path from the game's folder.
    pub name: String,
    pub path: PathBuf,
    /// The file's length in bytes.
    pub size: usize,
    /// Whether the gate already sees a level in the file. If not, it only has grids, which a legend may show to be
    /// levels.
    pub shows_level: bool,
    /// The project that the file is a level of.
    pub project: Option<Arc<LdtkProject>>,
}

/// Files that are tried together.
#[derive(Clone, Copy)]
pub(super) struct FileGroup<'a>(pub &'a [Candidate]);

/// What the reader made of the files under one draft.
#[derive(Default)]
pub(super) struct Trial {
    pub levels: Vec<Level>,
    pub unread: Vec<UnreadLevel>,
    pub errors: Vec<FileError>,
}

impl Candidate {
    /// Returns whether only the start of the file is read.
    pub fn is_cut(&self) -> bool {
        self.size > MAX_TEXT_BYTES && self.is_plain_text()
    }

    pub fn is_plain_text(&self) -> bool {
        matches!(Format::by_extension(&self.path), None | Some(Format::Text))
    }

    /// Returns the number of bytes that one trial reads.
    pub fn cost(&self) -> usize {
        if self.is_cut() { MAX_TEXT_BYTES } else { self.size }
    }

    pub fn open(&self, settings: Settings, origin: Origin) -> Result<File, FileError> {
        if let Some(project) = &self.project {
            return Ok(project.complete(File::open(&self.path, settings, origin)?));
        }
        let head = self.is_cut().then(|| paths::read(&self.path, MAX_TEXT_BYTES).ok()).flatten();
        let Some(mut bytes) = head else { return File::open(&self.path, settings, origin) };
        // The cut comes at a blank line, so that it leaves no half of a board.
        let blank_line =
            (0..bytes.len()).rfind(|&at| bytes[at..].starts_with(b"\n\n") || bytes[at..].starts_with(b"\n\r\n"));
        bytes.truncate(blank_line.map_or(MAX_BYTES, |at| at + 1));
        Ok(File::new(&self.path, bytes, settings, origin))
    }
}

/// Returns what gives each file its settings under `draft`.
pub(super) fn settings_under(draft: &Draft) -> Result<impl Fn(&Path) -> Settings + use<>, FileError> {
    let text: String = draft.settings.iter().map(|setting| format!("{setting}\n")).collect();
    let config = Arc::new(Config::parse(Path::new(FILE_NAME), text.as_bytes())?);
    Ok(move |path: &Path| Settings::new(&config, path, PartialLevelSettings::default()))
}

impl FileGroup<'_> {
    /// Returns the first few files, which are enough to show how a large folder is written.
    pub fn sample(self) -> Self {
        const MAX_FILES: usize = 40;
        const MAX_BYTES: usize = 256 << 10;
        let mut bytes = 0;
        let fits = |candidate: &&Candidate| {
            bytes += candidate.cost();
            bytes <= MAX_BYTES
        };
        let count = self.0.iter().take(MAX_FILES).take_while(fits).count();
        Self(&self.0[..count.max(1).min(self.0.len())])
    }

    fn files(self, draft: &Draft, origin: Origin) -> impl Iterator<Item = Result<File, FileError>> {
        let settings = settings_under(draft);
        self.0.iter().map(move |candidate| {
            let settings = settings.as_ref().map_err(FileError::clone)?;
            candidate.open(settings(&candidate.path), origin)
        })
    }

    /// Reads the files as if each were named on the command line.
    pub fn read(self, draft: &Draft) -> Trial {
        self.read_as(draft, Origin::Named)
    }

    pub fn read_as(self, draft: &Draft, origin: Origin) -> Trial {
        let mut trial = Trial::default();
        for file in self.files(draft, origin) {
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
    pub fn raw(self, draft: &Draft) -> Vec<RawFile> {
        self.files(draft, Origin::Named).map(|file| file.map(|it| inspect::raw_file(&it)).unwrap_or_default()).collect()
    }
}

impl Trial {
    /// Returns the number of levels that have a valid board.
    pub fn valid_count(&self) -> usize {
        self.levels.iter().filter(|level| level.board().is_some()).count()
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
        let mut faults =
            invalid.filter_map(|level| Some(format!("line {}: {}", level.line(), level.findings.first()?.fault)));
        self.errors.first().map(with_help).or_else(|| faults.next())
    }
}
