//! Finds the folders that may hold another game than some levels belong to.
//!
//! A repository may keep an older version or a second game in a folder. That one may use the same symbols for other
//! tiles, so what its files say is no evidence for the levels outside it.

use std::collections::BTreeSet;

use super::candidate::Candidate;
use super::role::Role;

/// Returns the folders that have their own code and boards, while the file called `levels` and some other code are
/// outside them. Each ends with a slash.
pub(super) fn folders<'a>(levels: &str, with_boards: &'a [String], sources: &[Candidate]) -> BTreeSet<&'a str> {
    let outermost_without_levels = |name: &'a String| {
        name.match_indices('/').map(|(slash, _)| &name[..=slash]).find(|folder| !levels.starts_with(folder))
    };
    let code = || sources.iter().filter(|file| file.role <= Role::Copy);
    let mut folders: BTreeSet<_> = with_boards.iter().filter_map(outermost_without_levels).collect();
    folders.retain(|folder| {
        code().any(|file| file.name.starts_with(folder)) && code().any(|file| !file.name.starts_with(folder))
    });
    folders
}
