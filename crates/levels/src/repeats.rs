//! Ids and boards that come twice. The later level gets the finding.

use std::collections::HashMap;
use std::hash::Hash;

use crate::finding::Fault;
use crate::level::{Level, LevelInfo};

/// Within one file.
pub(crate) fn flag_ids(levels: &mut [&mut LevelInfo]) {
    for (later, first) in repeats(levels, |level| Some(&level.id)) {
        let fault = Fault::DuplicateId { id: levels[first].id.clone(), line: levels[first].line() };
        let later = &mut levels[later];
        let finding = fault.at(later.at);
        later.findings.push(finding);
    }
}

/// Across a run.
pub(crate) fn flag_boards(levels: &mut [Level]) {
    for (later, first) in repeats(levels, |level| Some(level.board()?.shape())) {
        let first = &levels[first];
        let file = (!first.shares_file_with(&levels[later])).then(|| first.source.name.clone());
        // A message shows no more of an id than this, and a long one may be repeated by many levels.
        let fault = Fault::DuplicateLevel { id: first.id.chars().take(100).collect(), file };
        let later = &mut levels[later];
        let finding = fault.at(later.board_span);
        later.findings.push(finding);
    }
}

/// The place of each level whose key has come before, with the place where it first came.
fn repeats<'a, L, K: Eq + Hash>(levels: &'a [L], key: impl Fn(&'a L) -> Option<K>) -> Vec<(usize, usize)> {
    let mut firsts = HashMap::new();
    let keyed = levels.iter().enumerate().filter_map(|(place, level)| Some((place, key(level)?)));
    let pairs = keyed.map(|(place, key)| (place, *firsts.entry(key).or_insert(place)));
    pairs.filter(|(place, first)| place != first).collect()
}
