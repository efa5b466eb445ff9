//! Writes a module's `start`, and its `levels` if only code can build them.

use pargate_formats::source::outline::{DEFAULT, FunctionKind, Operand, Reference, Step, THIS, Use};

use super::code::{Code, FileId, Routine, stem_of};
use super::dialect::{Dialect, Member};
use super::roles::{Roles, Style};
use super::scope::Scope;
use super::{hazards, spelling, trace, vocabulary};

/// The keys of a level, each with whether its value is a list.
pub(in crate::init) type LevelFields = [(String, bool)];

/// One call that sets a level up.
struct Setup {
    arguments: Vec<String>,
    /// Whether an argument is the level or a part of it.
    has_level: bool,
    /// The game's own list of levels, if the function takes its level from there.
    list: Option<(FileId, Reference)>,
}

impl Setup {
    fn new(scope: &Scope, routine: Routine, fields: &LevelFields) -> Self {
        let trace = trace::of(scope.code, routine, None);
        let references = || trace.iter().filter_map(|(file, used)| Some((*file, used.reference()?)));
        let parameters = &routine.function.parameters;
        let list = references().find_map(|(file, reference)| {
            let list = reference.before_items();
            let is_list = list != *reference && !parameters.contains(&list.root);
            (is_list && vocabulary::names_levels(list.last_name())).then_some((file, list))
        });
        let is_index = |name: &String| vocabulary::names_index(name) || vocabulary::names_level(name);
        let indexed = trace.iter().find_map(|(file, used)| match used {
            Use::Lookup(list, key) if key.steps.is_empty() && parameters.contains(&key.root) && is_index(&key.root) => {
                Some((*file, list.clone()))
            }
            _ => None,
        });
        let list = list.or(indexed);
        let level = scope.own("level");
        let field = |name: &str| scope.dialect.path(&level, &[scope.dialect.field(name)]);
        let is_field = |name: &str| fields.iter().any(|(own, _)| own == name);
        let part_of_level = |name: &String| {
            let reads_field = references()
                .any(|(_, it)| it.root == *name && it.steps.first().and_then(Step::name).is_some_and(is_field));
            let lists = fields.iter().filter(|(_, is_list)| *is_list).map(|(name, _)| name);
            match lists.min_by_key(|name| !vocabulary::names_rows(name)) {
                _ if reads_field || name.starts_with('{') => Some(level.clone()),
                _ if is_field(name) && !vocabulary::names_index(name) => field(name),
                _ if list.is_some() => None,
                _ if vocabulary::names_level(name) => Some(level.clone()),
                Some(rows) if vocabulary::names_rows(name) => field(rows),
                _ => (parameters.len() == 1 && !vocabulary::names_index(name)).then(|| level.clone()),
            }
        };
        let mut arguments: Vec<_> = parameters.iter().map(part_of_level).collect();
        let has_level = arguments.iter().any(Option::is_some);
        let list = list.filter(|_| !has_level);
        let index = parameters.iter().position(is_index).or((parameters.len() == 1).then_some(0));
        if let Some(index) = index.filter(|_| list.is_some()) {
            arguments[index] = Some(scope.dialect.first_index().to_string());
        }
        // The parameters after the last known one are often optional.
        arguments.truncate(arguments.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        let arguments = arguments.into_iter().map(|it| it.unwrap_or_else(|| scope.dialect.blank())).collect();
        Self { arguments, has_level, list }
    }
}

pub(super) fn member(scope: &mut Scope, roles: Option<&Roles>, fields: &LevelFields) -> Member {
    let level = scope.own("level");
    let written = roles.ok_or_else(String::new).and_then(|roles| body(scope, roles, fields));
    match written {
        Ok((statements, state, used)) => {
            let task = format!("check that this sets the game up on `{level}`, and resets everything. It uses {used}.");
            Member::function("start", vec![level], statements, Some(state)).marked(task)
        }
        Err(reason) => {
            let task = format!("set the game up on `{level}`, and return its state.{reason}");
            Member::function("start", vec![level], Vec::new(), Some(scope.dialect.blank())).marked(task)
        }
    }
}

/// Returns the statements, the state to return and a description of what is called, or else why that is unknown.
fn body(scope: &mut Scope, roles: &Roles, fields: &LevelFields) -> Result<(Vec<String>, String, String), String> {
    let dialect = scope.dialect;
    let state = scope.own("state");
    let built = roles.constructor.map(|it| (it, Setup::new(scope, it, fields)));
    let loaded = roles.loader.map(|it| (it, Setup::new(scope, it, fields)));
    let has_source = |(_, setup): &&(Routine, Setup)| setup.has_level || setup.list.is_some();
    let is_factory = |(it, _): &&(Routine, Setup)| it.function.kind == FunctionKind::Plain;
    // A constructor without parameters may load a saved level, so it is enough only if it plainly loads the first.
    let first = [Operand::Number(dialect.first_index().to_string())];
    let loads_first = |used: &Use| match (used, roles.loader) {
        (Use::Call(callee, arguments), Some(loader)) => {
            callee.last_name() == loader.function.name && *arguments == first
        }
        _ => false,
    };
    let is_doubtful = |(it, setup): &&(Routine, Setup)| {
        let has_own_list = setup.list.as_ref().is_some_and(|(_, list)| list.root == THIS);
        let is_plain =
            !setup.arguments.is_empty() || dialect != Dialect::Godot4 && it.function.uses.iter().any(loads_first);
        !is_plain || has_own_list && Some(*it) == roles.constructor
    };
    let choices = [loaded.as_ref().filter(is_factory), built.as_ref(), loaded.as_ref()];
    let chosen = choices.into_iter().flatten().filter(has_source).min_by_key(is_doubtful);
    let Some((routine, setup)) = chosen else {
        let hint = roles.loader.or(roles.constructor).map(|it| format!(" See {}.", scope.describe(it)));
        return Err(hint.unwrap_or_default());
    };
    let used = scope.describe(*routine);
    scope.definitions.extend(hazards::empty_save_file(scope, *routine).into_iter().flatten());
    let hidden = || format!(" The game must export {used}, and any list of levels that it reads.");
    let is_constructor = Some(*routine) == roles.constructor;
    let is_on_instance =
        roles.style == Style::Instance && !is_constructor && routine.function.kind != FunctionKind::Plain;

    let mut statements = Vec::new();
    if is_on_instance {
        statements.push(dialect.declare(&state, &construct(scope, roles, &[]).ok_or_else(hidden)?));
    }
    let mut arguments = setup.arguments.clone();
    if let Some((file, list)) = &setup.list {
        let is_read_only = dialect == Dialect::Godot4 && list.root != THIS;
        let list = match list.root.as_str() {
            THIS if is_on_instance => dialect.path(&state, &list.steps),
            THIS if roles.style == Style::Singleton => {
                owner(scope, roles).and_then(|it| dialect.path(&it, &list.steps))
            }
            THIS => None,
            _ => scope.reach(*file, list),
        };
        let list = list.ok_or_else(hidden)?;
        let level = scope.own("level");
        match arguments.iter_mut().find(|argument| is_read_only && *argument == "0") {
            // Godot 4 cannot change a constant's items, so the level is looked up.
            Some(index) => {
                *index = format!("{list}.find({level})");
                statements.push(format!("if not {level} in {list}: return null"));
            }
            // Godot 3 can change them, but only through a variable.
            None if dialect == Dialect::Godot3 => {
                statements.extend([dialect.declare("list", &list), format!("list[0] = {level}")]);
            }
            None => statements.push(format!("{list}[{}] = {level}", dialect.first_index())),
        }
    }
    let call = if is_constructor {
        construct(scope, roles, &arguments)
    } else {
        scope.call(*routine, is_on_instance.then_some(&state), &arguments)
    };
    let call = call.ok_or_else(hidden)?;
    let result = match roles.style {
        Style::Globals | Style::Singleton => "{}".into(),
        _ if is_on_instance => state,
        _ => return Ok((statements, call, used)),
    };
    statements.push(call);
    Ok((statements, result, used))
}

/// Returns the expression for the class or the object that has the game's methods.
pub(super) fn owner(scope: &mut Scope, roles: &Roles) -> Option<String> {
    scope.reach(roles.file, &Reference::new(roles.step?.function.owner.as_ref()?))
}

fn construct(scope: &mut Scope, roles: &Roles, arguments: &[String]) -> Option<String> {
    if let Some(constructor) = roles.constructor.filter(|it| scope.dialect == Dialect::Lua && it.function.returns_value)
    {
        return scope.call(constructor, None, arguments);
    }
    if let Some(autoload) = &scope.autoload {
        return Some(autoload.clone());
    }
    let class = owner(scope, roles)?;
    let arguments = arguments.join(", ");
    Some(match scope.dialect {
        Dialect::Python | Dialect::Lua => format!("{class}({arguments})"),
        Dialect::Godot3 | Dialect::Godot4 => format!("{class}.new({arguments})"),
        _ => format!("new {class}({arguments})"),
    })
}

/// A top-level name that may give the game's levels.
pub(super) struct LevelSource {
    pub file: FileId,
    name: String,
    is_function: bool,
}

impl LevelSource {
    /// Returns the likeliest name. One in the files called `preferred` comes first.
    pub fn find(code: &Code, preferred: &[String]) -> Option<Self> {
        let mut found = Vec::new();
        for (id, file) in code.files.iter().enumerate() {
            let is_named = |name: &str| {
                let name = if name == DEFAULT { stem_of(&file.name) } else { name };
                vocabulary::names_levels(name)
            };
            let may_be_list = |value: &Operand| {
                !matches!(value, Operand::Text(_) | Operand::Number(_) | Operand::Scalar | Operand::Class)
            };
            let variables = file.outline.variables.iter().filter(|it| it.owner.is_none() && may_be_list(&it.value));
            let functions = file.outline.functions.iter().filter(|it| it.owner.is_none() && it.parameters.is_empty());
            let functions = functions.filter(|it| it.returns_value).map(|it| (&it.name, true));
            let names = variables.map(|it| (&it.name, false)).chain(functions);
            let names = names.filter(|(name, _)| is_named(name) && spelling::is_name(name));
            found.extend(names.map(|(name, is_function)| Self { file: id, name: name.clone(), is_function }));
        }
        found.into_iter().min_by_key(|source| {
            let file = &code.files[source.file];
            let is_exported = file.outline.exports.iter().any(|export| export.local == source.name);
            // A list that the file itself passes through a function is only the raw material for the levels.
            let is_mapped = |callee: &Reference| callee.root == source.name && callee.last_name() == "map";
            let is_raw = |used: &Use| matches!(used, Use::Call(callee, _) if is_mapped(callee));
            (!preferred.contains(&file.name), !is_exported, file.outline.load_time.iter().any(is_raw))
        })
    }
}

pub(super) fn levels_member(scope: &mut Scope, source: Option<&LevelSource>) -> Member {
    let written = source.and_then(|source| {
        let value = scope.reach(source.file, &Reference::new(&source.name))?;
        Some(if source.is_function { value + "()" } else { value })
    });
    let task = match &written {
        Some(_) => "check that this is a list of all the levels, each with its `par`.",
        None => "return a list of all the levels, each with its `par`.",
    };
    let levels = written.unwrap_or_else(|| scope.dialect.blank());
    Member::function("levels", Vec::new(), Vec::new(), Some(levels)).marked(task.into())
}
