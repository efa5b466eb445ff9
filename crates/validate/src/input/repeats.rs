//! Ids and boards that come twice. The later level gets the finding.

use std::collections::HashMap;
use std::hash::Hash;

use super::finding::Fault;
use super::level::Level;

/// Within one file.
pub(super) fn flag_ids(levels: &mut [Level]) {
    for (later, first) in repeats(levels, |level| Some(&level.id)) {
        let fault = Fault::DuplicateId { id: levels[first].id.clone(), line: levels[first].line() };
        let later = &mut levels[later];
        later.findings.push(fault.at(later.at));
    }
}

/// Across a run.
pub(super) fn flag_boards(levels: &mut [Level]) {
    for (later, first) in repeats(levels, |level| Some(level.board.as_ref()?.shape())) {
        let first = &levels[first];
        let file = (!first.shares_file_with(&levels[later])).then(|| first.source.name.clone());
        // A message shows no more of an id than this, and a long one may be repeated by many levels.
        let fault = Fault::DuplicateLevel { id: first.id.chars().take(100).collect(), file };
        let later = &mut levels[later];
        later.findings.push(fault.at(later.board_span));
    }
}

/// The place of each level whose key has come before, with the place where it first came.
fn repeats<'a, K: Eq + Hash>(levels: &'a [Level], key: impl Fn(&'a Level) -> Option<K>) -> Vec<(usize, usize)> {
    let mut firsts = HashMap::new();
    let keyed = levels.iter().enumerate().filter_map(|(place, level)| Some((place, key(level)?)));
    let pairs = keyed.map(|(place, key)| (place, *firsts.entry(key).or_insert(place)));
    pairs.filter(|(place, first)| place != first).collect()
}
