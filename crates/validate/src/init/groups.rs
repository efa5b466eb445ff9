//! Puts the files that are written alike into groups, each of which gets one set of settings.

use std::collections::{BTreeMap, BTreeSet};

use pargate_formats::format::Format;
use pargate_formats::paths;
use pargate_levels::inspect::RawSymbol;

use super::candidate::Candidate;
use super::draft::Draft;
use super::given::Given;
use super::patterns;
use super::role::{self, Role};

const MAX_SAMPLE_FILES: usize = 40;
const MAX_SAMPLE_COST: usize = 256 << 10;

pub(super) struct Group {
    /// The files, of which there is at least one, in natural order.
    pub files: Vec<Candidate>,
    pub role: Role,
    /// The settings that the user already has for the files.
    pub given: Draft,
    symbols: BTreeSet<RawSymbol>,
}

/// Returns the groups, with the likeliest and largest first.
pub(super) fn of(mut candidates: Vec<Candidate>, given: &Given) -> Vec<Group> {
    let is_in_game = |file: &&Candidate| file.shows_level && file.role == Role::Game;
    let level_globs: BTreeSet<_> =
        candidates.iter().filter(is_in_game).map(|it| patterns::siblings(&it.name)).collect();
    // The files that show most about themselves found the groups, and the others join them.
    candidates.sort_by_key(|file| (!file.shows_level, std::cmp::Reverse(file.outline.symbols.len())));

    let mut by_kind = BTreeMap::<_, Vec<Group>>::new();
    for file in candidates {
        // A level called `final-test` is no test if it lies among the game's other levels.
        let role = match file.role {
            Role::Unclear if level_globs.contains(&patterns::siblings(&file.name)) => Role::Game,
            role => role,
        };
        let given = given.draft_for(&file.path);
        let groups = by_kind.entry((role, kind(&file))).or_default();
        match groups.iter_mut().find(|group| group.given == given && group.is_written_like(&file)) {
            Some(group) => group.files.push(file),
            None => groups.push(Group { symbols: file.outline.symbols.clone(), files: vec![file], role, given }),
        }
    }
    let mut groups: Vec<_> = by_kind.into_values().flatten().collect();
    for group in &mut groups {
        group.files.sort_by(|one, other| natord::compare(&one.name, &other.name));
    }
    groups.sort_by_cached_key(|group| {
        let size: usize = group.files.iter().map(|file| file.size).sum();
        (group.role, !group.shows_level(), !group.is_named_for_levels(), std::cmp::Reverse(size))
    });
    groups
}

/// Returns what the files of one group have in common. A format without keys is written alike in any folder.
fn kind(file: &Candidate) -> String {
    match Format::by_extension(&file.path) {
        None | Some(Format::Text | Format::Csv | Format::Tmx) => {
            paths::extension(&file.path).replace(char::is_numeric, "")
        }
        Some(_) => patterns::siblings(&file.name),
    }
}

impl Group {
    pub fn shows_level(&self) -> bool {
        self.files.iter().any(|file| file.shows_level)
    }

    pub fn is_named_for_levels(&self) -> bool {
        role::names_levels(&self.files[0].name)
    }

    pub fn level_count(&self) -> usize {
        self.files.iter().map(|file| file.outline.level_count).sum()
    }

    /// Returns enough of the files to show how all are written: each one with a new symbol or key, and the first few.
    pub fn sample(&self) -> Vec<Candidate> {
        let mut symbols = BTreeSet::new();
        let mut keys = BTreeSet::new();
        let (new, others): (Vec<_>, Vec<_>) = self.files.iter().partition(|file| {
            let known = symbols.len() + keys.len();
            symbols.extend(&file.outline.symbols);
            keys.extend(&file.outline.keys);
            symbols.len() + keys.len() > known
        });
        let mut cost = 0;
        let is_affordable = |(index, file): &(usize, &Candidate)| {
            cost += file.cost();
            *index == 0 || cost <= MAX_SAMPLE_COST
        };
        let chosen = new.into_iter().chain(others).take(MAX_SAMPLE_FILES).enumerate().take_while(is_affordable);
        let mut sample: Vec<_> = chosen.map(|(_, file)| file.clone()).collect();
        sample.sort_by(|one, other| natord::compare(&one.name, &other.name));
        sample
    }

    /// Returns a name for the group in messages.
    pub fn title(&self) -> String {
        match self.files.len() {
            1 => self.files[0].name.clone(),
            count => format!("{} and {} more like it", self.files[0].name, count - 1),
        }
    }

    /// Returns whether a file belongs to the group. A broken level may have a stray symbol or two.
    fn is_written_like(&self, file: &Candidate) -> bool {
        let symbols = &file.outline.symbols;
        let is_sibling = patterns::siblings(&file.name) == patterns::siblings(&self.files[0].name);
        let shared = symbols.intersection(&self.symbols).count();
        if is_sibling {
            2 * shared >= symbols.len()
        } else {
            // Elsewhere, a grid without walls or in other symbols is more likely to be something else.
            file.shows_level == self.files[0].shows_level && shared + 1 >= symbols.len()
        }
    }
}
