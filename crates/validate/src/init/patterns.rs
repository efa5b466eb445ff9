//! Chooses the entries of `files`. A folder or a glob also takes in the levels that are added later, so it is preferred
//! wherever it reads the same levels today.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use pargate_formats::format::Format;
use pargate_levels::config::pattern::Pattern;
use pargate_levels::file::{File, Origin};
use pargate_levels::{inspect, read};

use super::candidate::Candidate;
use super::draft::Draft;
use super::role;
use super::trial;

/// A pattern is not used if checking the other files that it matches would mean reading more than this.
const MAX_OTHER_BYTES: u64 = 1 << 20;

fn split(name: &str) -> (&str, &str, &str) {
    let (folder, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
    let (stem, extension) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    (folder, stem, extension)
}

/// Returns a glob for the files of the same type in the same folder, so `maps/a.json` gives `maps/*.json`. Source files
/// must also be numbered alike, unless their folder is named for levels.
pub(super) fn siblings(name: &str) -> String {
    let (folder, _, extension) = split(name);
    let is_numbered_by_extension = extension.len() > 1 && extension[1..].chars().all(|it| it.is_ascii_digit());
    if Format::is_source_file(Path::new(name)) && !is_level_folder(folder)
        || is_numbered_by_extension
        || extension.is_empty()
    {
        return numbered_alike(name).unwrap_or_else(|| globset::escape(name));
    }
    format!("{}*{}", globset::escape(folder), globset::escape(extension))
}

/// Returns a glob for the files that differ from this one by their number, so `src/world2.js` gives
/// `src/world[0-9]*.js`.
fn numbered_alike(name: &str) -> Option<String> {
    let (folder, stem, extension) = split(name);
    let file = &name[folder.len()..];
    let number = file.find(|it: char| it.is_ascii_digit())?;
    let rest = if number < stem.len() { extension } else { "" };
    Some(format!("{}[0-9]*{}", globset::escape(&name[..folder.len() + number]), globset::escape(rest)))
}

fn is_level_folder(folder: &str) -> bool {
    folder.trim_end_matches('/').rsplit('/').next().is_some_and(role::names_levels)
}

/// The files of one part, with what is needed to try a pattern on them.
pub(super) struct PatternSearch<'a> {
    /// The game's folder.
    pub home: &'a Path,
    pub files: &'a [Candidate],
    pub draft: &'a Draft,
    /// The names of the files with boards that belong elsewhere.
    pub foreign: &'a HashSet<String>,
}

impl PatternSearch<'_> {
    /// Returns patterns that cover the files, and no other file that matters.
    pub fn run(&self) -> Vec<String> {
        let mut by_folder = BTreeMap::<_, Vec<_>>::new();
        self.files.iter().for_each(|file| by_folder.entry(split(&file.name).0).or_default().push(file));
        if by_folder.len() > 1
            && let Some(pattern) = self.first_safe(self.around_all(), &Vec::from_iter(self.files))
        {
            return vec![pattern];
        }
        let in_folder = |files: Vec<&Candidate>| match self.first_safe(in_one_folder(&files), &files) {
            Some(pattern) => vec![pattern],
            None => files.iter().map(|file| file.name.clone()).collect(),
        };
        by_folder.into_values().flat_map(in_folder).collect()
    }

    /// Returns the patterns for the innermost folder that has all the files, unless that is the game's own.
    fn around_all(&self) -> Vec<String> {
        let (mut folder, _, extension) = split(&self.files[0].name);
        while !self.files.iter().all(|file| file.name.starts_with(folder)) {
            folder = split(folder.trim_end_matches('/')).0;
        }
        let whole = is_level_folder(folder).then(|| folder.trim_end_matches('/').to_owned());
        let glob =
            (!folder.is_empty()).then(|| format!("{}**/*{}", globset::escape(folder), globset::escape(extension)));
        whole.into_iter().chain(glob).collect()
    }

    fn first_safe(&self, patterns: Vec<String>, files: &[&Candidate]) -> Option<String> {
        patterns.into_iter().find(|pattern| self.is_safe(pattern, files) == Some(true))
    }

    /// Returns whether the pattern has the gate read all of `files`, and adds neither a level nor an error.
    fn is_safe(&self, pattern: &str, files: &[&Candidate]) -> Option<bool> {
        let settings = trial::settings_under(self.draft).ok()?;
        let mut missing: HashSet<_> = files.iter().map(|file| file.path.as_path()).collect();
        let mut bytes = 0;
        for (path, origin) in inspect::matched_files(&Pattern::new(self.home, Path::new(pattern)).ok()?)? {
            let path = path.strip_prefix(".").unwrap_or(&path);
            if origin == Origin::Found && missing.remove(path) {
                continue;
            }
            bytes += path.metadata().ok()?.len();
            let name = pargate_formats::paths::display(path.strip_prefix(self.home).unwrap_or(path));
            if bytes > MAX_OTHER_BYTES || self.foreign.contains(&name) {
                return Some(false);
            }
            if !read::levels(&File::open(path, settings(path), origin).ok()?).ok()?.is_empty() {
                return Some(false);
            }
        }
        Some(missing.is_empty())
    }
}

/// Returns the patterns to try for files of one folder, from the widest to the narrowest. There are none for a lone file
/// that shows no sign of being one of a series.
fn in_one_folder(files: &[&Candidate]) -> Vec<String> {
    let name = &files[0].name;
    let (folder, ..) = split(name);
    let is_series = files.len() > 1 || is_level_folder(folder);
    let whole = is_level_folder(folder).then(|| folder.trim_end_matches('/').to_owned());
    let by_type = is_series.then(|| siblings(name));
    let by_number = numbered_alike(name).filter(|_| is_series || role::names_levels(&name[folder.len()..]));
    whole.into_iter().chain(by_type).chain(by_number).collect()
}
