//! Renders one self-contained page for the level designer.
//!
//! The page is readable without its script. The script draws the boards, plays the solutions and the witnesses, and
//! searches and sorts the cards.

mod animation;
mod card;
mod chart;
mod curve;
mod files;
mod level_view;
mod markup;
mod replay;
mod toolbar;

use pargate_gate::checked_level::CheckedLevel;
use pargate_gate::exit::Exit;

use self::level_view::LevelView;
use self::markup::prose;
use super::run::Run;
use super::summary;

const STYLE: [&str; 4] = [
    include_str!("../../../../../web/base.css"),
    include_str!("../../../../../web/board.css"),
    include_str!("../../../../../web/player.css"),
    include_str!("../../../../../web/report/report.css"),
];
/// The page's scripts. They are joined into one module, without their comments and their imports of each other.
const SCRIPT: [&str; 5] = [
    include_str!("../../../../../web/board.mjs"),
    include_str!("../../../../../web/player.mjs"),
    include_str!("../../../../../web/report/replay.mjs"),
    include_str!("../../../../../web/report/toolbar.mjs"),
    include_str!("../../../../../web/report/report.mjs"),
];

pub(super) fn render(run: &Run) -> String {
    let views = level_view::all(&run.levels);
    let mut worst_first: Vec<&LevelView> = views.iter().collect();
    worst_first.sort_by_key(|view| view.highlight());
    let cards: String = worst_first.into_iter().map(card::card).collect();
    let script: String = SCRIPT.concat().lines().filter(|line| is_needed(line)).flat_map(|line| [line, "\n"]).collect();
    let (verdict, class) = match run.exit() {
        Exit::Passed if run.levels.iter().all(CheckedLevel::is_ok) => ("Every level passes", "ok"),
        Exit::Passed => ("The gate passes, with known failures", "ok"),
        Exit::Undecided => ("The gate fails, because some levels are undecided", "undecided"),
        Exit::Wrong | Exit::NotChecked => ("The gate fails", "wrong"),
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
{problems}{unchecked}{chart}
{toolbar}
<main>{cards}</main>
<script type="module">{script}</script>
</html>
"#,
        style = STYLE.concat(),
        summary = prose(&summary::line(run)),
        problems = files::problems(run),
        unchecked = files::unchecked(run),
        chart = chart::figure(&views),
        toolbar = toolbar::form(&views),
    )
}

/// Returns whether the page needs a line of its scripts, which it does unless the line is an import or only a comment.
fn is_needed(line: &str) -> bool {
    let line = line.trim();
    let has_code_after_comment = line.split_once("*/").is_some_and(|(_, rest)| !rest.is_empty());
    let starts_in_comment = line.starts_with("/**") || line.starts_with('*');
    !(line.starts_with("import ") || line.starts_with("//") || starts_in_comment && !has_code_after_comment)
}
