//! One problem, worded once for every format.

use std::sync::Arc;

use pargate_formats::source_text::{Source, Span};
use pargate_levels::error::FileError;
use pargate_levels::finding::{Finding, Severity};
use pargate_levels::level::Level;
use pargate_levels::text::{clip, quote};
use pargate_solver::Square;

use crate::sanitize;

#[derive(Debug, Clone)]
pub(crate) struct Diagnostic {
    pub severity: Severity,
    /// A status or a finding's code.
    pub code: Option<&'static str>,
    /// The level or file that `message` is about.
    pub subject: String,
    pub message: String,
    pub place: Option<Place>,
    pub notes: Vec<String>,
    pub helps: Vec<String>,
    /// The board, where the file does not show it well, with the words that lead up to it.
    drawing: Option<(&'static str, Vec<String>)>,
    diff: Option<String>,
}

#[derive(Debug, Clone)]
pub(crate) struct Place {
    pub source: Arc<Source>,
    /// The main one first. Never empty.
    pub marks: Vec<Span>,
    /// Words for the main mark.
    pub label: Option<String>,
    /// What else is worth showing: the board.
    pub context: Span,
}

impl Place {
    pub fn line(&self) -> usize {
        self.source.line(self.marks[0].start())
    }

    pub fn column(&self) -> usize {
        self.source.column(self.marks[0].start())
    }
}

impl Diagnostic {
    pub fn error(level: &Level, code: &'static str, marks: Vec<Span>, message: String) -> Self {
        Self {
            severity: Severity::Error,
            code: Some(code),
            subject: format!("level {}{}", quote(&level.id), level.name_in_brackets()),
            message,
            place: Some(Place { source: Arc::clone(&level.source), marks, label: None, context: level.board_span }),
            notes: Vec::new(),
            helps: Vec::new(),
            drawing: None,
            diff: None,
        }
    }

    pub fn of_finding(level: &Level, finding: &Finding) -> Self {
        Self {
            severity: finding.fault.severity(),
            helps: finding.fault.help().into_iter().collect(),
            ..Self::error(level, finding.fault.code(), finding.marks.clone(), finding.fault.to_string())
        }
    }

    /// The failure of a level's own rules.
    pub fn of_failure(level: &Level, error: &FileError) -> Self {
        let Self { message, notes, helps, .. } = Self::of_file(error);
        Self { notes, helps, ..Self::error(level, error.cause.code(), vec![level.at], message) }
    }

    pub fn of_file(error: &FileError) -> Self {
        let place = |(source, span)| Place { source, marks: vec![span], label: None, context: span };
        Self {
            place: error.place.clone().map(place),
            notes: error.cause.notes(),
            helps: error.cause.help().into_iter().collect(),
            ..Self::about(&error.file, error.cause.to_string())
        }
    }

    pub fn of_warning(warning: &FileError) -> Self {
        Self { severity: Severity::Warning, code: Some(warning.cause.code()), ..Self::of_file(warning) }
    }

    pub fn of_snapshot(file: &str, diff: &str) -> Self {
        let stale = Self::about(file, "the snapshot is stale: the levels' answers differ from it".into());
        Self { code: Some("stale-snapshot"), diff: Some(diff.into()), ..stale }
            .help("if the difference is intended, run again with `--update-snapshot`")
    }

    fn about(file: &str, message: String) -> Self {
        Self {
            severity: Severity::Error,
            code: None,
            subject: file.into(),
            message,
            place: None,
            notes: Vec::new(),
            helps: Vec::new(),
            drawing: None,
            diff: None,
        }
    }

    pub fn file(&self) -> &str {
        self.place.as_ref().map_or(&self.subject, |place| &place.source.name)
    }

    /// The lines of the difference that it is about, if any.
    pub fn diff(&self) -> impl Iterator<Item = String> {
        self.diff.iter().flat_map(|diff| diff.lines()).map(|line| sanitize::line(&clip(line, 1000)))
    }

    /// Its drawing, if it has one of a size to show. Each row starts with a bar, since a runner obeys `::`.
    pub fn drawing(&self) -> Option<String> {
        let (caption, rows) = self.drawing.as_ref().filter(|(_, rows)| (1..=40).contains(&rows.len()))?;
        Some(rows.iter().fold((*caption).into(), |text: String, row| text + "\n| " + &sanitize::line(&clip(row, 200))))
    }

    /// With the start, as a game's own rules draw it.
    pub fn drawn(self, rows: &[String]) -> Self {
        Self { drawing: Some(("the rules draw it as", rows.into())), ..self }
    }

    /// With the board and these boxes on it, unless the file has a line for each row and the marks show them there.
    pub fn marked_on(self, mut rows: Vec<String>, boxes: &[Square]) -> Self {
        let is_shown = |Place { source, context, marks, .. }: &Place| {
            let lines = source.line(context.end()) + 1 - source.line(context.start());
            marks.len() == boxes.len()
                && marks.iter().all(|mark| mark.range().len() == 1)
                && (rows.len()..rows.len() + 3).contains(&lines)
        };
        if self.place.as_ref().is_some_and(is_shown) {
            return self;
        }
        boxes.iter().for_each(|&Square { x, y }| rows[y].replace_range(x..=x, "X"));
        Self { drawing: Some(("on the board, X is to blame", rows)), ..self }
    }

    /// Without its notes, helps and drawing.
    pub fn bare(&self) -> Self {
        Self { notes: Vec::new(), helps: Vec::new(), drawing: None, ..self.clone() }
    }

    /// For a known failure, which fails nothing.
    pub fn into_expected(self) -> Self {
        if self.severity == Severity::Warning {
            return self;
        }
        Self { severity: Severity::Warning, ..self }.note("`expect` in pargate.toml makes this a known failure")
    }

    pub fn label(mut self, label: String) -> Self {
        self.place.iter_mut().for_each(|place| place.label = Some(label.clone()));
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.helps.push(help.into());
        self
    }

    pub fn title(&self) -> String {
        format!("{}: {}", self.subject, self.message)
    }
}
