//! From the paths on the command line to files in memory, each with its config.

use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::config::{self, Config};
use super::{FileError, Source, encoding};
use crate::paths;

const MAX_BYTES: u64 = 16 << 20;
/// What is looked at in a folder.
const EXTENSIONS: [&str; 7] = ["json", "jsonc", "slc", "sok", "txt", "xml", "xsb"];
const STANDARD_INPUT: &str = "-";

#[derive(Debug, Clone)]
pub(crate) struct File {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub source: Arc<Source>,
    pub config: Arc<Config>,
    /// Whether it was found in a folder, where it need not be a level file.
    pub in_folder: bool,
}

impl File {
    pub fn new(path: PathBuf, bytes: Vec<u8>, config: Arc<Config>, in_folder: bool) -> Self {
        Self { source: source(&path, &bytes), path, bytes, config, in_folder }
    }

    pub fn is_standard_input(&self) -> bool {
        self.path == Path::new(STANDARD_INPUT)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Files {
    pub paths: Vec<String>,
    pub files: Vec<File>,
    pub errors: Vec<FileError>,
    /// By path. `None` stands for one that has an error.
    configs: HashMap<PathBuf, Option<Arc<Config>>>,
    seen: HashSet<PathBuf>,
}

impl Files {
    /// `config` replaces the search for the nearest pargate.toml.
    pub fn open(paths: &[PathBuf], config: Option<&Path>) -> Self {
        let mut files = Self::default();
        let config = config.map(Path::to_owned).or_else(|| paths.is_empty().then(|| nearest_config(Path::new(".")))?);
        let paths = if paths.is_empty() { files.default_paths(config.as_deref()) } else { paths.to_vec() };
        for path in paths {
            files.paths.push(paths::display(&path));
            if path.is_dir() && path != Path::new(STANDARD_INPUT) {
                files.add_folder(&path, config.as_deref());
            } else {
                files.add(path, config.as_deref(), false);
            }
        }
        files
    }

    pub fn config_paths(&self) -> impl Iterator<Item = &PathBuf> + Clone {
        self.configs.keys()
    }

    fn default_paths(&mut self, config_path: Option<&Path>) -> Vec<PathBuf> {
        let Some(config) = self.config(config_path) else { return Vec::new() };
        let home = config_path.and_then(Path::parent).unwrap_or(Path::new(""));
        if !config.files.is_empty() {
            return config.files.iter().map(|file| home.join(file)).collect();
        }
        let mut usual =
            [Path::new(""), home].into_iter().flat_map(|it| [it.join("levels/levels.json"), it.join("levels.json")]);
        let found = usual.find(|path| path.exists());
        if found.is_none() {
            let error = FileError::new("levels.json", "there is no levels/levels.json and no levels.json here");
            self.errors.push(error.help("name a file or a folder, or list them as `files` in pargate.toml"));
        }
        found.into_iter().collect()
    }

    fn add_folder(&mut self, folder: &Path, config: Option<&Path>) {
        let is_own = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules")
        };
        let is_searched = |path: &Path| EXTENSIONS.contains(&&*paths::extension(path));
        for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_own) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && is_searched(entry.path()) => {
                    self.add(entry.into_path(), config, true);
                }
                // A link back to a folder above leads to nothing new.
                Err(error)
                    if error.loop_ancestor().is_none()
                        && error.path().is_none_or(|path| path.is_dir() || is_searched(path)) =>
                {
                    let name = paths::display(error.path().unwrap_or(folder));
                    self.errors
                        .push(FileError::new(name, format!("cannot read it: {}", std::io::Error::from(error).kind())));
                }
                _ => {}
            }
        }
    }

    fn add(&mut self, path: PathBuf, config: Option<&Path>, in_folder: bool) {
        if !self.seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
            return;
        }
        let config = config.map(Path::to_owned).or_else(|| nearest_config(paths::folder(&path)));
        match (self.config(config.as_deref()), read(&path)) {
            (Some(config), Ok(bytes)) => self.files.push(File::new(path, bytes, config, in_folder)),
            (_, bytes) => self.errors.extend(bytes.err()),
        }
    }

    fn config(&mut self, path: Option<&Path>) -> Option<Arc<Config>> {
        let Some(path) = path else { return Some(Arc::default()) };
        let load = || {
            let config = read(path).and_then(|bytes| Config::parse(&source(path, &bytes)));
            config.map(Arc::new).map_err(|error| self.errors.push(error)).ok()
        };
        self.configs.entry(path.into()).or_insert_with(load).clone()
    }
}

fn nearest_config(folder: &Path) -> Option<PathBuf> {
    let folder = folder.canonicalize().ok()?;
    let found = folder.ancestors().map(|above| above.join(config::FILE_NAME)).find(|path| path.is_file())?;
    Some(paths::relative(&found, Path::new(".")))
}

fn source(path: &Path, bytes: &[u8]) -> Arc<Source> {
    Arc::new(Source::new(paths::display(path), encoding::decode(bytes).0))
}

fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    let read = if path == Path::new(STANDARD_INPUT) {
        std::io::stdin().take(MAX_BYTES + 1).read_to_end(&mut bytes)
    } else {
        std::fs::File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
    };
    let refuse = |message| FileError::new(paths::display(path), message);
    match read {
        Ok(size) if size as u64 <= MAX_BYTES => Ok(bytes),
        Ok(_) => {
            Err(refuse(format!("it is over the limit of {} MiB", MAX_BYTES >> 20)).help("split it into several files"))
        }
        Err(error) => Err(refuse(format!("cannot read it: {error}"))),
    }
}
