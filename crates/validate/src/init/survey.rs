//! Looks through a repository for the files that may hold levels, and for what its code says about their symbols.
//!
//! The text of every file is searched for boards. Parsing and collecting clues cost far more, so each has an allowance
//! of bytes, which goes to the likeliest files first.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ignore::WalkBuilder;
use pargate_formats::format::Format;
use pargate_formats::paths;
use pargate_gate::threads::{self, ThreadPoolBuildError};
use pargate_levels::config::file::FILE_NAME;
use pargate_levels::config::settings::Settings;
use pargate_levels::file::{File, Origin};
use pargate_levels::inspect::{self, LdtkProject};
use pargate_levels::text::count;

use super::candidate::{Candidate, Outline};
use super::clues::Clues;
use super::given::Given;
use super::patterns;
use super::question::Dialog;
use super::role::{self, Role};
use super::sight::{self, Sight};
use super::trial::FileGroup;

/// No further file is searched for boards after this long. An ordinary repository takes a small part of it.
const MAX_SEARCH_TIME: Duration = Duration::from_secs(3);
/// A file of a greater cost is not parsed unless the user names it, since its tree could take more than 100 MiB.
const MAX_FILE_COST: usize = 3 << 19;
const TOTAL_COST: usize = 6 << 20;
const MAX_CLUE_FILE_BYTES: usize = 512 << 10;
const TOTAL_CLUE_BYTES: usize = 8 << 20;
/// The files with boards that have the same folder and extension may use only this much of the total.
const MAX_SIBLINGS_COST: usize = 2 << 20;
/// Opening a file takes about as long as parsing this many bytes.
const MIN_FILE_COST: usize = 1 << 10;

#[derive(Default)]
pub(super) struct Survey {
    /// The files with boards or other grids.
    pub candidates: Vec<Candidate>,
    pub unreadable: Vec<Unreadable>,
    pub clues: Clues,
    /// The source files in the languages that the reader parses, from the smallest to the largest.
    pub sources: Vec<Candidate>,
    /// The other text files.
    pub others: Vec<Candidate>,
}

/// Something that may hold levels, and that the gate or `init` cannot read.
pub(super) struct Unreadable {
    pub name: String,
    /// The cause and what to do about it, as a clause.
    pub why: String,
    /// Whether there is a sign of a level in it.
    pub shows_level: bool,
}

/// Surveys the game in `folder`. If `only` names a file, the other files give nothing but clues.
pub(super) fn run(
    folder: &Path,
    only: Option<&Path>,
    given: &Given,
    dialog: &dyn Dialog,
) -> Result<Survey, ThreadPoolBuildError> {
    let mut survey = Survey::default();
    dialog.report_progress("listing the files");
    let mut files = list(folder, &mut survey.unreadable);
    files.sort_by_cached_key(|file| (file.role, file.size));

    dialog.report_progress(&format!("searching {} for boards", count(files.len(), "file")));
    let started = Instant::now();
    let look = |file: &Candidate| match only {
        _ if started.elapsed() > MAX_SEARCH_TIME => Ok(Sight::OutOfTime),
        Some(_) => Ok(if sight::is_text(&file.path) { Sight::Text { has_board: false } } else { Sight::Binary }),
        None => Ok(sight::search(file)),
    };
    let sights = threads::map_in_parallel(&files, threads::default_jobs(), |_| 0.0, look)?;
    let mut texts = survey.keep_texts(files.into_iter().zip(sights), given);
    link_ldtk_levels(&mut texts);
    if let Some(path) = only {
        let project = LdtkProject::of(path).map(Arc::new);
        let named = Candidate { shows_level: true, project, ..Candidate::new(folder, path) };
        texts.retain(|file| file.name != named.name);
        texts.insert(0, named.clone());
        survey.unreadable.clear();
        survey.add_named(named);
    }

    dialog.report_progress("reading what the code says about its tiles");
    texts.sort_by_cached_key(|file| (file.role, !file.shows_level, !role::names_levels(&file.name)));
    survey.clues = find_clues(&texts)?;
    if only.is_none() {
        dialog.report_progress("looking for grids");
        survey.add_candidates(texts.iter().filter(|file| !given.excludes(&file.path)), given);
    }
    let (mut sources, others): (Vec<_>, Vec<_>) = texts.into_iter().partition(Candidate::is_source);
    sources.sort_by_key(|file| file.size);
    Ok(Survey { sources, others, ..survey })
}

/// Lists the files that git does not ignore.
fn list(folder: &Path, unreadable: &mut Vec<Unreadable>) -> Vec<Candidate> {
    // A folder with a pargate.toml is another game, which is already set up.
    let is_own = |entry: &ignore::DirEntry| {
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        let is_other_game = is_folder && entry.path().join(FILE_NAME).exists();
        entry.file_name() != "node_modules" && entry.file_name() != FILE_NAME && !is_other_game
    };
    let mut walk = WalkBuilder::new(folder);
    walk.require_git(false).ignore(false).sort_by_file_name(Ord::cmp).filter_entry(is_own);
    let mut files = Vec::new();
    for entry in walk.build() {
        match entry {
            Ok(entry) if entry.path().is_file() => files.push(Candidate::new(folder, entry.path())),
            Ok(_) => {}
            Err(error) => {
                let why = format!("it cannot be searched: {error}");
                unreadable.push(Unreadable { name: "a folder".into(), why, shows_level: false });
            }
        }
    }
    files
}

/// Gives the level files of each LDtk project their project, and removes the project itself, which has no boards.
fn link_ldtk_levels(files: &mut Vec<Candidate>) {
    let mut by_folder = HashMap::new();
    for file in files.iter_mut().filter(|file| paths::extension(&file.path) == "ldtkl") {
        let project = by_folder.entry(paths::folder(&file.path).to_owned());
        file.project = project.or_insert_with(|| LdtkProject::of(&file.path).map(Arc::new)).clone();
    }
    let projects: Vec<_> = by_folder.values().flatten().map(|project| paths::absolute(&project.path)).collect();
    files.retain(|file| projects.is_empty() || !projects.contains(&paths::absolute(&file.path)));
}

/// Returns the files in `files` that fit an allowance of bytes, in their order.
fn within<'f>(files: impl Iterator<Item = &'f Candidate>, mut allowance: usize) -> Vec<&'f Candidate> {
    files.filter(|file| allowance.checked_sub(file.size).map(|left| allowance = left).is_some()).collect()
}

fn find_clues(texts: &[Candidate]) -> Result<Clues, ThreadPoolBuildError> {
    let may_explain = |file: &&Candidate| file.size <= MAX_CLUE_FILE_BYTES && file.role != Role::Dependency;
    let mut files: Vec<_> = texts.iter().filter(may_explain).collect();
    // A README is the likeliest place for a legend, and a game may have more level files than the allowance covers.
    files.sort_by_key(|file| file.shows_level && file.is_plain_text());
    files.sort_by_cached_key(|file| file.role != Role::Document || file.name.contains('/'));
    let clues = |candidate: &&Candidate| {
        let is_document = candidate.role == Role::Document || candidate.name.ends_with(".txt");
        let file = File::open(&candidate.path, Settings::default(), Origin::Scanned);
        Ok(file.map(|file| Clues::of_file(&candidate.name, &file.source.text, is_document)).unwrap_or_default())
    };
    let files = within(files.into_iter(), TOTAL_CLUE_BYTES);
    Ok(Clues::of_all(threads::map_in_parallel(&files, threads::default_jobs(), |_| 0.0, clues)?))
}

impl Survey {
    /// Returns the text files, and notes those that could not be searched.
    fn keep_texts(&mut self, sights: impl Iterator<Item = (Candidate, Sight)>, given: &Given) -> Vec<Candidate> {
        let mut texts = Vec::new();
        let mut level_globs = HashSet::new();
        let mut unsearched = 0;
        for (file, sight) in sights {
            let (why, shows_level) = match sight {
                Sight::Binary => continue,
                Sight::Text { has_board } => {
                    level_globs.extend(has_board.then(|| patterns::siblings(&file.name)));
                    texts.push(Candidate { shows_level: has_board, ..file });
                    continue;
                }
                Sight::UnitTests => {
                    texts.push(Candidate { shows_level: true, role: file.role.max(Role::Test), ..file });
                    continue;
                }
                Sight::Unreadable { why, shows_level } => (why, shows_level),
                // The gate itself will read every file of a large folder of levels.
                Sight::OutOfTime if level_globs.contains(&patterns::siblings(&file.name)) => {
                    texts.push(Candidate { shows_level: true, ..file });
                    continue;
                }
                Sight::OutOfTime if file.role.is_outside_game() => {
                    unsearched += 1;
                    continue;
                }
                Sight::OutOfTime if !sight::is_text(&file.path) => continue,
                Sight::OutOfTime => (with_retry("there was no time to search it", &file.name), true),
            };
            if !given.excludes(&file.path) {
                self.unreadable.push(Unreadable { name: file.name, why, shows_level });
            }
        }
        if unsearched > 0 {
            let name = format!("{} outside the game", count(unsearched, "file"));
            self.unreadable.push(Unreadable {
                name,
                why: "there was no time to search there".into(),
                shows_level: false,
            });
        }
        texts
    }

    fn add_named(&mut self, file: Candidate) {
        match sight::search(&file) {
            Sight::Unreadable { why, .. } => {
                self.unreadable.push(Unreadable { name: file.name, why, shows_level: true })
            }
            _ => self.candidates.push(file),
        }
    }

    fn add_candidates<'f>(&mut self, texts: impl Iterator<Item = &'f Candidate>, given: &Given) {
        let mut allowance = TOTAL_COST;
        let mut cost_of_siblings = HashMap::<_, usize>::new();
        for file in texts.filter(|file| file.shows_level || may_have_grids(file)) {
            if file.cost() > MAX_FILE_COST {
                let why = with_retry("it is too large to examine unasked", &file.name);
                let is_worth_naming = file.shows_level || role::names_levels(&file.name);
                let unreadable = Unreadable { name: file.name.clone(), why, shows_level: file.shows_level };
                self.unreadable.extend(is_worth_naming.then_some(unreadable));
                continue;
            }
            let cost = file.cost().max(MIN_FILE_COST);
            let siblings = cost_of_siblings.entry((file.path.parent(), file.path.extension())).or_default();
            *siblings += if file.shows_level { cost } else { 0 };
            let is_enough = file.shows_level && *siblings > MAX_SIBLINGS_COST;
            match allowance.checked_sub(cost).filter(|_| !is_enough) {
                Some(left) => {
                    allowance = left;
                    self.candidates.extend(parse(file, given));
                }
                None => self.candidates.extend(file.shows_level.then(|| file.clone())),
            }
        }
    }
}

/// Adds to the cause the command that has `init` take a closer look at the file.
pub(super) fn with_retry(cause: &str, name: &str) -> String {
    format!("{cause}; `pargate init {name}` examines it alone")
}

/// Returns whether a file without a walled board is still worth parsing.
fn may_have_grids(file: &Candidate) -> bool {
    let has_parser = Format::by_extension(&file.path).is_some();
    let is_in_game = file.role <= Role::Copy;
    is_in_game && sight::obstacle(file).is_none() && (has_parser || role::names_levels(&file.name))
}

/// Returns the file with its outline, if it has levels or grids.
fn parse(file: &Candidate, given: &Given) -> Option<Candidate> {
    let draft = given.draft_for(&file.path);
    let alone = FileGroup::of_one(file);
    let trial = alone.read_as(&draft, Origin::Found);
    let is_malformed = trial.unread.is_empty() && !trial.errors.is_empty();
    let has_sign_of_level = || file.open(Settings::default(), Origin::Found).is_ok_and(|it| inspect::shows_level(&it));
    let shows_level = if file.is_plain_text() {
        // As a text collection, any run of lines that start with `#` is a level with unknown tiles.
        file.shows_level || trial.levels.iter().any(|level| level.grids().is_some())
    } else {
        // A parser knows the file's comments exactly, so its word counts over that of the search.
        !trial.levels.is_empty()
            || !trial.unread.is_empty()
            || is_malformed && (file.shows_level || has_sign_of_level())
    };
    let raw = &alone.raw(&draft)[0];
    let has_grids = !raw.levels.is_empty() || !raw.flat_lengths.is_empty();
    let outline = Outline {
        level_count: trial.levels.len().max(raw.levels.len()),
        symbols: raw.levels.iter().flat_map(|level| level.squares.keys().cloned()).collect(),
        keys: raw.levels.iter().flat_map(|level| level.keys().cloned()).collect(),
    };
    (shows_level || has_grids).then(|| Candidate { shows_level, outline, ..file.clone() })
}
