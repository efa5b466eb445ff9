//! Renders one level's card, with its board, its solution and its problems.

use pargate_gate::checked_level::CheckedLevel;
use pargate_gate::marked_board::{MarkedBoard, pairs};
use pargate_gate::messages::diagnostic::Diagnostic;
use pargate_levels::finding::Severity;
use pargate_levels::text::clip;
use pargate_solver::Square;

use super::animation::{self, Animation};
use super::level_view::{LevelView, MAX_NAME_CHARS, class};
use super::markup::{block, details, prose, text};
use super::toolbar;
use crate::report::{human, summary};

/// A longer name of a move is clipped.
const MAX_MOVE_NAME_CHARS: usize = 200;

pub(super) fn card(view: &LevelView) -> String {
    let LevelView { index, checked, .. } = *view;
    let level = &checked.level;
    let marked = MarkedBoard::new(checked);
    let animation = Animation::of(checked);
    let start = animation.as_ref().map_or(&marked.rows, |animation| &animation.start);
    let changes = animation.as_ref().map_or(&[][..], |animation| &animation.changes);
    let boards = match (start.is_empty(), view.diagnostics.first()) {
        (false, _) => format!("<div class=boards>{}{}</div>", board(start, &marked.faults), goal(&marked)),
        // A level without a board shows the excerpt of its file instead.
        (true, Some(first)) if level.custom().is_none() => format!("<pre>{}</pre>", block(&human::excerpt(first))),
        (true, _) => String::new(),
    };
    let contrast = view.contrast().map(|contrast| format!("<p class=outlier>Far off the curve: {contrast}.</p>"));
    format!(
        "<article id=level-{index} class={class} data-place={index} data-tags=\"{tags}\" data-length=\"{length}\" \
         data-work={work} data-kind=\"{kind}\" data-changes=\"{changes}\">\
         <header><h2>{title}</h2><span class=badge>{status_label}</span></header>\
         <p class=facts>{facts}<small><span class=id>{id}</span>, <span class=file>{file}</span>{line}</small></p>{boards}{caption}{names}{messages}{contrast}</article>\n",
        class = class(view.highlight()),
        tags = toolbar::tags(view).join(" "),
        length = view.length().map(|steps| steps.to_string()).unwrap_or_default(),
        work = checked.work(),
        kind = level.kind_name().unwrap_or_default(),
        changes = block(&serde_json::to_string(changes).expect("they are plain data")),
        title = view.title(),
        status_label = summary::status_label(checked),
        facts = view.facts(),
        id = text(&clip(&level.id, MAX_NAME_CHARS)),
        file = text(&level.source.name),
        line = level.line().map(|line| format!(":{line}")).unwrap_or_default(),
        caption = caption(checked).map(|words| format!("<small>{}</small>", prose(&words))).unwrap_or_default(),
        names = names(checked),
        contrast = contrast.unwrap_or_default(),
        messages = messages(view),
    )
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

/// Returns a note on the level's solution. A shortest solution that can be played needs none.
fn caption(checked: &CheckedLevel) -> Option<String> {
    if let Some(error) = &checked.drawing_error {
        return Some(format!("Its solution could not be drawn: {error}"));
    }
    let is_playable = checked.best_solution().is_some_and(animation::is_short_enough);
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

/// Lists the names of the solution's moves, under a game's own rules.
fn names(checked: &CheckedLevel) -> String {
    let moves =
        checked.level.custom().and(checked.best_solution()).map(|solution| solution.moves()).unwrap_or_default();
    let items: String =
        moves.iter().map(|name| format!("<li>{}</li>", text(&clip(name, MAX_MOVE_NAME_CHARS)))).collect();
    if items.is_empty() { items } else { format!("<ol class=moves>{items}</ol>") }
}

/// Renders the level's diagnostics, with the errors before the warnings.
fn messages(view: &LevelView) -> String {
    let mut diagnostics = Vec::from_iter(&view.diagnostics);
    diagnostics.sort_by_key(|diagnostic| diagnostic.severity == Severity::Warning);
    let has_stack = view.checked.rules_error().is_some();
    let message = |diagnostic: &Diagnostic| {
        let label = if diagnostic.severity == Severity::Warning { "<b>warning:</b> " } else { "" };
        let stack = if has_stack { &diagnostic.notes[..] } else { &[] };
        format!("<p class=diagnostic>{label}{}{}</p>", prose(&diagnostic.message), details(stack, &diagnostic.helps))
    };
    diagnostics.into_iter().map(message).collect()
}
