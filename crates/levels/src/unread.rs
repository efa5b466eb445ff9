//! The reasons why something that looks like a level was not read. A file that has any of them fails the gate.

use std::fmt;

use pargate_formats::program::{CodeFacts, UnknownCause, UnknownName};
use pargate_formats::source_text::Span;
use pargate_formats::tree::{Computed, ComputedKind, Node};

use crate::advice::{self, Advice};
use crate::config::keys::Key;
use crate::config::settings::Settings;
use crate::error::{Cause, FileError};
use crate::file::File;
use crate::other_languages::PIPE_LEVELS;
use crate::text::{clip, quote};

/// The most distinct errors to report for one file. More would only bury the first.
pub const MAX_SHOWN: usize = 20;

/// Why something that may be a level, or a part of one, was not read. The `Display` text is the user's message.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum UnreadLevel {
    /// A level is outside the places that levels were read from.
    #[error("{}", elsewhere(path, read))]
    Elsewhere {
        /// The dotted path of the unread level, or of its list.
        path: String,
        /// The paths that levels were read from.
        read: Vec<String>,
    },
    /// The value at this path has a level's keys or position, but no readable board.
    #[error("the value at {} looks like a level, but has no board that can be read", quote(.0))]
    Broken(String),
    /// The element at this path in an SLC file has a board, but is not a `<Level>`.
    #[error("{} holds a board, but is not a `<Level>` with `<L>` rows", quote(.0))]
    OutsideLevel(String),
    /// An SLC level has this element among its rows. The name is empty for loose text.
    #[error("{} is among a level's rows, but is not `<L>`", element(.0))]
    NotARow(String),
    /// A board uses symbols that are not in the legend.
    #[error("this looks like a board, but {} is not a Sokoban tile", symbol_name(*symbol))]
    OtherSymbols {
        /// One of the unknown symbols.
        symbol: Option<char>,
        /// The dotted path of the value, if `keys.ignore` can name it.
        path: Option<String>,
    },
    /// A text collection has rows that do not form a readable board.
    #[error("this looks like a board, or a part of one, but cannot be read as one")]
    Fragment,
    /// A text collection has a board inside a `Comment:` block.
    #[error("this looks like a board inside a `Comment:` block, and such a block cannot comment out a level")]
    InCommentBlock,
    /// A block comment seems to lack its end, and so hides the values that follow it.
    #[error("this comment seems not to be closed, so it hides the values up to the end of the next comment")]
    UnclosedComment,
    /// A text collection has a sliding-tile board.
    #[error("this looks like a sliding-tile board, which a text collection cannot hold")]
    SlidingTiles,
    /// A par in a text collection or a CSV file belongs to no board.
    #[error("this par belongs to no board")]
    StrayPar,
    /// A line with the label of `keys.requires`, which this holds, was not read as a part of any level.
    #[error("these required mechanics belong to no board")]
    StrayRequires(String),
    /// The text has a board that is not in any value of the tree. This holds the name of the format.
    #[error("this looks like a board, but it is not part of any level when the file is read as {0}")]
    OutsideValues(&'static str),
    /// A grid in a CSV file has this field, which cannot be a square.
    #[error("{} is inside a grid, but is not a valid square", quote(.0))]
    NotASquare(String),
    /// A level in a source file depends on a value that is only known at run time.
    #[error("this is computed, so only running the file would show its levels")]
    Computed {
        /// The name that the value is assigned to.
        name: Option<String>,
    },
    /// A Kotlin string has a `$` before this name, which makes it a template.
    #[error("in Kotlin, {} starts a string template, and the file has no constant of that name", quote(&format!("${}", .0)))]
    StringTemplate(String),
    /// A level uses this name, which an outer scope declares and which a base class may declare too.
    #[error("{} may be a member that its class inherits, so the file does not show which value it has", quote(.0))]
    InheritedName(String),
    /// The string at this path has a board's squares, but nothing that says where its rows end.
    #[error("the string at {} looks like a board, but has no line breaks between its rows", quote(.0))]
    FlatBoard(String),
    /// A level is passed to this function, which `constructors` does not declare.
    #[error("a level is passed to {}, and only running the file would show what that returns", quote(.0))]
    UndeclaredCall(String),
    /// A statement adds a level or modifies one. This holds the statement's target.
    #[error("this adds to the levels or changes one after it is defined, so only running the file would show them")]
    Changed(String),
    /// A statement assigns to a par. This holds the statement's target.
    #[error("this assigns to a par, so only running the file would show the pars that the game uses")]
    ParAssigned(String),
    /// A file that was only scanned contains boards.
    #[error("this file holds boards, but was not read")]
    FileNotRead {
        /// The file's path, relative to its pargate.toml.
        name: String,
        /// The value of the `files` setting with this file added.
        files: Vec<String>,
        /// Whether the file's extension belongs to a supported format.
        has_parser: bool,
    },
    /// A file in a programming language without a reader contains boards.
    #[error("this looks like a board, but pargate has no reader for {language}")]
    NoReader {
        /// The name of the language.
        language: &'static str,
        /// The file's path, relative to its pargate.toml.
        name: String,
    },
    /// A Unity asset has an array in hexadecimal digits that may be a board, a layer, a list of pieces or star limits.
    #[error("the packed array at {} may be a level or a part of one, but was not read", quote(path))]
    PackedArray {
        /// The dotted path of the array.
        path: String,
        /// Whether the size of its elements is known.
        is_unpacked: bool,
    },
    /// Listed points fit the grid in both coordinate orders.
    #[error("these points fit the grid both as `[x, y]` and as `[y, x]`")]
    PointOrder,
    /// Listed points fit the grid both when counted from 0 and when counted from 1.
    #[error("these points fit the grid whether they count from 0 or from 1")]
    PointOrigin,
    /// The member with this key lists pieces that the board does not show, or that cannot be interpreted.
    #[error("{} may place pieces, but does not match the level's board", quote(.0))]
    ConflictingPieces(String),
    /// A level has another grid that fits over its board.
    #[error("{} is a grid that fits over the level's board, and may affect play", quote(path))]
    SecondGrid {
        /// The path of the grid from the level.
        path: String,
        /// The value of `keys.layers` that would read it together with the board.
        layers: Vec<String>,
    },
    /// A Tiled object is defined by a template in another file.
    #[error("this object is defined by a template in another file, and pargate does not read templates")]
    Template,
    /// A map's custom property with this name contains a board.
    #[error("the property {} holds a board that is not part of the map's layers", quote(.0))]
    InProperty(String),
    /// The tileset at this path cannot be read, and the map depends on it.
    #[error("the tileset {} cannot be read, and the map needs it to identify tiles and to position objects", quote(.0))]
    MissingTileset(String),
    /// No tile in the layer with this name has a known meaning.
    #[error("the layer {} has only unknown tiles, which may affect play", quote(.0))]
    UnknownLayer(String),
    /// The LDtk layer with this name has a different grid size from its level.
    #[error("the layer {} has a different grid size from its level", quote(.0))]
    OtherGridSize(String),
    /// A map has an object that is not a Sokoban piece.
    #[error("the object {} in the layer {} is not a Sokoban piece, and may affect play", quote(name), quote(layer))]
    UnknownObject {
        /// The object's type or name, which may be empty.
        name: String,
        /// The name of the object's layer.
        layer: String,
    },
    /// A map object's name says that it is one piece, and its type or tile says something else.
    #[error("this object has {other} and the name {}, which disagree on what it is", quote(name))]
    AmbiguousObject {
        /// The object's name.
        name: String,
        /// A phrase for the type or the tile, such as `the tile 4`.
        other: String,
    },
    /// An LDtk project saves this level in a separate file that could not be located.
    #[error("this level is saved in a file of its own, which is not part of the run")]
    InOwnFile,
    /// A sliding-tile level has a second arrangement at this path, which may be its goal.
    #[error("{} is another arrangement of the tiles, which may be the goal, but was not read", quote(.0))]
    UnreadGoal(String),
    /// A part of the level cannot be passed to custom rules, for this reason.
    #[error("the rules cannot be given this part of a level: {0}")]
    NotPassable(&'static str),
}

impl UnreadLevel {
    /// Returns the reason for a value at `span` that one of the file's unknown names keeps from being evaluated.
    pub(crate) fn of_unknown_name(program: &CodeFacts, span: Span) -> Option<Self> {
        let UnknownName { name, cause, .. } = program.unknown_name_at(span)?;
        Some(match cause {
            UnknownCause::Template => Self::StringTemplate(name.to_string()),
            UnknownCause::Inheritance => Self::InheritedName(name.to_string()),
        })
    }

    /// Replaces the general reason for a computed value at `span` with its cause, if that is known.
    pub(crate) fn explained(self, program: &CodeFacts, span: Span) -> Self {
        matches!(self, Self::Computed { .. }).then(|| Self::of_unknown_name(program, span)).flatten().unwrap_or(self)
    }

    /// Returns the reason for a computed `part` of a level. `name` is the name of the outermost value that contains it.
    pub(crate) fn of_computed(part: &Node, name: Option<&str>) -> Self {
        let is_named_call = |call: &&Computed| {
            call.computed_kind == ComputedKind::Call && !call.name.is_empty() && !call.inputs.is_empty()
        };
        match part.as_computed().filter(is_named_call) {
            Some(call) => Self::UndeclaredCall(call.name.to_string()),
            None => Self::Computed { name: name.filter(|name| !name.is_empty()).map(String::from) },
        }
    }
}

fn elsewhere(path: &str, read: &[String]) -> String {
    match read {
        [] => format!("the value at {} looks like a level, but was not read", quote(path)),
        [first, ..] if first == path => {
            format!("some of the values at {} look like levels, but were not read", quote(path))
        }
        [first, ..] => format!("it has levels both at {} and at {}", quote(first), quote(path)),
    }
}

fn symbol_name(symbol: Option<char>) -> String {
    symbol.map_or("one of its symbols".into(), |symbol| quote(&symbol.to_string()))
}

fn element(name: &str) -> String {
    if name.is_empty() { "this text".into() } else { quote(&format!("<{name}>")) }
}

/// Returns the advice on a level at `path`, which is outside the places that were `read`.
fn elsewhere_help(advice: Advice, path: &str, read: &[String], all_paths: &[String]) -> String {
    let unread: Vec<_> = all_paths.iter().filter(|path| !read.contains(path)).collect();
    let all: Vec<_> = read.iter().chain(unread.iter().copied()).map(|path| clip(path, 200)).collect();
    let is_only_wildcards = |path: &&String| path.chars().all(|it| ".*".contains(it));
    let leave_out = if unread.is_empty() || unread.iter().any(is_only_wildcards) {
        "list only the paths that you want checked, or list the file under `exclude`".into()
    } else {
        advice.ignore(&unread)
    };
    // A value under one key of each item is more likely each level's board than a level of its own.
    let board_key = path.rsplit_once("*.").map(|(_, key)| key).filter(|key| read.is_empty() && !key.contains('*'));
    let holder = board_key.and_then(|key| path.strip_suffix(key));
    let grids: Vec<_> = all_paths.iter().filter_map(|path| Some(path.strip_prefix(holder?)?.to_owned())).collect();
    let as_board = board_key.and_then(|key| advice.point_key_at(Key::Rows, key));
    let otherwise = if as_board.is_some() { "otherwise, " } else { "" };
    let to_check = match advice.0.keys.levels.as_ref().is_some_and(|set| *set.paths() == *all) {
        true => "to check it, give it the form of the other levels".into(),
        false => format!("{otherwise}to check it, set `keys.levels = {all:?}` in pargate.toml"),
    };
    advice::join([
        advice.set_layers(&grids).filter(|_| grids.len() > 1),
        as_board.map(|set| format!("if it is a level's board, {set}")),
        Some(to_check),
        Some(format!("to leave it out, {leave_out}")),
    ])
}

/// One reason, with the number of further times that it occurs in the same file.
#[derive(Debug)]
struct UnreadGroup {
    unread: UnreadLevel,
    more: usize,
    help: String,
}

impl fmt::Display for UnreadGroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.unread.fmt(f)?;
        if self.more > 0 { write!(f, " (and {} more like it)", self.more) } else { Ok(()) }
    }
}

impl Cause for UnreadGroup {
    fn code(&self) -> &'static str {
        "unread-level"
    }

    fn help(&self) -> Option<String> {
        Some(self.help.clone())
    }
}

impl UnreadLevel {
    /// Returns the advice that fits `settings`. `all_paths` has the paths of all the file's unread levels, so that one
    /// setting can be suggested for all of them.
    fn help(&self, settings: &Settings, all_paths: &[String]) -> String {
        let advice = Advice(settings);
        let point_key =
            |key, path| advice.point_key_at(key, path).unwrap_or_else(|| advice.set_or_check_key(key, path));
        const COMMENT_OUT: &str =
            "if it is not a level, put `;` before each line, or list the file under `exclude` in pargate.toml";
        const WRITE_OUT: &str = "write each level in its list as a literal, in its final form, or return the levels \
            from `levels()` in a module, name that as `rules` in pargate.toml, and remove this file from `files`";
        match self {
            UnreadLevel::Elsewhere { path, read } => elsewhere_help(advice, path, read, all_paths),
            UnreadLevel::Broken(path) => {
                let rows = settings.keys.path(Key::Rows).map_or("say where that is with", |_| "correct");
                format!(
                    "correct its board, or {rows} `keys.rows` in pargate.toml; if it is not a level, {}",
                    advice.ignore(&[path])
                )
            }
            UnreadLevel::OutsideLevel(path) => {
                format!(
                    "a level is `<Level>`, with an `<L>` for each row; if this is not a level, {}",
                    advice.ignore(&[path])
                )
            }
            UnreadLevel::NotARow(_) => "a level is `<Level>`, with an `<L>` for each row".into(),
            UnreadLevel::OtherSymbols { symbol, path } => {
                let is_unknown = |symbol: &char| settings.legend.tile_of(*symbol).is_none();
                let example = symbol.iter().copied().chain(['X']).chain('A'..='Z').find(is_unknown).unwrap_or('?');
                format!(
                    "name the game's own symbols in pargate.toml, as in `legend.{:?} = \"wall\"` \
                     (or floor, goal, box, box-on-goal, player, player-on-goal); {}",
                    example.to_string(),
                    path.as_ref()
                        .map_or(COMMENT_OUT.into(), |path| format!("if it is not a level, {}", advice.ignore(&[path])))
                )
            }
            UnreadLevel::Fragment => format!(
                "correct its rows, and put `;` before any words beside them; other symbols need {}{}; {COMMENT_OUT}",
                if settings.legend.is_empty() { "a `legend`" } else { "entries in the legend" },
                if settings.allows_borderless() { "" } else { ", and a board without walls needs `edge = \"wall\"`" }
            ),
            UnreadLevel::InCommentBlock => {
                format!("if it is a level, end the block above it with `Comment-End:`; {COMMENT_OUT}")
            }
            UnreadLevel::UnclosedComment => "close the comment with `*/` before the level that it hides".into(),
            UnreadLevel::SlidingTiles => {
                format!("keep it as JSON, as in `{{\"rows\": [\"1 2\", \"_ 3\"]}}`; {COMMENT_OUT}")
            }
            UnreadLevel::StrayRequires(label) => {
                format!("put the line directly beside its board, as in {}", quote(&format!("{label}: door")))
            }
            UnreadLevel::StrayPar => "put it beside its board, or remove it".into(),
            UnreadLevel::OutsideValues(_) => {
                "close any unclosed comment above it, and put rows in quotes; if it is not a level, \
                comment it out, or list the file under `exclude` in pargate.toml"
                    .into()
            }
            UnreadLevel::NotASquare(_) => "a square is one character, a whole number or a word".into(),
            UnreadLevel::Computed { name: Some(name) }
            | UnreadLevel::Changed(name)
            | UnreadLevel::ParAssigned(name) => {
                format!("{WRITE_OUT}; if it does not affect the levels, {}", advice.ignore(&[name]))
            }
            UnreadLevel::Computed { name: None } => {
                format!("{WRITE_OUT}; if it is not a level, name the real lists of levels with `keys.levels`")
            }
            UnreadLevel::StringTemplate(_) => {
                "if the `$` is a box, write it as `\\$`, or in a raw string as `${'$'}`".into()
            }
            UnreadLevel::InheritedName(_) => {
                "put the name of its class or object before it, or write its value in the level".into()
            }
            UnreadLevel::FlatBoard(path) => format!(
                "end each row with `\\n`, or if every level has the same width, set it in pargate.toml, as in \
                 `keys.width = 16`; if it is not a level, {}",
                advice.ignore(&[path])
            ),
            UnreadLevel::UndeclaredCall(name) if settings.constructors.contains(name) => format!(
                "`constructors` declares it, but this call's board is not a literal that can be read; \
                 if it does not create a level, {}; otherwise {WRITE_OUT}",
                advice.ignore(&[name])
            ),
            UnreadLevel::UndeclaredCall(name) => format!(
                "if it keeps the board and its par as they are written, declare that in pargate.toml with \
                 `constructors = [{:?}]`; if it does not create a level, {}; otherwise {WRITE_OUT}",
                clip(name, 100),
                advice.ignore(&[name])
            ),
            UnreadLevel::FileNotRead { name, files, has_parser } => {
                let to_check = if *has_parser {
                    format!("name it on the command line, or list it in pargate.toml, as in `files = {files:?}`")
                } else {
                    format!(
                        "list it as in `files = {files:?}` if it is XSB, JSON or SLC, or else have the game write its \
                         levels as JSON"
                    )
                };
                format!("to check it, {to_check}; to leave it out, add `exclude = [{name:?}]` to pargate.toml")
            }
            UnreadLevel::NoReader { name, .. } => format!(
                "to check its levels, {PIPE_LEVELS}; then, or if it holds no level, leave the file out with \
                 `exclude = [{name:?}]` in pargate.toml"
            ),
            UnreadLevel::PackedArray { path, is_unpacked } => {
                let to_read = match (is_unpacked, settings.packed_bytes) {
                    (true, _) => {
                        "if it is a board, name it in `keys.rows` or `keys.layers`, and its width in `keys.width`"
                            .into()
                    }
                    (false, Some(size)) => format!("its length is not a multiple of `packed-bytes`, which is {size}"),
                    (false, None) => "the file does not give the size of its elements, so set `packed-bytes = 4` in \
                        pargate.toml for `int` or an enum, or 1 for `byte` or `bool`, or for a board state its width and height"
                        .into(),
                };
                format!("{to_read}; if it does not affect play, {}", advice.ignore(&[path]))
            }
            UnreadLevel::PointOrder => {
                "which comes first? In pargate.toml, set `point-order = \"xy\"` for the column, or `\"yx\"` for the row"
                    .into()
            }
            UnreadLevel::PointOrigin => "set `point-origin = 0` or `point-origin = 1` in pargate.toml".into(),
            UnreadLevel::ConflictingPieces(key) => {
                format!(
                    "make the two agree, or use only one of them; if it does not affect play, {}",
                    advice.ignore(&[key])
                )
            }
            UnreadLevel::SecondGrid { path, layers } => format!(
                "{}if it does not affect play, {}; if it adds a mechanic such as ice, the game needs its own `rules`",
                advice.set_layers(layers).map_or_else(String::new, |set| set + "; "),
                advice.ignore(&[path])
            ),
            UnreadLevel::Template => {
                "export the map with Tiled's option \"Detach templates\", or detach this object".into()
            }
            UnreadLevel::MissingTileset(_) => "restore that file, or embed the tileset in the map; \
                for a map without tile objects, a `legend` with all its tiles will do too"
                .into(),
            UnreadLevel::InProperty(key) => {
                format!("draw it as a map of its own; if it is not a level, {}", advice.ignore(&[key]))
            }
            UnreadLevel::UnknownLayer(layer) => {
                format!(
                    "if it is decoration or only floor, {}; otherwise name its tiles in `legend`, or in LDtk \
                     draw them in the IntGrid",
                    advice.ignore(&[layer])
                )
            }
            UnreadLevel::OtherGridSize(layer) => {
                format!("give it the grid size of the others; if it is decoration, {}", advice.ignore(&[layer]))
            }
            UnreadLevel::UnknownObject { name, layer } => format!(
                "if it is a box, {}; if it is decoration, {}; if it affects play, the game needs its own `rules`",
                point_key(Key::Boxes, name),
                advice.ignore(&[if name.is_empty() { layer } else { name }])
            ),
            UnreadLevel::AmbiguousObject { name, .. } => {
                format!(
                    "change one of them, or say which name identifies the piece: for a box, {}",
                    point_key(Key::Boxes, name)
                )
            }
            UnreadLevel::InOwnFile => {
                "pass the project by its path, so that pargate can find the project's level files".into()
            }
            UnreadLevel::UnreadGoal(path) => {
                format!("if it is the goal, {}; if it is not, {}", point_key(Key::Goal, path), advice.ignore(&[path]))
            }
            UnreadLevel::NotPassable(_) => {
                "have the rules module return the levels from `levels()`; if this part does not affect play, \
                list its path under `keys.ignore` in pargate.toml"
                    .into()
            }
        }
    }
}

/// A file's unread levels. Equal reasons are grouped into one error, at the span that was added first.
#[derive(Debug, Default)]
pub(crate) struct UnreadLevels {
    groups: Vec<(Span, UnreadGroup)>,
}

impl UnreadLevels {
    pub fn add(&mut self, span: Span, unread: UnreadLevel) {
        if let Some((_, group)) = self.groups.iter_mut().find(|(_, group)| group.unread == unread) {
            group.more += 1;
        } else if self.groups.len() < MAX_SHOWN {
            self.groups.push((span, UnreadGroup { unread, more: 0, help: String::new() }));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    pub fn kinds(&self) -> Vec<UnreadLevel> {
        self.groups.iter().map(|(_, group)| group.unread.clone()).collect()
    }

    pub fn into_errors(mut self, file: &File) -> Vec<FileError> {
        self.groups.sort_by_key(|(span, _)| span.start());
        let path = |(_, group): &(Span, UnreadGroup)| match &group.unread {
            UnreadLevel::Elsewhere { path, .. } | UnreadLevel::Broken(path) => Some(path.clone()),
            _ => None,
        };
        let mut all_paths: Vec<_> = self.groups.iter().filter_map(path).collect();
        all_paths.dedup();
        let error = |(span, group): (Span, UnreadGroup)| {
            let help = group.unread.help(&file.settings, &all_paths);
            FileError::at(&file.source, span, UnreadGroup { help, ..group })
        };
        self.groups.into_iter().map(error).collect()
    }
}
