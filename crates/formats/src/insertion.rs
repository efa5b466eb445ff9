//! Where a new member goes in a map, and how it is spelled there: like its neighbor.

use crate::edit::TextEdit;
use crate::source_text::{Source, Span};
use crate::tree::Member;

/// The member that a new par goes before: the board, or else the last.
pub(super) fn next_member<'m, 'a>(members: impl Iterator<Item = &'m Member<'a>> + Clone) -> Option<&'m Member<'a>> {
    let is_large = |member: &&Member| member.node.scalar().is_none_or(|text| text.contains('\n'));
    members.clone().find(is_large).or(members.last())
}

/// What stands before a key, and between it and its value.
#[derive(Clone, Copy)]
pub(super) struct Spelling<'a> {
    pub open: &'a str,
    pub close: &'a str,
}

impl<'a> Spelling<'a> {
    pub const JSON: Self = Self { open: "\"", close: "\": " };

    /// `None` unless the file has the member as a key, then `:` or `=`, and then its value.
    pub fn of(source: &'a Source, member: &Member) -> Option<Self> {
        let text = &source.text[member.start as usize..];
        let from_key = text.trim_start_matches(['[', '"', '\'']);
        let after_key = from_key.strip_prefix(&*member.key)?;
        let rest = after_key.trim_start_matches([']', '"', '\'', ' ', '\t']).strip_prefix([':', '='])?;
        let is_spaced = rest.starts_with([' ', '\t']);
        let close = &after_key[..after_key.len() - rest.len() + usize::from(is_spaced)];
        let close = if rest.starts_with(['\r', '\n']) && close == "\":" { Self::JSON.close } else { close };
        Some(Self { open: &text[..text.len() - from_key.len()], close })
    }

    /// The keys of `path`, each but the first in braces of its own.
    pub fn edit(self, at: Span, path: &[&str]) -> TextEdit {
        let spelled = |&key: &&str| {
            let quoted = serde_json::Value::from(key).to_string();
            format!("{}{}{}", self.open, &quoted[1..quoted.len() - 1], self.close)
        };
        let keys: Vec<_> = path.iter().map(spelled).collect();
        TextEdit::new(at, keys.join("{"), "}".repeat(path.len() - 1))
    }

    /// Among members that commas part.
    pub fn in_braces(self, source: &Source, next: &Member, path: &[&str]) -> TextEdit {
        let before = &source.text[..next.start as usize];
        let is_tight = self.close.ends_with(':') && !before.ends_with(' ');
        let mut edit = self.edit(Span::at(before.len()), path);
        edit.after.push(',');
        edit.after += line_break_before(before).unwrap_or(if is_tight { "" } else { " " });
        edit
    }

    /// Among members that each have a line.
    pub fn in_lines(self, source: &Source, next: &Member, path: &[&str]) -> TextEdit {
        let start = next.start as usize;
        let lead = &source.text[source.line_range(source.line(start)).start..start];
        let mut edit = self.edit(Span::at(start), path);
        edit.after += line_end(source);
        // In YAML, the first member of a list's item follows a dash.
        edit.after.extend(lead.chars().map(|it| if it == '\t' { it } else { ' ' }));
        edit
    }
}

/// The line end and the indentation that `text` ends in.
pub(super) fn line_break_before(text: &str) -> Option<&str> {
    let line = text.trim_end_matches([' ', '\t']).strip_suffix('\n')?;
    Some(&text[line.strip_suffix('\r').unwrap_or(line).len()..])
}

/// That of the file's first line.
pub fn line_end(source: &Source) -> &'static str {
    if source.text[source.line_range(1).end..].starts_with('\r') { "\r\n" } else { "\n" }
}
