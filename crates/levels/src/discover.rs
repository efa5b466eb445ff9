//! From the paths on the command line, or in pargate.toml, to files in memory with their settings.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pargate_formats::paths;

use crate::config::file::{self as config, Config};
use crate::config::level_settings::Choices;
use crate::config::pattern::Pattern;
use crate::config::rules::Rules;
use crate::config::settings::Settings;
use crate::error::FileError;
use crate::file::{File, Origin};
use crate::ldtk_project::{self, Project};
use crate::load_error::LoadError;
use crate::scan;
use crate::walk::{self, Walked};

#[derive(Debug, Default)]
pub struct Files {
    pub files: Vec<File>,
    pub errors: Vec<FileError>,
    /// What was asked for, on the command line or as `files`.
    pub asked: Vec<PathBuf>,
    /// Those on the command line that `exclude` leaves out.
    pub excluded: Vec<PathBuf>,
    /// Each file and folder that `exclude` kept out of the run, however it was come upon, by its absolute path.
    pub all_excluded: BTreeMap<PathBuf, PathBuf>,
    /// The folders that the run stands for, so that a file which is no longer in them has been removed.
    pub folders: Vec<PathBuf>,
    /// The configs, and the files that could not be opened.
    pub other_inputs: Vec<PathBuf>,
    /// Whether no path was given, so that these are all of the game's files.
    pub is_whole_game: bool,
    pub has_bad_config: bool,
    /// The rules that are part of the run, and have yet to be asked for any levels that they build.
    pub listings: Vec<Listing>,
    /// The error of a run that has only those to hope for.
    pub if_nothing_is_listed: Option<FileError>,
    configs: Vec<Arc<Config>>,
}

#[derive(Debug)]
pub struct Listing {
    pub rules: Arc<Rules>,
    pub settings: Settings,
    pub origin: Origin,
}

impl Files {
    /// `config` replaces the search for the nearest pargate.toml.
    pub fn open(paths: &[PathBuf], config: Option<&Path>, flags: Choices) -> Self {
        let mut search = Search::new(config, flags);
        if paths.is_empty() {
            search.add_game(&search.working_game());
        }
        for path in paths {
            search.add_argument(path);
        }
        search.add_scanned();
        search.found
    }

    /// For a tool, which may be asked about a draft too.
    pub fn open_even_if_excluded(path: &Path, config: Option<&Path>, flags: Choices) -> Self {
        let mut search = Search::new(config, flags);
        if path.is_file() {
            search.found.asked.push(path.into());
            search.add_file(path, Origin::Named);
        } else {
            search.add_argument(path);
        }
        search.found
    }

    /// Whether any config of the run leaves `path` out.
    pub fn excludes(&self, path: &Path) -> bool {
        self.configs.iter().any(|config| config.excludes(path))
    }
}

/// What `validate` checks when it is given no path.
pub struct Game {
    pub config: Option<PathBuf>,
    /// Where it is run.
    pub folder: PathBuf,
}

impl Game {
    pub fn home(&self) -> &Path {
        self.config.as_deref().and_then(Path::parent).unwrap_or(&self.folder)
    }

    /// Returns what a game without `files` has of `levels/levels.json`, `levels.json` and `levels`, in that order. They
    /// are those of the working folder, or else those beside its config.
    pub fn usual_paths(&self) -> Vec<PathBuf> {
        let own = config::usual_paths_in(&self.folder);
        if own.is_empty() { config::usual_paths_in(self.home()) } else { own }
    }
}

#[derive(Default)]
pub struct Search {
    pub found: Files,
    flags: Choices,
    /// The one of `--config`, or else the nearest above the working folder.
    working_config: Option<PathBuf>,
    /// The one of `--config`, which applies to every file in place of its nearest.
    fixed_config: Option<PathBuf>,
    /// That of the game whose files are being added.
    game_config: Option<PathBuf>,
    configs: HashMap<Option<PathBuf>, Result<Arc<Config>, FileError>>,
    config_by_folder: HashMap<PathBuf, Option<PathBuf>>,
    reported_configs: HashSet<Option<PathBuf>>,
    /// With every link followed.
    seen: HashSet<PathBuf>,
    /// The files of the searched folders that are only to be scanned.
    scanned: Vec<PathBuf>,
    /// By the absolute path of the project.
    ldtk_projects: HashMap<PathBuf, Option<Arc<Project>>>,
}

impl Search {
    pub fn new(config: Option<&Path>, flags: Choices) -> Self {
        let fixed_config = config.map(Path::to_owned);
        let working_config = fixed_config.clone().or_else(|| config::nearest(Path::new(".")));
        Self { flags, working_config, fixed_config, ..Self::default() }
    }

    pub fn working_game(&self) -> Game {
        Game { config: self.working_config.clone(), folder: PathBuf::new() }
    }

    pub fn add_game(&mut self, game: &Game) {
        self.found.is_whole_game = true;
        let Some(config) = self.required_config(game.config.clone()) else { return };
        self.game_config.clone_from(&game.config);
        for pattern in &config.files {
            self.add_pattern(pattern);
        }
        if config.files.is_empty() {
            let missing = game.folder.join("levels.json");
            let usual = game.usual_paths();
            match usual[..] {
                [] if config.all_rules().is_empty() => self.refuse(&missing, LoadError::NoUsualFile),
                [] => self.found.if_nothing_is_listed = Some(FileError::new(missing, LoadError::NoUsualFile)),
                _ => usual.into_iter().for_each(|base| self.add_pattern(&Pattern { base, glob: None })),
            }
        }
        for rules in config.all_rules().into_iter().filter(|rules| !config.excludes(&rules.path)) {
            self.add_listing(&config, rules, Origin::Found);
        }
        self.found.folders.extend([&game.folder, game.home()].map(|folder| Path::new(".").join(folder)));
        // A file that cannot be found now may only have been mistyped.
        if !self.found.errors.is_empty() {
            self.found.folders.clear();
        }
        self.add_scanned();
        self.game_config = None;
    }

    /// After the other files, since one may also be named.
    pub fn add_scanned(&mut self) {
        let paths = std::mem::take(&mut self.scanned);
        let with_settings = |path: PathBuf| Some((self.admit(&path, Origin::Scanned)?, path));
        let files: Vec<_> = paths.into_iter().filter_map(with_settings).collect();
        for (path, opened) in scan::files_with_boards(&files) {
            self.keep(path, opened);
        }
    }

    /// Like an argument, but a file need not hold a level unless its name says that it does.
    pub fn add_candidate(&mut self, path: &Path) {
        self.found.is_whole_game = false;
        if path.is_file() && !path.ends_with("levels.json") && !self.is_excluded(path, paths::folder(path)) {
            self.add_file(path, Origin::Found);
        } else {
            self.add_argument(path);
        }
    }

    fn add_argument(&mut self, path: &Path) {
        match Pattern::new(Path::new(""), path) {
            Ok(pattern) => self.add_pattern(&pattern),
            Err(error) => self.refuse(path, LoadError::BadGlob(error)),
        }
    }

    fn add_pattern(&mut self, pattern: &Pattern) {
        let base = &pattern.base;
        self.found.asked.push(pattern.spelled());
        let is_all_excluded = if paths::is_standard_input(base) {
            self.add_file(base, Origin::Named);
            false
        } else if pattern.glob.is_some() || base.is_dir() {
            self.add_folder(pattern)
        } else {
            let is_excluded = self.is_excluded(base, paths::folder(base));
            if is_excluded {
                self.found.all_excluded.insert(paths::absolute(base), base.clone());
            } else {
                self.add_file(base, Origin::Named);
            }
            is_excluded
        };
        if is_all_excluded && !self.found.is_whole_game {
            self.found.excluded.push(pattern.spelled());
        }
    }

    /// Returns whether `exclude` left out all that it has.
    fn add_folder(&mut self, pattern: &Pattern) -> bool {
        let root = Path::new(".").join(&pattern.base);
        let Walked { mut files, mut scanned, excluded, has_excluded } =
            walk::files(pattern, |path| self.is_excluded(path, &root));
        let projects = files.iter().map(|(path, _)| path).filter(|path| ldtk_project::is_project_file(path));
        for project in Vec::from_iter(projects.filter_map(|path| self.ldtk_project(path))) {
            files.retain(|(path, _)| !project.is_backup(path));
            scanned.retain(|path| !project.is_backup(path));
        }
        self.scanned.extend(scanned);
        self.found.all_excluded.extend(excluded.into_iter().map(|path| (paths::absolute(&path), path)));
        let is_all_excluded = has_excluded && files.is_empty();
        for (path, fault) in files {
            match fault {
                Some(refusal) => self.refuse(&path, refusal),
                None => self.add_file(&path, Origin::Found),
            }
        }
        if pattern.glob.is_none() {
            self.add_listings_below(&root);
        }
        self.found.folders.push(root);
        is_all_excluded
    }

    fn add_listings_below(&mut self, folder: &Path) {
        let Ok(real_folder) = folder.canonicalize() else { return };
        for config in self.found.configs.clone() {
            for rules in config.all_rules() {
                let is_below = rules.path.canonicalize().is_ok_and(|path| path.starts_with(&real_folder));
                if is_below && !self.is_excluded(&rules.path, folder) {
                    self.add_listing(&config, rules, Origin::Found);
                }
            }
        }
    }

    fn add_listing(&mut self, config: &Arc<Config>, rules: Arc<Rules>, origin: Origin) {
        if self.found.listings.iter().all(|listing| listing.rules != rules) {
            let settings = Settings::new(config, &rules.path, self.flags);
            self.found.listings.push(Listing { rules, settings, origin });
        }
    }

    fn ldtk_project(&mut self, path: &Path) -> Option<Arc<Project>> {
        self.ldtk_projects.entry(paths::absolute(path)).or_insert_with(|| Project::open(path).map(Arc::new)).clone()
    }

    /// An LDtk project brings the files of its levels with it. A level's file brings its project, which has the names
    /// of its tiles and a second copy of its par.
    fn add_file(&mut self, path: &Path, origin: Origin) {
        let project_path =
            ldtk_project::project_of(path).or_else(|| ldtk_project::is_project_file(path).then(|| path.into()));
        let project =
            project_path.as_ref().and_then(|path| self.ldtk_project(path)).filter(|it| !it.level_files.is_empty());
        let Some((project_path, project)) = project_path.zip(project) else {
            return self.add_one_file(path, origin, None);
        };
        self.add_one_file(path, origin, Some(&project));
        let is_project = project_path == path;
        for other in if is_project { &project.level_files[..] } else { std::slice::from_ref(&project_path) } {
            if !self.is_excluded(other, paths::folder(path)) {
                self.add_one_file(other, if is_project { origin } else { Origin::Found }, Some(&project));
            }
        }
    }

    fn add_one_file(&mut self, path: &Path, origin: Origin, project: Option<&Project>) {
        let Some(settings) = self.admit(path, origin) else { return };
        let ldtk_definitions = project.map(|project| Arc::clone(&project.definitions));
        self.keep(path, File::open(path, settings, origin).map(|file| File { ldtk_definitions, ..file }));
    }

    /// Returns the file's settings, unless the run has it already, its config has an error, or it is a rules module.
    fn admit(&mut self, path: &Path, origin: Origin) -> Option<Settings> {
        let config_path = self.config_of_file(path);
        let Some(config) = self.required_config(config_path) else {
            self.found.other_inputs.push(path.into());
            return None;
        };
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
        let real_path = real(path);
        if let Some(rules) = config.all_rules().into_iter().find(|rules| real(&rules.path) == real_path) {
            self.add_listing(&config, rules, origin);
            return None;
        }
        self.seen.insert(real_path).then(|| Settings::new(&config, path, self.flags))
    }

    fn keep(&mut self, path: &Path, opened: Result<File, FileError>) {
        match opened {
            Ok(file) => self.found.files.push(file),
            Err(error) => {
                self.found.errors.push(error);
                self.found.other_inputs.push(path.into());
            }
        }
    }

    fn refuse(&mut self, path: &Path, refusal: LoadError) {
        self.found.errors.push(FileError::new(path, refusal));
        self.found.other_inputs.push(path.into());
    }

    /// A folder with a config of its own is still left out by the one that the run, or the search, starts from.
    pub fn is_excluded(&mut self, path: &Path, searched_folder: &Path) -> bool {
        let configs = [
            self.working_config.clone(),
            self.config_of_folder(searched_folder),
            self.config_of_folder(paths::folder(path)),
        ];
        configs.into_iter().any(|config| self.config(config).is_ok_and(|config| config.excludes(path)))
    }

    fn config_of_folder(&mut self, folder: &Path) -> Option<PathBuf> {
        let nearest = || self.config_by_folder.entry(folder.into()).or_insert_with(|| config::nearest(folder)).clone();
        self.fixed_config.clone().or_else(nearest)
    }

    /// A file has the config that is nearest to where it really is, however the run has come upon it. A game may also
    /// take in a file from outside its folder, by `files` or a link, if no config but one above the game's covers that.
    fn config_of_file(&mut self, path: &Path) -> Option<PathBuf> {
        let target = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
        let nearest = self.config_of_folder(paths::folder(target.as_deref().unwrap_or(path)));
        let by_link = target.and_then(|_| self.config_of_folder(paths::folder(path)));
        let by_game = self.game_config.clone().or_else(|| {
            let working = self.working_config.clone();
            working.clone().filter(|_| nearest != working && self.config(working).is_ok_and(|it| it.takes_in(path)))
        });
        let gives_way_to =
            |other: &PathBuf| nearest.as_ref().is_none_or(|own| paths::is_within(other, paths::folder(own)));
        by_link.into_iter().chain(by_game).find(gives_way_to).or(nearest)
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
