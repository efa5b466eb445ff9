//! One part of a proposal: files that share their settings, and what the gate makes of them.

use std::collections::HashSet;
use std::path::Path;

use pargate_formats::paths;
use pargate_gate::checked_level::CheckedLevel;
use pargate_levels::error::FileError;
use pargate_levels::file::Origin;
use pargate_levels::level::Level;

use super::candidate::Candidate;
use super::draft::Draft;
use super::patterns::PatternSearch;
use super::question::{Inquiry, Question};
use super::trial::FileGroup;

/// A part's files are read, to count their levels and find their errors, until they have cost this much.
const MAX_COST: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Part {
    /// The paths or globs to list under `files`. There are none if the rules module builds the levels.
    pub patterns: Vec<String>,
    pub draft: Draft,
    pub questions: Vec<Question>,
    pub notes: Vec<String>,
    pub level_count: usize,
    /// Whether there was too much to read, so that there are more levels than were counted.
    pub has_more_levels: bool,
    /// The first few levels, with the verdicts of a short search. There are none while a question is open.
    pub levels: Vec<CheckedLevel>,
    /// What the gate still cannot read in these files.
    pub errors: Vec<FileError>,
}

impl Part {
    /// Returns the part without verdicts, and up to `wanted` of its levels to search. `home` is the game's folder, and
    /// `with_boards` has the names of all its files that show boards.
    pub(super) fn new(
        home: &Path,
        files: Vec<Candidate>,
        inquiry: Inquiry,
        with_boards: &HashSet<String>,
        wanted: usize,
    ) -> (Self, Vec<Level>) {
        let mut part = Self { draft: inquiry.draft, questions: inquiry.open, notes: inquiry.notes, ..Self::default() };
        let read = if part.questions.is_empty() {
            part.read(files, wanted)
        } else {
            PartFiles { files, ..PartFiles::default() }
        };
        let names = read.files.iter().map(|file| file.name.clone());
        part.patterns = if read.needs_names || read.files.is_empty() {
            names.collect()
        } else {
            let foreign = &(with_boards - &names.collect());
            PatternSearch { home, files: &read.files, draft: &part.draft, foreign }.run()
        };
        // An LDtk project has a second copy of each par, and brings in the levels that are added later.
        let project = read.files.first().and_then(|file| file.project.as_ref());
        part.patterns.extend(project.map(|project| paths::display(&paths::relative(&project.path, home))));
        (part, read.levels)
    }

    /// Counts the levels in `files`, and collects their errors.
    fn read(&mut self, files: Vec<Candidate>, wanted: usize) -> PartFiles {
        let mut read = PartFiles::default();
        let mut cost = 0;
        for file in files {
            self.has_more_levels |= file.is_cut() || cost > MAX_COST;
            if cost > MAX_COST {
                read.files.push(file);
                continue;
            }
            cost += file.cost();
            let alone = FileGroup::of_one(&file);
            let found = alone.read_as(&self.draft, Origin::Found);
            let found_count = found.levels.len();
            let is_skipped_if_found = found.levels.is_empty() && found.errors.is_empty();
            drop(found);
            let named = alone.read_as(&self.draft, Origin::Named);
            // A broken file among good ones is kept, so that the gate fails until it is fixed.
            if named.valid_count() == 0 && is_skipped_if_found && !file.shows_level {
                continue;
            }
            read.needs_names |= found_count != named.levels.len();
            self.level_count += named.levels.len();
            self.errors.extend(named.errors);
            read.levels.extend(named.levels.into_iter().take(wanted - read.levels.len()));
            read.files.push(file);
        }
        read
    }
}

/// What reading the files of a part has shown.
#[derive(Default)]
struct PartFiles {
    /// The files that have levels, or may have once a question is answered.
    files: Vec<Candidate>,
    /// The first few levels.
    levels: Vec<Level>,
    /// Whether a file's levels are read only if `files` names it, so that no folder or glob may stand for it.
    needs_names: bool,
}
