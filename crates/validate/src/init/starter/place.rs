//! Chooses a module's language, its folder and its name.

use std::collections::BTreeMap;
use std::path::Path;

use pargate_formats::format::Format;
use pargate_formats::paths;
use pargate_formats::source::outline::Use;
use pargate_levels::config::rules::RulesLanguage;
use pargate_levels::other_languages;

use super::code::{self, Code, FileId, MODULE_STEMS, ModuleSystem, folder_of, stem_of};
use super::dialect::Dialect;
use super::spelling;
use crate::init::candidate::Candidate;
use crate::init::role::Role;

const MAX_SETTINGS_BYTES: usize = 1 << 20;

/// Returns the name of the language that most of the game's code is in, if a rules module cannot be written in it.
pub(super) fn language_without_host<'f>(files: impl Iterator<Item = &'f Candidate>) -> Option<&'static str> {
    let mut sizes = BTreeMap::<_, usize>::new();
    for file in files.filter(|file| file.role <= Role::Unclear) {
        let language = match Format::by_extension(&file.path) {
            _ if code::language_of(&file.path).is_some() => None,
            Some(format @ Format::Source(_)) => Some(format.name()),
            _ => match other_languages::name_of(&file.path) {
                None | Some("shell script" | "PowerShell") => continue,
                name => name,
            },
        };
        *sizes.entry(language).or_default() += file.size;
    }
    sizes.into_iter().max_by_key(|&(_, size)| size)?.0
}

/// Returns the script that does the most, which is the likeliest one to have the game's rules.
pub(super) fn main_file(code: &Code) -> Option<FileId> {
    let calls = |file: FileId| code.files[file].outline.uses().filter(|used| matches!(used, Use::Call(..))).count();
    (0..code.files.len()).rev().max_by_key(|&file| calls(file))
}

/// Finds a line such as `Game="*res://game.gd"` in project.godot.
fn autoload_name(project: &str, script: &str) -> Option<String> {
    let value = format!("=\"*res://{script}\"");
    let name = project.lines().find_map(|line| line.trim().strip_suffix(&value));
    name.filter(|name| spelling::is_name(name)).map(String::from)
}

pub(super) struct Place {
    pub dialect: Dialect,
    /// The module's folder from the game's, with its final slash.
    pub folder: String,
    /// The name under which a Godot project makes the file with the rules an autoload, if it does.
    pub autoload: Option<String>,
}

impl Place {
    /// `home` is the game's folder, and `id` is the file with the rules.
    pub fn new(home: &Path, code: &Code, id: FileId) -> Self {
        let file = &code.files[id];
        let has = |folder: &str, name: &str| home.join(folder).join(name).is_file();
        let nearest = |names: &[&str]| folders_above(&file.name).find(|it| names.iter().any(|name| has(it, name)));
        let mut autoload = None;
        let (dialect, folder) = match file.language {
            RulesLanguage::JavaScript if file.is_typescript() => {
                (Dialect::TypeScript, nearest(&["tsconfig.json"]).or_else(|| nearest(&["package.json"])))
            }
            RulesLanguage::JavaScript if code.module_system(id) == Some(ModuleSystem::Script) => {
                (Dialect::BesideGlobals, None)
            }
            RulesLanguage::JavaScript => {
                (Dialect::JavaScript, nearest(&["tsconfig.json", "jsconfig.json", "package.json"]))
            }
            RulesLanguage::Python => (Dialect::Python, folders_above(&file.name).find(|it| !has(it, "__init__.py"))),
            RulesLanguage::Lua => (Dialect::Lua, nearest(&["main.lua"]).or(Some(folder_of(&file.name)))),
            RulesLanguage::GdScript => {
                let folder = nearest(&["project.godot"]);
                let project = text_of(&home.join(folder.unwrap_or_default()).join("project.godot"));
                let is_old = project.lines().any(|line| matches!(line.trim(), "config_version=3" | "config_version=4"));
                autoload = autoload_name(&project, &file.name[folder.unwrap_or_default().len()..]);
                (if is_old { Dialect::Godot3 } else { Dialect::Godot4 }, folder)
            }
        };
        Self { dialect, folder: folder.unwrap_or_default().into(), autoload }
    }

    /// Returns a name that differs from all in the folder by more than its case or its extension, so that the module
    /// neither replaces a file nor is imported in place of one.
    pub fn free_name(&self, home: &Path) -> String {
        let entries = std::fs::read_dir(home.join(&self.folder)).into_iter().flatten().flatten();
        let taken: Vec<_> = entries.map(|it| stem_of(&it.file_name().to_string_lossy()).to_lowercase()).collect();
        let numbered = (2..).map(|number| format!("{}_{number}", MODULE_STEMS[1]));
        let stem = MODULE_STEMS.map(String::from).into_iter().chain(numbered).find(|stem| !taken.contains(stem));
        format!("{}{}.{}", self.folder, stem.unwrap_or_default(), self.dialect.extension())
    }

    /// Returns what the user must install before the module can run.
    pub fn note(&self, home: &Path) -> Option<&'static str> {
        let has_tsx = |folder: &str| text_of(&home.join(folder).join("package.json")).contains("\"tsx\"");
        match self.dialect {
            Dialect::TypeScript if !folders_above(&self.folder).any(has_tsx) => {
                Some("the gate loads TypeScript with the game's own tsx, so run `npm install --save-dev tsx`")
            }
            Dialect::Godot3 => Some("this is a Godot 3 project, so set `runtime` unless `godot` is that version"),
            _ => None,
        }
    }
}

/// Returns the folders that a file is in, from its own to the game's.
fn folders_above(name: &str) -> impl Iterator<Item = &str> {
    name.rmatch_indices('/').map(|(slash, _)| &name[..=slash]).chain([""])
}

fn text_of(path: &Path) -> String {
    let bytes = path.is_file().then(|| paths::read(path, MAX_SETTINGS_BYTES).ok()).flatten();
    String::from_utf8_lossy(&bytes.unwrap_or_default()).into()
}
