//! What looks like a level, and was not read as one. The gate cannot pass a file that has a doubt.

use std::fmt;
use std::sync::Arc;

use crate::config::keys::{Key, set_key};
use crate::error::{Cause, FileError};
use crate::source::{Source, Span};
use crate::text::{clip, quote};

/// More kinds of doubt than this in one file would only bury the first.
const MAX_SHOWN: usize = 20;
const IF_NO_LEVEL: &str =
    "if it is no level, put it between `Comment:` and `Comment-End:`, or list the file under `exclude` in pargate.toml";

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Doubt {
    /// `read` has the paths of the levels that were read.
    #[error("{}", elsewhere(path, read))]
    Elsewhere { path: String, read: Vec<String> },
    #[error("what stands at {} looks like a level, but has no board that can be read", quote(.0))]
    Broken(String),
    #[error("{} holds rows of a board, outside any `<Level>`", element(.0))]
    OutsideLevel(String),
    #[error("{} stands among a level's rows, but is not `<L>`", element(.0))]
    NotARow(String),
    #[error("this comment runs on over a level, to the end of another comment")]
    OpenComment,
    #[error("this looks like a board, but {} is not a Sokoban tile", quote(&.0.to_string()))]
    OtherLetters(char),
    #[error("this looks like a board, or a part of one, but cannot be read as one")]
    Scrap,
    #[error("this looks like a sliding-tile board, which a text collection cannot hold")]
    Tiles,
    #[error("this par belongs to no board")]
    StrayPar,
    #[error("this looks like a board, but {0} does not have it as a level's")]
    Misplaced(&'static str),
    #[error("{} stands among a grid's squares, but is none", quote(.0))]
    NotASquare(String),
    #[error("this is computed, so only running the file would show its levels")]
    Computed,
    #[error("this adds levels as the program runs, so they were not read")]
    AddedLater,
    #[error("this changes a level after it is stated, so only running the file would show it")]
    ChangedLater,
    #[error("this source file holds boards, and was not read")]
    SourceNotNamed,
    #[error("these points fit the grid both as `[x, y]` and as `[y, x]`")]
    PointOrder,
    #[error("these points fit the grid whether they count from 0 or from 1")]
    PointOrigin,
    #[error("this object is made from a template in another file, which says what it is")]
    Template,
    #[error("this level is saved in a file of its own")]
    InOwnFile,
    #[error("{} is another arrangement of the tiles, which may be the one that wins, and was not read", quote(.0))]
    UnreadGoal(String),
    #[error("the rules cannot be given this part of a level: {0}")]
    NotCarried(&'static str),
}

impl Doubt {
    fn path(&self) -> Option<&String> {
        if let Self::Elsewhere { path, .. } | Self::Broken(path) = self { Some(path) } else { None }
    }
}

fn elsewhere(path: &str, read: &[String]) -> String {
    match read {
        [] => format!("what stands at {} looks like a level, and was not read", quote(path)),
        [first, ..] if first == path => format!("not all that looks like a level at {} was read", quote(path)),
        [first, ..] => format!("it has levels both at {} and at {}", quote(first), quote(path)),
    }
}

fn element(name: &str) -> String {
    if name.is_empty() { "this text".into() } else { quote(&format!("<{name}>")) }
}

/// A doubt, and how many more like it its file has.
#[derive(Debug)]
struct Tally {
    doubt: Doubt,
    more: usize,
    /// The paths of all the file's doubts, so that one setting settles them together.
    all_paths: Vec<String>,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.doubt.fmt(f)?;
        if self.more > 0 { write!(f, " (and {} more like it)", self.more) } else { Ok(()) }
    }
}

impl Cause for Tally {
    fn code(&self) -> &'static str {
        "unread-level"
    }

    fn help(&self) -> Option<String> {
        Some(match &self.doubt {
            Doubt::Elsewhere { read, .. } => {
                let unread = self.all_paths.iter().filter(|path| !read.contains(path));
                let all: Vec<_> = read.iter().chain(unread).map(|path| clip(path, 200)).collect();
                let otherwise = match &read[..] {
                    [] => "list the file under `exclude`".into(),
                    _ => "name only the places that you mean; `*` stands for every key or index".to_owned(),
                };
                format!(
                    "to check it, set `keys.levels` in pargate.toml, as in `levels = {all:?}` under `[keys]`; \
                     to leave it out, {otherwise}"
                )
            }
            Doubt::Broken(_) => "mend its board, or say where that is with `keys.rows` in pargate.toml; \
                 if it is no level, leave it out with `keys.levels` or `exclude`"
                .into(),
            Doubt::OutsideLevel(_) | Doubt::NotARow(_) => {
                "a level is `<Level>`, with an `<L>` for each row; if this is no level, remove it, \
                 or list the file under `exclude` in pargate.toml"
                    .into()
            }
            Doubt::OpenComment => {
                "close it where it should end: with `Comment-End:` in text, `*/` in JSON, or `-->` in XML".into()
            }
            Doubt::OtherLetters(letter) => format!(
                "name the game's own letters under `[legend]` in pargate.toml, as in `{:?} = \"wall\"` \
                 (or floor, goal, box, box-on-goal, player, player-on-goal); {IF_NO_LEVEL}",
                letter.to_string()
            ),
            Doubt::Scrap => format!(
                "mend its rows, and put `;` before any words beside them; other letters need a `[legend]`, \
                 and a board without walls `edge = \"wall\"`; {IF_NO_LEVEL}"
            ),
            Doubt::Tiles => format!("keep it as JSON, as in `{{\"rows\": [\"1 2\", \"_ 3\"]}}`; {IF_NO_LEVEL}"),
            Doubt::StrayPar => "put it beside its board, or between `Comment:` and `Comment-End:`".into(),
            Doubt::Computed | Doubt::AddedLater | Doubt::ChangedLater => {
                "write each level out in its list, as it is played, or export the levels from `levels()` in a \
                 rules module, which `rules` in pargate.toml names; if it is no level, name the lists that are \
                 with `keys.levels`"
                    .into()
            }
            Doubt::Misplaced(_) => {
                "mend what stands around it, and put rows in quotes; if it is no level, list the file under \
                 `exclude` in pargate.toml"
                    .into()
            }
            Doubt::NotASquare(_) => "a square is one character, a whole number or a word".into(),
            Doubt::SourceNotNamed => {
                "to check it, name it on the command line or under `files` in pargate.toml; to leave it out, \
                 under `exclude`"
                    .into()
            }
            Doubt::PointOrder => {
                "which comes first? In pargate.toml, set `point-order = \"xy\"` for the column, or `\"yx\"` for \
                 the row"
                    .into()
            }
            Doubt::PointOrigin => "set `point-origin = 0` or `point-origin = 1` in pargate.toml".into(),
            Doubt::Template => "export the map with Tiled's option \"Detach templates\", or detach this object".into(),
            Doubt::UnreadGoal(path) => format!(
                "if it is the goal, {}; if it is not, list it as in `ignore = [{path:?}]`",
                set_key(Key::Goal, path)
            ),
            Doubt::NotCarried(_) => {
                "have the rules build the levels, with `levels`; if this part does not bear on play, \
                 list its path under `keys.ignore` in pargate.toml"
                    .into()
            }
            Doubt::InOwnFile => {
                "list the project's `.ldtkl` files under `files` in pargate.toml, and the project under `exclude`"
                    .into()
            }
        })
    }
}

/// A file's doubts. Those that are alike count as one, at the first of their places.
#[derive(Debug, Default)]
pub(super) struct Doubts(Vec<(Span, Tally)>);

impl Doubts {
    pub fn add(&mut self, span: Span, doubt: Doubt) {
        if let Some((_, tally)) = self.0.iter_mut().find(|(_, tally)| tally.doubt == doubt) {
            tally.more += 1;
        } else if self.0.len() < MAX_SHOWN {
            self.0.push((span, Tally { doubt, more: 0, all_paths: Vec::new() }));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether one is a sign of a level by itself. An object from a template is none, and nor is a word in a table.
    pub fn hides_level(&self) -> bool {
        self.kinds().any(|(_, doubt)| !matches!(doubt, Doubt::Template | Doubt::NotASquare(_)))
    }

    pub fn extend(&mut self, others: Self) {
        others
            .0
            .into_iter()
            .for_each(|(span, tally)| (0..=tally.more).for_each(|_| self.add(span, tally.doubt.clone())));
    }

    pub fn move_spans(&mut self, moved: impl Fn(Span) -> Span) {
        self.0.iter_mut().for_each(|(span, _)| *span = moved(*span));
    }

    /// One of each kind, with the first of its places.
    pub fn kinds(&self) -> impl Iterator<Item = (Span, &Doubt)> {
        self.0.iter().map(|(span, tally)| (*span, &tally.doubt))
    }

    pub fn into_errors(mut self, source: &Arc<Source>) -> Vec<FileError> {
        self.0.sort_by_key(|(span, _)| span.start());
        let mut all_paths: Vec<_> = self.0.iter().filter_map(|(_, tally)| tally.doubt.path().cloned()).collect();
        all_paths.dedup();
        let error = |(span, tally)| FileError::at(source, span, Tally { all_paths: all_paths.clone(), ..tally });
        self.0.into_iter().map(error).collect()
    }
}
