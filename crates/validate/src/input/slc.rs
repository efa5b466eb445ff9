//! SLC, the Sokoban community's XML. No DOCTYPE is fetched, and no entity that one defines is expanded.

use std::borrow::Cow;

use pargate_solver::{Kind, MAX_SIDE};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::drawing::{Symbol, within_limits};
use super::reader::Reader;
use super::{Drawing, FileError, Level, Span, text};

const MAX_DEPTH: usize = 512;
const NO_PAR: &str = "SLC has no place for a par, so `--fix` cannot mend it: \
    set `par-policy = \"solvable\"` in pargate.toml, or keep the levels as JSON or XSB";

pub(super) fn read(reader: &mut Reader) -> Result<(), FileError> {
    let source = reader.source;
    let mut xml = quick_xml::Reader::from_str(&source.text);
    xml.config_mut().expand_empty_elements = true;
    let (mut depth, mut open) = (0, None);
    loop {
        let start = xml.buffer_position() as usize;
        let at = Span::new(start..start);
        let malformed = |cause: &dyn ToString| {
            FileError::at(source, at, format!("malformed XML: {}", crate::text::clip(&cause.to_string(), 200)))
        };
        let is = |name: &[u8], wanted: &str| name.eq_ignore_ascii_case(wanted.as_bytes());
        match (xml.read_event().map_err(|error| malformed(&error))?, &mut open) {
            (Event::Start(tag), None) if is(tag.local_name().as_ref(), "Level") => {
                depth += 1;
                open = Some((reader.start(at, id(&tag).map_err(|error| malformed(&error))?), Vec::new()));
            }
            (Event::Start(tag), Some((_, rows))) if is(tag.local_name().as_ref(), "L") => {
                let content = xml.read_to_end(tag.name()).map_err(|error| malformed(&error))?;
                if rows.len() <= 2 * MAX_SIDE {
                    rows.push(Span::new(content.start as usize..content.end as usize));
                }
            }
            (Event::Start(_), _) if depth == MAX_DEPTH => return Err(malformed(&"it is nested too deeply")),
            (Event::Start(_), _) => depth += 1,
            (Event::End(tag), _) => {
                depth -= 1;
                if let Some((level, rows)) = open.take_if(|_| is(tag.local_name().as_ref(), "Level")) {
                    reader.add(with_board(reader, level, &rows))?;
                }
            }
            (Event::Eof, _) if depth > 0 => return Err(malformed(&"it ends inside an element")),
            (Event::Eof, _) => return Ok(()),
            _ => {}
        }
    }
}

fn id(tag: &BytesStart) -> Result<Option<String>, quick_xml::Error> {
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute?;
        if attribute.key.as_ref().eq_ignore_ascii_case(b"Id") {
            let raw = String::from_utf8_lossy(&attribute.value);
            return Ok(Some(unescape(&raw).unwrap_or(raw.clone()).into_owned()).filter(|id| !id.is_empty()));
        }
    }
    Ok(None)
}

fn with_board(reader: &Reader, mut level: Level, rows: &[Span]) -> Level {
    let (text, legend) = (&reader.source.text, &reader.config.legend);
    let is_drawn = |row: &Span| !text[row.range()].trim().is_empty();
    let rows = &rows[..rows.iter().rposition(is_drawn).map_or(0, |last| last + 1)];
    let span = rows.iter().copied().reduce(Span::join).unwrap_or(level.at);
    let symbols =
        rows.iter().map(|&row| characters(text, row).map(|(symbol, at)| (text::standard(symbol, legend), at)));
    let drawing = within_limits(span, symbols).and_then(|symbols| Drawing::of_sokoban(span, &symbols, legend));
    level.set_board(Kind::Sokoban, drawing);
    level.par_slot = Err(NO_PAR.into());
    level
}

/// The characters of an element's content, with references resolved.
fn characters(text: &str, content: Span) -> impl Iterator<Item = Symbol<'_>> {
    const CDATA: &str = "<![CDATA[";
    let (mut at, mut end) = (content.start(), content.end());
    if let Some(inner) = text[at..end].strip_prefix(CDATA).and_then(|rest| rest.strip_suffix("]]>")) {
        (at, end) = (at + CDATA.len(), at + CDATA.len() + inner.len());
    }
    std::iter::from_fn(move || {
        let (start, rest) = (at, &text[at..end]);
        let reference = rest.starts_with('&').then(|| rest.bytes().take(12).position(|byte| byte == b';')).flatten();
        at += reference.map_or(rest.chars().next()?.len_utf8(), |semicolon| semicolon + 1);
        let raw = &text[start..at];
        Some((unescape(raw).unwrap_or(Cow::Borrowed(raw)), Span::new(start..at)))
    })
}
