//! JUnit XML, for other CI systems: a suite for each file, and a test for each level.

use std::io;
use std::path::Path;
use std::time::Duration;

use pargate_levels::finding::Severity;
use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::writer::ElementWriter;

use super::run::Run;
use super::{human, problems, repository};
use crate::explain::diagnostic::Diagnostic;
use crate::explain::verdicts;
use crate::gate::verdict::{self, Checked, Status};
use crate::sanitize;

type Writer = quick_xml::Writer<Vec<u8>>;
type Element<'a> = ElementWriter<'a, Vec<u8>>;

struct Suite {
    file: String,
    cases: Vec<Case>,
}

struct Case {
    name: String,
    outcome: Outcome,
    message: String,
    code: &'static str,
    details: String,
    time: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Passed,
    /// A known failure.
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
        let if_wrong = if diagnostic.code.is_some() { Outcome::Failure } else { Outcome::Error };
        let case = Case::new(&diagnostic.subject, if_wrong, std::slice::from_ref(&diagnostic));
        Suite { file: diagnostic.file().into(), cases: vec![case] }
    };
    let mut suites: Vec<_> = problems::of_files(run).into_iter().map(of_file).collect();
    let mut cases =
        verdicts::levels(&run.levels).map(|(checked, diagnostics)| Case::of_level(run, checked, &diagnostics));
    for own in verdict::by_file(&run.levels) {
        suites.push(Suite { file: own[0].level.source.name.clone(), cases: cases.by_ref().take(own.len()).collect() });
    }
    suites
}

impl Case {
    fn new(name: &str, if_wrong: Outcome, diagnostics: &[Diagnostic]) -> Self {
        let main = diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error);
        Self {
            name: sanitize::line(name),
            outcome: if main.is_some() { if_wrong } else { Outcome::Passed },
            message: main.map(|main| sanitize::line(&main.message)).unwrap_or_default(),
            code: main.and_then(|main| main.code).unwrap_or("unreadable"),
            details: diagnostics.iter().map(human::plain).collect::<Vec<_>>().join("\n\n"),
            time: None,
        }
    }

    fn of_level(run: &Run, checked: &Checked, diagnostics: &[Diagnostic]) -> Self {
        let status = checked.verdict.status();
        let if_wrong = if status == Status::Undecided { Outcome::Error } else { Outcome::Failure };
        let mut case = Self::new(&checked.level.id, if_wrong, diagnostics);
        case.time = run.time.map(|_| checked.verdict.time());
        if checked.is_expected() {
            case.outcome = Outcome::Skipped;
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
    // Readers take a class's name for Java's, and part it into packages at its dots.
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
    if case.outcome == Outcome::Passed && case.details.is_empty() {
        element.write_empty()?;
    } else {
        element.write_inner_content(|writer| write_outcome(writer, case))?;
    }
    Ok(())
}

fn write_outcome(writer: &mut Writer, case: &Case) -> io::Result<()> {
    let message = ("message", case.message.as_str());
    let fault = [message, ("type", case.code)];
    if case.outcome == Outcome::Skipped {
        writer.create_element("skipped").with_attribute(message).write_empty()?;
    }
    let element = match case.outcome {
        Outcome::Passed | Outcome::Skipped => writer.create_element("system-out"),
        Outcome::Failure => writer.create_element("failure").with_attributes(fault),
        Outcome::Error => writer.create_element("error").with_attributes(fault),
    };
    element.write_text_content(BytesText::new(&case.details))?;
    Ok(())
}

fn with_counts<'a>(element: Element<'a>, cases: &[&Case]) -> Element<'a> {
    let count = |outcome| cases.iter().filter(|case| case.outcome == outcome).count();
    let counts = [
        ("tests", cases.len()),
        ("skipped", count(Outcome::Skipped)),
        ("failures", count(Outcome::Failure)),
        ("errors", count(Outcome::Error)),
    ];
    counts.into_iter().fold(element, |element, (name, count)| element.with_attribute((name, &*count.to_string())))
}

fn with_time(element: Element, time: Option<Duration>) -> Element {
    let seconds = time.map(|time| format!("{:.3}", time.as_secs_f64()));
    element.with_attributes(seconds.as_deref().map(|seconds| ("time", seconds)))
}
