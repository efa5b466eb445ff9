//! Builds the command that serves a game's rules.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use pargate_levels::config::rules::{Rules, RulesLanguage, RulesProgram};
use tempfile::TempDir;

use super::godot::{GodotGame, GodotProjects};
use super::group;
use super::hosts::Host;
use super::setup::{Setup, Variant};
use crate::error::ModuleError;

const MIB: u64 = 1 << 20;
/// Node's heap may always grow to this size. A lower `--max-memory` is still enforced, by the gate's monitor.
const MIN_NODE_HEAP_MIB: u64 = 256;
/// Node's heap may never grow past this size, which is 1 TiB.
const MAX_NODE_HEAP_MIB: u64 = 1 << 20;

/// A command that is ready to be spawned.
pub(crate) struct Launch {
    pub(super) command: Command,
    /// The temporary folder with the host's scripts, which must last as long as the process.
    pub(super) host_folder: Option<TempDir>,
    /// The advice to give if the program cannot be run.
    pub(super) if_missing: &'static str,
    /// The project that the command runs, if the module is in GDScript.
    pub(super) godot: Option<Arc<GodotGame>>,
}

impl Launch {
    pub fn new(
        rules: &Rules,
        max_memory: u64,
        variant: Option<Variant>,
        projects: &GodotProjects,
    ) -> Result<Self, ModuleError> {
        let (language, runtime, scripts, stubs) = match &rules.program {
            RulesProgram::Command(words) => {
                let if_missing = "build or install it, or correct `rules-command` in pargate.toml";
                return Ok(Self { command: command(words, &rules.home), host_folder: None, if_missing, godot: None });
            }
            RulesProgram::Module { language, runtime, scripts, stubs } => (*language, runtime, scripts, stubs),
        };
        let module = std::fs::File::open(&rules.path).and_then(|_| std::path::absolute(&rules.path));
        let module = module.map_err(ModuleError::Unreadable)?;
        let host = Host::of(language);
        let setup = Setup::new(language, &rules.home, scripts.as_deref(), stubs, variant)?;
        let if_missing =
            if runtime.is_some() { "install it, or correct `runtime` in pargate.toml" } else { host.if_missing };
        let default_runtime = [host.runtime.into()];
        let words = runtime.as_deref().unwrap_or(&default_runtime);
        if language == RulesLanguage::GdScript {
            let game = projects.get(&rules.home, &module, words, if_missing)?;
            let data_folder = game.new_data_folder().map_err(ModuleError::NoTemporaryFolder)?;
            let command = game.command(host, data_folder.path());
            return Ok(Self { command, host_folder: Some(data_folder), if_missing, godot: Some(game) });
        }
        let host_folder = unpack(host, &setup).map_err(ModuleError::NoTemporaryFolder)?;

        let mut command = command(words, &rules.home);
        match language {
            RulesLanguage::JavaScript if runtime.is_none() => {
                // The other cores are busy checking other puzzle levels, so sharing each garbage collection with them
                // costs more than it saves.
                command.arg("--single-threaded-gc");
                // By default the heap grows fourfold between collections, and a search leaves much garbage in it.
                command.arg("--heap-growing-percent=25");
                // Node's default heap limit depends on the machine, and may be below the gate's memory limit.
                let heap_mib = (max_memory / MIB).clamp(MIN_NODE_HEAP_MIB, MAX_NODE_HEAP_MIB);
                command.arg(format!("--max-old-space-size={heap_mib}"));
            }
            // Lua has no other way to learn its working folder, which it needs to keep paths short in its messages.
            RulesLanguage::Lua => _ = command.env("PWD", &rules.home),
            // These keep the order of sets the same in every run, write no __pycache__ into the game, and flush each
            // print at once.
            RulesLanguage::Python => {
                command.envs([("PYTHONHASHSEED", "0"), ("PYTHONDONTWRITEBYTECODE", "1"), ("PYTHONUNBUFFERED", "1")]);
                command.env("PYTHONIOENCODING", "utf-8:replace");
            }
            _ => {}
        }
        let (main_script, _) = host.files[0];
        command.arg(host_folder.path().join(main_script)).arg(module);
        Ok(Self { command, host_folder: Some(host_folder), if_missing, godot: None })
    }
}

/// Builds a command that runs in `home`. A program that is given as a path is relative to `home`, and any other is
/// looked up on `PATH`.
pub(super) fn command(words: &[String], home: &Path) -> Command {
    let is_path = words[0].contains(std::path::is_separator);
    let mut command = Command::new(if is_path { home.join(&words[0]) } else { PathBuf::from(&words[0]) });
    command.args(&words[1..]).current_dir(home);
    command
}

/// Returns the error for a command that could not be spawned.
pub(super) fn no_program(command: &Command, home: &Path, error: io::Error, help: &'static str) -> ModuleError {
    let program = Path::new(command.get_program());
    let program = program.strip_prefix(home).unwrap_or(program).to_string_lossy().into();
    ModuleError::NoProgram { program, error, help }
}

/// Writes the host's scripts and its setup into a new temporary folder.
fn unpack(host: &Host, setup: &Setup) -> io::Result<TempDir> {
    let host_folder = group::private_folder()?;
    host.files.iter().try_for_each(|(name, source)| std::fs::write(host_folder.path().join(name), source))?;
    std::fs::write(host_folder.path().join("setup.json"), serde_json::to_vec(setup)?)?;
    Ok(host_folder)
}
