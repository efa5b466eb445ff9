//! Guesses the inputs that a game's function for a move takes, and how it takes them.

use pargate_formats::source::outline::{Operand, Reference, Step, Use};

use super::code::{Code, FileId, Routine};
use super::dialect::Dialect;
use super::scope::Scope;
use super::spelling;
use super::trace::Trace;
use super::vocabulary::{self, DIRECTIONS};

const OFFSETS: [(i8, i8); 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];
const MAX_INPUTS: usize = 32;

pub(super) struct Inputs {
    /// The expression for the list of their names.
    pub names: String,
    /// The arguments that play the one whose name is in the module's `input`.
    pub arguments: String,
}

/// How a function takes a direction.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Offset {
    XThenY,
    YThenX,
    Pair,
    Point,
}

/// `parameters` are those of `step` that are not its state, and `play` is what it does.
pub(super) fn guess(scope: &mut Scope, step: Routine, parameters: &[String], play: &Trace) -> Option<Inputs> {
    let code = scope.code;
    let passed = passed_arguments(code, step, step.function.parameters.len() - parameters.len());
    let is_from_table =
        |(_, it): &(FileId, &Operand)| matches!(it, Operand::Reference(it) if it.steps.contains(&Step::Item));
    let parameter = match parameters {
        [first, second, rest @ ..]
            if vocabulary::names_offset(first) && vocabulary::names_offset(second)
                || rest.is_empty() && ["x", "y"] == [first, second] && passed.iter().any(is_from_table) =>
        {
            let order = if vocabulary::names_vertical(first) { Offset::YThenX } else { Offset::XThenY };
            return Some(offsets(scope, order));
        }
        [only] => only,
        [first, ..] if vocabulary::names_direction(first) => first,
        _ => return None,
    };

    let is_parameter = |it: &Reference| it.root == *parameter && it.steps.is_empty();
    let looked_up = play.iter().find_map(|(file, used)| match used {
        Use::Lookup(table, key) if is_parameter(key) => keys_of(code, *file, table),
        _ => None,
    });
    if let Some(keys) = looked_up {
        return Some(named(scope, &keys));
    }
    // The game passes an item of a table or a member of an enum, or the function compares its argument with one.
    let passed_items = passed.iter().filter_map(|(file, it)| match it {
        Operand::Reference(it) => Some((*file, it)),
        _ => None,
    });
    let members = play.iter().filter_map(|(file, used)| Some((*file, used.reference()?)));
    let members = members.filter(|(_, it)| vocabulary::is_direction(it.last_name()));
    let mut tables = passed_items.chain(members).filter_map(|(file, item)| Some((file, item.parent()?)));
    if let Some(inputs) = tables.find_map(|(file, table)| from_table(scope, file, &table)) {
        return Some(inputs);
    }
    let passed_texts = passed.iter().filter_map(|(_, it)| if let Operand::Text(text) = it { Some(text) } else { None });
    let texts = play.iter().filter_map(|(_, it)| if let Use::Text(text) = it { Some(text) } else { None });
    if let Some(names) = distinct(texts.filter(|text| vocabulary::is_direction(text)).chain(passed_texts)) {
        return Some(named(scope, &names));
    }
    let mut parts = play.iter().filter_map(|(_, used)| used.reference()).filter(|it| it.root == *parameter);
    match parts.find_map(|it| it.steps.first()) {
        Some(Step::Member(name)) if scope.dialect != Dialect::Python && (name == "x" || name == "y") => {
            Some(offsets(scope, Offset::Point))
        }
        Some(Step::Item) => Some(offsets(scope, Offset::Pair)),
        _ if !vocabulary::names_direction(parameter) => None,
        _ if scope.dialect.is_gdscript() => Some(offsets(scope, Offset::Point)),
        _ => Some(named(scope, &DIRECTIONS.map(String::from))),
    }
}

/// Returns what the game's calls of `step` pass at this position.
fn passed_arguments<'c>(code: &'c Code, step: Routine, position: usize) -> Vec<(FileId, &'c Operand)> {
    let uses = code.siblings(step.file).flat_map(|file| code.files[file].outline.uses().map(move |used| (file, used)));
    let argument = |(file, used): (FileId, &'c Use)| match used {
        Use::Call(callee, arguments) if callee.last_name() == step.function.name => {
            Some((file, arguments.get(position)?))
        }
        _ => None,
    };
    uses.filter_map(argument).collect()
}

/// Returns the texts without repeats, if they can be a game's inputs.
fn distinct<'t>(texts: impl Iterator<Item = &'t String>) -> Option<Vec<String>> {
    let mut names = Vec::new();
    for text in texts {
        if !names.contains(text) && names.len() <= MAX_INPUTS {
            names.push(text.clone());
        }
    }
    ((2..=MAX_INPUTS).contains(&names.len()) && names.iter().all(|it| spelling::is_input(it))).then_some(names)
}

/// Returns the keys of a top-level map, or the members of an enum.
fn keys_of(code: &Code, file: FileId, table: &Reference) -> Option<Vec<String>> {
    let (file, table) = code.definition(file, table);
    let outline = &code.files[file].outline;
    match &outline.variable(&table.root).filter(|_| table.steps.is_empty())?.value {
        Operand::Keys(keys) => distinct(keys.iter()),
        Operand::Class => {
            distinct(outline.variables.iter().filter(|it| it.owner.as_ref() == Some(&table.root)).map(|it| &it.name))
        }
        _ => None,
    }
}

fn named(scope: &Scope, names: &[String]) -> Inputs {
    Inputs { names: scope.dialect.list(&spelling::quoted_list(names)), arguments: scope.own("input") }
}

fn from_table(scope: &mut Scope, file: FileId, table: &Reference) -> Option<Inputs> {
    let keys = keys_of(scope.code, file, table)?;
    let table = scope.reach(file, table)?;
    let cast = if scope.dialect == Dialect::TypeScript { format!(" as keyof typeof {table}") } else { String::new() };
    Some(Inputs { arguments: format!("{table}[{}{cast}]", scope.own("input")), ..named(scope, &keys) })
}

/// Defines a table of the four directions in the module.
fn offsets(scope: &mut Scope, form: Offset) -> Inputs {
    let dialect = scope.dialect;
    let value = |(x, y): (i8, i8)| match (form, dialect) {
        (Offset::Point, Dialect::Godot3) => format!("Vector2({x}, {y})"),
        (Offset::Point, Dialect::Godot4) => format!("{}({x}, {y})", vector_type(scope.code)),
        (Offset::Point, _) => dialect.map([("x", x.to_string()), ("y", y.to_string())].into_iter()),
        (Offset::YThenX, _) => dialect.pair(&format!("{y}, {x}")),
        _ => dialect.pair(&format!("{x}, {y}")),
    };
    let entries = dialect.map(DIRECTIONS.into_iter().zip(OFFSETS.map(value)));
    let table = scope.own("INPUTS");
    let item_type = if form == Offset::Point { "{ x: number; y: number }" } else { "[number, number]" };
    scope.definitions.push(match dialect {
        Dialect::TypeScript => format!("const {table}: Record<string, {item_type}> = {entries};"),
        Dialect::Python | Dialect::Lua => dialect.declare(&table, &entries),
        Dialect::Godot3 | Dialect::Godot4 => format!("const {table} = {entries}"),
        _ => dialect.declare(&table, &entries) + ";",
    });
    let names = match dialect {
        Dialect::Python => format!("list({table})"),
        Dialect::Lua => named(scope, &DIRECTIONS.map(String::from)).names,
        Dialect::Godot3 | Dialect::Godot4 => format!("{table}.keys()"),
        _ => format!("Object.keys({table})"),
    };
    let item = format!("{table}[{}]", scope.own("input"));
    let is_spread = matches!(form, Offset::XThenY | Offset::YThenX);
    Inputs { names, arguments: if is_spread { dialect.spread(&item) } else { item } }
}

fn vector_type(code: &Code) -> &'static str {
    let mut references = code.files.iter().flat_map(|file| file.outline.uses()).filter_map(Use::reference);
    if references.any(|it| it.root == "Vector2i") { "Vector2i" } else { "Vector2" }
}

/// Returns the names of the keys that the game reacts to and the statement that presses the one in `input`, if the game
/// has a handler that a module can reach. That handler also has the game's own checks of when a move is allowed.
pub(super) fn key_press(scope: &mut Scope, file: FileId) -> Option<(String, String)> {
    let code = scope.code;
    let input = scope.own("input");
    if scope.dialect == Dialect::Lua {
        let is_love = |it: &Routine| it.function.owner.as_deref() == Some("love");
        let handler = code.named("keypressed", file).into_iter().find(is_love)?;
        scope.run(handler.file);
        let start_up = code.named("load", file).iter().any(is_love).then(|| "love.load({})".into());
        scope.definitions.extend(start_up);
        return Some((named(scope, &DIRECTIONS.map(String::from)).names, format!("love.keypressed({input}, {input})")));
    }
    let page = code.page_of(file).map(|page| Vec::from_iter(code.files[page].plain_scripts()));
    let is_loaded = |&it: &FileId| {
        it == file || code.page_of(file) == Some(it) || page.iter().flatten().any(|name| *name == code.files[it].name)
    };
    let files: Vec<_> =
        code.siblings(file).filter(is_loaded).filter(|_| scope.dialect == Dialect::BesideGlobals).collect();
    let outlines = || files.iter().map(|&file| &code.files[file].outline);
    let is_global = |it: &Reference| ["window", "document", "addEventListener", "onkeydown"].contains(&&*it.root);
    let listens = |used: &Use| match used {
        Use::Call(callee, arguments) => {
            is_global(callee) && arguments.first() == Some(&Operand::Text("keydown".into()))
        }
        _ => used.target().is_some_and(|it| is_global(it) && it.last_name() == "onkeydown"),
    };
    let functions = outlines().flat_map(|it| &it.functions).map(|it| &it.name);
    let mut names = functions.chain(outlines().flat_map(|it| &it.variables).map(|it| &it.name));
    let has_handler = names.any(|name| name == "onkeydown") || outlines().flat_map(|it| it.uses()).any(listens);
    let texts =
        outlines().flat_map(|it| it.uses()).filter_map(|it| if let Use::Text(it) = it { Some(it) } else { None });
    let tables = outlines().flat_map(|it| &it.variables);
    let keys = tables.filter_map(|it| if let Operand::Keys(keys) = &it.value { Some(keys) } else { None }).flatten();
    // Without such a text, the handler may read `keyCode` or want other keys.
    let has_arrows = texts.chain(keys).any(|text| text.starts_with("Arrow"));
    let arrows = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"].map(String::from);
    let press = format!("dispatchEvent(new KeyboardEvent(\"keydown\", {{ key: {input}, code: {input} }}))");
    (has_handler && has_arrows).then(|| (named(scope, &arrows).names, press))
}
