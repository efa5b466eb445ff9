//! Ids and boards that come twice. The later level gets the finding.

use std::collections::HashMap;

use super::{Finding, Level};
use crate::text::quote;

/// Within one file.
pub(super) fn flag_ids(levels: &mut [Level]) {
    for (later, first) in repeats(levels, |level| Some(level.id.clone())) {
        let message = format!("the level on line {} has the id {} too", levels[first].line(), quote(&levels[first].id));
        let finding = Finding::error("duplicate-id", levels[later].at, message).help("give each level its own id");
        levels[later].findings.push(finding);
    }
}

/// Across a run.
pub(super) fn flag_boards(levels: &mut [Level]) {
    for (later, first) in repeats(levels, |level| Some(level.board.as_ref()?.shape())) {
        let Level { id, source, .. } = &levels[first];
        let file =
            if source.name == levels[later].source.name { String::new() } else { format!(" of {}", source.name) };
        let message = format!("it repeats level {}{file}, perhaps turned or mirrored", quote(id));
        let finding = Finding::warning("duplicate-level", levels[later].drawing.span, message);
        levels[later].findings.push(finding.help("remove or change one of them"));
    }
}

/// The place of each level whose key has come before, with the place where it first came.
fn repeats<K: Eq + std::hash::Hash>(levels: &[Level], key: impl Fn(&Level) -> Option<K>) -> Vec<(usize, usize)> {
    let mut firsts = HashMap::new();
    let pairs = levels
        .iter()
        .enumerate()
        .filter_map(|(place, level)| Some((place, *firsts.entry(key(level)?).or_insert(place))));
    pairs.filter(|(place, first)| place != first).collect()
}
