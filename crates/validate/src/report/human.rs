//! The report for people, laid out like a compiler's.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use clap::builder::styling::AnsiColor;

use super::diagnostic::{Diagnostic, Place};
use super::excerpt::Excerpt;
use super::{Run, explain, inert, summary};
use crate::gate::Status;
use crate::input::Severity;

/// Stands in for a file name until [`with_place`] replaces it.
const PLACE: &str = "PLACE";

/// The text has colours, which the stream that it is written to removes where they are unwanted.
pub(crate) fn render(run: &Run) -> String {
    let mut text: String = explain::run(run).iter().map(|diagnostic| block(diagnostic) + "\n\n").collect();
    if run.time.is_some() {
        for checked in &run.levels {
            let (level, verdict) = (&checked.level, &checked.verdict);
            let (seconds, name) = (verdict.time.as_secs_f64(), format!("{}: {}", level.source.name, level.id));
            text +=
                &format!("{seconds:9.3} s {:>10} work  {:12}  {}\n", verdict.work, verdict.status, inert::line(&name));
        }
    }
    let passed = run.errors.is_empty() && run.count(Status::Ok) == run.levels.len();
    let style = if passed { AnsiColor::Green } else { AnsiColor::Red }.on_default().bold();
    text + &format!("{style}{}{style:#}\n", summary::line(run))
}

pub(super) fn block(diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(inert::line(&diagnostic.title()));
    let mut group = Group::with_title(diagnostic.code.into_iter().fold(title, |title, code| title.id(code)));
    if let Some(place) = &diagnostic.place {
        let Excerpt { text, first_line, marks } = Excerpt::new(place);
        let labels = std::iter::once(place.label.as_deref()).chain(std::iter::repeat(None));
        let marks = marks.into_iter().zip(labels).map(|(mark, label)| AnnotationKind::Primary.span(mark).label(label));
        group = group.element(Snippet::source(text).path(PLACE).line_start(first_line).fold(false).annotations(marks));
    }
    let notes = diagnostic.notes.iter().map(|note| Level::NOTE.message(inert::line(note)));
    let helps = diagnostic.helps.iter().map(|help| Level::HELP.message(inert::line(help)));
    let text = Renderer::styled().render(&[group.elements(notes.chain(helps))]);
    diagnostic.place.as_ref().and_then(|place| with_place(&text, place)).unwrap_or(text)
}

/// The renderer counts columns in the excerpt, which may be only the middle of a long line.
fn with_place(text: &str, place: &Place) -> Option<String> {
    let (title, rest) = text.split_once('\n')?;
    let (arrow, rest) = rest.split_once(PLACE)?;
    let (name, excerpt) = (inert::line(&place.source.name), rest.split_once('\n')?.1);
    Some(format!("{title}\n{arrow}{name}:{}:{}\n{excerpt}", place.line(), place.column()))
}
