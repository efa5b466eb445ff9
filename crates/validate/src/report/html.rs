//! One self-contained page for the level designer. It reads without its script, which draws the
//! boards and plays the solutions.

use super::diagnostic::Diagnostic;
use super::film::Film;
use super::run::Run;
use super::{explain, human, summary};
use crate::gate::verdict::{Checked, Status};
use crate::inert;
use crate::text::{clip, length};

const STYLE: [&str; 2] = [include_str!("../../../../web/base.css"), include_str!("../../../../web/report.css")];
/// Joined into one module, so the second loses its import of the first.
const SCRIPT: [&str; 2] = [include_str!("../../../../web/board.mjs"), include_str!("../../../../web/report.mjs")];

pub(super) fn render(run: &Run) -> String {
    let mut levels: Vec<_> = explain::levels(run).enumerate().collect();
    levels.sort_by_key(|(_, (checked, _))| {
        (checked.is_ok(), checked.is_expected(), checked.verdict.status() == Status::Undecided)
    });
    let cards: String =
        levels.iter().map(|(place, (checked, diagnostics))| card(*place, checked, diagnostics)).collect();
    let problems: String =
        explain::files(run).iter().map(|it| format!("<pre class=problem>{}</pre>", block(&human::plain(it)))).collect();
    let script: String =
        SCRIPT.concat().lines().filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]).collect();
    let (verdict, class) = match run.passed() {
        true if run.levels.iter().all(Checked::is_ok) => ("Every level holds", "ok"),
        true => ("The gate passes, with known failures", "ok"),
        false => ("The gate fails", "wrong"),
    };
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>pargate: {verdict}</title>
<style>{style}</style>
<header><h1 class="{class}">{verdict}</h1><p>{summary}</p></header>
{problems}{chart}
<main>{cards}</main>
<script type="module">{script}</script>
</html>
"#,
        style = STYLE.concat(),
        summary = text(&summary::line(run)),
        chart = chart(&run.levels),
    )
}

fn text(raw: &str) -> String {
    block(&inert::line(raw))
}

/// The page may be printed into a CI log, where a line that starts with `::` is a command.
fn block(raw: &str) -> String {
    quick_xml::escape::escape(raw).replace("::", "&#58;:")
}

fn class(checked: &Checked) -> &'static str {
    match checked.verdict.status() {
        _ if checked.unmet_expectation().is_some() => "wrong",
        _ if checked.is_expected() => "undecided",
        Status::Ok => "ok",
        Status::Undecided => "undecided",
        _ => "wrong",
    }
}

fn facts(Checked { level, verdict }: &Checked) -> String {
    let par = level.par().map_or("no par".into(), |par| format!("par {par}"));
    let length = |steps| length(steps, level.terms.metric);
    match (verdict.shortest(), verdict.upper_bound(), verdict.lower_bound()) {
        (Some(shortest), ..) => format!("{par}, shortest {}", length(shortest)),
        (_, Some(best), Some(bound)) => format!("{par}, solvable in {}, at least {bound}", length(best)),
        (_, Some(best), None) => format!("{par}, solvable in {}", length(best)),
        (_, None, Some(bound)) => format!("{par}, at least {}", length(bound)),
        _ => par,
    }
}

fn card(place: usize, checked: &Checked, diagnostics: &[Diagnostic]) -> String {
    let Checked { level, verdict } = checked;
    let film = Film::of(checked);
    let rows: Vec<_> = film.start.iter().map(|row| text(row)).collect();
    let kind = level.kind_name().unwrap_or_default();
    let goal = level.goal().unwrap_or_default().iter().map(|row| text(row)).collect::<Vec<_>>().join("|");
    let changes = block(&serde_json::to_string(&film.changes).expect("they are plain data"));
    let blame =
        verdict.diagnosis.blame_as_pairs().map_or_else(String::new, |pairs| format!(" data-blame=\"{pairs:?}\""));
    let item = |name: &String| format!("<li>{}</li>", text(&clip(name, 200)));
    let names: String = checked.moves().iter().flatten().map(item).collect();
    let names = if names.is_empty() { names } else { format!("<ol class=moves>{names}</ol>") };
    let board = if rows.is_empty() { String::new() } else { format!("<pre class=board>\n{}</pre>", rows.join("\n")) };
    let remark = |diagnostic: &Diagnostic| {
        let stack = diagnostic.notes.iter().filter(|_| verdict.error().is_some());
        let helps: String =
            stack.chain(&diagnostic.helps).map(|help| format!("<small>{}</small>", text(help))).collect();
        format!("<p class=remark>{}{helps}</p>", text(&diagnostic.message))
    };
    format!(
        "<article id=\"level-{place}\" class=\"{}\" data-kind=\"{kind}\" data-goal=\"{goal}\" data-changes=\"{changes}\"{blame}>\
         <h2>{}</h2><span class=badge>{}</span><p class=facts>{}<small>{}, {}:{}</small></p>\
         {board}{names}{}</article>\n",
        class(checked),
        text(&clip(level.name.as_ref().unwrap_or(&level.id), 80)),
        summary::standing(checked),
        facts(checked),
        text(&clip(&level.id, 80)),
        text(&level.source.name),
        level.line(),
        diagnostics.iter().map(remark).collect::<String>(),
    )
}

/// A bar for each level's par, or else its best solution, in file order, with a line where the shortest solution differs.
fn chart(levels: &[Checked]) -> String {
    let height = |it: &Checked| it.level.par().or(it.verdict.upper_bound()).unwrap_or(0);
    let Some(most) =
        levels.iter().map(|it| height(it).max(it.verdict.shortest().unwrap_or(0))).max().filter(|&most| most > 0)
    else {
        return String::new();
    };
    let top = u64::from(most).next_multiple_of(if most > 20 { 10 } else { 2 });
    let bar = |(place, checked): (usize, &Checked)| {
        // Even a level with no length gets a stub to show its colour.
        let size = f64::from(height(checked)).max(top as f64 / 50.0);
        let differs = checked.verdict.shortest().filter(|&shortest| shortest != height(checked));
        format!(
            "<a href=\"#level-{place}\" tabindex=-1><title>{}: {}</title><rect class={} x={place}.1 y={} width=.8 height={size} />{}</a>",
            text(&checked.level.title()),
            facts(checked),
            class(checked),
            top as f64 - size,
            differs
                .map_or_else(String::new, |shortest| format!("<path d=\"M{place} {}h1\"/>", top - u64::from(shortest))),
        )
    };
    format!(
        "<figure><figcaption>Par across the pack <small>in file order; a dark line marks a shortest solution that differs</small></figcaption>\
         <div class=axis><span>{top}</span><span>{}</span><span>0</span></div>\
         <svg viewBox=\"0 0 {} {top}\" preserveAspectRatio=none role=img aria-label=\"Par of each level\">{}</svg></figure>",
        top / 2,
        levels.len(),
        levels.iter().enumerate().map(bar).collect::<String>(),
    )
}
