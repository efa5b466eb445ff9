//! Makes the private copy of a Godot project, with the host's scripts in it.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pargate_formats::paths;
use tempfile::TempDir;

use super::super::group;
use super::engine::{Engine, failure};
use super::scripts;
use crate::error::ModuleError;

const PROJECT_FILE: &str = "project.godot";
/// These folders are large, and no game reads them.
const SKIPPED_FOLDERS: [&str; 5] = [".git", ".hg", ".jj", ".svn", "node_modules"];
/// Only these parts of Godot 4's cache are copied. The import checks the first, and cannot rebuild the second.
const KEPT_CACHES: [&str; 2] = ["imported", "mono"];
/// The host stands in for these kinds of asset where Godot 3 has not imported them.
const IMAGES_AND_SOUNDS: [&str; 10] = ["png", "jpg", "jpeg", "webp", "bmp", "tga", "svg", "wav", "ogg", "mp3"];
/// A project with a file of one of these kinds needs an import too.
const OTHER_IMPORTED: [&str; 9] = ["import", "gdextension", "cs", "glb", "gltf", "obj", "ttf", "otf", "scn"];
/// These kinds of file may register a class, or refer to a file by an id that only an import can resolve.
const TEXT_RESOURCES: [&str; 4] = ["gd", "tscn", "tres", "godot"];

/// Godot must print its errors, and nothing of its own. It must not log every reply, or refuse the host's scripts for
/// their style. Under `replay`, one frame can queue messages for very many nodes.
const SETTINGS: &str = "
[application]
run/disable_stdout=false
run/disable_stderr=false
run/flush_stdout_on_print=true
run/flush_stdout_on_print.debug=true
run/frame_delay_msec=0
boot_splash/minimum_display_time=0
[debug]
settings/stdout/print_fps=false
settings/stdout/verbose_stdout=false
gdscript/warnings/enable=false
file_logging/enable_file_logging=false
file_logging/enable_file_logging.pc=false
[logging]
file_logging/enable_file_logging=false
file_logging/enable_file_logging.pc=false
[memory]
limits/message_queue/max_size_kb=131072
limits/message_queue/max_size_mb=512
";

pub(super) struct Project {
    /// The user's folder with project.godot.
    pub original: PathBuf,
    /// The module's path, from `res://`.
    pub module: String,
    /// The images and sounds that have not been imported, from `res://`.
    pub unimported: Vec<String>,
    pub copy: PathBuf,
    /// The temporary folder that holds the copy.
    pub folder: Arc<TempDir>,
    needs_import: bool,
}

impl Project {
    /// Copies the project that holds the module, and imports the copy if it needs that.
    pub fn prepare(module: &Path, engine: &Engine) -> Result<Self, ModuleError> {
        let module = paths::absolute(module);
        let Some(original) = module.ancestors().find(|folder| folder.join(PROJECT_FILE).is_file()) else {
            let message = format!("there is no {PROJECT_FILE} in its folder or in one above");
            return Err(failure(message, "", "put the module inside the game's Godot project"));
        };
        let settings = fs::read(original.join(PROJECT_FILE)).map_err(ModuleError::Unreadable)?;
        if !engine.is_godot_4 && String::from_utf8_lossy(&settings).lines().any(|line| line == "config_version=5") {
            let help = "name Godot 4 as the `runtime` in pargate.toml";
            return Err(failure("its project is for Godot 4, and the engine is Godot 3".into(), "", help));
        }
        let folder = group::shared_folder().map_err(ModuleError::NoTemporaryFolder)?;
        let mut project = Self {
            original: original.into(),
            module: resource_path(module.strip_prefix(original).expect("it is an ancestor")),
            unimported: Vec::new(),
            copy: folder.path().join("project"),
            needs_import: false,
            folder,
        };
        // The temporary folder may be inside the project, and must not be copied into itself.
        let mut ancestors = Vec::from_iter(project.folder.path().canonicalize());
        project.copy_folder(Path::new(""), &mut ancestors).map_err(|(path, error)| {
            let message = format!("cannot copy {} into the temporary folder: {error}", path.display());
            failure(message, "", "the gate runs a copy of the project, so that Godot changes none of its files")
        })?;
        if engine.is_godot_4 && project.needs_import {
            engine.import(&project.copy, project.folder.path())?;
        }
        project.add_host().map_err(ModuleError::NoTemporaryFolder)?;
        Ok(project)
    }

    /// Copies a folder, following links. `ancestors` has the real paths of the folders around it, to end any cycle.
    fn copy_folder(&mut self, folder: &Path, ancestors: &mut Vec<PathBuf>) -> Result<(), (PathBuf, io::Error)> {
        let source = self.original.join(folder);
        let failed = |error| (source.clone(), error);
        let real_path = source.canonicalize().map_err(failed)?;
        if ancestors.contains(&real_path) {
            return Ok(());
        }
        ancestors.push(real_path);
        fs::create_dir(self.copy.join(folder)).map_err(failed)?;
        for entry in fs::read_dir(&source).map_err(failed)? {
            let name = entry.map_err(failed)?.file_name();
            let path = folder.join(&name);
            let is_stale_cache = folder == Path::new(".godot") && !KEPT_CACHES.iter().any(|kept| name == *kept);
            if is_stale_cache || SKIPPED_FOLDERS.iter().any(|skipped| name == *skipped) {
                continue;
            }
            if source.join(&name).is_dir() {
                self.copy_folder(&path, ancestors)?;
            } else if source.join(&name).is_file() {
                self.copy_file(&path).map_err(|error| (source.join(&name), error))?;
            }
        }
        ancestors.pop();
        Ok(())
    }

    fn copy_file(&mut self, path: &Path) -> io::Result<()> {
        let source = self.original.join(path);
        // Unlike `fs::copy`, this leaves the copy of a read-only file writable, as the import needs.
        io::copy(&mut fs::File::open(&source)?, &mut fs::File::create(self.copy.join(path))?)?;
        let extension = paths::extension(path);
        let is_asset = IMAGES_AND_SOUNDS.contains(&extension.as_str());
        if is_asset && !self.is_imported(&source) {
            self.unimported.push(resource_path(path));
        }
        self.needs_import |= is_asset || OTHER_IMPORTED.contains(&extension.as_str());
        if !self.needs_import && TEXT_RESOURCES.contains(&extension.as_str()) {
            let bytes = fs::read(&source)?;
            let text = String::from_utf8_lossy(&bytes);
            self.needs_import = ["class_name", "uid://", "[editor_plugins]"].iter().any(|word| text.contains(word));
        }
        Ok(())
    }

    /// Returns whether an asset's `.import` file names a file that is there.
    fn is_imported(&self, asset: &Path) -> bool {
        let mut name = asset.as_os_str().to_owned();
        name.push(".import");
        let text = fs::read_to_string(name).unwrap_or_default();
        let mut targets =
            text.lines().filter(|line| line.starts_with("path")).filter_map(|line| line.split('"').nth(1));
        targets.any(|target| self.original.join(target.trim_start_matches("res://")).is_file())
    }

    fn add_host(&self) -> io::Result<()> {
        scripts::unpack(&self.copy)?;
        // The last value of a setting counts. Godot reads the second file after the first, if it is there.
        for name in [PROJECT_FILE, "override.cfg"].into_iter().filter(|name| self.copy.join(name).is_file()) {
            fs::OpenOptions::new().append(true).open(self.copy.join(name))?.write_all(SETTINGS.as_bytes())?;
        }
        Ok(())
    }
}

fn resource_path(path: &Path) -> String {
    format!("res://{}", paths::display(path))
}
