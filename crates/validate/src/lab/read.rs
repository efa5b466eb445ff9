//! The levels of a text, in standard notation.

use pargate_formats::encoding;
use pargate_levels::config::level_settings::{Choices, Policy};
use pargate_levels::error::FileError;
use pargate_levels::finding::Severity;
use pargate_levels::level::Level;
use pargate_levels::read::Content;
use pargate_solver::{Kind, Metric};
use serde::Serialize;

use super::open;
use super::remark::Remark;
use crate::explain::still::Still;

#[derive(Default, Serialize)]
pub(super) struct Pack {
    /// As it was decoded, if it is a named file's.
    text: Option<String>,
    levels: Vec<Entry>,
    problems: Vec<Remark>,
}

#[derive(Serialize)]
struct Entry {
    /// Only one of its own.
    id: Option<String>,
    name: Option<String>,
    kind: &'static str,
    par: Option<u32>,
    rows: Vec<String>,
    goal: Option<Vec<String>>,
    terms: StatedTerms,
    /// What makes it invalid as the text states it, which its rows alone may not show.
    errors: Vec<Remark>,
}

/// The settings that the level still needs in standard notation, as pargate.toml spells them. `None` is the default.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct StatedTerms {
    edge: Option<&'static str>,
    spare_goals: Option<bool>,
    metric: Option<String>,
    par_policy: Option<String>,
}

pub(super) fn pack(bytes: &[u8], name: Option<&str>, settings: &str) -> Pack {
    let refused = |error: FileError| Pack { problems: vec![Remark::of_file(&error)], ..Pack::default() };
    match open::file(bytes, name, settings, Choices::default()) {
        Ok(file) => {
            Pack { text: name.map(|_| file.source.text.clone()), ..open::content(&file).map_or_else(refused, listed) }
        }
        // The page keeps the text until the settings are mended.
        Err(error) => Pack { text: name.map(|_| encoding::decode(bytes, None).0), ..refused(error) },
    }
}

fn listed(Content { levels, errors, .. }: Content) -> Pack {
    let mut problems: Vec<_> = errors.iter().map(Remark::of_file).collect();
    for level in &levels {
        problems.extend(level.findings.iter().map(|finding| Remark::of_finding(level, finding)));
    }
    Pack { text: None, levels: levels.iter().map(entry).collect(), problems }
}

fn entry(level: &Level) -> Entry {
    let Still { rows, goal, .. } = Still::of_level(level);
    let terms = level.settings;
    let errors =
        level.findings.iter().filter(|it| it.fault.severity() == Severity::Error && !it.fault.is_of_repeated_id());
    Entry {
        id: Some(level.id.clone()).filter(|id| !level.is_numbered && id != open::PASTED),
        name: level.name.clone(),
        kind: level.kind().unwrap_or(Kind::Sokoban).name(),
        par: level.par(),
        rows,
        goal,
        errors: errors.map(|finding| Remark::of_finding(level, finding)).collect(),
        terms: StatedTerms {
            edge: terms.edge_is_wall.then_some("wall"),
            spare_goals: terms.spare_goals.then_some(true),
            metric: (terms.metric != Metric::Moves).then(|| terms.metric.to_string()),
            par_policy: (terms.policy != Policy::Exact).then(|| terms.policy.to_string()),
        },
    }
}
