//! A whole text collection that stands in one string of another format.

use std::path::Path;

use pargate_formats::document::Document;
use pargate_formats::edit::OnlyChanges;
use pargate_formats::source_text::{Source, Span};
use pargate_formats::string::{Decoded, Text};
use pargate_formats::tree::{Member, Node, Value};

use crate::config::settings::Settings;
use crate::limits::Limit;
use crate::parsed::Parsed;

/// Reads `string` as a text collection, with each span in the file that has the string.
pub(crate) fn parse<'a>(string: &Text, settings: &Settings) -> Result<Parsed<'a>, Limit> {
    let source = Source::new(Path::new(""), string.as_str().into());
    let Parsed { document, layout, unread } = super::parse(&source, settings)?;
    let outer = Outer(string);
    let editor = OnlyChanges("write `Par: -1` below the board, or set `par-policy = \"solvable\"` in pargate.toml");
    let comments = document.comments.iter().map(|&span| outer.span(span)).collect();
    let unread = unread.into_iter().map(|(span, unread)| (outer.span(span), unread)).collect();
    Ok(Parsed { document: Document { comments, ..Document::new(outer.node(&document.root), editor) }, layout, unread })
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
