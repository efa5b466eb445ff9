//! `rules`, `runtime` and `rules-command`: the code that a game's levels are played by.

use std::path::{Path, PathBuf};

use pargate_formats::paths;
use serde::Deserialize;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// The module, or for a command the pargate.toml that names it. Messages about the rules stand under this.
    pub path: PathBuf,
    /// The folder of pargate.toml, in which they run.
    pub home: PathBuf,
    pub program: Program,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Program {
    Module { language: Language, runtime: Option<Vec<String>> },
    Command(Vec<String>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Language {
    /// TypeScript too.
    JavaScript,
    Python,
}

/// The value of `rules`.
#[derive(Debug, Deserialize)]
#[serde(try_from = "PathBuf")]
pub(super) struct Module {
    path: PathBuf,
    language: Language,
}

/// A program and its arguments.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub(super) struct Words(Vec<String>);

/// What one table says.
#[derive(Clone, Copy)]
pub(super) struct Stated<'a> {
    pub module: Option<&'a Module>,
    pub runtime: Option<&'a Words>,
    pub command: Option<&'a Words>,
}

impl TryFrom<PathBuf> for Module {
    type Error = &'static str;

    fn try_from(path: PathBuf) -> Result<Self, Self::Error> {
        match paths::extension(&path).as_str() {
            "js" | "mjs" | "cjs" | "ts" | "mts" => Ok(Self { path, language: Language::JavaScript }),
            "py" => Ok(Self { path, language: Language::Python }),
            _ => {
                Err("`rules` names a .js, .mjs, .cjs, .ts, .mts or .py file; any other language needs `rules-command`")
            }
        }
    }
}

impl TryFrom<Vec<String>> for Words {
    type Error = &'static str;

    fn try_from(words: Vec<String>) -> Result<Self, Self::Error> {
        let has_program = words.first().is_some_and(|program| !program.is_empty());
        has_program.then_some(Self(words)).ok_or("expected a program, and then any arguments, as in [\"bun\"]")
    }
}

impl Stated<'_> {
    /// What this table says, and where it is silent, what `weaker` says. A runtime is not handed on to another language.
    pub fn or(self, weaker: Self) -> Self {
        let changes_language =
            self.module.zip(weaker.module).is_some_and(|(own, other)| own.language != other.language);
        let runtime = self.runtime.or(weaker.runtime.filter(|_| !changes_language));
        let chosen = if self.module.is_some() || self.command.is_some() { self } else { weaker };
        Self { runtime, ..chosen }
    }

    /// `config` is the path of pargate.toml, and `home` its real folder.
    pub fn rules(self, config: &Path, home: &Path) -> Option<Rules> {
        let (path, program) = match (self.module, self.command) {
            (Some(&Module { ref path, language }), _) => {
                let runtime = self.runtime.map(|words| words.0.clone());
                (config.with_file_name("").join(path).components().collect(), Program::Module { language, runtime })
            }
            (None, command) => (config.into(), Program::Command(command?.0.clone())),
        };
        Some(Rules { path, home: home.into(), program })
    }
}
