//! TOML.

use ::toml::Spanned;
use ::toml::de::{DeTable, DeValue};

use super::document::{Document, Editor, Format, Layout, Purpose, SyntaxError};
use super::insertion::{self, Spelling};
use crate::config::settings::Settings;
use crate::input::limits::{Limit, MAX_CODE_BYTES};
use crate::input::slot::{NoSlot, Slot};
use crate::input::string::Text;
use crate::input::tree::{Member, Node, Tag, Value};
use crate::source::{Source, Span};

pub(super) const FORMAT: Format =
    Format { name: "TOML", extensions: &["toml"], purpose: Purpose::Data, openings: &[], is_unmistakable, parse };

fn is_unmistakable(text: &str) -> bool {
    ["'''", "\"\"\"", "= \"", "= [", "=["].iter().any(|mark| text.contains(mark))
}

/// The library limits the depth.
fn parse<'a>(source: &'a Source, _: &Settings) -> Result<Document<'a>, SyntaxError> {
    if source.text.len() > MAX_CODE_BYTES {
        return Err(SyntaxError::OverLimit(Limit::CodeBytes));
    }
    let table = DeTable::parse(&source.text)
        .map_err(|error| SyntaxError::malformed(error.span().unwrap_or_default().start, error.message()))?;
    let root = Node::map(Span::at(0), members(&source.text, table.into_inner()));
    Ok(Document::new(root, Layout::Free, Ok(Box::new(TomlEditor))))
}

fn members<'a>(text: &'a str, table: DeTable<'a>) -> Vec<Member<'a>> {
    let mut members = Vec::with_capacity(table.len());
    for (key, value) in table {
        members.push(Member::at(key.span().start as u32, key.into_inner(), node(text, value)));
    }
    members.sort_by_key(|member| member.start);
    members
}

fn node<'a>(text: &'a str, value: Spanned<DeValue<'a>>) -> Node<'a> {
    let span = Span::new(value.span());
    let spelling = &text[span.range()];
    let as_text = |tag| Node::text(Text::verbatim(spelling, span.start())).tagged(tag);
    let value = match value.into_inner() {
        DeValue::String(string) => Value::Text(Text::spelled(&string, spelling, span.start())),
        DeValue::Integer(_) | DeValue::Float(_) => match Value::number(spelling) {
            Some(number) => number,
            None => return as_text(Tag::NotFinite),
        },
        DeValue::Boolean(truth) => Value::Boolean(truth),
        DeValue::Datetime(_) => return as_text(Tag::Date),
        DeValue::Array(items) => Value::List(items.into_iter().map(|item| node(text, item)).collect()),
        DeValue::Table(table) => Value::Map(members(text, table).into()),
    };
    Node::new(span, value)
}

struct TomlEditor;

impl Editor for TomlEditor {
    fn add(&self, source: &Source, holder: &Node, path: &[&str]) -> Result<Slot, NoSlot> {
        // A member that has a header of its own, or a dotted key, is no neighbor to copy.
        let is_plain = |member: &&Member| {
            let before = source.text[..member.start as usize].trim_end_matches([' ', '\t']);
            !before.ends_with('.') && Spelling::of(source, member).is_some()
        };
        let next = insertion::next_member(holder.members().iter().filter(is_plain));
        let neighbor = next.and_then(|next| Some((next, Spelling::of(source, next)?)));
        let (next, spelling) = neighbor.ok_or(NoSlot::ByHand("write one into the level's table, as -1"))?;
        if source.text[holder.span.range()].starts_with('{') {
            return Ok(spelling.in_braces(source, next, path));
        }
        Ok(Spelling { open: "", close: " = " }.in_lines(source, next, &[&path.join(".")]))
    }
}
