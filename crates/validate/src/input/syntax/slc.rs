//! SLC, the Sokoban community's XML. No DOCTYPE is fetched, and no entity that one defines is expanded.
//!
//! Each `<Level>`, however deep, is an item of the root's `levels`. All else is kept under `rest`,
//! so that a level under another name can be found there.

use std::borrow::Cow;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::document::{Document, Format, Layout, Purpose, SyntaxError};
use crate::config::settings::Settings;
use crate::input::doubt::{Doubt, Doubts};
use crate::input::limits::{Limit, MAX_DEPTH, MAX_ELEMENTS};
use crate::input::slot::NoSlot;
use crate::input::string::{Decoded, Text, offset_in};
use crate::input::tree::{Member, Node};
use crate::source::{Source, Span};

pub(super) const FORMAT: Format = Format {
    name: "XML",
    extensions: &["slc", "xml"],
    purpose: Purpose::Levels,
    openings: &["<"],
    is_unmistakable,
    parse,
};

const LEVEL_ATTRIBUTES: [&str; 3] = ["id", "width", "height"];

/// A title such as `<< Easy >>` is neither.
fn is_unmistakable(text: &str) -> bool {
    text.trim_start().starts_with("<?xml") || ["<L>", "<Level", "<Sokoban"].iter().any(|tag| text.contains(tag))
}

fn parse<'a>(source: &'a Source, _: &Settings) -> Result<Document<'a>, SyntaxError> {
    let mut xml = quick_xml::Reader::from_str(&source.text);
    xml.config_mut().expand_empty_elements = true;
    let mut parser = Parser { text: &source.text, xml, levels: Vec::new(), doubts: Doubts::default(), elements: 0 };
    let mut rest = parser.content(0)?.into_members();

    let mut levels = parser.levels;
    // Other XML has elements called `level` too.
    let is_drawn = |level: &Node| {
        level.members().iter().any(|member| member.key == "rows") || source.text[level.span.range()].contains("##")
    };
    if !levels.iter().any(is_drawn) {
        rest.push(Member::new("Level", Node::list(std::mem::take(&mut levels))));
    }
    let members = vec![Member::new("levels", Node::list(levels)), Member::new("rest", Node::map(Span::at(0), rest))];
    let layout = Layout::Collection { has_run_lengths: false };
    let document = Document::new(Node::map(Span::at(0), members), layout, Err(NoSlot::NotInFormat));
    Ok(Document { doubts: parser.doubts, ..document })
}

struct Parser<'a> {
    text: &'a str,
    xml: quick_xml::Reader<&'a [u8]>,
    levels: Vec<Node<'a>>,
    doubts: Doubts,
    elements: usize,
}

/// What is inside an element.
#[derive(Default)]
struct Content<'a> {
    rows: Vec<Node<'a>>,
    /// The elements other than `<L>` and `<Level>`, and text between elements under an empty name.
    others: Vec<Member<'a>>,
    /// Whether it is only text.
    is_leaf: bool,
    span: Span,
}

impl<'a> Parser<'a> {
    /// Reads on to the end of the open element, or of the file.
    fn content(&mut self, depth: usize) -> Result<Content<'a>, SyntaxError> {
        let start = self.position();
        let mut content = Content { is_leaf: true, ..Content::default() };
        let mut text_start = start;
        loop {
            let at = self.position();
            let event = self.xml.read_event().map_err(|error| SyntaxError::malformed(at, error))?;
            if matches!(event, Event::Text(_) | Event::GeneralRef(_) | Event::CData(_)) {
                continue;
            }
            content.is_leaf &= matches!(event, Event::End(_));
            if !content.is_leaf && !self.text[text_start..at].trim().is_empty() {
                content.others.push(Member::new("", self.characters(Span::new(text_start..at))));
            }
            match event {
                Event::Start(_) if depth == MAX_DEPTH => return Err(SyntaxError::too_deep(at)),
                Event::Start(tag) => self.element(&tag, at, depth, &mut content)?,
                Event::Eof if depth > 0 => return Err(SyntaxError::malformed(at, "it ends inside an element")),
                Event::End(_) | Event::Eof => return Ok(Content { span: Span::new(start..at), ..content }),
                Event::Comment(_) => self.check_comment(Span::new(at..self.position())),
                _ => {}
            }
            text_start = self.position();
        }
    }

    fn element(
        &mut self,
        tag: &BytesStart,
        at: usize,
        depth: usize,
        parent: &mut Content<'a>,
    ) -> Result<(), SyntaxError> {
        self.elements += 1;
        if self.elements > MAX_ELEMENTS {
            return Err(SyntaxError::OverLimit(Limit::Elements));
        }
        if self.text[at..self.position()].contains("</") {
            return Err(SyntaxError::malformed(at, "a quotation mark in this tag has no partner"));
        }
        let name = &self.text[at + 1..][..tag.name().as_ref().len()];
        let name = name.split_once(':').map_or(name, |(_, local)| local);
        if name.eq_ignore_ascii_case("L") {
            let row = self.xml.read_to_end(tag.name()).map_err(|error| SyntaxError::malformed(at, error))?;
            parent.rows.push(self.row(Span::new(row.start as usize..row.end as usize)));
            return Ok(());
        }
        let content = self.content(depth + 1)?;
        let span = Span::new(at..self.position());
        if name.eq_ignore_ascii_case("Level") {
            let attributes = attributes(tag, span).map_err(|error| SyntaxError::malformed(at, error))?;
            let level = self.level(span, attributes, content);
            self.levels.push(level);
        } else {
            let node = match (content.is_leaf, self.drawn_attribute(tag)) {
                (true, Some(drawn)) => self.characters(drawn),
                (true, None) => self.characters(content.span),
                (false, _) => Node::map(span, content.into_members()),
            };
            parent.others.push(Member::at(at as u32, name, node));
        }
        Ok(())
    }

    /// An attribute with walls in it says more than the element's own text.
    fn drawn_attribute(&self, tag: &BytesStart) -> Option<Span> {
        let mut attributes = tag.attributes();
        let mut values = attributes.with_checks(false).map_while(Result::ok).map(|attribute| attribute.value);
        let drawn = values.find(|value| value.iter().filter(|&&byte| byte == b'#').count() > 1)?;
        let start = offset_in(self.text, &drawn);
        Some(Span::new(start..start + drawn.len()))
    }

    fn level(&mut self, span: Span, mut members: Vec<Member<'a>>, content: Content<'a>) -> Node<'a> {
        let rows_span = content.rows.iter().map(|row| row.span).reduce(Span::join);
        for other in &content.others {
            let at = other.start as usize;
            let is_among_rows = rows_span.is_some_and(|rows| rows.range().contains(&at));
            let is_drawn =
                |row: &str| row.contains(['#', '@', '$']) && row.chars().all(|it| "#@+$*.-_ \r\n".contains(it));
            if other.node.scalar().is_some_and(|text| is_among_rows || is_drawn(text) && rows_span.is_some()) {
                self.doubts.add(Span::at(at), Doubt::NotARow(other.key.to_string()));
            }
        }
        let mut rest = content.into_members();
        members.extend(take_rows(&mut rest));
        members.push(Member::new("rest", Node::map(span, rest)));
        Node::map(span, members)
    }

    /// A comment that was left open ends where the next one does.
    fn check_comment(&mut self, comment: Span) {
        let inside = &self.text[comment.range()][1..];
        let swallowed = inside.rfind("<!--").map_or("", |second| &inside[..second]);
        if ["</L>", "</l>"].iter().any(|row_end| swallowed.contains(row_end)) {
            self.doubts.add(comment.head(), Doubt::OpenComment);
        }
    }

    /// An element that is empty but for its indentation is an empty row.
    fn row(&self, content: Span) -> Node<'a> {
        let raw = &self.text[content.range()];
        self.characters(if raw.contains('\n') && raw.trim().is_empty() { content.head() } else { content })
    }

    /// An element's text, with its references resolved.
    fn characters(&self, content: Span) -> Node<'a> {
        const CDATA: &str = "<![CDATA[";
        let raw = &self.text[content.range()];
        let inner = raw.strip_prefix(CDATA).and_then(|rest| rest.strip_suffix("]]>"));
        let mut start = content.start() + inner.map_or(0, |_| CDATA.len());
        let mut rest = inner.unwrap_or(raw);
        if !rest.contains('&') {
            return Node::text(Text::verbatim(rest, start));
        }
        let mut decoded = Decoded::default();
        while let Some(first) = rest.chars().next() {
            let semicolon = rest.bytes().take(12).position(|byte| byte == b';').filter(|_| first == '&');
            let (piece, after) = rest.split_at(semicolon.map_or(first.len_utf8(), |semicolon| semicolon + 1));
            decoded.push(&unescape(piece).unwrap_or(piece.into()), Span::new(start..start + piece.len()));
            start += piece.len();
            rest = after;
        }
        Node::text(decoded.finish())
    }

    fn position(&self) -> usize {
        self.xml.buffer_position() as usize
    }
}

impl<'a> Content<'a> {
    /// Texts that follow each other under one name are a list, as the rows are.
    fn into_members(self) -> Vec<Member<'a>> {
        let mut members = Vec::new();
        members.extend((!self.rows.is_empty()).then(|| Member::new("rows", Node::list(self.rows))));
        let mut others = self.others.into_iter().peekable();
        while let Some(mut member) = others.next() {
            let continues = |next: &Member| next.key == member.key && next.node.scalar().is_some();
            let more: Vec<_> = std::iter::from_fn(|| others.next_if(continues)).map(|next| next.node).collect();
            if !more.is_empty() {
                member.node = Node::list(std::iter::once(member.node).chain(more).collect());
            }
            // No element of that name may pass for the rows.
            if member.key == "rows" {
                member.key = "Rows".into();
            }
            members.push(member);
        }
        members
    }
}

/// A level's own rows, or else the first that an element inside it wraps.
fn take_rows<'a>(members: &mut [Member<'a>]) -> Option<Member<'a>> {
    members.iter_mut().find_map(|member| {
        if member.key == "rows" {
            return Some(std::mem::replace(member, Member::new("", Node::list(Vec::new()))));
        }
        take_rows(member.node.members_mut())
    })
}

fn attributes<'a>(tag: &BytesStart, element: Span) -> Result<Vec<Member<'a>>, quick_xml::Error> {
    let mut members: Vec<Member> = Vec::new();
    for attribute in tag.attributes().with_checks(false) {
        // Only what stands before the id has to be well formed.
        if attribute.is_err() && members.iter().any(|member| member.key == "id") {
            break;
        }
        let attribute = attribute?;
        let known =
            LEVEL_ATTRIBUTES.into_iter().find(|name| attribute.key.as_ref().eq_ignore_ascii_case(name.as_bytes()));
        let is_new = |name: &&str| members.iter().all(|member| member.key != *name);
        if let Some(name) = known.filter(is_new).filter(|_| !attribute.value.is_empty()) {
            let raw = String::from_utf8_lossy(&attribute.value);
            let value = unescape(&raw).unwrap_or(Cow::Borrowed(&raw));
            members.push(Member::new(name, Node::text(Text::implied(&value, element.head()))));
        }
    }
    Ok(members)
}
