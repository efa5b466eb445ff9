//! Detects what a game does around a move or a start that gets in the way of a search.

use pargate_formats::source::outline::{Operand, Reference, Use};
use pargate_levels::words::{any_among, words};

use super::code::{Code, Routine};
use super::dialect::Dialect;
use super::roles::Roles;
use super::scope::Scope;
use super::trace;

const READ_FILE: &str = "love.filesystem.read";
const NEXT_FRAME: &str = "requestAnimationFrame";

fn calls<'r>(roles: &'r Roles) -> impl Iterator<Item = &'r Reference> {
    roles.play.iter().filter_map(|(_, used)| if let Use::Call(callee, _) = used { Some(callee) } else { None })
}

/// Returns the lines that end a page's animation loop, if it has one and no move depends on it. The host would
/// otherwise run many frames after each input.
pub(super) fn end_of_drawing_loop(scope: &Scope, roles: &Roles) -> Option<[String; 2]> {
    let code = scope.code;
    let is_loop = |routine: &Routine| {
        let itself = Operand::Reference(Reference::new(&routine.function.name));
        let repeats =
            |used: &Use| matches!(used, Use::Call(it, all) if it.last_name() == NEXT_FRAME && all.contains(&itself));
        routine.function.uses.iter().any(repeats)
    };
    let loops: Vec<_> = code.siblings(roles.file).flat_map(|file| code.routines(file)).filter(is_loop).collect();
    let is_needed =
        calls(roles).any(|it| it.last_name() == NEXT_FRAME) || loops.iter().any(|it| affects(code, *it, roles));
    let first = loops.first().filter(|_| scope.dialect == Dialect::BesideGlobals && !is_needed)?;
    let task = format!("check that {} only draws, since this ends its loop.", scope.describe(*first));
    Some([scope.dialect.marker(&task), format!("{NEXT_FRAME} = () => {{}};")])
}

/// Returns whether a function changes anything that a move or the test for a win reads.
fn affects(code: &Code, routine: Routine, roles: &Roles) -> bool {
    let of_win = roles.won.map(|won| trace::of(code, won, None)).unwrap_or_default();
    let reads = roles.play.iter().chain(&of_win).map(|(_, used)| used).filter(|it| !matches!(it, Use::Assign(..)));
    let roots: Vec<_> = reads.filter_map(Use::reference).map(|it| &it.root).collect();
    trace::of(code, routine, None).iter().filter_map(|(_, used)| used.target()).any(|it| roots.contains(&&it.root))
}

/// Returns the lines that make a LÖVE game find no saved file, if starting a level reads one. The stub's value would
/// otherwise get into the state.
pub(super) fn empty_save_file(scope: &Scope, start: Routine) -> Option<[String; 2]> {
    let reads_file = |it: &Reference| scope.dialect.path(&it.root, &it.steps).is_some_and(|it| it == READ_FILE);
    let task = "check that the game starts well without the file that it reads, as it does without a saved score.";
    let is_needed = trace::of(scope.code, start, None).iter().filter_map(|(_, used)| used.reference()).any(reads_file);
    is_needed.then(|| [scope.dialect.marker(task), format!("function {READ_FILE}() end")])
}

/// Returns a sentence for the task of `won`, if the game may start another level before a win can be seen.
pub(super) fn next_level(roles: &Roles) -> String {
    let loader = roles.loader.map(|it| &it.function.name).filter(|&name| calls(roles).any(|it| it.last_name() == name));
    let sentence = |name| format!(" A move may call `{name}`; if that starts the next level, turn it off during play.");
    loader.map(sentence).unwrap_or_default()
}

/// Returns a sentence for the task of `step`, if a move may write a file, as one that saves a best score does.
pub(super) fn saving(dialect: Dialect, roles: &Roles) -> &'static str {
    let writes = |callee: &Reference| match callee.last_name() {
        "writeFile" | "writeFileSync" | "open" => true,
        name => dialect == Dialect::Python && any_among(&words(name), "save dump"),
    };
    if calls(roles).any(writes) { " It may write a file, so turn that off here." } else { "" }
}
