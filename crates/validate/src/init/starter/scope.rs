//! The names that a module can use. Asking for one of the game's names adds the import that it needs.

use std::collections::HashSet;

use pargate_formats::source::outline::{DEFAULT, FunctionKind, Reference, Step};
use pargate_levels::words::is_among;

use super::code::{Code, FileId, ModuleSystem, Routine, folder_of, join, stem_of};
use super::dialect::Dialect;
use super::spelling;

/// An import must not bind a name that a host looks for, or a keyword.
const RESERVED: &str = "start moves won key draw levels inputs step copy replay lower_bound lowerBound estimate uses \
    move after pairs it error list repr sorted str and as assert async await break case class const continue def \
    default del delete do else end export for from function global goto if import in is lambda let local new not or \
    pass raise repeat return static switch then this try until var while with yield";
/// The names that the module's own code binds, unless the game has a global with such a name.
const OWN_NAMES: &str = "level state input INPUTS";
/// The `export` of an import that is an instance of a GDScript file.
const INSTANCE: &str = "new";

pub(super) struct Scope<'c> {
    pub code: &'c Code,
    pub dialect: Dialect,
    /// The module's folder, with its final slash.
    folder: String,
    imports: Vec<Import>,
    /// The files whose names the module uses.
    pub files: Vec<FileId>,
    /// The lines that come after the imports.
    pub definitions: Vec<String>,
    /// The autoload that is the game, if there is one. Other scripts use that instance, so the module must too.
    pub autoload: Option<String>,
    globals: HashSet<&'c str>,
}

struct Import {
    /// The file's path from the game's folder.
    file: String,
    /// The export, or `None` for the whole module.
    export: Option<String>,
    /// This is empty if the file is only run.
    local: String,
}

impl<'c> Scope<'c> {
    pub fn new(code: &'c Code, dialect: Dialect, folder: &str) -> Self {
        let shared = (0..code.files.len()).filter(|&file| code.has_globals(file)).map(|it| &code.files[it].outline);
        let declared = shared.clone().flat_map(|it| it.names()).filter(|(_, is_local)| !is_local).map(|(name, _)| name);
        let functions = shared.flat_map(|outline| &outline.functions);
        let assigned = functions.flat_map(|function| {
            let roots = function.uses.iter().filter_map(|used| Some(used.target()?.root.as_str()));
            roots.filter(|root| !function.parameters.iter().any(|parameter| parameter == root))
        });
        let is_shared = matches!(dialect, Dialect::BesideGlobals | Dialect::Lua);
        let globals = declared.chain(assigned).filter(|_| is_shared).collect();
        let folder = folder.into();
        Self {
            code,
            dialect,
            folder,
            imports: Vec::new(),
            files: Vec::new(),
            definitions: Vec::new(),
            autoload: None,
            globals,
        }
    }

    /// Returns one of [`OWN_NAMES`], changed so that it hides none of the game's globals.
    pub fn own(&self, name: &str) -> String {
        let mut name = name.to_owned();
        while self.globals.contains(name.as_str()) {
            name.push('_');
        }
        name
    }

    /// Returns the expression for a reference that `file` has, or `None` if other files cannot see it.
    pub fn reach(&mut self, file: FileId, reference: &Reference) -> Option<String> {
        let (file, reference) = self.code.definition(file, reference);
        self.dialect.path("", &reference.steps)?;
        let root = self.root(file, &reference.root)?;
        self.files.push(file);
        self.dialect.path(&root, &reference.steps)
    }

    /// Returns a call of one of the game's functions. `object` is what a method is called on.
    pub fn call(&mut self, routine: Routine, object: Option<&str>, arguments: &[String]) -> Option<String> {
        let function = routine.function;
        let owner = match (object.filter(|_| function.kind != FunctionKind::Plain), &function.owner) {
            (Some(object), _) => Some(object.to_owned()),
            (None, Some(owner)) => Some(self.reach(routine.file, &Reference::new(owner))?),
            (None, None) => None,
        };
        let has_colon = self.dialect == Dialect::Lua && function.kind == FunctionKind::Method;
        let callee = match owner {
            Some(owner) => format!("{owner}{}{}", if has_colon { ':' } else { '.' }, function.name),
            None => self.reach(routine.file, &Reference::new(&function.name))?,
        };
        let wait = if function.is_async && self.dialect.is_javascript() { "await " } else { "" };
        Some(if function.kind == FunctionKind::Getter {
            callee
        } else {
            format!("{wait}{callee}({})", arguments.join(", "))
        })
    }

    /// Describes a function for a comment, as in "`move(dx, dy)` at game.js:12".
    pub fn describe(&self, Routine { file, function }: Routine) -> String {
        let parameters = function.parameters.iter().map(|it| if spelling::is_name(it) { it.as_str() } else { "_" });
        let parameters = Vec::from_iter(parameters).join(", ");
        let list = if function.kind == FunctionKind::Getter { String::new() } else { format!("({parameters})") };
        format!("`{}{list}` at {}:{}", function.name, self.code.files[file].name, function.line)
    }

    /// Has a Lua module run the game's main file, which defines its globals, or else `file`.
    pub fn run(&mut self, file: FileId) {
        let main = self.code.siblings(file).find(|&it| self.code.files[it].name == join(&self.folder, "main.lua"));
        let file = main.unwrap_or(file);
        let name = &self.code.files[file].name;
        if !self.imports.iter().any(|import| import.file == *name) {
            self.imports.insert(0, Import { file: name.clone(), export: None, local: String::new() });
        }
        self.files.push(file);
    }

    fn root(&mut self, id: FileId, root: &str) -> Option<String> {
        let file = &self.code.files[id];
        let export = file.outline.exports.iter().find(|it| it.local == root).map(|it| it.name.as_str());
        let export = export.filter(|name| spelling::is_name(name));
        let declaration = file.outline.names().find(|(name, _)| *name == root);
        let import = file.outline.imports.iter().find(|it| it.local == root);
        let stem = &stem_of(&file.name)[folder_of(&file.name).len()..];
        let in_capitals = stem.to_uppercase();
        let name = if root == DEFAULT { &in_capitals } else { root };
        let member = |object: String, name: &str| format!("{object}.{name}");
        if !spelling::is_name(root) && !root.is_empty() {
            return None;
        }
        Some(match (self.code.module_system(id), export) {
            (Some(ModuleSystem::Script), _) => root.into(),
            (Some(ModuleSystem::Es), Some(export)) => self.bind(&file.name, Some(export), name),
            (Some(ModuleSystem::CommonJs), Some(DEFAULT)) => self.bind(&file.name, Some(DEFAULT), name),
            (Some(ModuleSystem::CommonJs), Some(export)) => member(self.bind(&file.name, Some(DEFAULT), stem), export),
            (Some(_), None) => {
                let is_data = |module: &&str| module.starts_with('.') && module.ends_with(".json");
                let data = Some(import?.module.as_str()).filter(is_data).filter(|it| spelling::is_path(it))?;
                let whole = self.bind(&join(folder_of(&file.name), data), Some(DEFAULT), root);
                let key = import?.member.clone().filter(|member| member != DEFAULT);
                self.dialect.path(&whole, &Vec::from_iter(key.map(Step::Member)))?
            }
            _ if self.dialect == Dialect::Python => member(self.bind(&file.name, None, stem), root),
            _ if self.dialect.is_gdscript() => {
                // A name that the script does not declare is an autoload or a global class.
                if declaration.is_none() && !root.is_empty() {
                    return Some(root.into());
                }
                let script = format!("{stem}_script").to_uppercase();
                match declaration {
                    None => self.bind(&file.name, None, &script),
                    Some(_) if file.outline.variable(root).is_some() => {
                        member(self.bind(&file.name, None, &script), root)
                    }
                    // A function can be called on an instance whether or not it is static.
                    Some(_) => member(self.bind(&file.name, Some(INSTANCE), stem), root),
                }
            }
            (None, Some(DEFAULT)) if self.is_lua_module(&file.name) => self.bind(&file.name, None, name),
            (None, Some(export)) if self.is_lua_module(&file.name) => member(self.bind(&file.name, None, stem), export),
            _ if declaration.is_some_and(|(_, is_local)| is_local) || !self.is_lua_module(&file.name) => return None,
            _ => {
                self.run(id);
                root.into()
            }
        })
    }

    /// Returns whether `require` can name a file. It takes each dot for a slash.
    fn is_lua_module(&self, name: &str) -> bool {
        !stem_of(name).strip_prefix(&self.folder).unwrap_or(stem_of(name)).contains('.')
    }

    /// Returns the local name of an import, which is as much like `wanted` as it can be.
    fn bind(&mut self, file: &str, export: Option<&str>, wanted: &str) -> String {
        let is_same = |it: &&Import| it.file == file && it.export.as_deref() == export && !it.local.is_empty();
        if let Some(import) = self.imports.iter().find(is_same) {
            return import.local.clone();
        }
        let mut local = wanted.replace(|it: char| !it.is_ascii_alphanumeric(), "_");
        let is_taken = |name: &str| {
            let is_imported = self.imports.iter().any(|import| import.local == name);
            is_among(name, RESERVED) || is_among(name, OWN_NAMES) || is_imported || self.globals.contains(name)
        };
        while is_taken(&local) || local.is_empty() || local.starts_with(char::is_numeric) {
            local.insert_str(0, "game_");
        }
        self.imports.push(Import { file: file.into(), export: export.map(String::from), local: local.clone() });
        local
    }

    /// Returns the imports and the definitions.
    pub fn head(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (index, import) in self.imports.iter().enumerate() {
            let is_first_of_file = !self.imports[..index].iter().any(|earlier| earlier.file == import.file);
            let inner = import.file.strip_prefix(&self.folder).unwrap_or(&import.file);
            let module = stem_of(inner).replace('/', ".");
            let local = &import.local;
            lines.extend(match self.dialect {
                Dialect::Python => Some(python_import(module.trim_end_matches(".__init__"), local)),
                Dialect::Lua if local.is_empty() => Some(format!("require(\"{module}\")")),
                Dialect::Lua => Some(format!("local {local} = require(\"{module}\")")),
                Dialect::Godot3 | Dialect::Godot4 if import.export.is_some() => {
                    Some(format!("var {local} = preload(\"res://{inner}\").new()"))
                }
                Dialect::Godot3 | Dialect::Godot4 => Some(format!("const {local} = preload(\"res://{inner}\")")),
                _ => is_first_of_file.then(|| self.javascript_import(&import.file)),
            });
        }
        lines.extend(self.definitions.iter().cloned());
        lines
    }

    fn javascript_import(&self, file: &str) -> String {
        let of_file = self.imports.iter().filter(|import| import.file == file);
        let (default, named): (Vec<_>, Vec<_>) = of_file.partition(|it| it.export.as_deref() == Some(DEFAULT));
        let specifier = |import: &&Import| match import.export.as_ref().filter(|export| **export != import.local) {
            Some(export) => format!("{export} as {}", import.local),
            None => import.local.clone(),
        };
        let named =
            (!named.is_empty()).then(|| format!("{{ {} }}", Vec::from_iter(named.iter().map(specifier)).join(", ")));
        let clauses: Vec<_> = default.iter().map(|import| import.local.clone()).chain(named).collect();
        let path = match file.strip_prefix(&self.folder) {
            Some(inner) => format!("./{inner}"),
            None => "../".repeat(self.folder.matches('/').count()) + file,
        };
        format!("import {} from \"{path}\";", clauses.join(", "))
    }
}

fn python_import(module: &str, local: &str) -> String {
    let is_keyword = |part: &str| is_among(part, RESERVED) && !is_among(part, "start moves levels inputs draw move");
    if !module.split('.').all(|part| spelling::is_name(part) && !part.contains('$') && !is_keyword(part)) {
        return format!("{local} = __import__(\"importlib\").import_module(\"{module}\")");
    }
    let alias = |name: &str| if name == local { String::new() } else { format!(" as {local}") };
    match module.rsplit_once('.') {
        Some((package, name)) => format!("from {package} import {name}{}", alias(name)),
        None => format!("import {module}{}", alias(module)),
    }
}
