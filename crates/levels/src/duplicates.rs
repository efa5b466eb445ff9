//! Detects duplicate ids and duplicate levels. The later level gets the finding.

use std::collections::HashMap;
use std::hash::Hash;

use crate::config::rules::Rules;
use crate::finding::Fault;
use crate::level::{Level, LevelInfo};

/// Adds a finding to each level whose id an earlier one has. `levels` are those of one file.
pub(crate) fn flag_ids(levels: &mut [&mut LevelInfo]) {
    for (later, first) in duplicates(levels, |level| Some(&level.id)) {
        let fault = Fault::DuplicateId { id: levels[first].id.clone(), line: levels[first].line() };
        let later = &mut levels[later];
        let finding = fault.at(later.at);
        later.findings.push(finding);
    }
}

/// Adds a finding to each level that repeats an earlier one. `levels` are those of a whole run.
pub(crate) fn flag_repeats(levels: &mut [Level]) {
    /// A message shows no more of an id than this, and a huge id should not be copied for each duplicate.
    const MAX_ID_LENGTH: usize = 100;
    let same_boards = duplicates(levels, |level| Some(level.board()?.shape()));
    let same_data = duplicates(levels, custom_data);
    for (later, first) in same_boards.into_iter().chain(same_data) {
        let first = &levels[first];
        let file = (!first.shares_file_with(&levels[later])).then(|| first.source.name.clone());
        let id = first.id.chars().take(MAX_ID_LENGTH).collect();
        let fault = Fault::DuplicateLevel { id, file, is_exact: first.custom().is_some() };
        let later = &mut levels[later];
        let finding = fault.at(later.board_span);
        later.findings.push(finding);
    }
}

/// Returns the rules and the data of a level under custom rules, without its id and its name.
///
/// A level with nothing else but its par has no data to compare, since the rules must look it up by its id.
fn custom_data(level: &Level) -> Option<(&Rules, String)> {
    let custom = level.custom().filter(|custom| !custom.has_computed_parts)?;
    let data = custom.unlabelled(&level.file_settings.keys);
    let has_data = data.as_object().is_none_or(|members| members.len() > usize::from(level.par.is_some()));
    has_data.then(|| (&*custom.rules, data.to_string()))
}

/// Returns the index of each level whose key has occurred before, with the index of the first occurrence.
fn duplicates<'a, L, K: Eq + Hash>(levels: &'a [L], key: impl Fn(&'a L) -> Option<K>) -> Vec<(usize, usize)> {
    let mut firsts = HashMap::new();
    let keyed = levels.iter().enumerate().filter_map(|(index, level)| Some((index, key(level)?)));
    let pairs = keyed.map(|(index, key)| (index, *firsts.entry(key).or_insert(index)));
    pairs.filter(|(index, first)| index != first).collect()
}
