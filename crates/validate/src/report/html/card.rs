//! One level: its board, its solution and its problems.

use pargate_levels::finding::Severity;
use pargate_levels::text::clip;
use pargate_solver::Square;

use super::entry::{Entry, class};
use super::film::{self, Film};
use super::markup::{block, details, prose, text};
use super::toolbar;
use crate::explain::diagnostic::Diagnostic;
use crate::explain::still::{Still, pairs};
use crate::gate::verdict::Checked;
use crate::report::{human, summary};

pub(super) fn card(entry: &Entry) -> String {
    let Entry { place, checked, .. } = *entry;
    let Checked { level, verdict } = checked;
    let still = Still::of(checked);
    let film = Film::of(checked);
    let start = film.as_ref().map_or(&still.rows, |film| &film.start);
    let changes = film.as_ref().map_or(&[][..], |film| &film.changes);
    let boards = match (start.is_empty(), entry.diagnostics.first()) {
        (false, _) => format!("<div class=boards>{}{}</div>", board(start, &still.faults), goal(&still)),
        // Without a board, its file is the place to point at.
        (true, Some(first)) if level.custom().is_none() => format!("<pre>{}</pre>", block(&human::excerpt(first))),
        (true, _) => String::new(),
    };
    let contrast = entry.contrast().map(|contrast| format!("<p class=outlier>Far off the curve: {contrast}.</p>"));
    format!(
        "<article id=level-{place} class={class} data-place={place} data-tags=\"{tags}\" data-length=\"{length}\" \
         data-work={work} data-kind=\"{kind}\" data-changes=\"{changes}\">\
         <header><h2>{title}</h2><span class=badge>{standing}</span></header>\
         <p class=facts>{facts}<small><span class=id>{id}</span>, <span class=file>{file}</span>:{line}</small></p>{boards}{caption}{names}{remarks}{contrast}</article>\n",
        class = class(checked.grade()),
        tags = toolbar::tags(entry).join(" "),
        length = entry.length().map(|steps| steps.to_string()).unwrap_or_default(),
        work = verdict.work(),
        kind = level.kind_name().unwrap_or_default(),
        changes = block(&serde_json::to_string(changes).expect("they are plain data")),
        title = entry.title(),
        standing = summary::standing(checked),
        facts = entry.facts(),
        id = text(&clip(&level.id, 80)),
        file = text(&level.source.name),
        line = level.line(),
        caption = caption(checked).map(|words| format!("<small>{}</small>", prose(&words))).unwrap_or_default(),
        names = names(checked),
        contrast = contrast.unwrap_or_default(),
        remarks = remarks(entry),
    )
}

fn board(rows: &[String], faults: &[Square]) -> String {
    let rows: Vec<_> = rows.iter().map(|row| text(row)).collect();
    format!("<pre class=board data-faults=\"{:?}\">\n{}</pre>", pairs(faults), rows.join("\n"))
}

fn goal(still: &Still) -> String {
    let figure = |rows: &Vec<_>| {
        format!("<figure class=goal>{}<figcaption>Goal</figcaption></figure>", board(rows, &still.goal_faults))
    };
    still.goal.as_ref().map(figure).unwrap_or_default()
}

/// What to know of the solution, unless it is a shortest one that plays.
fn caption(Checked { verdict, .. }: &Checked) -> Option<String> {
    if let Some(setback) = &verdict.playtest.drawing_setback {
        return Some(format!("Its solution could not be drawn: {setback}"));
    }
    let is_playable = verdict.best().is_some_and(film::is_short_enough);
    let is_found = verdict.attempt().is_some_and(|attempt| attempt.upper_bound() == verdict.upper_bound());
    let words = match verdict.shortest() {
        _ if !verdict.is_solvable() => return None,
        _ if !is_playable => "Its solution is too long to play here.",
        Some(_) => return None,
        None if is_found => "This solution was found, and may not be the shortest.",
        None => "This is the stored solution, which may not be the shortest.",
    };
    Some(words.into())
}

/// The moves of a game's own rules.
fn names(Checked { level, verdict }: &Checked) -> String {
    let moves = level.custom().and(verdict.best()).map(|solution| solution.moves()).unwrap_or_default();
    let items: String = moves.iter().map(|name| format!("<li>{}</li>", text(&clip(name, 200)))).collect();
    if items.is_empty() { items } else { format!("<ol class=moves>{items}</ol>") }
}

/// The errors first.
fn remarks(entry: &Entry) -> String {
    let mut diagnostics = Vec::from_iter(&entry.diagnostics);
    diagnostics.sort_by_key(|diagnostic| diagnostic.severity == Severity::Warning);
    let has_stack = entry.checked.verdict.error().is_some();
    let remark = |diagnostic: &Diagnostic| {
        let label = if diagnostic.severity == Severity::Warning { "<b>warning:</b> " } else { "" };
        let stack = if has_stack { &diagnostic.notes[..] } else { &[] };
        format!("<p class=remark>{label}{}{}</p>", prose(&diagnostic.message), details(stack, &diagnostic.helps))
    };
    diagnostics.into_iter().map(remark).collect()
}
