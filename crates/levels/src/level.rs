//! A level as its file states it.

use std::borrow::Cow;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use pargate_formats::edit::TextEdit;
use pargate_formats::source_text::{Source, Span};
use pargate_formats::tree::same_name;
use pargate_solver::{Board, BoardError, Kind, LevelSpec, Square};
use serde_json::value::RawValue;

use crate::config::keys::{Key, Keys};
use crate::config::level_settings::LevelSettings;
use crate::config::rules::Rules;
use crate::config::settings::Settings;
use crate::finding::{Fault, Finding};
use crate::fix_error::FixError;
use crate::text::clip;
use crate::tile_grid::TileGrid;

/// A level of any kind. It dereferences to its [`LevelInfo`], so fields such as `level.id` can be read directly.
#[derive(Debug)]
pub enum Level {
    /// A valid Sokoban or sliding-tile board. Its par or a stored solution may still have a fault.
    BuiltIn {
        /// The id, par, settings and findings.
        info: LevelInfo,
        /// The board that the solver searches.
        board: Board,
        /// The board as the file shows it.
        grids: Grids,
    },
    /// A level that is played by the game's own rules.
    Custom {
        /// The id, par, settings and findings.
        info: LevelInfo,
        /// The rules, and the data that they are given.
        custom: CustomLevel,
    },
    /// A level that has no valid board. One of its findings says why.
    Invalid {
        /// The id, par, settings and findings.
        info: LevelInfo,
        /// The kind of puzzle, if decoding got far enough to know it.
        kind: Option<Kind>,
        /// The board as the file shows it, if it was decoded and the solver then rejected it.
        grids: Option<Grids>,
    },
}

/// The data that every level has, whatever its kind.
#[derive(Debug)]
pub struct LevelInfo {
    /// The file that the level is in.
    pub source: Arc<Source>,
    /// Where the level starts.
    pub at: Span,
    /// The level's position in its file, from 0. Unread and ignored levels keep their positions.
    pub position: usize,
    /// The id that reports, configs and snapshots use for the level.
    pub id: String,
    /// Whether the level has no id of its own, so that `id` is its position, counted from 1.
    pub is_numbered: bool,
    /// The level's name or title.
    pub name: Option<String>,
    /// The settings for this level, with any overrides for its id applied.
    pub settings: LevelSettings,
    /// The settings of the level's file, which advice on the level must fit.
    pub file_settings: Arc<Settings>,
    /// The part of the file to show beside a finding.
    pub board_span: Span,
    /// The par that the file states.
    pub par: Option<Stated<u32>>,
    /// Where `--fix` would write the par, or why it cannot.
    pub par_edit: Result<ParEdit, FixError>,
    /// The solutions that are stored with the level.
    pub solutions: Vec<Stated<Moves>>,
    /// The mechanics that every solution must use. One that only a setting names has the span of the level's start.
    pub requires: Vec<Stated<String>>,
    /// Whether the level has a value at `keys.requires`, even an empty one.
    pub lists_mechanics: bool,
    /// The errors and warnings about the level.
    pub findings: Vec<Finding>,
}

/// A level as it is passed to custom rules.
#[derive(Debug)]
pub struct CustomLevel {
    /// The rules that play the level.
    pub rules: Arc<Rules>,
    /// The level as JSON, which is the argument of the rules' `start`.
    pub json: Box<RawValue>,
    /// The level in the typed form, if it has types that JSON lacks and the rules' runtime can rebuild them.
    pub typed: Option<Box<RawValue>>,
    /// The level's index in the list that the rules' `levels()` returns, if it came from there.
    pub index_in_levels: Option<usize>,
    /// Whether the level has a function or another value that its JSON does not show.
    pub has_computed_parts: bool,
    /// Whether the level requires a mechanic, so that its verdict depends on the rules' `uses`.
    pub depends_on_uses: bool,
}

impl CustomLevel {
    /// Returns the level's JSON without its id and its name.
    pub fn unlabelled(&self, keys: &Keys) -> serde_json::Value {
        let mut json = serde_json::from_str(self.json.get()).unwrap_or_else(|_| serde_json::json!(self.json.get()));
        let labels = [Key::Id, Key::Name].into_iter();
        let labels: Vec<_> = labels.flat_map(|key| key.usual_names().iter().copied().chain(keys.path(key))).collect();
        if let Some(members) = json.as_object_mut() {
            members.retain(|key, _| !labels.iter().any(|label| same_name(key, label)));
            members.sort_keys();
        }
        json
    }
}

/// Where `--fix` writes a level's par.
#[derive(Debug, Clone)]
pub struct ParEdit {
    pub(crate) edit: TextEdit,
    /// The limit for the next star, which the par must not exceed.
    pub(crate) ceiling: Option<u32>,
}

/// A stored solution.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Moves {
    /// The moves as one string.
    Text(String),
    /// The moves as a list of names, which only custom rules accept.
    Names(Vec<String>),
}

impl Moves {
    /// Returns the moves as one string, with names separated by spaces.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => text.into(),
            Self::Names(names) => names.join(" ").into(),
        }
    }
}

/// A board in standard notation, with everything else that the file says about its shape.
#[derive(Debug)]
pub struct Grids {
    pub(crate) kind: Kind,
    /// The start position.
    pub start: TileGrid,
    /// The winning arrangement of a sliding-tile level, if the file states one.
    pub goal: Option<TileGrid>,
    pub(crate) size: Size,
}

/// A board's size in squares. The file may state either side, both or neither.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Size {
    pub width: Option<usize>,
    pub height: Option<usize>,
}

impl Size {
    pub fn or(self, other: Self) -> Self {
        Self { width: self.width.or(other.width), height: self.height.or(other.height) }
    }
}

/// A value, and where the file states it.
#[derive(Debug, Clone)]
pub struct Stated<T> {
    /// The value.
    pub value: T,
    /// Where the value is written.
    pub span: Span,
}

impl Grids {
    fn spec(&self, settings: LevelSettings) -> LevelSpec {
        let Size { width, height } = self.size;
        let spec = LevelSpec::new(&self.start.rows).kind(Some(self.kind)).rules(settings.rules()).size(width, height);
        match &self.goal {
            Some(goal) => spec.goal(&goal.rows),
            None => spec,
        }
    }
}

impl Level {
    /// Builds the solver's board. If the solver rejects it, returns an invalid level whose first finding says why.
    pub(crate) fn of_grids(mut info: LevelInfo, grids: Grids) -> Self {
        let spec = grids.spec(info.settings);
        let error = match spec.board() {
            Ok(board) => return Self::BuiltIn { info, board, grids },
            Err(error) => error,
        };
        let squares = error.squares().iter().copied();
        let marks = match (&error, &grids.goal) {
            (BoardError::BadGoal(_), Some(goal)) => goal.marks(squares),
            _ => grids.start.marks(squares.map(|square| spec.place_of(square))),
        };
        info.findings.insert(0, Finding { fault: Fault::Board(error), spans: marks });
        Self::Invalid { info, kind: Some(grids.kind), grids: Some(grids) }
    }

    /// Returns the solver's board, for a valid built-in level.
    pub fn board(&self) -> Option<&Board> {
        if let Self::BuiltIn { board, .. } = self { Some(board) } else { None }
    }

    /// Returns the rules and their input, for a custom level.
    pub fn custom(&self) -> Option<&CustomLevel> {
        if let Self::Custom { custom, .. } = self { Some(custom) } else { None }
    }

    /// Returns the board as the file shows it, if it could be decoded.
    pub fn grids(&self) -> Option<&Grids> {
        match self {
            Self::BuiltIn { grids, .. } => Some(grids),
            Self::Invalid { grids, .. } => grids.as_ref(),
            Self::Custom { .. } => None,
        }
    }

    /// Returns the kind of built-in puzzle, if the level is one and its kind is known.
    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::BuiltIn { board, .. } => Some(board.kind()),
            Self::Invalid { kind, .. } => *kind,
            Self::Custom { .. } => None,
        }
    }

    /// Returns the name of the level's kind, as reports show it.
    pub fn kind_name(&self) -> Option<&'static str> {
        self.custom().map(|_| "custom").or(self.kind().map(Kind::name))
    }

    /// Returns the spans of the first few of the board's `squares`, or the span of the whole board if none is found.
    pub fn spans(&self, squares: &[Square]) -> Vec<Span> {
        self.grids().map_or(vec![self.board_span], |grids| grids.start.marks(self.to_grid_squares(squares)))
    }

    /// Converts `squares` from the solver's coordinates to those of the start grid as the file has it.
    pub fn to_grid_squares(&self, squares: &[Square]) -> impl Iterator<Item = Square> {
        let spec = self.grids().map(|grids| grids.spec(self.settings));
        squares.iter().map_while(move |&square| Some(spec.as_ref()?.place_of(square)))
    }

    /// Returns the rows of the winning arrangement, if the file states one.
    pub fn goal(&self) -> Option<&[String]> {
        Some(&self.grids()?.goal.as_ref()?.rows)
    }

    /// Whether both levels were read from the same file.
    pub fn shares_file_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
    }
}

impl Deref for Level {
    type Target = LevelInfo;

    fn deref(&self) -> &LevelInfo {
        let (Self::BuiltIn { info, .. } | Self::Custom { info, .. } | Self::Invalid { info, .. }) = self;
        info
    }
}

impl DerefMut for Level {
    fn deref_mut(&mut self) -> &mut LevelInfo {
        let (Self::BuiltIn { info, .. } | Self::Custom { info, .. } | Self::Invalid { info, .. }) = self;
        info
    }
}

impl LevelInfo {
    /// Returns the level's name, if a `level` table of pargate.toml can use it. That is so for a level without an id of
    /// its own, unless the name is a number, which would mean the level at that position.
    pub fn name_in_config(&self) -> Option<&str> {
        self.name.as_deref().filter(|name| self.is_numbered && name.parse::<usize>().is_err())
    }

    /// Returns ` (name)`, or an empty string if the level has no name that differs from its id.
    pub fn name_in_brackets(&self) -> String {
        let name = self.name.as_ref().filter(|&name| *name != self.id);
        name.map_or_else(String::new, |name| format!(" ({})", clip(name, 60)))
    }

    /// Returns the id followed by any name, for use in messages.
    pub fn title(&self) -> String {
        format!("{}{}", clip(&self.id, 60), self.name_in_brackets())
    }

    /// Returns the number of the line on which the level starts, or `None` if code built the level.
    pub fn line(&self) -> Option<usize> {
        self.source.line_in_file(self.at.start())
    }

    /// Returns the par that the file states.
    pub fn par(&self) -> Option<u32> {
        self.par.as_ref().map(|par| par.value)
    }

    /// Returns the edit with which `--fix` would write `par`, or the reason why it cannot.
    pub fn edit_for(&self, par: u32) -> Result<&TextEdit, FixError> {
        let ParEdit { edit, ceiling } = self.par_edit.as_ref().map_err(FixError::clone)?;
        ceiling.filter(|&ceiling| par > ceiling).map_or(Ok(edit), |ceiling| Err(FixError::AboveNextStar(ceiling)))
    }
}
