//! Says which assertion a level breaks, and shows the witness. Also says which ones a limit has left open.

use std::collections::BTreeSet;

use pargate_levels::level::Level;
use pargate_levels::text::{clip, length, quote};
use pargate_solver::{Kind, MAX_SOLUTIONS};

use super::diagnostic::Diagnostic;
use super::filmstrip::{self, Panel};
use super::time_split::add_time_split;
use super::undecided::{NOTHING_WRONG, add_counter_advice, describe_limit};
use crate::assertions::facts::Assertion;
use crate::assertions::violation::{Violation, ViolationKind, Witness, obstacle_after, shared_moves};
use crate::checked_level::CheckedLevel;
use crate::verdict::Status;

/// A solution is drawn at its start, and at the end of each of this many parts.
const PARTS_DRAWN: usize = 4;
const MAX_MECHANICS_NAMED: usize = 20;

/// Describes a violation. `mechanics_seen` has the mechanics that any move of the run used.
pub fn of_violation(level: &Level, violation: &Violation, mechanics_seen: &BTreeSet<&str>) -> Diagnostic {
    let Violation { kind, witness } = violation;
    let error = |span, message| Diagnostic::error(level, violation.code(), vec![span], message);
    let witness_length = length(witness.route.length(level.settings.metric), level.settings.metric);
    let moves = witness.route.moves().len();
    match kind {
        ViolationKind::Bypass { mechanic, span } => {
            let drawn = (0..=PARTS_DRAWN).map(|part| moves * part / PARTS_DRAWN);
            error(*span, format!("it can be won without {}, in {witness_length}", quote(mechanic)))
                .with_witness("the bypass", strip_of(level, witness, drawn))
                .note(format!("a shortest solution without it: {}", moves_to_show(witness)))
                .help(bypass_help(mechanic, mechanics_seen))
        }
        ViolationKind::ManySolutions { count, is_exact, first } => {
            let shared = shared_moves(&first.route, &witness.route);
            let parting = |name: &str, solution: &Witness| {
                let played = end_of_next_move(level, solution, shared);
                Panel { caption: format!("{name}, move {played}"), rows: solution.frame(level, played) }
            };
            let panels = vec![panel(level, first, shared), parting("first", first), parting("second", witness)];
            let max = level.settings.max_solutions.unwrap_or_default();
            let solutions = describe_count(*count, *is_exact);
            error(level.at, format!("it has {solutions} shortest solutions, but `max-solutions` is {max}"))
                .with_witness("where two of them part", filmstrip::lines(panels, 2))
                .note(format!("the first:  {}", moves_around(first, shared)))
                .note(format!("the second: {}", moves_around(witness, shared)))
                .note(format!("they part at move {}", shared + 1))
                .help("close one of the routes, or raise `max-solutions` for this level")
        }
        ViolationKind::DeadEnd { is_nearest } => {
            let way = if *is_nearest { "a shortest way there" } else { "a way there, perhaps not the shortest" };
            let sooner = if *is_nearest { "" } else { ", and perhaps sooner" };
            let diagnostic =
                error(level.at, format!("a player can get stuck: it cannot be won after {witness_length}{sooner}"))
                    .with_witness("the dead end", strip_of(level, witness, [0, moves.saturating_sub(1), moves]))
                    .note(format!("{way}: {}", moves_to_show(witness)));
            let reasons = obstacle_after(level, &witness.route).map(|obstacle| format!("then {}", obstacle.reason));
            (reasons.into_iter().fold(diagnostic, Diagnostic::note))
                .help("give that position a way out, or set `dead-ends = \"allow\"` for this level")
        }
    }
}

/// Returns a count of solutions in words, such as `6` or `at least 2`.
pub fn describe_count(count: u64, is_exact: bool) -> String {
    if is_exact && count < MAX_SOLUTIONS { count.to_string() } else { format!("at least {count}") }
}

fn bypass_help(mechanic: &str, seen: &BTreeSet<&str>) -> String {
    let name = quote(mechanic);
    if seen.contains(mechanic) {
        return format!("close that route, or stop requiring {name} of this level");
    }
    let names = Vec::from_iter(seen.iter().take(MAX_MECHANICS_NAMED).map(|other| quote(other))).join(", ");
    match seen.len() {
        0 => format!("no move that was tried uses {name} or any other mechanic, so check that `uses` returns it"),
        1..=MAX_MECHANICS_NAMED => {
            format!("no move that was tried uses {name}, so check its spelling; they use {names}")
        }
        _ => format!("no move that was tried uses {name}, so check its spelling; they use {names} and others"),
    }
}

fn moves_to_show(witness: &Witness) -> String {
    moves_around(witness, 0)
}

/// Returns the witness's moves, cut short if they would fill the screen. The move at `index` is not cut off.
fn moves_around(witness: &Witness, index: usize) -> String {
    const MAX_CHARACTERS: usize = 1500;
    const MOVES_BEFORE: usize = 20;
    let text = witness.route.to_string();
    if text.is_empty() {
        return "no move at all".into();
    }
    if index <= MOVES_BEFORE || text.len() <= MAX_CHARACTERS {
        return clip(&text, MAX_CHARACTERS).into_owned();
    }
    let skipped = index - MOVES_BEFORE;
    let separator = if witness.route.steps().is_empty() { " " } else { "" };
    format!("(from move {}) {}", skipped + 1, clip(&witness.route.moves()[skipped..].join(separator), MAX_CHARACTERS))
}

/// Returns the number of moves up to and including the first one after `played` that sets a solution apart. In a
/// Sokoban, that is the next push.
fn end_of_next_move(level: &Level, solution: &Witness, played: usize) -> usize {
    let steps = solution.route.steps().iter().skip(played);
    let walk = steps.take_while(|step| !step.pushes && level.kind() == Some(Kind::Sokoban));
    played + walk.count() + 1
}

fn panel(level: &Level, witness: &Witness, played: usize) -> Panel {
    let caption = if played == 0 { "start".into() } else { format!("move {played}") };
    Panel { caption, rows: witness.frame(level, played) }
}

/// Draws the witness after each of these numbers of moves.
fn strip_of(level: &Level, witness: &Witness, played: impl IntoIterator<Item = usize>) -> Vec<String> {
    let panels = BTreeSet::from_iter(played).into_iter().map(|played| panel(level, witness, played));
    filmstrip::lines(panels.collect(), 1)
}

/// Describes the assertions that a limit has left open, if there are any. `table_name` is how a `level` table of
/// pargate.toml should name the level.
pub(super) fn of_open_assertions(checked: &CheckedLevel, table_name: &str) -> Option<Diagnostic> {
    let level = &checked.level;
    let open = checked.facts.open_assertions(level);
    let limit = checked.assertion_limit()?;
    let claim = |&(assertion, _): &(Assertion, _)| match assertion {
        Assertion::Requires(mechanic) => format!("that every solution uses {}", quote(mechanic)),
        Assertion::MaxSolutions(1) => "that its shortest solution is unique".into(),
        Assertion::MaxSolutions(max) => format!("that it has at most {max} shortest solutions"),
        Assertion::NoDeadEnds => "that it has no dead end".into(),
    };
    let message = format!("it is not proved {}", Vec::from_iter(open.iter().map(claim)).join(", nor "));
    let diagnostic = Diagnostic::error(level, Status::Undecided.name(), vec![level.at], message).note(NOTHING_WRONG);
    if !checked.counters.is_empty() {
        return Some(add_counter_advice(diagnostic, checked));
    }
    let (ended, helps) = describe_limit(level, limit, table_name);
    Some(helps.into_iter().fold(add_time_split(diagnostic.note(ended), checked, limit), Diagnostic::help))
}
