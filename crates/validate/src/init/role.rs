//! Tells from a file's path what part it plays in a repository.
//!
//! A file that is left out goes unchecked, so only a path that follows a convention gives a role other than the game's.
//! A path that merely has a word such as `test` in it is a question.

use std::path::Path;

use pargate_formats::format::Format;
use pargate_levels::other_languages;
use pargate_levels::words::{any_among, is_among, words};

/// The order is that in which files are trusted to hold the game's levels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Game,
    /// The path suggests another role, but a game's own levels may have it too, as in `levels/test-chambers`.
    Unclear,
    /// A build, a backup or a published site. Some games are kept in such a folder, as they are for GitHub Pages.
    Copy,
    Test,
    Dependency,
    Document,
}

/// The words that mark a role at the end of a folder's name, and that make a name unclear anywhere else.
const WORDS: [(Role, &str); 3] =
    [(Role::Copy, "doc dist backup"), (Role::Test, "test spec fixture testdata"), (Role::Dependency, "vendor")];
/// The names that mark a role only as the whole name of a folder, since a level may well be called `way-out`.
const FOLDERS: [(Role, &str); 3] = [
    (Role::Copy, "build out target coverage"),
    (Role::Test, "e2e test_data test-data"),
    (Role::Dependency, "addons third_party venv site-packages"),
];
const DOCUMENT_NAMES: &str = "readme license changelog";
const DOCUMENT_EXTENSIONS: &str = "md markdown rst adoc";
const LEVEL_WORDS: &str = "level lvl stage puzzle room map maze warehouse world pack screen";

fn lists(list: &str, name: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

fn role_of_words(words: &[String]) -> Option<Role> {
    WORDS.iter().filter(|(_, list)| any_among(words, list)).map(|&(role, _)| role).max()
}

impl Role {
    /// Returns the role of the file called `name`, and the shortest start of that name which has the same role.
    pub fn of(name: &str) -> (Self, &str) {
        let mut end = 0;
        let mut is_among_levels = false;
        let marked = name.split_inclusive('/').map(|part| {
            end += part.len();
            let role = match part.strip_suffix('/') {
                Some(folder) if is_among_levels => Self::of_folder(folder).min(Self::Unclear),
                Some(folder) => Self::of_folder(folder),
                None => Self::of_file(part, is_among_levels),
            };
            // Only a plural such as `levels` or `bonus_maps` counts, since a whole game may be in `box-puzzle`.
            let is_plural = part.ends_with("s/");
            is_among_levels |= is_plural && words(part).last().is_some_and(|last| is_among(last, LEVEL_WORDS));
            (role, name[..end].trim_end_matches('/'))
        });
        marked.reduce(|outer, inner| if inner.0 > outer.0 { inner } else { outer }).unwrap_or((Self::Game, name))
    }

    fn of_folder(name: &str) -> Self {
        let words = words(name);
        let by_name = FOLDERS.iter().find(|(_, list)| lists(list, name)).map(|&(role, _)| role);
        let by_last_word = role_of_words(&words[words.len().saturating_sub(1)..]);
        by_name.or(by_last_word).or(role_of_words(&words).map(|_| Self::Unclear)).unwrap_or(Self::Game)
    }

    fn of_file(name: &str, is_among_levels: bool) -> Self {
        let path = Path::new(name);
        let is_code = Format::is_source_file(path) || other_languages::name_of(path).is_some();
        let (stem, suffixes) = name.split_once('.').unwrap_or((name, ""));
        let has_suffix = |list| suffixes.split('.').any(|suffix| lists(list, suffix));
        match role_of_words(&words(name)) {
            _ if lists(DOCUMENT_NAMES, stem) => Self::Document,
            _ if has_suffix(DOCUMENT_EXTENSIONS) && is_among_levels => Self::Unclear,
            _ if has_suffix(DOCUMENT_EXTENSIONS) => Self::Document,
            _ if is_code && has_suffix("min") => Self::Dependency,
            Some(role) if is_code && (!is_among_levels || has_suffix("test spec")) => role,
            // A level may be called `final-test`.
            Some(_) if is_code || !is_among_levels => Self::Unclear,
            _ => Self::Game,
        }
    }

    /// Returns whether a file with this role can be left out without asking.
    pub fn is_outside_game(self) -> bool {
        self > Self::Unclear
    }

    /// Returns why a file with this role is left out, as a clause.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Game => "it is a part of the game",
            Self::Unclear => "it may be a test, a document or a copy",
            Self::Copy => "it looks like a build, a backup or a site",
            Self::Test => "it looks like a test",
            Self::Dependency => "it looks like a dependency",
            Self::Document => "it looks like a document",
        }
    }
}

/// Returns whether a path suggests levels, as `maps/a.csv` and `src/Stage1.kt` do.
pub(super) fn names_levels(name: &str) -> bool {
    name.split('/').any(|part| any_among(&words(part), LEVEL_WORDS))
}
