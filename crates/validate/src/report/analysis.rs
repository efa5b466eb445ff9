//! The output of `pargate analyze`: a table for people, and JSON for programs.

use pargate_gate::checked_level::{CheckedLevel, by_file};
use pargate_gate::messages::assertions::describe_count;
use pargate_gate::messages::levels::{once_for_each_cause, with_diagnostics};
use pargate_gate::verdict::Status;
use pargate_levels::sanitize;
use pargate_levels::text::{clip, length};
use pargate_solver::{DeadEnds, Outcome, PositionCount, Route, Solution};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{human, json};

const HEADINGS: [&str; 8] =
    ["level", "shortest", "solutions", "positions", "lost", "nearest dead end", "needs", "can skip"];
/// The cell of a fact that a limit has left open.
const OPEN: &str = "?";
const MAX_MECHANICS_CHARS: usize = 200;

#[derive(Serialize)]
struct Report<'a> {
    version: u32,
    analysis: Vec<LevelEntry<'a>>,
}

#[derive(Serialize)]
struct LevelEntry<'a> {
    file: &'a str,
    id: &'a str,
    name: Option<&'a str>,
    verdict: &'static str,
    /// What makes the level invalid, or how its rules failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    shortest: Option<u32>,
    solutions: Option<u64>,
    positions: Option<u64>,
    lost_positions: Option<u64>,
    lost_share: Option<f64>,
    has_dead_end: Option<bool>,
    dead_end: Option<DeadEndEntry>,
    mechanics: Vec<MechanicEntry<'a>>,
    limit: Option<String>,
}

#[derive(Serialize)]
struct DeadEndEntry {
    moves: Vec<String>,
    length: u32,
    nearest: bool,
}

#[derive(Serialize)]
struct MechanicEntry<'a> {
    name: &'a str,
    /// Whether every solution uses the mechanic.
    needed: Option<bool>,
    /// A shortest solution that does not use it.
    bypass: Option<Vec<String>>,
}

impl<'a> LevelEntry<'a> {
    fn new(checked: &'a CheckedLevel) -> Self {
        let level = &checked.level;
        let facts = &checked.facts;
        let metric = level.settings.metric;
        // A level that a stored solution proves solvable has no search, but its count has found the shortest too.
        let example = facts.solutions.as_ref().and_then(|count| count.examples.first());
        let positions = facts.positions.filter(|count| count.limit.is_none());
        let share = |count: PositionCount| count.lost as f64 / count.reachable as f64;
        let dead_ends = facts.dead_ends.as_ref().filter(|dead_ends| !matches!(dead_ends, DeadEnds::Undecided(_)));
        let dead_end = |route: &Route| DeadEndEntry {
            moves: route.moves(),
            length: route.length(metric),
            nearest: matches!(dead_ends, Some(DeadEnds::Nearest(_))),
        };
        let mechanic = |(name, outcome): &'a (String, Outcome)| MechanicEntry {
            name,
            needed: outcome.limit().is_none().then_some(*outcome == Outcome::Unsolvable),
            bypass: outcome.solution().map(Solution::moves),
        };
        let first_finding = checked.findings.first().filter(|_| checked.status() == Status::Invalid);
        Self {
            file: &level.source.name,
            id: &level.id,
            name: level.name.as_deref(),
            verdict: verdict(checked),
            message: checked
                .rules_error()
                .map(|it| it.cause.to_string())
                .or(first_finding.map(|it| it.fault.to_string())),
            shortest: checked.shortest().or(example.map(|solution| solution.length(metric))),
            solutions: facts.solution_count(),
            positions: positions.map(|count| count.reachable),
            lost_positions: positions.map(|count| count.lost),
            lost_share: positions.map(share).or((dead_ends == Some(&DeadEnds::None)).then_some(0.0)),
            has_dead_end: dead_ends.map(|dead_ends| dead_ends.route().is_some()),
            dead_end: dead_ends.and_then(DeadEnds::route).map(dead_end),
            mechanics: facts.without.iter().map(mechanic).collect(),
            limit: checked.limit().or_else(|| facts.limits().next()).map(|limit| limit.to_string()),
        }
    }
}

fn verdict(checked: &CheckedLevel) -> &'static str {
    match checked.status() {
        status @ (Status::Invalid | Status::Unsolvable) => status.name(),
        _ if checked.is_solvable() => "solvable",
        _ => "undecided",
    }
}

pub(crate) fn json(levels: &[CheckedLevel]) -> String {
    json::to_text(&Report { version: 1, analysis: levels.iter().map(LevelEntry::new).collect() })
}

/// Renders the problems of the levels that could not be analyzed, and then a table for each file.
pub(crate) fn human(levels: &[CheckedLevel]) -> String {
    let failed = with_diagnostics(levels).filter(|(checked, _)| !checked.is_solvable());
    let problems = failed.flat_map(|(checked, diagnostics)| diagnostics.into_iter().map(|it| (&*checked.level, it)));
    let mut parts: Vec<_> = once_for_each_cause(problems).iter().map(|it| human::block(it) + "\n").collect();
    for of_file in by_file(levels) {
        let rows: Vec<_> = of_file.iter().map(row).collect();
        parts.push(format!("{}\n{}", sanitize::line(&of_file[0].level.source.name), table(&rows)));
    }
    if levels.iter().any(|checked| checked.facts.limits().next().is_some()) {
        parts.push(format!(
            "A limit ended a search where the table has `{OPEN}`, `over` or `within`. Raise `--budget` or `--timeout`.\n"
        ));
    }
    parts.join("\n")
}

/// Returns the cells of a level, under [`HEADINGS`].
fn row(checked: &CheckedLevel) -> [String; HEADINGS.len()] {
    let level = &checked.level;
    let entry = LevelEntry::new(checked);
    if !checked.is_solvable() {
        return std::array::from_fn(|column| {
            [level.title(), entry.verdict.into()].get(column).cloned().unwrap_or_default()
        });
    }
    let length = |steps| length(steps, level.settings.metric);
    let positions = checked.facts.positions.map(|PositionCount { reachable, limit, .. }| match limit {
        None => reachable.to_string(),
        Some(_) => format!("over {}", reachable - 1),
    });
    let dead_end = match (&entry.dead_end, entry.has_dead_end) {
        (Some(way), _) => format!("{} {}", if way.nearest { "after" } else { "within" }, length(way.length)),
        (None, Some(_)) => "none".into(),
        (None, None) => OPEN.into(),
    };
    let mechanics = |needed: Option<bool>| entry.mechanics.iter().filter(move |mechanic| mechanic.needed == needed);
    let names = |needed| mechanics(Some(needed)).map(|mechanic| mechanic.name.to_owned());
    let open_names = mechanics(None).map(|mechanic| format!("{}{OPEN}", mechanic.name));
    let may_have_more = !entry.mechanics.is_empty() && entry.positions.is_none();
    let list = |names: Vec<String>| clip(&names.join(", "), MAX_MECHANICS_CHARS).into_owned();
    [
        level.title(),
        entry.shortest.map_or(OPEN.into(), length),
        entry.solutions.map_or(OPEN.into(), |count| describe_count(count, true)),
        positions.unwrap_or_default(),
        entry.lost_share.map_or(OPEN.into(), percentage),
        dead_end,
        list(names(true).chain(open_names).collect()),
        list(names(false).chain(may_have_more.then(|| OPEN.into())).collect()),
    ]
}

/// Rounds a share to whole percent, but never to none or all unless it is exactly that.
fn percentage(share: f64) -> String {
    match (100.0 * share).round() {
        0.0 if share > 0.0 => "<1%".into(),
        100.0 if share < 1.0 => ">99%".into(),
        percent => format!("{percent}%"),
    }
}

/// Aligns the rows under the headings, and leaves out each column that is empty in every row.
fn table(rows: &[[String; HEADINGS.len()]]) -> String {
    let mut lines = vec![String::new(); rows.len() + 1];
    for (column, heading) in HEADINGS.into_iter().enumerate() {
        if rows.iter().all(|row| row[column].is_empty()) {
            continue;
        }
        let cells =
            Vec::from_iter([heading].into_iter().chain(rows.iter().map(|row| &*row[column])).map(sanitize::line));
        let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(&cells) {
            *line += &format!("  {cell}{}", " ".repeat(width - cell.width()));
        }
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}
