//! A level as its file states it.

use std::sync::Arc;

use pargate_solver::{Board, Kind};

use super::{Drawing, Finding, Source, Span};

#[derive(Debug)]
pub(crate) struct Level {
    pub source: Arc<Source>,
    /// Where the level starts.
    pub at: Span,
    pub id: String,
    pub name: Option<String>,
    pub kind: Option<Kind>,
    pub drawing: Drawing,
    /// `None` only if a finding says why.
    pub board: Option<Board>,
    pub par: Option<Stated<u32>>,
    pub solution: Option<Stated<String>>,
    pub findings: Vec<Finding>,
}

/// A value, and where the file states it.
#[derive(Debug, Clone)]
pub(crate) struct Stated<T> {
    pub value: T,
    pub span: Span,
}

impl Level {
    pub fn new(source: &Arc<Source>, at: Span, id: String) -> Self {
        Self {
            source: Arc::clone(source),
            at,
            id,
            name: None,
            kind: None,
            drawing: Drawing { span: at, rows: Vec::new() },
            board: None,
            par: None,
            solution: None,
            findings: Vec::new(),
        }
    }

    /// The value, or `None` with the fault kept as a finding.
    pub fn note<T>(&mut self, read: Result<T, Finding>) -> Option<T> {
        read.map_err(|finding| self.findings.push(finding)).ok()
    }

    pub fn line(&self) -> usize {
        self.source.line(self.at.start())
    }

    pub fn par(&self) -> Option<u32> {
        self.par.as_ref().map(|par| par.value)
    }
}
