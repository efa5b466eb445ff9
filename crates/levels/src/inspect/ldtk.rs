//! Links the level files of an LDtk project that saves its levels separately to that project.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pargate_formats::ldtk::Definitions;

use crate::discover::ldtk_project::{self, Project};
use crate::file::File;

/// An LDtk project that saves each level in a file of its own.
#[derive(Debug)]
pub struct LdtkProject {
    /// The project's own file, relative to the working folder.
    pub path: PathBuf,
    definitions: Arc<Definitions>,
}

impl LdtkProject {
    /// Opens the project that the file belongs to, if it is an LDtk level file.
    pub fn of(level_file: &Path) -> Option<Self> {
        let path = ldtk_project::project_of(level_file)?;
        Some(Self { definitions: Project::open(&path)?.definitions, path })
    }

    /// Gives one of the project's level files the names of its tiles, as a run of the gate would.
    pub fn complete(&self, level_file: File) -> File {
        File { ldtk_definitions: Some(Arc::clone(&self.definitions)), ..level_file }
    }
}
