//! A level as its file states it.

use std::sync::Arc;

use pargate_solver::{Board, Kind};

use super::edit::Slot;
use super::{Drawing, Finding, Policy, Source, Span, Terms};
use crate::text::{clip, quote};

#[derive(Debug)]
pub(crate) struct Level {
    pub source: Arc<Source>,
    /// Where the level starts, and how many levels come before it in its file.
    pub at: Span,
    pub place: usize,
    pub id: String,
    pub name: Option<String>,
    pub terms: Terms,
    pub kind: Option<Kind>,
    pub drawing: Drawing,
    /// The arrangement that wins, where the level draws one.
    pub goal: Option<Drawing>,
    /// `None` only if a finding says why.
    pub board: Option<Board>,
    pub par: Option<Stated<u32>>,
    /// Where `--fix` writes par, or else what the user can do instead.
    pub par_slot: Result<Slot, String>,
    pub solutions: Vec<Stated<String>>,
    pub findings: Vec<Finding>,
}

/// A value, and where the file states it.
#[derive(Debug, Clone)]
pub(crate) struct Stated<T> {
    pub value: T,
    pub span: Span,
}

/// `3`, `3.0` and `3e0` alike.
pub(super) fn whole_number(text: &str) -> Option<i64> {
    let number: f64 = text.trim().parse().ok()?;
    (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
}

/// `None` if the text says that there is no par.
pub(super) fn par(text: &str, span: Span) -> Result<Option<Stated<u32>>, Finding> {
    match whole_number(text) {
        Some(-1) => Ok(None),
        number => {
            number.and_then(|number| Some(Some(Stated { value: number.try_into().ok()?, span }))).ok_or_else(|| {
                Finding::error("bad-par", span, format!("par is {}, which is not a whole number of steps", quote(text)))
                    .help("write the length of the shortest solution, or -1 and then run `validate --fix`")
            })
        }
    }
}

impl Level {
    pub(super) fn new(source: &Arc<Source>, at: Span, place: usize, terms: Terms, id: String) -> Self {
        Self {
            source: Arc::clone(source),
            at,
            place,
            id,
            name: None,
            terms,
            kind: None,
            drawing: Drawing { span: at, rows: Vec::new() },
            goal: None,
            board: None,
            par: None,
            par_slot: Err(String::new()),
            solutions: Vec::new(),
            findings: Vec::new(),
        }
    }

    /// The value, or `None` with the fault kept as a finding.
    pub(super) fn note<T>(&mut self, read: Result<T, Finding>) -> Option<T> {
        read.map_err(|finding| self.findings.push(finding)).ok()
    }

    pub(super) fn set_par(&mut self, read: Result<Option<Stated<u32>>, Finding>) {
        // A policy that ignores par ignores its faults too.
        self.par = if self.terms.policy == Policy::Solvable { read.ok() } else { self.note(read) }.flatten();
    }

    pub(super) fn set_board(&mut self, kind: Kind, drawing: Result<Drawing, Finding>) {
        (self.kind, self.terms.metric) = (Some(kind), kind.metric(self.terms.metric));
        if let Some(drawing) = self.note(drawing) {
            self.board = self.note(drawing.board(kind, self.goal.as_ref(), &self.terms));
            self.drawing = drawing;
        }
    }

    /// Its id, and its name if that says more.
    pub fn title(&self) -> String {
        let name = self.name.as_ref().filter(|&name| *name != self.id);
        format!("{}{}", clip(&self.id, 60), name.map_or_else(String::new, |name| format!(" ({})", clip(name, 60))))
    }

    pub fn line(&self) -> usize {
        self.source.line(self.at.start())
    }

    pub fn par(&self) -> Option<u32> {
        self.par.as_ref().map(|par| par.value)
    }
}
