//! The text that `pargate init` prints about its proposal.

use std::collections::HashSet;

use pargate_gate::checked_level::CheckedLevel;
use pargate_gate::verdict::Status;
use pargate_host::gaps::MARKER;
use pargate_levels::config::file::FILE_NAME;
use pargate_levels::sanitize::{self, json_string};
use pargate_levels::text::{clip, count, length};
use pargate_solver::Kind;

use crate::init::draft::{Basis, Setting};
use crate::init::part::Part;
use crate::init::proposal::{LeftOut, Proposal};

// These limits keep the output short enough to read, however large the game is.
const MAX_LISTED: usize = 10;
const MAX_ITEM_CHARS: usize = 700;
const MAX_PATTERNS_CHARS: usize = 200;
const MAX_BOARD_ROWS: usize = 40;
const MAX_ROW_CHARS: usize = 120;
const MAX_SOLUTION_CHARS: usize = 100;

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

/// Describes what was found, what it rests on, and what is still open.
pub(crate) fn findings(proposal: &Proposal) -> String {
    let failure =
        |it: &CheckedLevel| format!("level {} of {}: {}", it.level.title(), it.level.source.name, it.status());
    let with_reason = |file: &LeftOut| format!("{}: {}", file.name, file.why);
    let errors = proposal.parts.iter().flat_map(|part| &part.errors);
    let valid_levels = proposal.levels().filter(|checked| checked.level.board().is_some());
    let first_solved = valid_levels.min_by_key(|checked| checked.shortest_solution().is_none());
    let to_install = proposal.starter.iter().filter_map(|it| Some(format!("{}: {}", it.name, it.note?)));
    let sections = [
        list("Found:", proposal.parts.iter().map(found)),
        list("Left out:", proposal.left_out.iter().map(with_reason)),
        first_solved.map(example),
        list("Settings, and what they rest on:", proposal.parts.iter().flat_map(evidence)),
        list("Worth a look:", proposal.parts.iter().flat_map(|part| part.notes.clone()).chain(to_install)),
        list(
            "Not read, so the gate fails until these are fixed or excluded:",
            errors.map(|it| format!("{}, {it}", it.file)),
        ),
        list("Failing now; fix them, or uncomment their `expect` in pargate.toml:", proposal.failures().map(failure)),
        undecided(proposal),
        if proposal.parts.is_empty() {
            list("Cannot be read:", proposal.unreadable.iter().map(with_reason))
        } else {
            list("Unanswered, so the gate refuses to run until these are settled:", proposal.unanswered().into_iter())
        },
    ];
    sections.into_iter().flatten().map(|section| section + "\n").collect()
}

/// Shows a config and a starter module that are not written.
pub(crate) fn unwritten(proposal: &Proposal, config_text: &str) -> String {
    let module = proposal.starter.as_ref().and_then(|it| Some(format!("And {}:\n\n{}\n", it.name, it.text.as_ref()?)));
    format!("The proposal, which builds on the present settings:\n\n{config_text}\n{}", module.unwrap_or_default())
}

/// Says what to do once the config is written. `folder` is the game's folder, if that is not the working one.
pub(crate) fn next_steps(proposal: &Proposal, config: &str, folder: Option<&str>) -> String {
    let runs_code = proposal.starter.is_some();
    let joined =
        |items: [Option<String>; 2]| items.into_iter().flatten().reduce(|one, other| format!("{one}, {other}"));
    let config_argument = folder.map(|_| format!("--config, {}", json_string(config)));
    let hook_arguments = joined([config_argument, runs_code.then(|| "--allow-run".into())]);
    let hook_arguments = hook_arguments.map(|arguments| format!("args: [{arguments}], "));
    let directory_input = folder.map(|folder| format!("working-directory: {}", json_string(folder)));
    let action_inputs = joined([directory_input, runs_code.then(|| "allow-run: true".into())]);
    let action_inputs = action_inputs.map(|inputs| format!("    with: {{{inputs}}}\n"));
    let snippets = SNIPPETS.replace("{config}", &hook_arguments.unwrap_or_default());
    let snippets = snippets.replacen("{directory}", &action_inputs.unwrap_or_default(), 1);
    let first = if proposal.unanswered().is_empty() { "" } else { "settle its `unanswered`, and then " };
    let place = if folder.is_some() { " there" } else { "" };
    let flag = if runs_code { " --allow-run" } else { "" };
    let (and_module, finish) = match proposal.starter.as_ref().filter(|starter| starter.text.is_some()) {
        Some(starter) => {
            let module = format!("{}{}", config.strip_suffix(FILE_NAME).unwrap_or_default(), starter.name);
            let finish = format!("do what each `{MARKER}` comment in the module says and delete it, and then ");
            (format!(" and {module}"), finish)
        }
        None => Default::default(),
    };
    let written = sanitize::line(&format!("{config}{and_module}"));
    format!("Wrote {written}. Next, {first}{finish}run `pargate validate{flag}`{place}.\n\n{snippets}")
}

fn found(part: &Part) -> String {
    if part.patterns.is_empty() {
        return "no level file, so the rules module must give the levels".into();
    }
    let levels = match part.level_count {
        _ if !part.questions.is_empty() => "boards".into(),
        level_count if part.has_more_levels => format!("more than {}", count(level_count, "level")),
        level_count => count(level_count, "level"),
    };
    format!("{levels} in {}", clip(&part.patterns.join(", "), MAX_PATTERNS_CHARS))
}

fn undecided(proposal: &Proposal) -> Option<String> {
    let undecided = proposal.levels().filter(|checked| checked.status() == Status::Undecided).count();
    let advice = "The gate searches longer, and says what to set if that is not enough.";
    (undecided > 0)
        .then(|| format!("{} could not be decided in this short trial. {advice}\n", count(undecided, "level")))
}

/// Renders a list, or nothing if it is empty. Each line starts with a dash, because GitHub's runner takes a line that
/// starts with `::` for a command.
fn list(heading: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let mut seen = HashSet::new();
    let items: Vec<_> = items
        .filter(|item| seen.insert(item.clone()))
        .map(|item| format!("  - {}\n", sanitize::line(&clip(&item, MAX_ITEM_CHARS))))
        .collect();
    let unlisted = items.len().saturating_sub(MAX_LISTED);
    let more = if unlisted > 0 { format!("  - and {unlisted} more\n") } else { String::new() };
    (!items.is_empty()).then(|| format!("{heading}\n{}{more}", items[..items.len().min(MAX_LISTED)].concat()))
}

/// Returns a line for each reason, with the settings that follow from it.
fn evidence(part: &Part) -> Vec<String> {
    let line = |group: &[&Setting]| {
        format!("{}. {}", Vec::from_iter(group.iter().map(ToString::to_string)).join(", "), group[0].why)
    };
    let settings: Vec<_> = part.draft.to_write().into_iter().filter(|it| it.basis == Basis::Evidence).collect();
    settings.chunk_by(|one, other| one.why == other.why).map(line).collect()
}

fn board(rows: &[String]) -> String {
    rows.iter().take(MAX_BOARD_ROWS).map(|row| format!("  {}\n", clip(row.trim_end(), MAX_ROW_CHARS))).collect()
}

/// Shows one level as it was read, so that the user can compare it with the game.
fn example(checked: &CheckedLevel) -> String {
    let level = &checked.level;
    let rows = level.board().map(|board| board.rows()).unwrap_or_default();
    let par = level.par().map_or("It states no par".into(), |par| format!("Its par is {par}"));
    let proof = checked.shortest_solution().map_or_else(String::new, |solution| {
        let steps = length(solution.length(level.settings.metric), level.settings.metric);
        format!(", and its shortest solution is {steps}: {}", clip(&solution.to_string(), MAX_SOLUTION_CHARS))
    });
    let legend = if level.kind() == Some(Kind::Sokoban) { " (# wall, @ player, $ box, . goal)" } else { "" };
    let title =
        sanitize::line(&format!("Level {} of {}, as it was understood{legend}:", level.title(), level.source.name));
    format!("{title}\n\n{}\n{par}{proof}\n", board(&rows))
}
