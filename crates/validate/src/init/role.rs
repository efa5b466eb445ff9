//! Tells from a file's path what part it plays in a repository.

/// The order is that in which files are trusted to hold the game's levels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Game,
    /// A build, a backup or a published site. Some games are kept in such a folder, as they are for GitHub Pages.
    Copy,
    Test,
    Dependency,
    Document,
}

/// The words that mark a role if they are in the name of a file or of a folder.
const WORDS: [(Role, &str); 4] = [
    (Role::Copy, "doc docs dist backup backups"),
    (Role::Test, "test tests spec specs fixture fixtures testdata e2e"),
    (Role::Dependency, "vendor min"),
    (Role::Document, "readme license changelog md markdown rst adoc"),
];
/// The words that mark a role only as the whole name of a folder, since a level may well be called `way-out`.
const FOLDERS: [(Role, &str); 2] =
    [(Role::Copy, "build out target coverage"), (Role::Dependency, "addons third_party venv site-packages")];

impl Role {
    /// Returns the role of the file called `name`, and the shortest start of that name which has the same role.
    pub fn of(name: &str) -> (Self, &str) {
        let mut end = 0;
        let is_in_level_folder = name.rsplit('/').nth(1).is_some_and(names_levels);
        let marked = name.split_inclusive('/').map(|part| {
            end += part.len();
            // A level may be called `final-test`.
            let is_level = |role| role <= Self::Test && is_in_level_folder && end == name.len();
            (
                Some(Self::of_part(part)).filter(|&role| !is_level(role)).unwrap_or(Self::Game),
                name[..end].trim_end_matches('/'),
            )
        });
        marked.reduce(|outer, inner| if inner.0 > outer.0 { inner } else { outer }).unwrap_or((Self::Game, name))
    }

    /// `part` ends with a slash if it is a folder.
    fn of_part(part: &str) -> Self {
        let words = heck::ToSnakeCase::to_snake_case(part);
        let lists = |list: &str, word: &str| list.split(' ').any(|known| known.eq_ignore_ascii_case(word));
        let by_word = WORDS.iter().filter(|(_, list)| words.split('_').any(|word| lists(list, word)));
        let by_folder = FOLDERS.iter().filter(|(_, list)| part.strip_suffix('/').is_some_and(|it| lists(list, it)));
        by_word.chain(by_folder).map(|&(role, _)| role).max().unwrap_or(Self::Game)
    }

    /// Returns why a file with this role is left out, as a clause.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Game => "it is a part of the game",
            Self::Copy => "it looks like a build, a backup or a site",
            Self::Test => "it looks like a test",
            Self::Dependency => "it looks like a dependency",
            Self::Document => "it looks like a document",
        }
    }
}

/// Returns whether a path suggests levels, as `maps/a.csv` and `src/Stage1.kt` do.
pub(super) fn names_levels(name: &str) -> bool {
    const LEVEL_WORDS: &str = "level lvl stage puzzle room map maze warehouse world pack screen";
    let has_word = |part| pargate_levels::words::any_among(&pargate_levels::words::words(part), LEVEL_WORDS);
    name.split('/').any(has_word)
}
