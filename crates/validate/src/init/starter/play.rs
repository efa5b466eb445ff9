//! Writes the members of a module that play the game: `inputs` and `step`, or `moves`, and `won`.

use pargate_formats::source::outline::FunctionKind;

use super::code::{FileId, Routine};
use super::dialect::{Dialect, Member};
use super::roles::{Roles, Style};
use super::scope::Scope;
use super::{hazards, inputs, key, spelling, vocabulary};

const LIST_INPUTS: &str = "list the names of all that a player can do, without undo and restart.";
const CHECK_INPUTS: &str = "check that these are all that a player can do, without undo and restart.";

/// Returns the members for a game whose functions were not found. `file` is the likeliest file to have its rules.
pub(super) fn gaps(scope: &mut Scope, file: Option<FileId>) -> Vec<Member> {
    let state = vec![scope.own("state")];
    let mut members = file.and_then(|file| key_presses(scope, file)).unwrap_or_else(|| step_gaps(scope, ""));
    members.push(won_gap(scope, &state, ""));
    if scope.dialect == Dialect::BesideGlobals {
        let task = "return a string with everything that changes and affects play.".into();
        members.push(Member::value("replay", scope.dialect.truth()));
        members.push(Member::function("key", state, Vec::new(), Some(scope.dialect.blank())).marked(task));
    }
    members
}

pub(super) fn members(scope: &mut Scope, roles: &Roles) -> Vec<Member> {
    let has_state = !matches!(roles.style, Style::Globals | Style::Singleton);
    let needs_parameter = scope.dialect == Dialect::Python || scope.dialect.is_gdscript();
    let unused = needs_parameter.then(|| "_state".into());
    let parameters = Vec::from_iter(if has_state { Some(scope.own("state")) } else { unused });
    let mut members = match roles.step {
        Some(step) if roles.style != Style::Immutable => steps(scope, roles, step, has_state),
        _ => vec![moves(scope, roles)],
    };
    members.push(won(scope, roles, &parameters));
    if roles.style != Style::Immutable {
        members.extend(key::members(scope, roles, &parameters));
    }
    members
}

fn inputs_gap(scope: &Scope) -> Member {
    Member::value("inputs", scope.dialect.blank()).marked(LIST_INPUTS.into())
}

fn step_gaps(scope: &Scope, hint: &str) -> Vec<Member> {
    let input = scope.own("input");
    let task = format!("have the game play `{input}`, by changing its state.{hint}");
    let step = Member::function("step", vec![scope.own("state"), input], Vec::new(), Some(scope.dialect.blank()));
    vec![inputs_gap(scope), step.marked(task)]
}

fn key_presses(scope: &mut Scope, file: FileId) -> Option<Vec<Member>> {
    let (names, press) = inputs::key_press(scope, file)?;
    let step = Member::function("step", vec!["_state".into(), scope.own("input")], vec![press], None);
    let task = "check that one key press plays one whole move.";
    Some(vec![Member::value("inputs", names).marked(CHECK_INPUTS.into()), step.marked(task.into())])
}

fn steps(scope: &mut Scope, roles: &Roles, step: Routine, has_state: bool) -> Vec<Member> {
    // A key handler may wait for an animation, so without the loop the move is called directly.
    let end_of_loop = hazards::end_of_drawing_loop(scope, roles);
    let prefers_keys = !has_state && end_of_loop.is_none();
    if let Some(members) = prefers_keys.then(|| key_presses(scope, step.file)).flatten() {
        return members;
    }
    scope.definitions.extend(end_of_loop.into_iter().flatten());
    let state = if has_state { scope.own("state") } else { "_state".into() };
    let input = scope.own("input");
    let leading = usize::from(roles.style == Style::Argument);
    let described = scope.describe(step);
    if call(scope, roles, step, &[]).is_none() {
        return step_gaps(scope, &format!(" The game must export {described}."));
    }
    let guessed = inputs::guess(scope, step, &step.function.parameters[leading..], &roles.play);
    let (inputs, arguments, task) = match guessed {
        Some(it) => {
            let inputs = Member::value("inputs", it.names).marked(CHECK_INPUTS.into());
            (inputs, it.arguments, format!("check that {described} plays one whole move."))
        }
        None => (inputs_gap(scope), input.clone(), format!("turn `{input}` into the arguments of {described}.")),
    };
    // The result is dropped, since a game's `false` need not mean that the move was illegal.
    let statements = Vec::from_iter(call(scope, roles, step, &[arguments]));
    vec![
        inputs,
        Member::function("step", vec![state, input], statements, None)
            .marked(task + hazards::saving(scope.dialect, roles)),
    ]
}

/// Calls one of the game's functions on the module's `state`. `last` has the arguments that are known to come last.
fn call(scope: &mut Scope, roles: &Roles, routine: Routine, last: &[String]) -> Option<String> {
    let state = scope.own("state");
    let parameters = &routine.function.parameters;
    let mut arguments = Vec::new();
    if matches!(roles.style, Style::Argument | Style::Immutable) && !parameters.is_empty() {
        let before_last = &parameters[..parameters.len().saturating_sub(last.len()).max(1)];
        let position = before_last.iter().position(|it| vocabulary::names_state(it)).unwrap_or(0);
        arguments.extend(std::iter::repeat_n(scope.dialect.blank(), position).chain([state.clone()]));
    }
    arguments.extend_from_slice(last);
    scope.call(routine, (roles.style == Style::Instance).then_some(&state), &arguments)
}

fn moves(scope: &mut Scope, roles: &Roles) -> Member {
    let dialect = scope.dialect;
    let parameters = vec![scope.own("state")];
    let used =
        Vec::from_iter([roles.lister, roles.step].into_iter().flatten().map(|it| scope.describe(it))).join(" and ");
    let result = "each legal move's name and next state";
    let Some(Successors { list, item, name, next, is_filtered }) = successors(scope, roles) else {
        let listed = roles.lister.filter(|_| roles.step.is_none()).and_then(|lister| call(scope, roles, lister, &[]));
        let verb = if listed.is_some() { "check that this gives" } else { "list" };
        let member = Member::function("moves", parameters, Vec::new(), Some(listed.unwrap_or_else(|| dialect.blank())));
        return member.marked(format!("{verb} {result}, as pairs. See {used}."));
    };
    let (statements, list) = match dialect {
        Dialect::Python if is_filtered => {
            (vec![], format!("[({name}, after) for {item} in {list} if (after := {next}) is not None]"))
        }
        Dialect::Python => (vec![], format!("[({name}, {next}) for {item} in {list}]")),
        Dialect::Lua => {
            let opening = format!("for _, {item} in ipairs({list}) do");
            let add = format!("\tif after then moves[#moves + 1] = {{ {name}, after }} end");
            (
                vec!["local moves = {}".into(), opening, format!("\tlocal after = {next}"), add, "end".into()],
                "moves".into(),
            )
        }
        Dialect::Godot3 | Dialect::Godot4 => {
            let opening = format!("for {item} in {list}:");
            let add = format!("\tif after != null: pairs.append([{name}, after])");
            (vec!["var pairs = []".into(), opening, format!("\tvar after = {next}"), add], "pairs".into())
        }
        _ => {
            let filter = if is_filtered { ".filter(([, after]) => after != null)" } else { "" };
            (vec![], format!("{list}.map(({item}) => [{name}, {next}]){filter}"))
        }
    };
    Member::function("moves", parameters, statements, Some(list))
        .marked(format!("check that this gives {result}. It uses {used}."))
}

/// The expressions that `moves` is built from.
struct Successors {
    list: String,
    /// The variable for one item of `list`, which `name` and `next` use.
    item: String,
    name: String,
    next: String,
    /// Whether `list` has illegal moves too, for which `next` may be null.
    is_filtered: bool,
}

fn successors(scope: &mut Scope, roles: &Roles) -> Option<Successors> {
    let step = roles.step?;
    call(scope, roles, step, &[])?;
    let Some(list) = roles.lister.and_then(|lister| call(scope, roles, lister, &[])) else {
        let inputs = inputs::guess(scope, step, step.function.parameters.get(1..)?, &roles.play)?;
        let next = call(scope, roles, step, &[inputs.arguments])?;
        let item = scope.own("input");
        return Some(Successors { list: inputs.names, name: item.clone(), item, next, is_filtered: true });
    };
    let item = [scope.own("move")];
    let is_label = |it: &Routine| vocabulary::names_move_label(&it.function.name) && it.function.parameters.len() == 1;
    let label = scope.code.routines(step.file).find(is_label).and_then(|label| scope.call(label, None, &item));
    let is_own_name = |it: Routine| it.function.kind == FunctionKind::Getter && it.function.name == "name";
    let own_name = scope.code.routines(step.file).any(is_own_name).then(|| format!("{}.name", item[0]));
    let name = label.or(own_name).unwrap_or_else(|| key::as_text(scope.dialect, &item));
    let next = call(scope, roles, step, &item)?;
    Some(Successors { list, item: item[0].clone(), name, next, is_filtered: false })
}

fn won_gap(scope: &Scope, parameters: &[String], hint: &str) -> Member {
    let member = Member::function("won", parameters.to_vec(), Vec::new(), Some(scope.dialect.blank()));
    member.marked(format!("return whether the level is won.{hint}"))
}

fn won(scope: &mut Scope, roles: &Roles, parameters: &[String]) -> Member {
    let flag = |scope: &mut Scope| {
        let (file, reference, text) = roles.win_flag()?;
        let variable = key::read(scope, roles, file, reference)?;
        let equals = if scope.dialect.is_javascript() { "===" } else { "==" };
        match text {
            Some(text) => spelling::is_plain_text(text).then(|| format!("{variable} {equals} \"{text}\"")),
            None => Some(variable),
        }
    };
    let described = roles.won.map(|won| scope.describe(won));
    let member = match roles.won.and_then(|won| call(scope, roles, won, &[])).or_else(|| flag(scope)) {
        Some(test) => {
            let source = described.map(|it| format!(" See {it}.")).unwrap_or_default();
            let task = format!("check that this is true exactly when the level is won.{source}");
            Member::function("won", parameters.to_vec(), Vec::new(), Some(test)).marked(task)
        }
        None => {
            won_gap(scope, parameters, &described.map(|it| format!(" The game must export {it}.")).unwrap_or_default())
        }
    };
    Member { task: member.task.map(|task| task + &hazards::next_level(roles)), ..member }
}
