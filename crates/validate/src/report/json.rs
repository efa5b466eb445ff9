//! The report for programs. Users' programs depend on its fields, so a field may be added but never renamed or removed.

use std::collections::BTreeMap;

use pargate_gate::assertions::violation::{Violation, ViolationKind};
use pargate_gate::checked_level::CheckedLevel;
use pargate_gate::marked_board::pairs;
use pargate_gate::messages::diagnostic::{Diagnostic, Place};
use pargate_gate::messages::levels::{UNEXPECTED_STATUS, with_diagnostics};
use pargate_gate::verdict::Status;
use pargate_levels::error::FileError;
use pargate_levels::finding::{Finding, Severity};
use pargate_levels::level::Level;
use pargate_levels::sanitize;
use pargate_levels::text::quote;
use pargate_solver::Solution;
use serde::Serialize;

use super::run::Run;
use crate::store::fix::Fix;
use crate::store::snapshot::Change;

/// A level that code builds has no place in its module, but programs rely on a number for its line and its column.
const START_OF_MODULE: usize = 1;

#[derive(Serialize)]
struct Report<'a> {
    version: u32,
    levels: Vec<LevelEntry<'a>>,
    errors: Vec<ErrorEntry<'a>>,
    summary: BTreeMap<Status, usize>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    warnings: Vec<ErrorEntry<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    skipped: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    excluded: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    stubs: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    fixed: &'a [Fix],
    #[serde(skip_serializing_if = "Option::is_none")]
    snapshot: Option<&'a Change>,
}

#[derive(Serialize)]
struct LevelEntry<'a> {
    file: &'a str,
    line: usize,
    id: &'a str,
    name: Option<&'a str>,
    kind: Option<&'static str>,
    status: Status,
    par: Option<u32>,
    shortest: Option<u32>,
    lower_bound: Option<u32>,
    upper_bound: Option<u32>,
    solution: Option<String>,
    /// The names of the solution's moves. The field is only present under a game's own rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Option<Vec<String>>>,
    /// The number of shortest solutions. The field is only present where it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Option<u64>>,
    work: u64,
    limit: Option<String>,
    blame: Option<Vec<[usize; 2]>>,
    expected: bool,
    findings: Vec<FindingEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    help: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
}

#[derive(Serialize)]
pub(crate) struct FindingEntry {
    code: &'static str,
    severity: Severity,
    message: String,
    line: usize,
    column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
    /// The names of the moves that break an assertion.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<String>>,
    /// The mechanic that a bypass does without.
    #[serde(skip_serializing_if = "Option::is_none")]
    mechanic: Option<String>,
    /// Whether no shorter way leads to a dead end.
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest: Option<bool>,
}

#[derive(Serialize)]
struct ErrorEntry<'a> {
    file: &'a str,
    code: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stack: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
}

impl FindingEntry {
    pub fn new(level: &Level, finding: &Finding) -> Self {
        let source = &level.source;
        let at = finding.spans[0].start();
        let line = source.line_in_file(at);
        Self {
            code: finding.fault.code(),
            severity: finding.fault.severity(),
            message: finding.fault.to_string(),
            line: line.unwrap_or(START_OF_MODULE),
            column: line.map_or(START_OF_MODULE, |_| source.column(at)),
            help: finding.fault.help(level),
            moves: None,
            mechanic: None,
            nearest: None,
        }
    }

    fn of_violation(violation: &Violation, diagnostic: &Diagnostic) -> Self {
        let place = diagnostic.place.as_ref();
        Self {
            code: violation.code(),
            severity: Severity::Error,
            message: diagnostic.message.clone(),
            line: place.map_or(START_OF_MODULE, Place::line),
            column: place.map_or(START_OF_MODULE, Place::column),
            help: joined_help(diagnostic),
            moves: Some(violation.witness.route.moves()),
            nearest: if let ViolationKind::DeadEnd { is_nearest } = violation.kind { Some(is_nearest) } else { None },
            mechanic: if let ViolationKind::Bypass { mechanic, .. } = &violation.kind {
                Some(mechanic.clone())
            } else {
                None
            },
        }
    }
}

fn joined_help(diagnostic: &Diagnostic) -> Option<String> {
    Some(diagnostic.helps.join("; ")).filter(|help| !help.is_empty())
}

fn error_entry(error: &FileError) -> ErrorEntry<'_> {
    ErrorEntry {
        file: &error.file,
        code: error.cause.code(),
        message: error.to_string(),
        line: error.place.as_ref().map(|(source, span)| source.line(span.start())),
        level: None,
        stack: error.cause.notes(),
        help: error.cause.help(),
    }
}

fn rules_error_entry<'a>((level, error): (&'a Level, &'a FileError)) -> ErrorEntry<'a> {
    let message = format!("level {}: {}", quote(&level.id), error.cause);
    ErrorEntry { level: Some(&level.id), message, ..error_entry(error) }
}

pub(super) fn render(run: &Run) -> String {
    to_text(&Report {
        version: 1,
        levels: with_diagnostics(&run.levels)
            .map(|(checked, diagnostics)| level_entry(checked, diagnostics, run.time.is_some()))
            .collect(),
        errors: run.errors.iter().map(error_entry).chain(run.rules_errors().map(rules_error_entry)).collect(),
        summary: Status::ALL.into_iter().map(|status| (status, run.count(status))).collect(),
        warnings: run.warnings.iter().map(error_entry).collect(),
        skipped: &run.skipped,
        excluded: &run.excluded,
        stubs: &run.stubs_read,
        fixed: &run.fixes,
        snapshot: run.snapshot.as_ref(),
    })
}

fn level_entry(checked: &CheckedLevel, diagnostics: Vec<Diagnostic>, timed: bool) -> LevelEntry<'_> {
    let code = checked.rules_error().map_or(checked.status().name(), |error| error.cause.code());
    let is_main = |diagnostic: &Diagnostic| [code, UNEXPECTED_STATUS].contains(&diagnostic.code);
    // The diagnostics have the findings and then the violations, with advice that takes the other levels into account.
    let mut others = diagnostics.iter().filter(|diagnostic| !is_main(diagnostic));
    let entry = |(finding, diagnostic)| FindingEntry {
        help: joined_help(diagnostic),
        ..FindingEntry::new(&checked.level, finding)
    };
    let mut findings: Vec<_> = checked.findings.iter().zip(others.by_ref()).map(entry).collect();
    findings.extend(
        checked.violations.iter().zip(others).map(|(it, diagnostic)| FindingEntry::of_violation(it, diagnostic)),
    );
    let of_status = diagnostics.into_iter().rfind(is_main);
    let (message, help) = of_status.map(|diagnostic| (diagnostic.message, diagnostic.helps)).unzip();
    let level = &checked.level;
    LevelEntry {
        file: &level.source.name,
        line: level.line().unwrap_or(START_OF_MODULE),
        id: &level.id,
        name: level.name.as_deref(),
        kind: level.kind_name(),
        status: checked.status(),
        par: level.par(),
        shortest: checked.shortest(),
        lower_bound: checked.lower_bound(),
        upper_bound: checked.upper_bound(),
        solution: checked.best_solution().map(ToString::to_string),
        moves: level.custom().map(|_| checked.best_solution().map(Solution::moves)),
        solutions: level.settings.counts_solutions.then(|| checked.facts.solution_count()),
        work: checked.work(),
        limit: checked.limit().or_else(|| checked.facts.limits().next()).map(|limit| limit.to_string()),
        blame: checked.diagnosis.blame.as_deref().map(pairs),
        expected: checked.is_known_failure(),
        findings,
        message,
        help: help.unwrap_or_default(),
        seconds: timed.then_some(checked.time().as_secs_f64()),
    }
}

/// Serializes a value as indented JSON that is safe to print.
pub(crate) fn to_text(value: &impl Serialize) -> String {
    sanitize::json(serde_json::to_string_pretty(value).expect("reports are plain data")) + "\n"
}
