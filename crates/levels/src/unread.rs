//! What may be a level or a part of one, and was not read. The gate cannot pass a file that has any.

use std::fmt;
use std::sync::Arc;

use pargate_formats::source_text::{Source, Span};
use pargate_formats::tree::{Expression, Node};

use crate::config::keys::{Key, set_key};
use crate::error::{Cause, FileError};
use crate::text::{clip, quote};

/// More kinds of error than this in one file would only bury the first.
const MAX_SHOWN: usize = 20;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum UnreadLevel {
    /// `read` has the paths of the levels that were read.
    #[error("{}", elsewhere(path, read))]
    Elsewhere { path: String, read: Vec<String> },
    #[error("what stands at {} looks like a level, but has no board that can be read", quote(.0))]
    Broken(String),
    #[error("{} holds a board, and is no `<Level>` of `<L>` rows", quote(.0))]
    OutsideLevel(String),
    #[error("{} stands among a level's rows, but is not `<L>`", element(.0))]
    NotARow(String),
    #[error("this looks like a board, but {} is not a Sokoban tile", symbol.map_or("one of its symbols".into(), |it| quote(&it.to_string())))]
    OtherSymbols { symbol: Option<char>, path: Option<String> },
    #[error("this looks like a board, or a part of one, but cannot be read as one")]
    Fragment,
    #[error("this looks like a board, and a `Comment:` block does not leave one out")]
    InCommentBlock,
    #[error("this comment runs on over values, to the end of another comment")]
    UnclosedComment,
    #[error("this looks like a sliding-tile board, which a text collection cannot hold")]
    Tiles,
    #[error("this par belongs to no board")]
    StrayPar,
    #[error("this looks like a board, but {0} does not have it as a level's")]
    Misplaced(&'static str),
    #[error("{} stands among a grid's squares, but is none", quote(.0))]
    NotASquare(String),
    /// `name` is what the value is assigned to.
    #[error("this is computed, so only running the file would show its levels")]
    Computed { name: Option<String> },
    #[error("a level goes through {}, and only running the file would show what that makes of it", quote(.0))]
    UndeclaredCall(String),
    /// This holds the statement's target.
    #[error("this adds to the levels or changes one after it is stated, so only running the file would show them")]
    Changed(String),
    #[error("this assigns to a par, so only running the file would show the pars that the game uses")]
    ParAssigned(String),
    /// `name` is the file's path from its pargate.toml, and `files` is that setting with the file added.
    #[error("this file holds boards, and was not read")]
    FileNotRead { name: String, files: Vec<String>, has_reader: bool },
    #[error("these points fit the grid both as `[x, y]` and as `[y, x]`")]
    PointOrder,
    #[error("these points fit the grid whether they count from 0 or from 1")]
    PointOrigin,
    #[error("{} may place pieces, and says something else than the level's board", quote(.0))]
    Pieces(String),
    #[error("this object is made from a template in another file, which says what it is")]
    Template,
    #[error("the property {} holds a board, which is not the map's", quote(.0))]
    InProperty(String),
    #[error("the tileset {} cannot be read, and it says what its tiles are and where its objects stand", quote(.0))]
    MissingTileset(String),
    #[error("the layer {} has only tiles that are not known, and they may bear on play", quote(.0))]
    UnknownLayer(String),
    #[error("the squares of the layer {} have another size than the level's", quote(.0))]
    OtherGridSize(String),
    #[error("the object {} in the layer {} is no piece of Sokoban, and may bear on play", quote(name), quote(layer))]
    UnknownObject { name: String, layer: String },
    #[error("this object has {other} and the name {}, which disagree on what it is", quote(name))]
    AmbiguousObject { name: String, other: String },
    #[error("this level is saved in a file of its own, which is not part of the run")]
    InOwnFile,
    #[error("{} is another arrangement of the tiles, which may be the one that wins, and was not read", quote(.0))]
    UnreadGoal(String),
    #[error("the rules cannot be given this part of a level: {0}")]
    NotCarried(&'static str),
}

impl UnreadLevel {
    /// Describes a computed part of a level. `name` is that of the outermost value that it is in.
    pub(crate) fn of_computed(part: &Node, name: Option<&str>) -> Self {
        match part
            .as_computed()
            .filter(|it| it.expression == Expression::Call && !it.name.is_empty() && !it.inputs.is_empty())
        {
            Some(call) => Self::UndeclaredCall(call.name.to_string()),
            None => Self::Computed { name: name.filter(|name| !name.is_empty()).map(String::from) },
        }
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

/// Words the lines of pargate.toml that leave these paths out.
fn ignore(paths: &[impl AsRef<str>]) -> String {
    let paths: Vec<_> = paths.iter().map(|path| clip(path.as_ref(), 200)).collect();
    format!("list it in `keys.ignore`, as in `ignore = {paths:?}` under `[keys]`")
}

/// One kind of error, and how many more like it its file has.
#[derive(Debug)]
struct Tally {
    unread: UnreadLevel,
    more: usize,
    /// The paths of all the file's unread levels, so that one setting settles them together.
    all_paths: Vec<String>,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.unread.fmt(f)?;
        if self.more > 0 { write!(f, " (and {} more like it)", self.more) } else { Ok(()) }
    }
}

impl Cause for Tally {
    fn code(&self) -> &'static str {
        "unread-level"
    }

    fn help(&self) -> Option<String> {
        const COMMENT_OUT: &str =
            "if it is no level, put `;` before each line, or list the file under `exclude` in pargate.toml";
        const WRITE_OUT: &str = "write each level out in its list, as it is played, or export the levels from `levels()` in a \
            rules module, which `rules` in pargate.toml names";
        Some(match &self.unread {
            UnreadLevel::Elsewhere { read, .. } => {
                let unread: Vec<_> = self.all_paths.iter().filter(|path| !read.contains(path)).collect();
                let all: Vec<_> = read.iter().chain(unread.iter().copied()).map(|path| clip(path, 200)).collect();
                let leave_out =
                    match unread.iter().any(|path| path.chars().all(|it| ".*".contains(it))) || unread.is_empty() {
                        true => "name only the places that you mean, or list the file under `exclude`".into(),
                        false => ignore(&unread),
                    };
                format!(
                    "to check it, set `keys.levels` in pargate.toml, as in `levels = {all:?}` under `[keys]`; to leave it out, {leave_out}"
                )
            }
            UnreadLevel::Broken(path) => {
                format!(
                    "correct its board, or say where that is with `keys.rows` in pargate.toml; if it is no level, {}",
                    ignore(&[path])
                )
            }
            UnreadLevel::OutsideLevel(path) => {
                format!("a level is `<Level>`, with an `<L>` for each row; if this is no level, {}", ignore(&[path]))
            }
            UnreadLevel::NotARow(_) => "a level is `<Level>`, with an `<L>` for each row".into(),
            UnreadLevel::OtherSymbols { symbol, path } => format!(
                "name the game's own symbols under `[legend]` in pargate.toml, as in `{:?} = \"wall\"` \
                 (or floor, goal, box, box-on-goal, player, player-on-goal); {}",
                symbol.unwrap_or('X').to_string(),
                path.as_ref().map_or(COMMENT_OUT.into(), |path| format!("if it is no level, {}", ignore(&[path])))
            ),
            UnreadLevel::Fragment => format!(
                "correct its rows, and put `;` before any words beside them; other symbols need a `[legend]`, \
                 and a board without walls `edge = \"wall\"`; {COMMENT_OUT}"
            ),
            UnreadLevel::InCommentBlock => {
                format!("if it is a level, end the block above it with `Comment-End:`; {COMMENT_OUT}")
            }
            UnreadLevel::UnclosedComment => "close any comment that runs on over a level, with `*/`".into(),
            UnreadLevel::Tiles => format!("keep it as JSON, as in `{{\"rows\": [\"1 2\", \"_ 3\"]}}`; {COMMENT_OUT}"),
            UnreadLevel::StrayPar => "put it beside its board, or put `::` before it".into(),
            UnreadLevel::Misplaced(_) => {
                "close any comment that runs on over it, and put rows in quotes; if it is no level, \
                comment it out, or list the file under `exclude` in pargate.toml"
                    .into()
            }
            UnreadLevel::NotASquare(_) => "a square is one character, a whole number or a word".into(),
            UnreadLevel::Computed { name: Some(name) }
            | UnreadLevel::Changed(name)
            | UnreadLevel::ParAssigned(name) => {
                format!("{WRITE_OUT}; if it does not bear on the levels, {}", ignore(&[name]))
            }
            UnreadLevel::Computed { name: None } => {
                format!("{WRITE_OUT}; if it is no level, name the lists that are with `keys.levels`")
            }
            UnreadLevel::UndeclaredCall(name) => format!(
                "if it keeps the board and its par as they are written, declare that in pargate.toml with `constructors = [{:?}]`; \
                 if it makes no level, {}; otherwise {WRITE_OUT}",
                clip(name, 100),
                ignore(&[name])
            ),
            UnreadLevel::FileNotRead { name, files, has_reader } => format!(
                "to check it, {}; to leave it out, add `exclude = [{name:?}]` to pargate.toml",
                match has_reader {
                    true =>
                        format!("name it on the command line, or list it in pargate.toml, as in `files = {files:?}`"),
                    false => format!(
                        "list it as in `files = {files:?}` if it is XSB, JSON or SLC, or else have the game write its levels as JSON"
                    ),
                }
            ),
            UnreadLevel::PointOrder => {
                "which comes first? In pargate.toml, set `point-order = \"xy\"` for the column, or `\"yx\"` for the row"
                    .into()
            }
            UnreadLevel::PointOrigin => "set `point-origin = 0` or `point-origin = 1` in pargate.toml".into(),
            UnreadLevel::Pieces(key) => {
                format!("make the two agree, or use only one of them; if it does not bear on play, {}", ignore(&[key]))
            }
            UnreadLevel::Template => {
                "export the map with Tiled's option \"Detach templates\", or detach this object".into()
            }
            UnreadLevel::MissingTileset(_) => "restore that file, or embed the tileset in the map; \
                for a map without tile objects, a `[legend]` with all its tiles will do too"
                .into(),
            UnreadLevel::InProperty(key) => {
                format!("draw it as a map of its own; if it is no level, {}", ignore(&[key]))
            }
            UnreadLevel::UnknownLayer(layer) => {
                format!(
                    "if it is decoration or only floor, {}; otherwise name its tiles under `[legend]`, or in LDtk draw them in the IntGrid",
                    ignore(&[layer])
                )
            }
            UnreadLevel::OtherGridSize(layer) => {
                format!("give it the grid size of the others; if it is decoration, {}", ignore(&[layer]))
            }
            UnreadLevel::UnknownObject { name, layer } => format!(
                "if it is a box, {}; if it is decoration, {}; if it plays, the game needs `rules`",
                set_key(Key::Boxes, name),
                ignore(&[if name.is_empty() { layer } else { name }])
            ),
            UnreadLevel::AmbiguousObject { name, .. } => {
                format!("change one of them, or say which name is a piece's: for a box, {}", set_key(Key::Boxes, name))
            }
            UnreadLevel::InOwnFile => {
                "give the gate the project by its path, so that it can find the project's level files".into()
            }
            UnreadLevel::UnreadGoal(path) => {
                format!("if it is the goal, {}; if it is not, {}", set_key(Key::Goal, path), ignore(&[path]))
            }
            UnreadLevel::NotCarried(_) => {
                "have the rules build the levels, with `levels`; if this part does not bear on play, \
                list its path under `keys.ignore` in pargate.toml"
                    .into()
            }
        })
    }
}

/// A file's unread levels. Those that are alike count as one, at the first of their places.
#[derive(Debug, Default)]
pub(crate) struct UnreadLevels(Vec<(Span, Tally)>);

impl UnreadLevels {
    pub fn add(&mut self, span: Span, unread: UnreadLevel) {
        if let Some((_, tally)) = self.0.iter_mut().find(|(_, tally)| tally.unread == unread) {
            tally.more += 1;
        } else if self.0.len() < MAX_SHOWN {
            self.0.push((span, Tally { unread, more: 0, all_paths: Vec::new() }));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn kinds(&self) -> Vec<UnreadLevel> {
        self.0.iter().map(|(_, tally)| tally.unread.clone()).collect()
    }

    pub fn into_errors(mut self, source: &Arc<Source>) -> Vec<FileError> {
        self.0.sort_by_key(|(span, _)| span.start());
        let path = |(_, tally): &(Span, Tally)| match &tally.unread {
            UnreadLevel::Elsewhere { path, .. } | UnreadLevel::Broken(path) => Some(path.clone()),
            _ => None,
        };
        let mut all_paths: Vec<_> = self.0.iter().filter_map(path).collect();
        all_paths.dedup();
        let error = |(span, tally)| FileError::at(source, span, Tally { all_paths: all_paths.clone(), ..tally });
        self.0.into_iter().map(error).collect()
    }
}
