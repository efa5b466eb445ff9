//! Renders a card's *replays*: its best solution, and the witness of each assertion that it breaks.
//!
//! A replay is a section with a board and its moves. The page's script plays it, and shows one replay at a time.

use pargate_gate::assertions::violation::{Violation, ViolationKind, Witness, obstacle_after, shared_moves};
use pargate_gate::checked_level::CheckedLevel;
use pargate_gate::marked_board::{MarkedBoard, pairs};
use pargate_levels::text::clip;
use pargate_solver::{Route, Square};

use super::animation::{self, Animation};
use super::level_view::{LevelView, MAX_NAME_CHARS};
use super::markup::{block, prose, text};
use crate::report::human;

/// A longer name of a move is clipped.
const MAX_MOVE_NAME_CHARS: usize = 200;

/// Renders the witnesses before the solution, since they are what the designer has to look at.
pub(super) fn all(view: &LevelView) -> String {
    let checked = view.checked;
    let marked = MarkedBoard::new(checked);
    let witnesses = checked.violations.iter().map(|violation| of_violation(checked, &marked, violation));
    witnesses.chain([of_solution(view, &marked)]).collect()
}

fn of_solution(view: &LevelView, marked: &MarkedBoard) -> String {
    let checked = view.checked;
    let level = &checked.level;
    let animation = Animation::of(checked);
    let start = animation.as_ref().map_or(&marked.rows, |animation| &animation.start);
    let boards = match (start.is_empty(), view.diagnostics.first()) {
        (false, _) => boards(&(board(start, &marked.faults) + &goal(marked))),
        // A level without a board shows the excerpt of its file instead.
        (true, Some(first)) if level.custom().is_none() => format!("<pre>{}</pre>", block(&human::excerpt(first))),
        (true, _) => String::new(),
    };
    let names = level.custom().and(checked.best_solution()).map(|solution| moves(solution.route(), None));
    format!(
        "<section class=replay data-changes=\"{changes}\">{heading}{boards}{caption}{names}</section>",
        changes = changes(animation.as_ref()),
        heading = if checked.violations.is_empty() { "" } else { "<h3>Solution</h3>" },
        caption = small(solution_caption(checked)),
        names = names.unwrap_or_default(),
    )
}

/// Returns a note on the level's solution. A shortest solution that can be played needs none.
fn solution_caption(checked: &CheckedLevel) -> Option<String> {
    // The error is about a witness if the solution has frames after its start.
    if let Some(error) = checked.drawing_error.as_ref().filter(|_| checked.frames.len() <= 1) {
        return Some(format!("Its solution could not be drawn: {error}"));
    }
    let is_playable = checked.best_solution().is_some_and(|solution| animation::is_short_enough(solution.route()));
    let is_found = checked.search.as_ref().is_some_and(|search| search.upper_bound() == checked.upper_bound());
    let words = match checked.shortest() {
        _ if !checked.is_solvable() => return None,
        _ if !is_playable => "Its solution is too long to play here.",
        Some(_) => return None,
        None if is_found => "This solution was found, and may not be the shortest.",
        None => "This is the stored solution, which may not be the shortest.",
    };
    Some(words.into())
}

fn of_violation(checked: &CheckedLevel, marked: &MarkedBoard, violation: &Violation) -> String {
    let witness = &violation.witness;
    match &violation.kind {
        ViolationKind::Bypass { mechanic, .. } => {
            let name = format!("<code>{}</code>", text(&clip(mechanic, MAX_NAME_CHARS)));
            let ending = format!("<p class=ending>Won without {name}.</p>");
            of_route(checked, marked, witness, &format!("Bypass of {name}"), &ending)
        }
        ViolationKind::DeadEnd { .. } => {
            let squares = obstacle_after(&checked.level, &witness.route).map(|it| it.squares).unwrap_or_default();
            let ending = format!(
                "<p class=ending data-faults=\"{:?}\">Lost after move {}: no moves win from here.</p>",
                pairs(&squares),
                witness.route.moves().len(),
            );
            of_route(checked, marked, witness, "Dead end", &ending)
        }
        ViolationKind::ManySolutions { first, .. } => {
            of_pair(checked, [first, witness], shared_moves(&first.route, &witness.route))
        }
    }
}

/// Renders a witness. `ending` says what its last position proves. That and `title` are markup.
fn of_route(checked: &CheckedLevel, marked: &MarkedBoard, witness: &Witness, title: &str, ending: &str) -> String {
    let animation = Animation::of_witness(&checked.level, witness);
    let drawn = animation.as_ref().map(|animation| boards(&(board(&animation.start, &[]) + &goal(marked))));
    format!(
        "<section class=replay data-changes=\"{changes}\"><h3>{title}</h3>{drawn}{caption}{names}{ending}</section>",
        changes = changes(animation.as_ref()),
        drawn = drawn.unwrap_or_default(),
        caption = small(witness_caption(checked, witness)),
        names = moves(&witness.route, None),
    )
}

/// Renders two shortest solutions side by side. They have their first `shared` moves in common.
fn of_pair(checked: &CheckedLevel, solutions: [&Witness; 2], shared: usize) -> String {
    const NAMES: [&str; 2] = ["First", "Second"];
    let [first, second] = solutions.map(|solution| Animation::of_witness(&checked.level, solution));
    let animations = first.zip(second);
    let figure = |name: &str, animation: &Animation| {
        format!("<figure>{}<figcaption>{name}</figcaption></figure>", board(&animation.start, &[]))
    };
    let drawn = animations.as_ref().map(|(one, other)| boards(&(figure(NAMES[0], one) + &figure(NAMES[1], other))));
    let list = |(name, solution): (&str, &Witness)| {
        let label = if drawn.is_some() { String::new() } else { format!("<small>{name}</small>") };
        format!("<div>{label}{}</div>", moves(&solution.route, Some(shared)))
    };
    format!(
        "<section class=\"replay pair\" data-changes=\"{first}\" data-second-changes=\"{second}\" \
         data-parting={parting}><h3>Two solutions</h3>{drawn}{caption}<div class=lists>{lists}</div>\
         <p class=parting>They part at move {parting}.</p></section>",
        first = changes(animations.as_ref().map(|(first, _)| first)),
        second = changes(animations.as_ref().map(|(_, second)| second)),
        parting = shared + 1,
        drawn = drawn.as_deref().unwrap_or_default(),
        caption = small(solutions.into_iter().find_map(|solution| witness_caption(checked, solution))),
        lists = NAMES.into_iter().zip(solutions).map(list).collect::<String>(),
    )
}

/// Says why a witness cannot be played. Rules that do not draw need no such note.
fn witness_caption(checked: &CheckedLevel, witness: &Witness) -> Option<String> {
    if !animation::is_short_enough(&witness.route) {
        return Some("These moves are too many to play here.".into());
    }
    let error = checked.drawing_error.as_ref().filter(|_| witness.frames.is_empty())?;
    Some(format!("These moves could not be drawn: {error}"))
}

fn changes(animation: Option<&Animation>) -> String {
    let changes = animation.map_or(&[][..], |animation| &animation.changes);
    block(&serde_json::to_string(changes).expect("they are plain data"))
}

fn small(words: Option<String>) -> String {
    words.map(|words| format!("<small>{}</small>", prose(&words))).unwrap_or_default()
}

fn boards(markup: &str) -> String {
    format!("<div class=boards>{markup}</div>")
}

fn board(rows: &[String], faults: &[Square]) -> String {
    let rows: Vec<_> = rows.iter().map(|row| text(row)).collect();
    format!("<pre class=board data-faults=\"{:?}\">\n{}</pre>", pairs(faults), rows.join("\n"))
}

fn goal(marked: &MarkedBoard) -> String {
    let figure = |rows: &Vec<_>| {
        format!("<figure class=goal>{}<figcaption>Goal</figcaption></figure>", board(rows, &marked.goal_faults))
    };
    marked.goal.as_ref().map(figure).unwrap_or_default()
}

/// Lists the names of a route's moves, and highlights the one at the index `marked`.
fn moves(route: &Route, marked: Option<usize>) -> String {
    let item = |(index, name): (usize, &String)| {
        let name = text(&clip(name, MAX_MOVE_NAME_CHARS));
        if Some(index) == marked { format!("<li><mark>{name}</mark></li>") } else { format!("<li>{name}</li>") }
    };
    let names = if animation::is_short_enough(route) { route.moves() } else { Vec::new() };
    let items: String = names.iter().enumerate().map(item).collect();
    if items.is_empty() { items } else { format!("<ol class=moves>{items}</ol>") }
}
