//! What `pargate init` tells of its proposal.

use std::collections::HashSet;

use pargate_levels::text::{clip, count, length};
use pargate_solver::Kind;

use crate::gate::verdict::{Checked, Status};
use crate::init::draft::{Setting, Table};
use crate::init::play::Reading;
use crate::init::proposal::{Part, Proposal};
use crate::sanitize;
use crate::sanitize::json_string;

const MAX_LISTED: usize = 10;

const SNIPPETS: &str = "\
In a GitHub workflow, after actions/checkout:

  - uses: OWNER/pargate@REV
{directory}
In .pre-commit-config.yaml:

  - repo: https://github.com/OWNER/pargate
    rev: REV
    hooks:
      - {id: validate, {config}pass_filenames: false}

OWNER/pargate and REV stand for pargate's repository, and a tag or commit of it.
";

/// `folder` is the game's, if it is not the working one.
pub(crate) fn render(proposal: &Proposal, config: &str, folder: Option<&str>) -> String {
    let found =
        |part: &Part| format!("{} in {}", count(part.level_count, "level"), clip(&part.patterns.join(", "), 200));
    let errors = proposal.parts.iter().flat_map(|part| &part.errors);
    let failure =
        |it: &Checked| format!("level {} of {}: {}", it.level.title(), it.level.source.name, it.verdict.status());
    let undecided = proposal.levels().filter(|checked| checked.verdict.status() == Status::Undecided).count();
    let is_hard = (undecided > 0).then(|| {
        format!(
            "{} took more than a quick look; if the gate leaves one undecided, it says what to set.\n",
            count(undecided, "level")
        )
    });
    let snippets = SNIPPETS
        .replace(
            "{config}",
            &folder.map_or_else(String::new, |_| format!("args: [--config, {}], ", json_string(config))),
        )
        .replacen(
            "{directory}",
            &folder.map_or_else(String::new, |it| format!("    with: {{working-directory: {}}}\n", json_string(it))),
            1,
        );
    let sections = [
        list("Found:", proposal.parts.iter().map(found)),
        left_out(proposal),
        proposal
            .levels()
            .filter(|it| it.level.board().is_some())
            .min_by_key(|it| it.verdict.solution().is_none())
            .map(example),
        list("Guessed, so compare these with the game:", proposal.parts.iter().flat_map(guesses)),
        list("Not read, which fails the gate until it is settled:", errors.map(|it| format!("{}, {it}", it.file))),
        list("Failing now; mend them, or uncomment their `expect` in pargate.toml:", proposal.failures().map(failure)),
        is_hard,
        Some(format!(
            "Wrote {}. Next, run `pargate validate`{}.\n",
            sanitize::line(config),
            if folder.is_some() { " there" } else { "" }
        )),
        Some(snippets),
    ];
    Vec::from_iter(sections.into_iter().flatten()).join("\n")
}

pub(crate) fn left_out(proposal: &Proposal) -> Option<String> {
    list("Left out:", proposal.left_out.iter().map(|(name, why)| format!("{name}: {why}")))
}

/// Each line starts with a dash, since a runner obeys `::`.
fn list(heading: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let mut seen = HashSet::new();
    let items: Vec<_> = items
        .filter(|item| seen.insert(item.clone()))
        .map(|item| format!("  - {}\n", sanitize::line(&clip(&item, 400))))
        .collect();
    let more =
        items.len().checked_sub(MAX_LISTED + 1).map_or_else(String::new, |more| format!("  - and {} more\n", more + 1));
    (!items.is_empty()).then(|| format!("{heading}\n{}{more}", items[..items.len().min(MAX_LISTED)].concat()))
}

fn guesses(part: &Part) -> Vec<String> {
    let guessed: Vec<_> = part.draft.0.iter().filter(|setting| setting.is_guess).collect();
    let mut lines = Vec::new();
    for group in guessed.chunk_by(|one, other| one.why == other.why) {
        lines.push(format!("{}. {}", spelled(group), group[0].why));
    }
    lines
        .extend((!part.rival.is_empty()).then(|| {
            format!("{} would fit {} just as well.", spelled(&Vec::from_iter(&part.rival)), part.patterns[0])
        }));
    lines
}

fn spelled(settings: &[&Setting]) -> String {
    let spelled =
        |it: &&Setting| format!("{}{} = {}", if it.table == Table::Keys { "keys." } else { "" }, it.key, it.value);
    Vec::from_iter(settings.iter().map(spelled)).join(", ")
}

fn board(rows: &[String]) -> String {
    rows.iter().take(40).map(|row| format!("  {}\n", clip(row.trim_end(), 120))).collect()
}

fn example(Checked { level, verdict }: &Checked) -> String {
    let rows = level.board().map(|board| board.rows()).unwrap_or_default();
    let par = level.par().map_or("It states no par".into(), |par| format!("Its par is {par}"));
    let proof = verdict.solution().map_or_else(String::new, |solution| {
        let steps = length(solution.length(level.settings.metric), level.settings.metric);
        format!(", and its shortest solution is {steps}: {}", clip(&solution.to_string(), 100))
    });
    let key = if level.kind() == Some(Kind::Sokoban) { " (# wall, @ player, $ box, . goal)" } else { "" };
    let title =
        sanitize::line(&format!("Level {} of {}, as it was understood{key}:", level.title(), level.source.name));
    format!("{title}\n\n{}\n{par}{proof}\n", board(&rows))
}

/// Shows the first level that the readings disagree on.
pub(crate) fn choices(file: &str, readings: &[Reading]) -> String {
    let differs = |&place: &usize| readings.iter().any(|it| it.boards.get(place) != readings[0].boards.get(place));
    let place = (0..readings[0].boards.len()).find(differs).unwrap_or(0);
    let choice = |(reading, number): (&Reading, usize)| {
        format!("{number}.\n{}", board(reading.boards.get(place).map_or(&[], |it| it)))
    };
    let choices: String = readings.iter().zip(1..).map(choice).collect();
    format!(
        "A level of {} can be read in several ways (# wall, @ player, $ box, . goal):\n{choices}",
        sanitize::line(file)
    )
}
