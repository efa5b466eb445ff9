//! Writes a proposal as the text of pargate.toml.

use std::path::Path;

use pargate_formats::paths;
use pargate_levels::sanitize::{self, json_string};
use pargate_levels::table_names::TableNames;
use pargate_levels::text::count;

use super::draft::Setting;
use super::part::Part;
use super::proposal::Proposal;
use super::question::Question;

const MAX_FAILURES_LISTED: usize = 20;

/// The settings that all parts share go at the top, and the rest under each part's files. `folder` is the game's.
pub(crate) fn render(proposal: &Proposal, folder: &Path) -> String {
    let is_shared = |setting: &&Setting| {
        let has_it = |part: &Part| part.draft.to_write().iter().any(|own| own.has_same_effect_as(setting));
        proposal.parts.iter().all(has_it)
    };
    let mut text = unanswered(proposal) + &files(proposal);
    match &proposal.parts[..] {
        [] => {}
        [only] => text += &(settings(&only.draft.to_write()) + &choices(&only.questions)),
        parts => {
            text += &settings(&Vec::from_iter(parts[0].draft.to_write().into_iter().filter(is_shared)));
            // A module that builds levels has no file to be set for.
            for part in parts.iter().filter(|part| part.patterns.is_empty()) {
                text += &settings(&Vec::from_iter(part.draft.to_write().into_iter().filter(|it| !is_shared(it))));
            }
            for part in parts {
                let own: Vec<_> = part.draft.to_write().into_iter().filter(|it| !is_shared(it)).collect();
                let table = settings(&own) + &choices(&part.questions);
                for pattern in part.patterns.iter().filter(|_| !table.is_empty()) {
                    text += &format!("\n[file.{}]\n{table}", json_string(pattern));
                }
            }
        }
    }
    text + &known_failures(proposal, folder)
}

fn comment(words: &str) -> String {
    format!("{}\n", format!("# {}", sanitize::line(words)).trim_end())
}

fn unanswered(proposal: &Proposal) -> String {
    let entries: String = proposal.unanswered().iter().map(|it| format!("  {},\n", json_string(it))).collect();
    let heading = comment("The gate refuses to run until these are settled. Delete each one when it is.");
    if entries.is_empty() { entries } else { format!("{heading}unanswered = [\n{entries}]\n\n") }
}

fn files(proposal: &Proposal) -> String {
    let patterns: Vec<_> = proposal.parts.iter().flat_map(|part| &part.patterns).map(|it| json_string(it)).collect();
    let mut text = String::new();
    if !patterns.is_empty() {
        text += &comment("`pargate validate` proves the levels in these files. Add any other level file here.");
        text += &format!("files = [{}]\n", patterns.join(", "));
    }
    let excluded = proposal.left_out.iter().filter(|file| file.is_excluded);
    let entries: String =
        excluded.map(|file| format!("  {}, {}", json_string(&file.name), comment(&file.why))).collect();
    if entries.is_empty() { text } else { format!("{text}exclude = [\n{entries}]\n") }
}

fn settings(settings: &[&Setting]) -> String {
    let with_reason = |group: &[&Setting]| {
        comment(&group[0].why) + &group.iter().map(|setting| format!("{setting}\n")).collect::<String>()
    };
    settings.chunk_by(|one, other| one.why == other.why).map(with_reason).collect()
}

/// Writes the choices of each question as comments, so that uncommenting one choice's settings answers it.
fn choices(questions: &[Question]) -> String {
    let mut text = String::new();
    for question in questions.iter().filter(|it| it.choices.iter().any(|choice| !choice.settings.is_empty())) {
        text += &format!("\n{}", comment(&question.text));
        for (choice, number) in question.choices.iter().zip(1..) {
            if question.choices.len() > 1 {
                let meaning = match (choice.settings.is_empty(), choice.board.is_empty()) {
                    (true, _) => " needs no setting.",
                    (false, true) => ":",
                    (false, false) => " (# wall, @ player, $ box, . goal):",
                };
                text += &(comment("") + &comment(&format!("Choice {number}{meaning}")));
            }
            text.extend(choice.board.iter().map(|row| comment(&format!("  {row}"))));
            text.extend(choice.settings.iter().map(|setting| format!("# {setting}\n")));
        }
    }
    text
}

fn known_failures(proposal: &Proposal, folder: &Path) -> String {
    let failures = proposal.failures().count();
    if failures == 0 {
        return String::new();
    }
    let heading =
        format!("Known to fail: {}. To turn the gate on before fixing one, uncomment it.", count(failures, "level"));
    let mut text = format!("\n{}", comment(&heading));
    let table_names = TableNames::among(proposal.levels().map(|checked| &**checked.level));
    for checked in proposal.failures().take(MAX_FAILURES_LISTED) {
        let level = &checked.level;
        let file = paths::display(level.source.path.strip_prefix(folder).unwrap_or(&level.source.path));
        text += &comment(&format!("[file.{}.level.{}]", json_string(&file), json_string(table_names.of(level))));
        text += &comment(&format!("expect = \"{}\"", checked.status()));
    }
    text
}
