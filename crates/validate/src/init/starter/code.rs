//! The outlines of a game's scripts, and how they refer to each other.

use std::collections::HashMap;
use std::path::Path;

use pargate_formats::format::{Format, Language};
use pargate_formats::source::outline::{DEFAULT, Function, Operand, Outline, Reference, Step, Use};
use pargate_formats::source::{self, page::Page};
use pargate_levels::config::rules::RulesLanguage;
use pargate_levels::config::settings::Settings;
use pargate_levels::file::Origin;

use super::spelling;
use crate::init::candidate::Candidate;
use crate::init::role::Role;

/// The names that a starter module may get, without their extension.
pub(super) const MODULE_STEMS: [&str; 2] = ["rules", "gate_rules"];
const MAX_FILE_BYTES: usize = 256 << 10;
const TOTAL_BYTES: usize = 1 << 20;
/// A name is followed through at most this many imports, since they may form a cycle.
const MAX_IMPORT_HOPS: usize = 4;

/// The index of a file in [`Code::files`].
pub(super) type FileId = usize;

pub(in crate::init) struct Code {
    pub(super) files: Vec<CodeFile>,
    /// The names of the rules modules that the game already has, which are not among `files`.
    pub(super) modules: Vec<String>,
    /// Each function's file, and its index in that file's outline.
    by_name: HashMap<String, Vec<(FileId, usize)>>,
}

pub(super) struct CodeFile {
    /// The file's path from the game's folder.
    pub name: String,
    pub language: RulesLanguage,
    pub outline: Outline,
    /// This is empty unless the file is a page.
    pub page: Page,
}

/// How other files reach the top-level names of a JavaScript file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ModuleSystem {
    Es,
    CommonJs,
    /// The names are globals.
    Script,
}

/// A function with its file.
#[derive(Clone, Copy)]
pub(super) struct Routine<'c> {
    pub file: FileId,
    pub function: &'c Function,
}

impl PartialEq for Routine<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.function, other.function)
    }
}

/// Returns the folder of a file's name, with its final slash, or an empty string for the game's own folder.
pub(super) fn folder_of(name: &str) -> &str {
    &name[..name.rfind('/').map_or(0, |slash| slash + 1)]
}

/// Returns a file's name without its extension.
pub(super) fn stem_of(name: &str) -> &str {
    name.rfind('.').filter(|&dot| dot > folder_of(name).len()).map_or(name, |dot| &name[..dot])
}

/// Returns the name of the file at `path` from `folder`.
pub(super) fn join(folder: &str, path: &str) -> String {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')).filter(|part| !matches!(*part, "" | ".")) {
        match parts.last() {
            Some(&last) if part == ".." && last != ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Returns the language of the rules module that could load a file.
pub(super) fn language_of(path: &Path) -> Option<(Language, RulesLanguage)> {
    let Some(Format::Source(language)) = Format::by_extension(path) else { return None };
    let is_page = language == Language::Html;
    let of_module = if is_page || language == Language::JavaScript { Some(RulesLanguage::JavaScript) } else { None };
    Some((language, of_module.or(RulesLanguage::of(path))?))
}

impl CodeFile {
    fn read(candidate: &Candidate) -> Option<Self> {
        let (syntax, language) = language_of(&candidate.path)?;
        let file = candidate.open(Settings::default(), Origin::Scanned).ok()?;
        let mut outline = source::outline(&file.source, syntax)?;
        outline.functions.retain(|function| spelling::is_name(&function.name));
        let is_page = [".html", ".htm"].iter().any(|extension| candidate.name.ends_with(extension));
        let page = if is_page { Page::parse(&file.source) } else { Page::default() };
        let is_loadable = is_page || syntax != Language::Html;
        is_loadable.then(|| Self { name: candidate.name.clone(), language, outline, page })
    }

    /// Returns whether the file is itself a rules module, under a name that `init` gives to one.
    fn is_rules_module(&self) -> bool {
        let outline = &self.outline;
        let has = |name: &str| {
            outline.functions.iter().any(|function| function.name == name)
                || outline.exports.iter().any(|export| export.name == name)
                || outline.variable(name).is_some()
        };
        let lists_inputs =
            |value: &Operand| matches!(value, Operand::Keys(keys) if keys.iter().any(|key| key == "inputs"));
        let has_inputs = has("inputs") || outline.variable(DEFAULT).is_some_and(|it| lists_inputs(&it.value));
        let stem = &stem_of(&self.name)[folder_of(&self.name).len()..];
        MODULE_STEMS.contains(&stem) && has("start") && has("won") && (has("moves") || has("step") && has_inputs)
    }

    pub fn is_typescript(&self) -> bool {
        [".ts", ".tsx", ".mts", ".cts"].iter().any(|extension| self.name.ends_with(extension))
    }

    /// Returns the files that a page loads as plain scripts.
    pub fn plain_scripts(&self) -> impl Iterator<Item = String> {
        let sources = self.page.scripts.iter().filter(|it| !it.is_module).filter_map(|it| it.src.as_ref());
        sources.map(|src| join(folder_of(&self.name), src.split(['?', '#']).next().unwrap_or_default()))
    }
}

impl Code {
    /// Outlines the game's own scripts among `sources`. A file is left out if a module could not safely name it.
    pub fn new(sources: &[Candidate]) -> Self {
        let scripts = sources.iter().filter(|file| language_of(&file.path).is_some() && file.size <= MAX_FILE_BYTES);
        let mut scripts: Vec<_> = scripts.filter(|it| it.role <= Role::Copy && spelling::is_path(&it.name)).collect();
        scripts.sort_by_key(|file| (file.role, file.name.matches('/').count(), &file.name));
        let mut allowance = TOTAL_BYTES;
        scripts.retain(|file| allowance.checked_sub(file.size).map(|left| allowance = left).is_some());
        let (modules, files): (Vec<_>, Vec<_>) =
            scripts.into_iter().filter_map(CodeFile::read).partition(CodeFile::is_rules_module);
        let modules = modules.into_iter().map(|module| module.name).collect();
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (id, file) in files.iter().enumerate() {
            for (index, function) in file.outline.functions.iter().enumerate() {
                by_name.entry(function.name.clone()).or_default().push((id, index));
            }
        }
        Self { files, modules, by_name }
    }

    /// Returns the files in the same language as `file`.
    pub(super) fn siblings(&self, file: FileId) -> impl Iterator<Item = FileId> {
        (0..self.files.len()).filter(move |&other| self.files[other].language == self.files[file].language)
    }

    pub(super) fn routines(&self, file: FileId) -> impl Iterator<Item = Routine<'_>> {
        self.files[file].outline.functions.iter().map(move |function| Routine { file, function })
    }

    /// Returns the functions with this name in the language of the file `near`, starting with that file's own.
    pub(super) fn named(&self, name: &str, near: FileId) -> Vec<Routine<'_>> {
        let places = self.by_name.get(name).into_iter().flatten();
        let places = places.filter(|(file, _)| self.files[*file].language == self.files[near].language);
        let routine =
            |&(file, index): &(FileId, usize)| Routine { file, function: &self.files[file].outline.functions[index] };
        let mut found: Vec<_> = places.map(routine).collect();
        found.sort_by_key(|routine| routine.file != near);
        found
    }

    /// Returns the page that runs a file as a plain script, or that is the file.
    pub(super) fn page_of(&self, file: FileId) -> Option<FileId> {
        let runs_it = |&page: &FileId| match &self.files[page].page.scripts[..] {
            scripts if page == file => scripts.iter().any(|script| !script.is_module),
            _ => self.files[page].plain_scripts().any(|name| name == self.files[file].name),
        };
        self.siblings(file).filter(runs_it).min_by_key(|&page| !self.files[page].name.ends_with("index.html"))
    }

    /// Returns `None` for a file in another language than JavaScript or TypeScript.
    pub(super) fn module_system(&self, id: FileId) -> Option<ModuleSystem> {
        let file = &self.files[id];
        let has_links = !file.outline.exports.is_empty() || !file.outline.imports.is_empty();
        (file.language == RulesLanguage::JavaScript).then(|| match self.page_of(id) {
            Some(_) => ModuleSystem::Script,
            None if file.outline.is_es_module || file.is_typescript() || !file.page.scripts.is_empty() => {
                ModuleSystem::Es
            }
            None if has_links => ModuleSystem::CommonJs,
            None => ModuleSystem::Script,
        })
    }

    /// Returns whether the file shares its top-level names with other files without exporting them.
    pub(super) fn has_globals(&self, file: FileId) -> bool {
        self.files[file].language == RulesLanguage::Lua || self.module_system(file) == Some(ModuleSystem::Script)
    }

    /// Returns the game's file that an import in `from` names. An alias such as `@/game` is matched by its end.
    pub(super) fn imported(&self, from: FileId, module: &str) -> Option<FileId> {
        let path = match self.files[from].language {
            RulesLanguage::JavaScript => module.trim_start_matches(['@', '~', '#', '/']).into(),
            RulesLanguage::GdScript => module.trim_start_matches("res://").into(),
            RulesLanguage::Python | RulesLanguage::Lua => module.trim_start_matches('.').replace('.', "/"),
        };
        let find = |matches: &dyn Fn(&str) -> bool| {
            self.siblings(from).find(|&file| {
                let name = self.files[file].name.as_str();
                let of_folder = ["/index", "/init", "/__init__"].map(|main| stem_of(name).strip_suffix(main));
                [name, stem_of(name)].into_iter().chain(of_folder.into_iter().flatten()).any(matches)
            })
        };
        let beside = join(folder_of(&self.files[from].name), &path);
        let is_package = self.files[from].language == RulesLanguage::JavaScript && !module.contains('/');
        let ending = format!("/{path}");
        find(&|name| name == beside || name == stem_of(&beside))
            .or_else(|| find(&|name| name == path || name.ends_with(&ending)))
            .filter(|&file| file != from && !is_package)
    }

    /// Follows imports, and returns the file that defines a reference's root, and the reference as that file spells it.
    pub(super) fn definition(&self, mut file: FileId, reference: &Reference) -> (FileId, Reference) {
        let mut reference = reference.clone();
        for _ in 0..MAX_IMPORT_HOPS {
            let import = self.files[file].outline.imports.iter().find(|import| import.local == reference.root);
            let Some((import, target)) = import.and_then(|it| Some((it, self.imported(file, &it.module)?))) else {
                break;
            };
            let exported = |name: &str| self.files[target].outline.exports.iter().find(|export| export.name == name);
            let (name, steps) = match (&import.member, &reference.steps[..]) {
                (Some(member), steps) => (member.as_str(), steps),
                (None, steps) if exported(DEFAULT).is_some() => (DEFAULT, steps),
                (None, [Step::Member(member), steps @ ..]) => (member.as_str(), steps),
                _ => break,
            };
            reference = Reference::new(exported(name).map_or(name, |export| &export.local)).then(steps);
            file = target;
        }
        (self.definer(file, &reference.root).unwrap_or(file), reference)
    }

    /// Returns the file that declares a top-level name which `file` uses without importing it by name.
    fn definer(&self, file: FileId, name: &str) -> Option<FileId> {
        let is_python = self.files[file].language == RulesLanguage::Python;
        let declares = |&other: &FileId| {
            let mut names = self.files[other].outline.names();
            names.any(|(own, is_local)| own == name && (other == file || !is_local))
                && (other == file || is_python || self.has_globals(other))
        };
        // Python has `from module import *`.
        let sees_others = is_python || self.has_globals(file);
        [file].into_iter().chain(self.siblings(file).filter(|_| sees_others)).find(declares)
    }

    /// Returns these files and all that they need, each after its own dependencies.
    pub(super) fn with_dependencies(&self, files: &[FileId]) -> Vec<FileId> {
        let mut is_seen = vec![false; self.files.len()];
        let mut order = Vec::new();
        let mut pending: Vec<_> = files.iter().rev().map(|&file| (file, false)).collect();
        while let Some((file, is_complete)) = pending.pop() {
            if is_complete {
                order.push(file);
            } else if !std::mem::replace(&mut is_seen[file], true) {
                let outline = &self.files[file].outline;
                let mut roots: Vec<_> = outline.uses().filter_map(Use::reference).map(|it| &it.root).collect();
                roots.sort_unstable();
                roots.dedup();
                let imported = outline.imports.iter().filter_map(|import| self.imported(file, &import.module));
                let shares_globals = self.has_globals(file);
                let definers = roots.into_iter().filter(|_| shares_globals).filter_map(|it| self.definer(file, it));
                pending.push((file, true));
                pending.extend(imported.chain(definers).map(|other| (other, false)));
            }
        }
        order
    }
}
