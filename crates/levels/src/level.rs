//! A level as its file states it.

use std::borrow::Cow;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use pargate_formats::edit::TextEdit;
use pargate_formats::source_text::{Source, Span};
use pargate_solver::{Board, BoardError, Kind, LevelSpec, Square};
use serde_json::value::RawValue;

use crate::config::level_settings::LevelSettings;
use crate::config::rules::Rules;
use crate::finding::{Fault, Finding};
use crate::fix_error::FixError;
use crate::text::clip;
use crate::tile_grid::TileGrid;

/// Every kind of level has a [`LevelInfo`], whose fields can be read straight from this type.
#[derive(Debug)]
pub enum Level {
    /// A valid board of Sokoban or sliding tiles. Its par or a stored solution may still have a fault.
    BuiltIn { info: LevelInfo, board: Board, grids: Grids },
    /// A level that its game's own rules play.
    Custom { info: LevelInfo, custom: CustomLevel },
    /// A level that has no valid board, for a reason that is among its findings.
    Invalid { info: LevelInfo, kind: Option<Kind>, grids: Option<Grids> },
}

#[derive(Debug)]
pub struct LevelInfo {
    pub source: Arc<Source>,
    /// Where the level starts.
    pub at: Span,
    /// How many levels come before it in its file.
    pub place: usize,
    pub id: String,
    /// Whether the id is only its position, for want of one of its own.
    pub is_numbered: bool,
    pub name: Option<String>,
    pub settings: LevelSettings,
    /// What to show of the file beside a finding.
    pub board_span: Span,
    pub par: Option<Stated<u32>>,
    pub par_edit: Result<ParEdit, FixError>,
    pub solutions: Vec<Stated<Moves>>,
    pub findings: Vec<Finding>,
}

#[derive(Debug)]
pub struct CustomLevel {
    pub rules: Arc<Rules>,
    /// What `start` is given.
    pub json: Box<RawValue>,
    /// The same value with the types that JSON lacks, if it has any and its host can make them.
    pub typed: Option<Box<RawValue>>,
    /// Its place among the levels that the rules' `levels` returns, if it is one of them.
    pub listed_at: Option<usize>,
}

/// Where `--fix` writes a level's par.
#[derive(Debug, Clone)]
pub struct ParEdit {
    pub(crate) edit: TextEdit,
    /// The limit for the next star, which par may not pass.
    pub(crate) ceiling: Option<u32>,
}

/// A stored solution.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Moves {
    Text(String),
    /// Only a game's own rules have a list of names.
    Names(Vec<String>),
}

impl Moves {
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => text.into(),
            Self::Names(names) => names.join(" ").into(),
        }
    }
}

/// All that a file shows of a board.
#[derive(Debug)]
pub struct Grids {
    pub(crate) kind: Kind,
    pub start: TileGrid,
    /// The arrangement that wins, where the file has one.
    pub goal: Option<TileGrid>,
    pub(crate) size: Size,
}

/// A size in squares, as far as the file states it.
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
    pub value: T,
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
    /// Builds the board, or else makes an invalid level with the finding that says why there is none.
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
        info.findings.insert(0, Finding { fault: Fault::Board(error), marks });
        Self::Invalid { info, kind: Some(grids.kind), grids: Some(grids) }
    }

    pub fn board(&self) -> Option<&Board> {
        if let Self::BuiltIn { board, .. } = self { Some(board) } else { None }
    }

    pub fn custom(&self) -> Option<&CustomLevel> {
        if let Self::Custom { custom, .. } = self { Some(custom) } else { None }
    }

    pub fn grids(&self) -> Option<&Grids> {
        match self {
            Self::BuiltIn { grids, .. } => Some(grids),
            Self::Invalid { grids, .. } => grids.as_ref(),
            Self::Custom { .. } => None,
        }
    }

    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::BuiltIn { board, .. } => Some(board.kind()),
            Self::Invalid { kind, .. } => *kind,
            Self::Custom { .. } => None,
        }
    }

    /// Returns its kind as reports give it.
    pub fn kind_name(&self) -> Option<&'static str> {
        self.custom().map(|_| "custom").or(self.kind().map(Kind::name))
    }

    /// Returns where `squares` of the board are in the file, or the whole board if there are none.
    pub fn marks(&self, squares: &[Square]) -> Vec<Span> {
        self.grids().map_or(vec![self.board_span], |grids| grids.start.marks(self.as_drawn(squares)))
    }

    /// Returns where the rows of its start, as the file has them, show `squares` of the board.
    pub fn as_drawn(&self, squares: &[Square]) -> impl Iterator<Item = Square> {
        let spec = self.grids().map(|grids| grids.spec(self.settings));
        squares.iter().map_while(move |&square| Some(spec.as_ref()?.place_of(square)))
    }

    /// Returns the rows of the arrangement that wins, where the file has one.
    pub fn goal(&self) -> Option<&[String]> {
        Some(&self.grids()?.goal.as_ref()?.rows)
    }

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
    /// Returns its name in brackets after a space, if that says more than its id.
    pub fn name_in_brackets(&self) -> String {
        let name = self.name.as_ref().filter(|&name| *name != self.id);
        name.map_or_else(String::new, |name| format!(" ({})", clip(name, 60)))
    }

    pub fn title(&self) -> String {
        format!("{}{}", clip(&self.id, 60), self.name_in_brackets())
    }

    pub fn line(&self) -> usize {
        self.source.line(self.at.start())
    }

    pub fn par(&self) -> Option<u32> {
        self.par.as_ref().map(|par| par.value)
    }

    /// Returns where `--fix` would write this par.
    pub fn edit_for(&self, par: u32) -> Result<&TextEdit, FixError> {
        let ParEdit { edit, ceiling } = self.par_edit.as_ref().map_err(FixError::clone)?;
        ceiling.filter(|&ceiling| par > ceiling).map_or(Ok(edit), |ceiling| Err(FixError::Reorders(ceiling)))
    }
}
