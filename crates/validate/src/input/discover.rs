//! From the paths on the command line, or in pargate.toml, to files in memory with their settings.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::file::{File, Origin};
use super::refusal::Refusal;
use super::syntax;
use crate::config::file::{self as config, Config};
use crate::config::pattern::{Glob, Pattern};
use crate::config::settings::Settings;
use crate::config::terms::Choices;
use crate::error::FileError;
use crate::paths;

#[derive(Debug, Default)]
pub(crate) struct Files {
    pub files: Vec<File>,
    pub errors: Vec<FileError>,
    /// What was asked for, on the command line or as `files`.
    pub asked: Vec<PathBuf>,
    /// Those on the command line that `exclude` leaves out.
    pub excluded: Vec<PathBuf>,
    /// The configs, and the files that could not be opened.
    pub other_inputs: Vec<PathBuf>,
    /// Whether no path was given, so that these are all of the game's files.
    pub is_whole_game: bool,
    pub has_bad_config: bool,
    configs: Vec<Arc<Config>>,
}

impl Files {
    /// `config` replaces the search for the nearest pargate.toml.
    pub fn open(paths: &[PathBuf], config: Option<&Path>, flags: Choices) -> Self {
        let mut search = Search::new(config, flags);
        if paths.is_empty() {
            search.add_whole_game();
        }
        for path in paths {
            search.add_argument(path);
        }
        search.found
    }

    /// For a tool, which is no less welcome to a draft.
    pub fn open_ignoring_exclude(path: &Path, config: Option<&Path>, flags: Choices) -> Self {
        let mut search = Search { obeys_exclude: path.is_dir(), ..Search::new(config, flags) };
        search.add_argument(path);
        search.found
    }

    /// Whether any config of the run leaves `path` out.
    pub fn excludes(&self, path: &Path) -> bool {
        self.configs.iter().any(|config| config.excludes(path))
    }
}

#[derive(Default)]
struct Search {
    found: Files,
    flags: Choices,
    /// The one of `--config`, or else the nearest above the working folder.
    working_config: Option<PathBuf>,
    /// Whether that one applies to every file.
    is_fixed: bool,
    obeys_exclude: bool,
    configs: HashMap<Option<PathBuf>, Result<Arc<Config>, FileError>>,
    config_by_folder: HashMap<PathBuf, Option<PathBuf>>,
    reported_configs: HashSet<Option<PathBuf>>,
    /// With every link followed.
    seen: HashSet<PathBuf>,
}

impl Search {
    fn new(config: Option<&Path>, flags: Choices) -> Self {
        let working_config = config.map(Path::to_owned).or_else(|| config::nearest(Path::new(".")));
        Self { flags, working_config, is_fixed: config.is_some(), obeys_exclude: true, ..Self::default() }
    }

    fn add_whole_game(&mut self) {
        self.is_fixed = self.working_config.is_some();
        self.found.is_whole_game = true;
        let Some(config) = self.required_config(self.working_config.clone()) else { return };
        for pattern in &config.files {
            self.add_pattern(pattern);
        }
        if config.files.is_empty() {
            let home = self.working_config.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
            let usual =
                [Path::new(""), home].map(|folder| ["levels/levels.json", "levels.json"].map(|it| folder.join(it)));
            match usual.into_iter().flatten().find(|path| paths::is_taken(path)) {
                Some(base) => self.add_pattern(&Pattern { base, glob: None }),
                None => self.found.errors.push(FileError::new("levels.json", Refusal::NoUsualFile)),
            }
        }
    }

    fn add_argument(&mut self, path: &Path) {
        match Pattern::new(Path::new(""), path) {
            Ok(pattern) => self.add_pattern(&pattern),
            Err(error) => self.refuse(path, Refusal::BadGlob(error)),
        }
    }

    fn add_pattern(&mut self, pattern: &Pattern) {
        let base = &pattern.base;
        self.found.asked.push(pattern.spelled());
        let is_folder = pattern.glob.is_some() || base.is_dir() && !paths::is_standard_input(base);
        let own_config =
            self.config_path(&if is_folder { Path::new(".").join(base) } else { paths::folder(base).into() });
        // A folder with a config of its own is still left out by the one that the run starts from.
        let excluders = [self.working_config.clone(), own_config].map(|path| self.config(path).unwrap_or_default());
        let obeys_exclude = self.obeys_exclude;
        let is_excluded = |path: &Path| obeys_exclude && excluders.iter().any(|config| config.excludes(path));
        if !paths::is_standard_input(base) && is_excluded(base) {
            self.found.excluded.extend((!self.found.is_whole_game).then(|| pattern.spelled()));
        } else if is_folder {
            self.walk(pattern, is_excluded);
        } else {
            self.add_file(base, Origin::Named);
        }
    }

    fn walk(&mut self, pattern: &Pattern, is_excluded: impl Fn(&Path) -> bool) {
        let glob = pattern.glob.as_ref();
        let root = if pattern.base.as_os_str().is_empty() { Path::new(".") } else { &pattern.base };
        let mut has_match = false;
        let mut entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let walked = match &entry {
                Ok(entry) => entry.path(),
                // A link back to a folder above leads to nothing new.
                Err(error) if error.loop_ancestor().is_some() => continue,
                Err(error) => error.path().unwrap_or(root),
            };
            let inner = walked.strip_prefix(root).unwrap_or(walked).to_owned();
            let path: PathBuf = pattern.base.join(&inner).components().collect();
            let is_wanted = is_wanted_file(&inner, glob);
            let may_enter = glob.is_none_or(|glob| glob.may_enter(&inner));
            let is_left_out = is_hidden(&inner, glob) || is_excluded(&path);
            // An excluded match shows that the glob is spelled right.
            has_match |= glob.is_some_and(|glob| glob.covers(&inner)) || is_left_out && !is_hidden(&inner, glob);
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {
                    if is_left_out || !may_enter {
                        entries.skip_current_dir();
                    }
                }
                _ if is_left_out => {}
                Ok(entry) if is_wanted && entry.file_type().is_file() => self.add_file(&path, Origin::Found),
                Ok(_) if is_wanted => self.refuse(&path, Refusal::NotAFile),
                Ok(_) => {}
                Err(_) if inner.as_os_str().is_empty() && !paths::is_taken(root) => {}
                Err(error) if is_wanted || may_enter && may_be_folder(&path) => {
                    let error = std::io::Error::from(error).kind().into();
                    let leads_nowhere = path.is_symlink() && path.try_exists().is_ok_and(|exists| !exists);
                    self.refuse(&path, if leads_nowhere { Refusal::DanglingLink } else { Refusal::Unreadable(error) });
                }
                Err(_) => {}
            }
        }
        if glob.is_some() && !has_match {
            self.refuse(&pattern.spelled(), Refusal::NoMatch);
        }
    }

    fn add_file(&mut self, path: &Path, origin: Origin) {
        let config_path = self.config_path(paths::folder(path));
        let Some(config) = self.required_config(config_path) else {
            return self.found.other_inputs.push(path.into());
        };
        let is_excluded = origin == Origin::Found && config.excludes(path);
        if is_excluded || !self.seen.insert(path.canonicalize().unwrap_or_else(|_| path.into())) {
            return;
        }
        match File::open(path, Settings::new(&config, path, self.flags), origin) {
            Ok(file) => self.found.files.push(file),
            Err(error) => {
                self.found.errors.push(error);
                self.found.other_inputs.push(path.into());
            }
        }
    }

    fn refuse(&mut self, path: &Path, refusal: Refusal) {
        self.found.errors.push(FileError::new(path, refusal));
        self.found.other_inputs.push(path.into());
    }

    /// That of the config for the files in `folder`.
    fn config_path(&mut self, folder: &Path) -> Option<PathBuf> {
        if self.is_fixed {
            return self.working_config.clone();
        }
        self.config_by_folder.entry(folder.into()).or_insert_with(|| config::nearest(folder)).clone()
    }

    fn config(&mut self, path: Option<PathBuf>) -> Result<Arc<Config>, FileError> {
        let open = |path: &Option<PathBuf>| {
            self.found.other_inputs.extend(path.clone());
            let config = Arc::new(path.as_deref().map_or(Ok(Config::default()), Config::open)?);
            self.found.configs.push(Arc::clone(&config));
            Ok(config)
        };
        self.configs.entry(path).or_insert_with_key(open).clone()
    }

    /// `None` if it has an error, which is reported once.
    fn required_config(&mut self, path: Option<PathBuf>) -> Option<Arc<Config>> {
        let config = self.config(path.clone());
        if self.reported_configs.insert(path) {
            self.found.has_bad_config |= config.is_err();
            self.found.errors.extend(config.clone().err());
        }
        config.ok()
    }
}

/// A file that the glob matches, or one of a known format in a folder that is searched.
fn is_wanted_file(inner: &Path, glob: Option<&Glob>) -> bool {
    let is_matched = glob.is_some_and(|glob| glob.matches(inner)) && !inner.ends_with(config::FILE_NAME);
    is_matched || syntax::is_searched(inner) && glob.is_none_or(|glob| glob.covers(inner))
}

fn is_hidden(inner: &Path, glob: Option<&Glob>) -> bool {
    let name = inner.file_name().unwrap_or_default().to_string_lossy();
    name == "node_modules" || name.starts_with('.') && !glob.is_some_and(Glob::spells_hidden_names)
}

/// A link that leads nowhere may have led to a folder, unless it is named like a file, as `logo.png` is.
fn may_be_folder(path: &Path) -> bool {
    let extension = paths::extension(path);
    let is_named_like_file = extension.len() <= 4 && extension.starts_with(|first: char| first.is_ascii_alphabetic());
    path.is_dir() || !path.is_symlink() || !is_named_like_file
}
