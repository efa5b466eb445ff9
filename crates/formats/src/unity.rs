//! Parses Unity's text assets, which are a dialect of YAML.
//!
//! An asset has one document for each object. A game's own data is in the objects of the class `MonoBehaviour`, which
//! includes every `ScriptableObject`. The tree is the fields of the only such object, or a map of several by name.
//! Arrays that Unity packs into hexadecimal digits stay strings here, because the file does not give their type.

use std::collections::HashMap;

use crate::document::Document;
use crate::edit::{EditError, Editor, TextEdit};
use crate::error::SyntaxError;
use crate::source_text::{Source, Span};
use crate::string::{Text, offset_in};
use crate::tree::{Member, Node, Value};
use crate::yaml::{self, Stream};

/// The last of the engine's own fields in a `MonoBehaviour`. The script's fields follow it.
const LAST_ENGINE_FIELD: &str = "m_EditorClassIdentifier";
const HEADER_LINES: usize = 2;
/// The fewest digits in a row of a board.
const MIN_ROW_DIGITS: usize = 3;

/// Returns whether the text starts with the two directives that Unity writes.
pub(crate) fn has_header(text: &str) -> bool {
    text.starts_with("%YAML") && text.lines().nth(1).is_some_and(|line| line.starts_with("%TAG !u!"))
}

pub(crate) fn parse(source: &Source) -> Result<Document<'_>, SyntaxError> {
    let (standard, offsets) = to_standard_yaml(&source.text);
    let stream = yaml::parse_stream(&source.text, &standard, offsets)?;
    reject_what_unity_lacks(&source.text, &stream)?;
    let mut scripts: Vec<_> = stream.documents.into_iter().filter_map(script).collect();
    scripts.iter_mut().for_each(|(_, fields)| restore_strings(&source.text, fields));
    let root = if scripts.len() == 1 { scripts.remove(0).1 } else { by_name(scripts) };
    Ok(Document::new(root, UnityEditor))
}

/// Rewrites the lines that standard YAML rejects. Also returns the offset in `text` of each character of the result.
fn to_standard_yaml(text: &str) -> (String, Vec<u32>) {
    let mut standard = String::with_capacity(text.len());
    let mut offsets = Vec::with_capacity(text.len());
    let mut last_indent = 0;
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let start = offset_in(text, line);
        // A string that ends with a line break has its closing quote at the start of a line.
        if line.starts_with(['\'', '"']) {
            standard.extend(std::iter::repeat_n(' ', last_indent + 1));
            offsets.extend(std::iter::repeat_n(start as u32, last_indent + 1));
        }
        if !line.trim().is_empty() {
            last_indent = line.len() - line.trim_start_matches([' ', '-']).len();
        }
        // Unity declares its tag once for all documents, and may write `stripped` after an anchor. Neither is needed.
        let dropped = match line {
            _ if index < HEADER_LINES => 0..line.trim_end().len(),
            _ if line.starts_with("--- !u!") => "---".len()..line.trim_end().len(),
            _ => 0..0,
        };
        for (at, character) in line.char_indices().filter(|(at, _)| !dropped.contains(at)) {
            standard.push(character);
            offsets.push((start + at) as u32);
        }
    }
    (standard, offsets)
}

/// Rejects comments and block strings. Unity reads their marks as part of a string, so the game would get another value
/// than the gate.
fn reject_what_unity_lacks(text: &str, Stream { scalars, first_block, .. }: &Stream) -> Result<(), SyntaxError> {
    let starts = std::iter::once(0).chain(scalars.iter().map(|scalar| scalar.end));
    let ends = scalars.iter().map(|scalar| scalar.start).chain([text.len()]);
    let comment = starts.zip(ends).find_map(|(start, end)| Some(start + text.get(start..end)?.find('#')?));
    let why = "Unity has no comments and no block strings, so this must be in quotes";
    first_block.or(comment).map_or(Ok(()), |at| Err(SyntaxError::malformed(at, why)))
}

/// Returns the name and the script's own fields of a `MonoBehaviour`, or `None` for an object of another class.
fn script(document: Node<'_>) -> Option<(String, Node<'_>)> {
    let Value::Map(classes) = document.value else { return None };
    let object = classes.into_iter().find(|class| class.key == "MonoBehaviour")?.node;
    let name = object.get("m_Name").and_then(Node::scalar).unwrap_or_default().to_owned();
    let Value::Map(fields) = object.value else { return None };
    let engine_fields = fields.iter().position(|field| field.key == LAST_ENGINE_FIELD).map_or(0, |last| last + 1);
    let fields: Vec<_> = fields.into_iter().skip(engine_fields).collect();
    let start = fields.first().map_or(object.span.end(), |first| first.start as usize);
    Some((name, Node::map(Span::new(start..object.span.end()), fields)))
}

/// Returns a map of the scripts. One whose name is missing or is not unique has its position from 1 added to its key.
fn by_name(scripts: Vec<(String, Node<'_>)>) -> Node<'_> {
    let mut uses = HashMap::<String, usize>::new();
    scripts.iter().for_each(|(name, _)| *uses.entry(name.clone()).or_default() += 1);
    let span = scripts.iter().map(|(_, fields)| fields.span).reduce(Span::join).unwrap_or(Span::at(0));
    let member = |((name, fields), position): ((String, _), usize)| {
        let is_unique = !name.is_empty() && uses[&name] == 1;
        Member::new(if is_unique { name } else { format!("{name}#{position}") }, fields)
    };
    Node::map(span, scripts.into_iter().zip(1..).map(member).collect())
}

/// Turns rows such as `- 11111` back into strings. Unity puts no quotes around a string of digits, and it never writes
/// an array of integers as a list.
fn restore_strings<'a>(text: &'a str, node: &mut Node<'a>) {
    let is_row = |item: &Node| {
        let spelling = &text[item.span.range()];
        spelling.len() >= MIN_ROW_DIGITS && spelling.bytes().all(|byte| byte.is_ascii_digit())
    };
    let has_rows = node.is_list() && node.items().iter().all(|item| is_row(item) || item.as_text().is_some());
    for child in node.children_mut() {
        if has_rows && is_row(child) {
            *child = Node::text(Text::verbatim(&text[child.span.range()], child.span.start()));
        }
        restore_strings(text, child);
    }
}

struct UnityEditor;

impl Editor for UnityEditor {
    fn change(&self, source: &Source, _: &Node, old: &Node, edit: TextEdit) -> Result<TextEdit, EditError> {
        // An element of a packed array is a number whose text in the file is hexadecimal.
        let is_packed = matches!(&old.value, Value::Number(number) if *number != source.text[old.span.range()]);
        if is_packed { Err(EditError::Packed) } else { Ok(edit) }
    }

    fn add(&self, _: &Source, _: &Node, _: &[&str]) -> Result<TextEdit, EditError> {
        // Unity drops a field that the script does not declare.
        Err(EditError::ByHand("give the level's class a field `public int par`, and save the asset again in Unity"))
    }
}
