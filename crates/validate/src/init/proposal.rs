//! All that `init` makes of a repository, and the pargate.toml that says it.

use std::path::Path;

use pargate_formats::paths;
use pargate_levels::error::FileError;
use pargate_levels::file::Origin;
use pargate_levels::text::count;
use pargate_levels::unread::UnreadLevel;

use super::draft::{self, Draft, Setting, Table, comment};
use super::play::{self, Reading};
use super::scout::{self, Candidate};
use super::trial::{self, Pack};
use super::{keys, policy};
use crate::gate::verdict::{Checked, Status};
use crate::sanitize::json_string;

/// A quick look takes a fraction of a second for each hard level, so it stops here.
const MAX_LOOKED_AT: usize = 100;

#[derive(Default)]
pub(crate) struct Proposal {
    pub parts: Vec<Part>,
    /// The files that hold boards and are not in it, each with the reason.
    pub left_out: Vec<(String, String)>,
}

/// Files that share their settings.
pub(crate) struct Part {
    /// As `files` lists them.
    pub patterns: Vec<String>,
    pub draft: Draft,
    pub level_count: usize,
    /// The first levels, after a quick look.
    pub levels: Vec<Checked>,
    /// What the gate cannot read in them yet.
    pub errors: Vec<FileError>,
    /// What differs in another reading that fits its boards as well, if no one was there to ask.
    pub rival: Vec<Setting>,
}

impl Proposal {
    /// `ask` is given a file's name and the readings that fit it equally well. It may pick one.
    pub fn new(folder: &Path, mut ask: impl FnMut(&str, &[Reading]) -> Option<usize>) -> Self {
        let scouted = scout::scout(folder);
        let mut proposal = Self { parts: Vec::new(), left_out: scouted.left_out };
        for group in scouted.groups {
            let sample = Pack(&group).sample();
            let mut readings = play::readings(sample, keys::settle(sample), &scouted.glossary);
            let is_shown = group.iter().any(|candidate| candidate.shows_level);
            let chosen = if readings.len() > 1 && is_shown { ask(&group[0].name, &readings) } else { None };
            let mut rival =
                readings.get(1).filter(|_| chosen.is_none()).map(|it| it.draft.0.clone()).unwrap_or_default();
            let draft = policy::settle(sample, readings.swap_remove(chosen.unwrap_or(0)).draft);
            rival.retain(|setting| !draft.0.contains(setting));
            proposal.add(group, draft, rival);
        }
        proposal
    }

    fn add(&mut self, group: Vec<Candidate>, draft: Draft, rival: Vec<Setting>) {
        let all = Pack(&group).read(&draft);
        let is_confirmed = |solvable: &Checked| solvable.verdict.solution().is_some_and(|it| it.moves().len() > 2);
        let is_shown = group.iter().any(|candidate| candidate.shows_level);
        let has_levels = match is_shown {
            true => {
                all.whole() > 0
                    || all.unread.iter().any(|unread| {
                        matches!(
                            unread,
                            UnreadLevel::Computed { .. }
                                | UnreadLevel::Changed(_)
                                | UnreadLevel::ParAssigned(_)
                                | UnreadLevel::UndeclaredCall(_)
                        )
                    })
                    || all.levels.iter().any(|level| level.par.is_some() && level.grids().is_some())
            }
            false => all.easiest(5).iter().any(is_confirmed),
        };
        let read_alone = |candidate, origin| Pack(std::slice::from_ref(candidate)).read_as(&draft, origin);
        let mut kept = Vec::new();
        // Whether a glob reads all that naming each would, and no more.
        let mut may_glob = true;
        for candidate in &group {
            let named = read_alone(candidate, Origin::Named);
            let found = read_alone(candidate, Origin::Found);
            let is_empty_if_found = found.levels.is_empty() && found.errors.is_empty();
            // A broken file among good ones stays in, so that the gate fails until it is mended.
            if has_levels && (named.whole() > 0 || !is_empty_if_found) {
                may_glob &= found.levels.len() == named.levels.len();
                kept.push((candidate, named));
            } else if candidate.shows_level {
                let why =
                    named.errors.first().map(ToString::to_string).or(named.faults().next().map(ToString::to_string));
                self.left_out.push((candidate.name.clone(), why.unwrap_or("it has no level that can be read".into())));
            }
        }
        let Some((first, _)) = kept.first() else { return };
        let glob = scout::glob_for(&first.name);
        may_glob &= kept.len() > 1
            && first.name.contains('.')
            && self.left_out.iter().all(|(name, _)| scout::glob_for(name) != glob);
        let patterns = if may_glob { vec![glob] } else { kept.iter().map(|(it, _)| it.name.clone()).collect() };

        let mut levels = Vec::new();
        let mut errors = Vec::new();
        for (_, trial) in kept {
            levels.extend(trial.levels);
            errors.extend(trial.errors);
        }
        let level_count = levels.len();
        levels.truncate(MAX_LOOKED_AT.saturating_sub(self.levels().count()).max(3));
        self.parts.push(Part { patterns, draft, level_count, levels: trial::verdicts(levels), errors, rival });
    }

    pub fn levels(&self) -> impl Iterator<Item = &Checked> + Clone {
        self.parts.iter().flat_map(|part| &part.levels)
    }

    /// Those that the quick look has proved wrong.
    pub fn failures(&self) -> impl Iterator<Item = &Checked> + Clone {
        self.levels().filter(|checked| !matches!(checked.verdict.status(), Status::Ok | Status::Undecided))
    }

    /// What all parts share stands at the top, and the rest under each part's files.
    pub fn to_toml(&self, folder: &Path) -> String {
        const MAX_FAILURES_LISTED: usize = 20;
        let is_in = |part: &Part, setting: &Setting| part.draft.0.iter().any(|own| own.says_the_same_as(setting));
        let is_shared = |setting: &Setting| self.parts.iter().all(|part| is_in(part, setting));
        let some_of =
            |part: &Part, shared| Draft(part.draft.0.iter().filter(|it| is_shared(it) == shared).cloned().collect());

        let patterns: Vec<_> = self.parts.iter().flat_map(|part| part.patterns.clone()).collect();
        let mut text = comment("`pargate validate` proves the levels in these files.");
        text += &format!("files = {}\n", draft::list(&patterns));
        text.extend(self.parts.first().map(|first| some_of(first, true).to_toml("")));
        for part in &self.parts {
            let own = some_of(part, false);
            for pattern in part.patterns.iter().filter(|_| !own.0.is_empty()) {
                let table = format!("file.{}", json_string(pattern));
                if own.0.iter().any(|setting| setting.table == Table::Top) {
                    text += &format!("\n[{table}]\n");
                }
                text += &own.to_toml(&format!("{table}."));
            }
        }
        if let failures @ 1.. = self.failures().count() {
            text += "\n";
            text += &comment(&format!(
                "Known to fail: {}. To turn the gate on before mending one, uncomment it.",
                count(failures, "level")
            ));
        }
        for Checked { level, verdict } in self.failures().take(MAX_FAILURES_LISTED) {
            let file = paths::display(level.source.path.strip_prefix(folder).unwrap_or(&level.source.path));
            text += &comment(&format!("[file.{}.level.{}]", json_string(&file), json_string(&level.id)));
            text += &comment(&format!("expect = \"{}\"", verdict.status()));
        }
        text
    }
}
