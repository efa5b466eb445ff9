//! Runs the GDScript host, which needs more than the others: a project to run in, and a translation of its pipes.
//!
//! Godot writes into a project that it imports, so the engine only ever sees a private copy. A run makes and imports
//! that copy once, and all its processes share it.

mod engine;
mod errors;
mod pipes;
mod project;
mod scripts;

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};

use serde_json::json;
use tempfile::TempDir;

use self::engine::Engine;
pub(super) use self::pipes::{Prints, Replies, encode_request};
use self::project::Project;
use super::hosts::Host;
use crate::error::ModuleError;
use crate::sync::lock;

/// The projects that a run has prepared so far.
#[derive(Default)]
pub(crate) struct GodotProjects(Mutex<HashMap<GameId, Arc<GodotGame>>>);

/// A module, the engine's command, and the folder that the command runs in.
type GameId = (PathBuf, Vec<String>, PathBuf);

/// A project that is ready to run, and the engine that runs it.
pub(super) struct GodotGame {
    engine: Engine,
    project: Project,
}

impl GodotProjects {
    /// Returns the game of a module, and prepares it if no other job has. `runtime` is the engine's command.
    pub(super) fn get(
        &self,
        home: &Path,
        module: &Path,
        runtime: &[String],
        if_missing: &'static str,
    ) -> Result<Arc<GodotGame>, ModuleError> {
        // The lock is held throughout, so that jobs which start together wait for one import.
        let mut games = lock(&self.0);
        let id = (module.into(), runtime.into(), home.into());
        if let Some(game) = games.get(&id) {
            return Ok(Arc::clone(game));
        }
        let engine = Engine::find(runtime, home, if_missing)?;
        let project = Project::prepare(module, &engine)?;
        let game = Arc::new(GodotGame { engine, project });
        games.insert(id, Arc::clone(&game));
        Ok(game)
    }
}

impl GodotGame {
    /// Creates a folder for one process's `user://`, so that what one saves cannot affect another.
    pub fn new_data_folder(&self) -> io::Result<TempDir> {
        TempDir::new_in(self.project.folder.path())
    }

    /// Returns the command that runs the host. The game's `user://` is in `data_folder`.
    pub fn command(&self, host: &Host, data_folder: &Path) -> Command {
        let (main_script, _) = host.files[0];
        let mut command = self.engine.command(&self.project.copy, data_folder);
        // With a fixed rate, the host decides how much time a frame takes.
        command.args(["--fixed-fps", "60"]);
        command.args(["--audio-driver", "Dummy", "-s", &format!("res://{}/{main_script}", scripts::HOST_FOLDER)]);
        command
    }

    /// Returns what the host reads before its first request.
    pub fn setup(&self) -> Vec<u8> {
        let unimported: &[String] = if self.engine.is_godot_4 { &[] } else { &self.project.unimported };
        encode_request(json!({"module": self.project.module, "unimported": unimported}).to_string().as_bytes())
    }

    /// Returns the folder that `res://` stands for in messages.
    pub fn original(&self) -> &Path {
        &self.project.original
    }
}
