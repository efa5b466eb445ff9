//! JUnit XML, for other CI systems: a suite for each file, and a test for each level.

use std::io;
use std::path::Path;
use std::time::Duration;

use pargate_gate::checked_level::{CheckedLevel, by_file};
use pargate_gate::messages::diagnostic::{Diagnostic, STALE_SNAPSHOT};
use pargate_gate::messages::levels::with_diagnostics;
use pargate_gate::verdict::Status;
use pargate_levels::finding::Severity;
use pargate_levels::sanitize;
use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::writer::ElementWriter;

use super::run::Run;
use super::{human, problems, repository};

type Writer = quick_xml::Writer<Vec<u8>>;
type Element<'a> = ElementWriter<'a, Vec<u8>>;

struct Suite {
    file: String,
    cases: Vec<Case>,
}

struct Case {
    name: String,
    outcome: CaseResult,
    message: String,
    code: &'static str,
    details: String,
    time: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq)]
enum CaseResult {
    Passed,
    /// The level is a known failure.
    Skipped,
    /// Something is proven wrong.
    Failure,
    /// A check could not be made.
    Error,
}

pub(super) fn render(run: &Run) -> String {
    let mut writer = Writer::new_with_indent(Vec::new(), b' ', 4);
    write(&mut writer, &suites(run), run.time).expect("writing to memory cannot fail");
    String::from_utf8(writer.into_inner()).expect("only text was written") + "\n"
}

fn suites(run: &Run) -> Vec<Suite> {
    let of_file = |diagnostic: Diagnostic| {
        let if_wrong = if diagnostic.code == STALE_SNAPSHOT { CaseResult::Failure } else { CaseResult::Error };
        let case = Case::new(&diagnostic.subject, if_wrong, std::slice::from_ref(&diagnostic));
        Suite { file: diagnostic.file.clone(), cases: vec![case] }
    };
    let mut suites: Vec<_> = problems::of_files(run).into_iter().map(of_file).collect();
    let mut cases =
        with_diagnostics(&run.levels).map(|(checked, diagnostics)| Case::of_level(run, checked, &diagnostics));
    for file_levels in by_file(&run.levels) {
        suites.push(Suite {
            file: file_levels[0].level.source.name.clone(),
            cases: cases.by_ref().take(file_levels.len()).collect(),
        });
    }
    suites
}

impl Case {
    /// Creates a case, whose result is `if_wrong` if any of the diagnostics is an error.
    fn new(name: &str, if_wrong: CaseResult, diagnostics: &[Diagnostic]) -> Self {
        let main = diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error);
        Self {
            name: sanitize::line(name),
            outcome: if main.is_some() { if_wrong } else { CaseResult::Passed },
            message: main.map(|main| sanitize::line(&main.message)).unwrap_or_default(),
            code: main.map(|main| main.code).unwrap_or_default(),
            details: diagnostics.iter().map(human::plain).collect::<Vec<_>>().join("\n\n"),
            time: None,
        }
    }

    fn of_level(run: &Run, checked: &CheckedLevel, diagnostics: &[Diagnostic]) -> Self {
        let status = checked.status();
        let if_wrong = if status == Status::Undecided { CaseResult::Error } else { CaseResult::Failure };
        let mut case = Self::new(&checked.level.id, if_wrong, diagnostics);
        case.time = run.time.map(|_| checked.time());
        if checked.is_known_failure() {
            case.outcome = CaseResult::Skipped;
            case.message = format!("{status} as expected");
        }
        case
    }
}

fn write(writer: &mut Writer, suites: &[Suite], time: Option<Duration>) -> io::Result<()> {
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let cases: Vec<_> = suites.iter().flat_map(|suite| &suite.cases).collect();
    let element = writer.create_element("testsuites").with_attribute(("name", "pargate"));
    with_time(with_counts(element, &cases), time)
        .write_inner_content(|writer| suites.iter().try_for_each(|suite| write_suite(writer, suite)))?;
    Ok(())
}

fn write_suite(writer: &mut Writer, suite: &Suite) -> io::Result<()> {
    let name = sanitize::line(&suite.file);
    // JUnit viewers treat the class name as Java's, and split it into packages at its dots.
    let class = name.replace('.', "_");
    let file = repository::path_of(Path::new(&suite.file)).map(|file| sanitize::line(&file));
    let mut place = vec![("classname", class.as_str())];
    place.extend(file.as_deref().map(|file| ("file", file)));

    let element = writer.create_element("testsuite").with_attribute(("name", name.as_str()));
    with_counts(element, &Vec::from_iter(&suite.cases))
        .write_inner_content(|writer| suite.cases.iter().try_for_each(|case| write_case(writer, case, &place)))?;
    Ok(())
}

fn write_case(writer: &mut Writer, case: &Case, place: &[(&str, &str)]) -> io::Result<()> {
    let element = writer.create_element("testcase").with_attribute(("name", case.name.as_str()));
    let element = with_time(element.with_attributes(place.iter().copied()), case.time);
    if case.outcome == CaseResult::Passed && case.details.is_empty() {
        element.write_empty()?;
    } else {
        element.write_inner_content(|writer| write_outcome(writer, case))?;
    }
    Ok(())
}

fn write_outcome(writer: &mut Writer, case: &Case) -> io::Result<()> {
    let message = ("message", case.message.as_str());
    let fault = [message, ("type", case.code)];
    if case.outcome == CaseResult::Skipped {
        writer.create_element("skipped").with_attribute(message).write_empty()?;
    }
    let element = match case.outcome {
        CaseResult::Passed | CaseResult::Skipped => writer.create_element("system-out"),
        CaseResult::Failure => writer.create_element("failure").with_attributes(fault),
        CaseResult::Error => writer.create_element("error").with_attributes(fault),
    };
    element.write_text_content(BytesText::new(&case.details))?;
    Ok(())
}

fn with_counts<'a>(element: Element<'a>, cases: &[&Case]) -> Element<'a> {
    let count = |outcome| cases.iter().filter(|case| case.outcome == outcome).count();
    let counts = [
        ("tests", cases.len()),
        ("skipped", count(CaseResult::Skipped)),
        ("failures", count(CaseResult::Failure)),
        ("errors", count(CaseResult::Error)),
    ];
    counts.into_iter().fold(element, |element, (name, count)| element.with_attribute((name, &*count.to_string())))
}

fn with_time(element: Element, time: Option<Duration>) -> Element {
    let seconds = time.map(|time| format!("{:.3}", time.as_secs_f64()));
    element.with_attributes(seconds.as_deref().map(|seconds| ("time", seconds)))
}
