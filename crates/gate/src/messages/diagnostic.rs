//! One problem, in a form that every report format can render.

use std::sync::Arc;

use pargate_formats::source_text::{Source, Span};
use pargate_levels::error::FileError;
use pargate_levels::finding::{Fault, Finding, Severity};
use pargate_levels::level::Level;
use pargate_levels::sanitize;
use pargate_levels::text::{clip, quote};
use pargate_solver::Square;

/// The code for a snapshot that differs from the levels' answers.
pub const STALE_SNAPSHOT: &str = "stale-snapshot";

/// A message about a level or a file, like a compiler's.
#[derive(Debug, Clone)]
pub struct Diagnostic {
    /// Whether the problem fails the gate.
    pub severity: Severity,
    /// A status or a finding's code, which `pargate explain` looks up.
    pub code: &'static str,
    /// The level or file that `message` is about.
    pub subject: String,
    /// What is wrong.
    pub message: String,
    /// The name of the file that the problem is in.
    pub file: String,
    /// Where the problem is in that file. A level that code builds has no place.
    pub place: Option<Place>,
    /// Further facts, such as a shortest solution.
    pub notes: Vec<String>,
    /// What the user can do about the problem.
    pub helps: Vec<String>,
    /// The cause, if other levels may share it. A list of problems shows only the first with each cause.
    pub(super) cause: Option<String>,
    /// A caption and a board, for a level whose file does not show its board well.
    drawing: Option<(&'static str, Vec<String>)>,
    /// Whether the drawing shows a witness, which no other part of the diagnostic or of the file does.
    pub has_witness: bool,
    /// The unified diff of a stale snapshot.
    diff: Option<String>,
}

/// The part of a file that a diagnostic points at.
#[derive(Debug, Clone)]
pub struct Place {
    /// The file.
    pub source: Arc<Source>,
    /// The spans to underline, starting with the main one. There is at least one.
    pub marks: Vec<Span>,
    /// The text to show beside the main mark.
    pub label: Option<String>,
    /// The span to show around the marks, which is usually the level's board.
    pub context: Span,
}

impl Place {
    /// Returns the line of the main mark, counted from 1.
    pub fn line(&self) -> usize {
        self.source.line(self.marks[0].start())
    }

    /// Returns the column of the main mark, counted from 1.
    pub fn column(&self) -> usize {
        self.source.column(self.marks[0].start())
    }
}

impl Diagnostic {
    /// Creates an error about a level.
    pub fn error(level: &Level, code: &'static str, marks: Vec<Span>, message: String) -> Self {
        let source = &level.source;
        let subject = format!("level {}{}", quote(&level.id), level.name_in_brackets());
        let in_file = Self::about(&source.name, code, message);
        if source.is_generated {
            let drawing = level.board().map(|board| ("its board is", board.rows()));
            return Self { subject: format!("{subject} from {}", source.name), drawing, ..in_file };
        }
        let place = Place { source: Arc::clone(source), marks, label: None, context: level.board_span };
        Self { subject, place: Some(place), ..in_file }
    }

    /// Describes one of a level's findings.
    pub fn of_finding(level: &Level, finding: &Finding) -> Self {
        let is_refusal = matches!(finding.fault, Fault::Refused { .. });
        Self {
            severity: finding.fault.severity(),
            cause: is_refusal.then(|| format!("{}: {}", level.source.name, finding.fault)),
            helps: finding.fault.help(level).into_iter().collect(),
            ..Self::error(level, finding.fault.code(), finding.spans.clone(), finding.fault.to_string())
        }
    }

    /// Describes the failure of the rules on a level.
    pub fn of_rules_error(level: &Level, error: &FileError) -> Self {
        let Self { message, notes, helps, .. } = Self::of_file(error);
        let diagnostic = Self { notes, helps, ..Self::error(level, error.cause.code(), vec![level.at], message) };
        match error.cause.root() {
            Some(root) => diagnostic.caused_by_rules(level, &root),
            None => diagnostic,
        }
    }

    /// Sets the cause to a mistake in the rules that play `level`. Other rules with the same mistake are another cause.
    pub(super) fn caused_by_rules(self, level: &Level, mistake: &str) -> Self {
        let rules = level.custom().map(|custom| custom.rules.path.display().to_string()).unwrap_or_default();
        Self { cause: Some(format!("{rules}: {mistake}")), ..self }
    }

    /// Describes an error about a whole file.
    pub fn of_file(error: &FileError) -> Self {
        let place = |(source, span)| Place { source, marks: vec![span], label: None, context: span };
        Self {
            place: error.place.clone().map(place),
            notes: error.cause.notes(),
            helps: error.cause.help().into_iter().collect(),
            ..Self::about(&error.file, error.cause.code(), error.cause.to_string())
        }
    }

    /// Describes a warning about a whole file.
    pub fn of_warning(warning: &FileError) -> Self {
        Self { severity: Severity::Warning, ..Self::of_file(warning) }
    }

    /// Describes a stale snapshot.
    pub fn of_snapshot(file: &str, diff: &str) -> Self {
        let stale =
            Self::about(file, STALE_SNAPSHOT, "the snapshot is stale: the levels' answers differ from it".into());
        Self { diff: Some(diff.into()), ..stale }
            .help("if the difference is intended, run again with `--update-snapshot`")
    }

    fn about(file: &str, code: &'static str, message: String) -> Self {
        Self {
            severity: Severity::Error,
            code,
            subject: file.into(),
            message,
            file: file.into(),
            place: None,
            cause: None,
            notes: Vec::new(),
            helps: Vec::new(),
            drawing: None,
            has_witness: false,
            diff: None,
        }
    }

    /// Returns the lines of the snapshot's diff, made safe to print. Other diagnostics have none.
    pub fn diff(&self) -> impl Iterator<Item = String> {
        self.diff.iter().flat_map(|diff| diff.lines()).map(|line| sanitize::line(&clip(line, 1000)))
    }

    /// Returns the caption and the board, if there is one and it is small enough to show.
    ///
    /// Each row starts with a bar, because GitHub's runner takes a line that starts with `::` for a command.
    pub fn drawing(&self) -> Option<String> {
        let (caption, rows) = self.drawing.as_ref().filter(|(_, rows)| (1..=40).contains(&rows.len()))?;
        Some(rows.iter().fold((*caption).into(), |text: String, row| text + "\n| " + &sanitize::line(&clip(row, 200))))
    }

    /// Adds the start position as a game's own rules draw it.
    pub fn with_start(self, rows: &[String]) -> Self {
        Self { drawing: Some(("the rules draw it as", rows.into())), ..self }
    }

    /// Adds the drawings of the moves that break an assertion.
    pub(super) fn with_witness(self, caption: &'static str, rows: Vec<String>) -> Self {
        Self { drawing: Some((caption, rows)), has_witness: true, ..self }
    }

    /// Adds the board with an X on each of `boxes`, unless the file's excerpt already shows the board with those
    /// marked.
    pub fn with_blame(self, mut rows: Vec<String>, boxes: &[Square]) -> Self {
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

    /// Returns a copy without the notes, the helps and the drawing.
    pub fn without_details(&self) -> Self {
        Self { notes: Vec::new(), helps: Vec::new(), drawing: None, ..self.clone() }
    }

    /// Downgrades an error to a warning, because its level is a known failure.
    pub fn into_known_failure(self) -> Self {
        if self.severity == Severity::Warning {
            return self;
        }
        Self { severity: Severity::Warning, cause: None, ..self }
            .note("`expect` in pargate.toml makes this a known failure")
    }

    /// Sets the text beside the main mark.
    pub fn label(mut self, label: String) -> Self {
        self.place.iter_mut().for_each(|place| place.label = Some(label.clone()));
        self
    }

    /// Adds a fact.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Adds advice.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.helps.push(help.into());
        self
    }

    /// Returns the first line of the diagnostic.
    pub fn title(&self) -> String {
        format!("{}: {}", self.subject, self.message)
    }
}
