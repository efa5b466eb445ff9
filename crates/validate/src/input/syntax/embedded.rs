//! A whole text collection that stands in one string of another format.

use std::path::Path;

use super::document::{Document, OnlyChanges};
use super::sok;
use crate::config::settings::Settings;

use crate::input::string::{Decoded, Text};
use crate::input::tree::{Member, Node, Value};
use crate::source::{Source, Span};

/// `string` as a text collection, with each span in the file that has the string. `None` past a limit.
pub(in crate::input) fn collection<'a>(string: &Text, settings: &Settings) -> Option<Document<'a>> {
    let source = Source::new(Path::new(""), string.as_str().into());
    let Document { root, layout, remarks, mut doubts, .. } = sok::parse(&source, settings).ok()?;
    let outer = Outer(string);
    doubts.move_spans(|span| outer.span(span));
    let remarks = remarks.iter().map(|lines| lines.iter().map(|line| outer.text(line)).collect()).collect();
    let editor = OnlyChanges("write `Par: -1` below the board, or set `par-policy = \"solvable\"` in pargate.toml");
    Some(Document { remarks, doubts, ..Document::new(outer.node(&root), layout, Ok(Box::new(editor))) })
}

/// Moves what was found in a string to its place in the file.
struct Outer<'s>(&'s Text<'s>);

impl Outer<'_> {
    fn span(&self, span: Span) -> Span {
        self.0.span_of(&self.0.as_str()[span.range()])
    }

    fn text<'a>(&self, text: &Text) -> Text<'a> {
        let span = text.span_of(text.as_str());
        if let Text::Decoded(_) = text {
            return Text::implied(text.as_str(), self.span(span));
        }
        let mut decoded = Decoded::default();
        decoded.append(self.0, &self.0.as_str()[span.range()]);
        decoded.finish()
    }

    fn node<'a>(&self, node: &Node) -> Node<'a> {
        let member = |member: &Member| Member::new(member.key.to_string(), self.node(&member.node));
        let value = match &node.value {
            Value::Text(text) => Value::Text(self.text(text)),
            Value::List(items) => Value::List(items.iter().map(|item| self.node(item)).collect()),
            Value::Map(members) => Value::Map(members.iter().map(member).collect()),
            _ => Value::Null,
        };
        Node::new(self.span(node.span), value)
    }
}
