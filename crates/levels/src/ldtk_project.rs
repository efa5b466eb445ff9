//! What an LDtk project says about the files around it: where its levels are saved, and where its backups.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pargate_formats::format::Format;
use pargate_formats::ldtk::{self, Definitions};
use pargate_formats::paths;
use pargate_formats::tree::Node;

use crate::config::settings::Settings;
use crate::file::{File, Origin};

pub(crate) struct Project {
    pub definitions: Arc<Definitions>,
    /// This is empty unless it saves each level separately.
    pub level_files: Vec<PathBuf>,
    /// As an absolute path.
    pub backup_folder: PathBuf,
}

pub(crate) fn is_project_file(path: &Path) -> bool {
    paths::extension(path) == "ldtk"
}

/// LDtk saves the levels of `game.ldtk` in the folder `game` beside it.
pub(crate) fn project_of(level_file: &Path) -> Option<PathBuf> {
    let folder = paths::absolute(paths::folder(level_file));
    let project = folder.with_file_name(format!("{}.ldtk", folder.file_name()?.to_string_lossy()));
    (paths::extension(level_file) == "ldtkl" && project.is_file()).then(|| paths::relative(&project, Path::new(".")))
}

impl Project {
    /// Returns `None` if the file is no project. Reading it as a level file then says what is wrong with it.
    pub fn open(path: &Path) -> Option<Self> {
        let file = File::open(path, Settings::default(), Origin::Named).ok()?;
        let root = Format::Json.parse(&file.source, &[]).ok().map(|document| document.root).filter(ldtk::is_project)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let level_files =
            ldtk::levels(&root).filter_map(|(_, level)| ldtk::level_file(level)).map(|name| folder.join(name));
        let usual = path.with_extension("").join("backups");
        // A backup folder that holds the project itself would hide it, and all the levels beside it.
        let stated = root.get("backupRelPath").and_then(Node::scalar).map(|stated| folder.join(stated));
        let backup_folder = paths::absolute(&stated.filter(|stated| !paths::is_within(path, stated)).unwrap_or(usual));
        Some(Self { definitions: Definitions::of(&root).into(), level_files: level_files.collect(), backup_folder })
    }
}
