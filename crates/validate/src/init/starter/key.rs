//! Guesses which variables make up a position, and writes a module's `key` and `replay`.

use std::collections::HashSet;

use pargate_formats::source::outline::{Operand, Reference, Step, THIS, Use};
use pargate_levels::text::clip;

use super::code::{Code, FileId};
use super::dialect::{Dialect, Member};
use super::roles::{Roles, Style};
use super::scope::Scope;
use super::trace::{self, Trace};
use super::{spelling, start, vocabulary};

const MAX_TARGETS: usize = 200;
const MAX_LIST_CHARS: usize = 200;
/// Changing a part of one of these changes the screen or the storage, and not the game.
const OUTSIDE_ROOTS: [&str; 6] = ["document", "localStorage", "sessionStorage", "love", "pygame", "console"];

/// Something that a move changes.
struct Part {
    file: FileId,
    reference: Reference,
    /// The fields that change in each item, if this is a list of objects and nothing else changes in it.
    item_fields: Vec<String>,
}

/// Returns `replay` and `key`, as far as the game needs them.
pub(super) fn members(scope: &mut Scope, roles: &Roles, parameters: &[String]) -> Vec<Member> {
    let code = scope.code;
    let mut reads = roles.play.clone();
    reads.extend(roles.won.map(|won| trace::of(code, won, None)).unwrap_or_default());
    let (needed, left_out): (Vec<_>, Vec<_>) =
        changed(code, roles).into_iter().partition(|part| affects_play(scope.dialect, roles, &reads, &part.reference));
    let is_private = |it: &Reference| it.steps.iter().filter_map(Step::name).any(|name| name.starts_with('#'));
    let needs_replay = matches!(roles.style, Style::Globals | Style::Singleton)
        || scope.dialect.is_gdscript() && roles.style == Style::Instance
        || needed.iter().any(|part| !is_in_state(roles, &part.reference))
        || reads.iter().filter_map(|(_, used)| used.reference()).any(is_private);
    if left_out.is_empty() && !needs_replay {
        return Vec::new();
    }

    let (mut values, mut hidden) = (Vec::new(), Vec::new());
    for part in &needed {
        match value(scope, roles, part) {
            Some(value) => values.push(value),
            None => hidden.push(part),
        }
    }
    let (key, mut task) = if hidden.is_empty() && !values.is_empty() {
        (as_text(scope.dialect, &values), "check that this has everything that changes and affects play.".to_owned())
    } else {
        (scope.dialect.blank(), "return a string with everything that changes and affects play.".to_owned())
    };
    if !hidden.is_empty() {
        if hidden.len() < needed.len() {
            task += &format!(" That seems to be {}.", names(needed.iter()));
        }
        task += &format!(" The game must let a module read {}.", names(hidden.into_iter()));
    } else if !left_out.is_empty() {
        task += &format!(" It leaves out {}.", names(left_out.iter()));
    }
    let replay = needs_replay.then(|| Member::value("replay", scope.dialect.truth()));
    replay
        .into_iter()
        .chain([Member::function("key", parameters.to_vec(), Vec::new(), Some(key)).marked(task)])
        .collect()
}

fn names<'p>(parts: impl Iterator<Item = &'p Part>) -> String {
    let names = parts.map(|part| part.reference.last_name()).filter(|it| spelling::is_name(it.trim_start_matches('#')));
    clip(&Vec::from_iter(names.map(|name| format!("`{name}`"))).join(", "), MAX_LIST_CHARS).into()
}

fn is_in_state(roles: &Roles, reference: &Reference) -> bool {
    match roles.style {
        Style::Instance | Style::Singleton => reference.root == THIS,
        Style::Argument => roles.step.is_some_and(|step| step.function.parameters.first() == Some(&reference.root)),
        Style::Immutable | Style::Globals => false,
    }
}

/// Returns what a move changes, in order, without any part of another.
fn changed(code: &Code, roles: &Roles) -> Vec<Part> {
    let is_argument = |it: &Reference| roles.step.is_some_and(|step| step.function.parameters.contains(&it.root));
    let is_outside = |file: FileId, it: &Reference| {
        let made_by = first_call(code, file, &it.prefix(0));
        OUTSIDE_ROOTS.contains(&&*made_by.unwrap_or(it).root)
            || made_by.is_some_and(|it| it.last_name() == "getContext")
    };
    let targets = roles.play.iter().filter_map(|(file, used)| Some((*file, used.target()?)));
    let targets = targets.filter(|(file, it)| is_in_state(roles, it) || !is_argument(it) && !is_outside(*file, it));
    let mut seen = HashSet::new();
    let targets: Vec<_> = targets.filter(|&(_, it)| seen.insert(it)).take(MAX_TARGETS).collect();
    let mut parts = Vec::<Part>::new();
    for &(file, target) in &targets {
        let whole = target.before_items();
        let has_larger = targets.iter().map(|(_, it)| it.before_items()).any(|it| whole.is_within(&it) && it != whole);
        if has_larger || parts.iter().any(|part| part.reference == whole) {
            continue;
        }
        let field = |(_, it): &(FileId, &Reference)| match &it.steps[whole.steps.len()..] {
            [Step::Item, Step::Member(name)] if is_field_of_class(code, roles, name) => Some(name.clone()),
            _ => None,
        };
        let fields: Option<Vec<_>> = targets.iter().filter(|(_, it)| it.is_within(&whole)).map(field).collect();
        let mut item_fields = fields.unwrap_or_default();
        item_fields.sort();
        item_fields.dedup();
        parts.push(Part { file, reference: whole, item_fields });
    }
    parts
}

/// Returns whether some class other than the game's own has a field with this name.
fn is_field_of_class(code: &Code, roles: &Roles, name: &str) -> bool {
    let field = Reference::new(THIS).then(&[Step::Member(name.into())]);
    let routines = code.siblings(roles.file).flat_map(|file| code.routines(file));
    let mut others = routines.filter(|it| roles.step.is_none_or(|step| step.function.owner != it.function.owner));
    spelling::is_name(name) && others.any(|it| it.function.uses.iter().any(|used| used.target() == Some(&field)))
}

/// Returns the function or the class whose result a variable or a field is first given.
fn first_call<'c>(code: &'c Code, file: FileId, reference: &Reference) -> Option<&'c Reference> {
    let (file, _) = code.definition(file, reference);
    let outline = &code.files[file].outline;
    let declared = outline.variables.iter().filter(|it| it.name == reference.last_name()).map(|it| &it.value);
    let assigned = outline.uses().filter_map(|used| match used {
        Use::Assign(target, value) if target.last_name() == reference.last_name() => Some(value),
        _ => None,
    });
    declared.chain(assigned).find_map(|value| if let Operand::Call(callee) = value { Some(callee) } else { None })
}

fn affects_play(dialect: Dialect, roles: &Roles, trace: &Trace, part: &Reference) -> bool {
    let overlaps = |it: &Reference| it.is_within(part) || part.is_within(it) && !it.steps.is_empty();
    let is_read = |used: &Use| match used {
        Use::Read(it) => overlaps(it),
        Use::Call(callee, _) => callee.parent().is_some_and(|it| overlaps(&it)),
        _ => false,
    };
    let mut uses = trace.iter().map(|(_, used)| used).filter(|it| is_read(it) || it.target() == Some(part));
    // Lua's variables are global by default, so many that a move sets before it reads them are only temporaries.
    let is_temporary = dialect == Dialect::Lua
        && part.steps.is_empty()
        && matches!(uses.clone().next(), Some(Use::Assign(_, Operand::Other | Operand::Reference(_))));
    let is_win_flag = roles.won.is_none() && roles.win_flag().is_some_and(|(_, flag, _)| flag.is_within(part));
    is_win_flag || uses.any(is_read) && !is_temporary && !vocabulary::names_bookkeeping(part.last_name())
}

/// Returns the expression for a reference in the trace of a move, or `None` if a module cannot read it.
pub(super) fn read(scope: &mut Scope, roles: &Roles, file: FileId, reference: &Reference) -> Option<String> {
    if !is_in_state(roles, reference) {
        return Some(reference).filter(|it| it.root != THIS).and_then(|it| scope.reach(file, it));
    }
    let state = if roles.style == Style::Singleton { start::owner(scope, roles)? } else { scope.own("state") };
    scope.dialect.path(&state, &reference.steps)
}

/// Returns an expression that [`as_text`] writes out in full.
fn value(scope: &mut Scope, roles: &Roles, part: &Part) -> Option<String> {
    let value = read(scope, roles, part.file, &part.reference)?;
    let dialect = scope.dialect;
    let fields = dialect.pair(&Vec::from_iter(part.item_fields.iter().map(|name| format!("it.{name}"))).join(", "));
    let class = first_call(scope.code, part.file, &part.reference).map_or("", Reference::last_name);
    Some(match (dialect, class) {
        (Dialect::Python, "set") => format!("sorted({value})"),
        (_, "Set" | "Map") if dialect.is_javascript() => format!("[...{value}].sort()"),
        _ if part.item_fields.is_empty() => value,
        (Dialect::Python, _) => format!("[{fields} for it in {value}]"),
        (Dialect::Godot4, _) => format!("{value}.map(func(it): return {fields})"),
        (Dialect::Godot3, _) => return None,
        (Dialect::Lua, _) => value,
        (Dialect::TypeScript, _) => format!("{value}.map((it: any) => {fields})"),
        _ => format!("{value}.map((it) => {fields})"),
    })
}

/// Returns an expression for a string that shows these values.
pub(super) fn as_text(dialect: Dialect, values: &[String]) -> String {
    let function = match dialect {
        Dialect::Python => "repr",
        Dialect::Godot3 | Dialect::Godot4 => "str",
        Dialect::Lua => return format!("require(\"pargate\").key({})", values.join(", ")),
        _ => "JSON.stringify",
    };
    match values {
        [only] => format!("{function}({only})"),
        _ => format!("{function}({})", dialect.list(&values.join(", "))),
    }
}
