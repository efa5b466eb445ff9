//! A level as its file states it.

use std::borrow::Cow;
use std::sync::Arc;

use pargate_solver::{Board, BoardError, Kind, LevelSpec, Square};
use serde_json::value::RawValue;

use super::drawing::Drawing;
use super::finding::{Fault, Finding};
use super::slot::{NoSlot, Slot};
use crate::config::rules::Rules;
use crate::config::terms::Terms;
use crate::source::{Source, Span};
use crate::text::clip;

#[derive(Debug)]
pub(crate) struct Level {
    pub source: Arc<Source>,
    /// Where the level starts.
    pub at: Span,
    /// How many levels come before it in its file.
    pub place: usize,
    pub id: String,
    /// Whether that is only its position, for want of an id of its own.
    pub is_numbered: bool,
    /// Its position, where the first release knew it by that. Settings and snapshots still find it so.
    pub former_id: Option<String>,
    pub name: Option<String>,
    pub terms: Terms,
    /// Only for a level that is played by its game's own rules. It then has no kind, pictures or board.
    pub own: Option<OwnLevel>,
    pub kind: Option<Kind>,
    /// Otherwise `None` only if a finding says why.
    pub pictures: Option<Pictures>,
    /// The same. It is built last, once the whole run is known to be within the limits.
    pub board: Option<Board>,
    /// What to show of the file beside a finding.
    pub board_span: Span,
    pub par: Option<Stated<u32>>,
    pub par_slot: Result<Slot, NoSlot>,
    pub solutions: Vec<Stated<Moves>>,
    pub findings: Vec<Finding>,
}

#[derive(Debug)]
pub(crate) struct OwnLevel {
    pub rules: Arc<Rules>,
    /// What `start` is given.
    pub json: Box<RawValue>,
    /// The same with the types that JSON lacks, if it has any and its host can make them.
    pub typed: Option<Box<RawValue>>,
    /// Its place among those that the rules' `levels` returns, if it is one of them.
    pub listed_at: Option<usize>,
}

/// A stored solution.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Moves {
    Text(String),
    /// Only under a game's own rules.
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
pub(crate) struct Pictures {
    pub start: Drawing,
    /// The arrangement that wins, where the file draws one.
    pub goal: Option<Drawing>,
    pub(super) size: Size,
}

/// In squares, as far as the file states it.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Size {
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
pub(crate) struct Stated<T> {
    pub value: T,
    pub span: Span,
}

impl Level {
    fn spec(&self, pictures: &Pictures) -> LevelSpec {
        let Size { width, height } = pictures.size;
        let spec = LevelSpec::new(&pictures.start.rows).kind(self.kind).rules(self.terms.rules()).size(width, height);
        match &pictures.goal {
            Some(goal) => spec.goal(&goal.rows),
            None => spec,
        }
    }

    /// Sets `board`, or adds the finding that says why there is none.
    pub(super) fn build_board(&mut self) {
        let Some(pictures) = &self.pictures else { return };
        match self.spec(pictures).board() {
            Ok(board) => self.board = Some(board),
            Err(error) => {
                let marks = match (&error, &pictures.goal) {
                    (BoardError::BadGoal(_), Some(goal)) => goal.marks(error.squares().iter().copied()),
                    _ => self.marks(error.squares()),
                };
                self.findings.insert(0, Finding { fault: Fault::Board(error), marks });
            }
        }
    }

    /// Whether [`build_board`](Self::build_board) would succeed.
    pub(super) fn has_whole_board(&self) -> bool {
        self.pictures.as_ref().is_some_and(|pictures| self.spec(pictures).board().is_ok())
    }

    /// Where `squares` of the board are in the file, or the whole board if there are none.
    pub fn marks(&self, squares: &[Square]) -> Vec<Span> {
        let Some(pictures) = &self.pictures else { return vec![self.board_span] };
        pictures.start.marks(self.as_drawn(squares))
    }

    /// Where the rows of its start, as the file draws them, show `squares` of the board.
    pub fn as_drawn(&self, squares: &[Square]) -> impl Iterator<Item = Square> {
        let spec = self.pictures.as_ref().map(|pictures| self.spec(pictures));
        squares.iter().map_while(move |&square| Some(spec.as_ref()?.place_of(square)))
    }

    /// The rows of the arrangement that wins, where the file draws one.
    pub fn goal(&self) -> Option<&[String]> {
        Some(&self.pictures.as_ref()?.goal.as_ref()?.rows)
    }

    /// As reports give it.
    pub fn kind_name(&self) -> Option<&'static str> {
        if self.own.is_some() { Some("custom") } else { self.kind.map(Kind::name) }
    }

    /// Its name, in brackets after a space, if that says more than its id.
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

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&*self.id).chain(self.former_id.as_deref())
    }

    /// Where `--fix` would write this par.
    pub fn slot_for(&self, par: u32) -> Result<&Slot, NoSlot> {
        let slot = self.par_slot.as_ref().map_err(NoSlot::clone)?;
        slot.ceiling.filter(|&ceiling| par > ceiling).map_or(Ok(slot), |ceiling| Err(NoSlot::Reorders(ceiling)))
    }

    pub fn shares_file_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
    }
}
