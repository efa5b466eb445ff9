//! Answers a `read` request with the levels of a text, in standard notation.

use pargate_formats::encoding;
use pargate_gate::marked_board::MarkedBoard;
use pargate_levels::config::level_settings::{PartialLevelSettings, Policy};
use pargate_levels::error::FileError;
use pargate_levels::finding::Severity;
use pargate_levels::level::Level;
use pargate_levels::read::FileContent;
use pargate_solver::{Kind, Metric};
use serde::Serialize;

use crate::message::Message;
use crate::open;

#[derive(Default, Serialize)]
pub(super) struct Pack {
    /// The decoded text of a named file. The page already has a pasted text.
    text: Option<String>,
    levels: Vec<ListedLevel>,
    problems: Vec<Message>,
}

#[derive(Serialize)]
struct ListedLevel {
    /// The id, only if the level states one.
    id: Option<String>,
    name: Option<String>,
    kind: &'static str,
    par: Option<u32>,
    rows: Vec<String>,
    goal: Option<Vec<String>>,
    settings: StatedSettings,
    /// The errors in the level as the text states it. Its rows alone may not show them.
    errors: Vec<Message>,
}

/// The settings that the level still needs in standard notation, as pargate.toml spells them. `None` is the default.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct StatedSettings {
    edge: Option<&'static str>,
    spare_goals: Option<bool>,
    metric: Option<String>,
    par_policy: Option<String>,
    requires: Option<Vec<String>>,
    max_solutions: Option<u64>,
    dead_ends: Option<&'static str>,
}

pub(super) fn pack(bytes: &[u8], name: Option<&str>, settings: &str) -> Pack {
    let with_error = |error: FileError| Pack { problems: vec![Message::of_file(&error)], ..Pack::default() };
    match open::file(bytes, name, settings, PartialLevelSettings::default()) {
        Ok(file) => Pack {
            text: name.map(|_| file.source.text.clone()),
            ..open::content(&file).map_or_else(with_error, listed)
        },
        // The text is returned anyway, so that the page can keep it until the settings are fixed.
        Err(error) => Pack { text: name.map(|_| encoding::decode(bytes, None).0), ..with_error(error) },
    }
}

fn listed(FileContent { levels, errors, .. }: FileContent) -> Pack {
    let mut problems: Vec<_> = errors.iter().map(Message::of_file).collect();
    for level in &levels {
        problems.extend(level.findings.iter().map(|finding| Message::of_finding(level, finding)));
    }
    Pack { text: None, levels: levels.iter().map(listed_level).collect(), problems }
}

fn listed_level(level: &Level) -> ListedLevel {
    let MarkedBoard { rows, goal, .. } = MarkedBoard::unmarked(level);
    let settings = level.settings;
    let errors =
        level.findings.iter().filter(|it| it.fault.severity() == Severity::Error && !it.fault.is_duplicate_id());
    let mechanics: Vec<_> = level.requires.iter().map(|mechanic| mechanic.value.clone()).collect();
    ListedLevel {
        id: Some(level.id.clone()).filter(|id| !level.is_numbered && id != open::PASTED),
        name: level.name.clone(),
        kind: level.kind().unwrap_or(Kind::Sokoban).name(),
        par: level.par(),
        rows,
        goal,
        errors: errors.map(|finding| Message::of_finding(level, finding)).collect(),
        settings: StatedSettings {
            edge: settings.edge_is_wall.then_some("wall"),
            spare_goals: settings.spare_goals.then_some(true),
            metric: (settings.metric != Metric::Moves).then(|| settings.metric.to_string()),
            par_policy: (settings.policy != Policy::Exact).then(|| settings.policy.to_string()),
            requires: Some(mechanics).filter(|mechanics| !mechanics.is_empty()),
            max_solutions: settings.max_solutions,
            dead_ends: settings.forbids_dead_ends.then_some("forbid"),
        },
    }
}
