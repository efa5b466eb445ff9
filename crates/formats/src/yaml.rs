//! Parses YAML, with anchors, aliases and merge keys. A file of several documents becomes a list.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, StrInput};

use crate::document::Document;
use crate::edit::{EditError, Editor, TextEdit};
use crate::error::SyntaxError;
use crate::insertion::{self, KeyStyle};
use crate::limits::{FormatLimit, MAX_DEPTH, MAX_VALUES};
use crate::source_text::{Source, Span};
use crate::tree::{Member, Node};
use crate::{comments, yaml_types};

pub(crate) fn parse(source: &Source) -> Result<Document<'_>, SyntaxError> {
    let text = &source.text;
    let offsets = if text.is_ascii() { Vec::new() } else { text.char_indices().map(|(at, _)| at as u32).collect() };
    let Stream { mut documents, scalars, .. } = parse_stream(text, text, offsets)?;
    let root = if documents.len() == 1 { documents.remove(0) } else { Node::list(documents) };
    Ok(Document { comments: comments::between_scalars(text, scalars), ..Document::new(root, YamlEditor) })
}

/// The content of a YAML file.
pub(crate) struct Stream<'a> {
    /// The documents that are not empty.
    pub documents: Vec<Node<'a>>,
    /// The ranges of the keys and the scalar values, in order.
    pub scalars: Vec<Range<usize>>,
    /// The offset of the first string that is written as a block, after `|` or `>`.
    pub first_block: Option<usize>,
}

/// Parses `standard`, which is the file's `text` or a rewriting of it in standard YAML. `offsets` has the byte offset in
/// `text` of each character of `standard`, and may be empty if that is the character's index.
pub(crate) fn parse_stream<'a>(text: &'a str, standard: &str, offsets: Vec<u32>) -> Result<Stream<'a>, SyntaxError> {
    let parser = Parser::new_from_str(standard);
    let mut builder = TreeBuilder {
        text,
        parser,
        offsets,
        anchors: HashMap::new(),
        scalars: Vec::new(),
        first_block: None,
        values: 0,
        deepest: 0,
    };
    let mut documents = Vec::new();
    loop {
        match builder.next()? {
            (Event::StreamEnd, _) => break,
            (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
            (event, span) => documents.push(builder.node(event, span, 0)?),
        }
    }
    documents.retain(|document| !document.is_null());
    Ok(Stream { documents, scalars: builder.scalars, first_block: builder.first_block })
}

/// Builds the tree by recursive descent over the parser's events.
struct TreeBuilder<'a, 'p> {
    text: &'a str,
    parser: Parser<'p, StrInput<'p>>,
    /// The byte offset of each character, since the parser reports positions in characters. The table is empty if the
    /// text is ASCII.
    offsets: Vec<u32>,
    anchors: HashMap<usize, Anchored<'a>>,
    /// The ranges of the scalars, from which the comments are found afterwards.
    scalars: Vec<Range<usize>>,
    first_block: Option<usize>,
    /// The number of values so far. An alias counts as all the values that it repeats, which guards against exponential
    /// expansion (the "billion laughs" attack).
    values: usize,
    /// The greatest depth so far inside the value that is being read.
    deepest: usize,
}

/// A value that has an anchor.
struct Anchored<'a> {
    node: Node<'a>,
    /// The nesting depth inside the value, which adds to the depth of each alias to it.
    height: usize,
}

impl<'a, 'p> TreeBuilder<'a, 'p> {
    fn offset(&self, marker: Marker) -> usize {
        if self.offsets.is_empty() {
            return marker.index().min(self.text.len());
        }
        self.offsets.get(marker.index()).map_or(self.text.len(), |&offset| offset as usize)
    }

    fn next(&mut self) -> Result<(Event<'p>, Span), SyntaxError> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => {
                let start = self.offset(span.start);
                Ok((event, Span::new(start..self.offset(span.end).max(start))))
            }
            Some(Err(error)) => Err(SyntaxError::malformed(self.offset(*error.marker()), error.info())),
            None => Err(SyntaxError::malformed(self.text.len(), "it ends too early")),
        }
    }

    /// Counts `values` more values at `depth`, and fails if either limit is exceeded.
    fn count(&mut self, values: usize, depth: usize, at: Span) -> Result<(), SyntaxError> {
        self.values += values;
        self.deepest = self.deepest.max(depth);
        if self.values > MAX_VALUES {
            return Err(SyntaxError::OverLimit(FormatLimit::Values));
        }
        if depth > MAX_DEPTH { Err(SyntaxError::too_deep(at.start())) } else { Ok(()) }
    }

    fn node(&mut self, first: Event<'p>, span: Span, depth: usize) -> Result<Node<'a>, SyntaxError> {
        let deepest_before = std::mem::take(&mut self.deepest);
        self.count(1, depth, span)?;
        let (node, anchor) = match first {
            Event::Scalar(value, style, anchor, tag) => {
                let is_plain = style == ScalarStyle::Plain;
                if matches!(style, ScalarStyle::Literal | ScalarStyle::Folded) {
                    self.first_block.get_or_insert(span.start());
                }
                let may_be_omitted = is_plain && (value.is_empty() || value == "~");
                if !may_be_omitted {
                    self.scalars.push(span.range());
                }
                (yaml_types::scalar(&value, &self.text[span.range()], span, is_plain, tag.as_deref()), anchor)
            }
            Event::SequenceStart(anchor, tag) => {
                (self.list(span, depth)?.tagged(yaml_types::collection(tag.as_deref())), anchor)
            }
            Event::MappingStart(anchor, tag) => {
                (self.map(span, depth)?.tagged(yaml_types::collection(tag.as_deref())), anchor)
            }
            Event::Alias(anchor) => (self.alias(anchor, span, depth)?, 0),
            _ => return Err(SyntaxError::malformed(span.start(), "a value is missing")),
        };
        if anchor > 0 {
            self.count(node.weight(), depth, span)?;
            self.anchors.insert(anchor, Anchored { node: node.clone(), height: self.deepest - depth });
        }
        self.deepest = self.deepest.max(deepest_before);
        Ok(node)
    }

    fn alias(&mut self, anchor: usize, span: Span, depth: usize) -> Result<Node<'a>, SyntaxError> {
        let Some(Anchored { node, height }) = self.anchors.get(&anchor) else {
            return Err(SyntaxError::malformed(span.start(), "this alias refers to a value that contains it"));
        };
        let node = node.clone();
        let height = *height;
        self.count(node.weight(), depth + height, span).map(|()| node)
    }

    /// Returns the span to give an omitted value, which is just after its key's colon.
    fn after_colon(&self, key: Span) -> Span {
        Span::at(key.end() + usize::from(self.text[key.end()..].starts_with(':')))
    }

    fn list(&mut self, start: Span, depth: usize) -> Result<Node<'a>, SyntaxError> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd, _) => break,
                (event, span) => items.push(self.node(event, span, depth + 1)?),
            }
        }
        let list = Node::list(items);
        Ok(Node { span: if list.items().is_empty() { start } else { start.join(list.span) }, ..list })
    }

    fn map(&mut self, start: Span, depth: usize) -> Result<Node<'a>, SyntaxError> {
        let mut members = Vec::new();
        let mut merged = Vec::new();
        let mut whole = start;
        loop {
            let (event, key_span) = self.next()?;
            if matches!(event, Event::MappingEnd) {
                break;
            }
            let key_node = self.node(event, key_span, depth + 1)?;
            let written = if key_node.is_container() { key_node.span } else { key_span };
            let key = key_node.scalar().map_or(self.text[written.range()].into(), |key| Cow::Owned(key.into()));
            let (event, span) = self.next()?;
            let is_alias = matches!(event, Event::Alias(_));
            let mut node = self.node(event, span, depth + 1)?;
            if node.is_null() && !self.text[span.range()].starts_with(['~', 'n', 'N']) {
                node.span = self.after_colon(key_span);
            }
            whole = whole.join(if is_alias { span } else { node.span });
            if key == "<<" && node.is_container() {
                merged.extend(node.items().iter().chain([&node]).flat_map(Node::members).cloned());
            } else {
                members.push(Member::at(key_span.start() as u32, key, node).with_typed_key(key_node));
            }
        }
        if !merged.is_empty() {
            let mut keys: HashSet<_> = members.iter().map(|member| member.key.clone()).collect();
            members.extend(merged.into_iter().filter(|member| keys.insert(member.key.clone())));
        }
        Ok(Node::map(Span::new(start.start()..whole.end()), members))
    }
}

struct YamlEditor;

impl Editor for YamlEditor {
    fn change(&self, source: &Source, _: &Node, old: &Node, edit: TextEdit) -> Result<TextEdit, EditError> {
        // An anchored value may have aliases, which would change with it.
        let word_before = source.text[..old.span.start()].split_whitespace().next_back();
        if word_before.is_some_and(|word| word.starts_with('&')) { Err(EditError::Shared) } else { Ok(edit) }
    }

    fn add(&self, source: &Source, holder: &Node, path: &[&str]) -> Result<TextEdit, EditError> {
        // A member that comes from a merge key is written elsewhere in the file.
        let own = holder.members().iter().filter(|member| member.start as usize >= holder.span.start());
        let next = insertion::next_member(own).ok_or(EditError::ByHand("add `par: -1` to the level"))?;
        let plain = KeyStyle { open: "", close: ": " };
        if !source.text[holder.span.start()..].starts_with('{') {
            return Ok(plain.in_lines(source, next, path));
        }
        let quoted = KeyStyle::of(source, next).filter(|style| style.open == "\"");
        Ok(quoted.unwrap_or(plain).in_braces(source, next, path))
    }
}
