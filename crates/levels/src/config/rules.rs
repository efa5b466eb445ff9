//! The settings that name the code of a game's own rules, and say how to run it.

use std::path::{Path, PathBuf};

use pargate_formats::paths;
use serde::Deserialize;

/// A game's own rules, with what is needed to start them.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// The file that messages about the rules refer to: the module, or for a command, the pargate.toml that names it.
    pub path: PathBuf,
    /// The folder of pargate.toml, which is the working folder of the rules.
    pub home: PathBuf,
    /// The program to run.
    pub program: RulesProgram,
}

/// The way that a game's own rules are run.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum RulesProgram {
    /// A module that `rules` names, which pargate loads with its own host script.
    Module {
        /// The module's language.
        language: RulesLanguage,
        /// The interpreter and its arguments from `runtime`, or `None` for the language's default.
        runtime: Option<Vec<String>>,
        /// The pages and scripts from `scripts`, as paths from the folder of pargate.toml. An empty list differs from
        /// `None`, because it still gives the module the browser's globals.
        scripts: Option<Vec<PathBuf>>,
        /// The imports and globals from `stubs`.
        stubs: Vec<String>,
    },
    /// The program and its arguments from `rules-command`. The program speaks pargate's protocol itself.
    Command(Vec<String>),
}

/// The language of a rules module.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum RulesLanguage {
    /// JavaScript or TypeScript.
    JavaScript,
    /// Python.
    Python,
    /// Lua 5.1 to 5.4, or LuaJIT.
    Lua,
    /// GDScript, for Godot 3 or 4.
    GdScript,
}

/// The value of `rules`.
#[derive(Debug, Deserialize)]
#[serde(try_from = "PathBuf")]
pub(super) struct Module {
    path: PathBuf,
    language: RulesLanguage,
}

/// A program and its arguments.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub(super) struct CommandLine(Vec<String>);

/// The settings as one table has them.
#[derive(Clone, Copy)]
pub(super) struct RulesSettings<'a> {
    pub module: Option<&'a Module>,
    pub runtime: Option<&'a CommandLine>,
    pub scripts: Option<&'a [PathBuf]>,
    pub stubs: Option<&'a [String]>,
    pub command: Option<&'a CommandLine>,
}

impl TryFrom<PathBuf> for Module {
    type Error = &'static str;

    fn try_from(path: PathBuf) -> Result<Self, Self::Error> {
        let language = RulesLanguage::of(&path).ok_or(
            "`rules` must name a .js, .mjs, .cjs, .ts, .mts, .cts, .py, .lua or .gd file; \
             any other language needs `rules-command`",
        )?;
        Ok(Self { path, language })
    }
}

impl RulesLanguage {
    /// Returns the language of a module, by its extension.
    pub fn of(path: &Path) -> Option<Self> {
        match paths::extension(path).as_str() {
            "js" | "mjs" | "cjs" | "ts" | "mts" | "cts" => Some(Self::JavaScript),
            "py" => Some(Self::Python),
            "lua" => Some(Self::Lua),
            "gd" => Some(Self::GdScript),
            _ => None,
        }
    }
}

impl TryFrom<Vec<String>> for CommandLine {
    type Error = &'static str;

    fn try_from(words: Vec<String>) -> Result<Self, Self::Error> {
        let has_program = words.first().is_some_and(|program| !program.is_empty());
        has_program.then_some(Self(words)).ok_or("expected a program, and then any arguments, as in [\"bun\"]")
    }
}

impl RulesSettings<'_> {
    /// Merges two tables, of which `self` takes precedence. A module in another language does not inherit the
    /// `runtime`, `scripts` or `stubs` of `weaker`.
    pub fn or(self, weaker: Self) -> Self {
        let changes_language =
            self.module.zip(weaker.module).is_some_and(|(own, other)| own.language != other.language);
        let runtime = self.runtime.or(weaker.runtime.filter(|_| !changes_language));
        let scripts = self.scripts.or(weaker.scripts.filter(|_| !changes_language));
        let stubs = self.stubs.or(weaker.stubs.filter(|_| !changes_language));
        let chosen = if self.module.is_some() || self.command.is_some() { self } else { weaker };
        Self { runtime, scripts, stubs, ..chosen }
    }

    /// Returns whether the table has any setting that only a module can use.
    pub fn is_for_module(self) -> bool {
        self.module.is_some() || self.runtime.is_some() || self.scripts.is_some() || self.stubs.is_some()
    }

    /// Returns the rules, or `None` if neither a module nor a command is set. `config` is the path of pargate.toml, and
    /// `home` is its folder with symbolic links resolved.
    pub fn rules(self, config: &Path, home: &Path) -> Option<Rules> {
        let (path, program) = match (self.module, self.command) {
            (Some(&Module { ref path, language }), _) => {
                let runtime = self.runtime.map(|CommandLine(words)| words.clone());
                let scripts = self.scripts.map(Vec::from);
                let stubs = self.stubs.unwrap_or_default().to_vec();
                (
                    config.with_file_name("").join(path).components().collect(),
                    RulesProgram::Module { language, runtime, scripts, stubs },
                )
            }
            (None, Some(CommandLine(words))) => (config.into(), RulesProgram::Command(words.clone())),
            (None, None) => return None,
        };
        Some(Rules { path, home: home.into(), program })
    }
}
