//! Serializes a level for custom rules.
//!
//! Every rules program gets JSON. The game's own loader may produce types that JSON lacks, such as a tuple or a numeric
//! key, so the built-in hosts also get a *typed form*. Its format is described in
//! `crates/host/runtimes/node/level.mjs`.
//!
//! In the typed form, a map member that cannot be rebuilt becomes a *placeholder*, which raises an error if the rules
//! read it. A level therefore fails only if the missing value matters.

use pargate_formats::format::Format;
use pargate_formats::paths;
use pargate_formats::source_text::{Source, Span};
use pargate_formats::tree::{ComputedKind, Member, Node, Tag, UNKNOWN_KEY, Value};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value as Json, json};

use crate::config::rules::{Rules, RulesLanguage, RulesProgram};
use crate::fields;
use crate::unread::UnreadLevel;

const COMPUTED: &str = "only running the file would show its value";
const FUNCTION: &str = "it is a function";
const MISSING: &str = "a tileset in another file could not be read";
const OPAQUE: &str = "only the game's own code can create it";

/// Returns the typed form of a level, or `None` if JSON is enough. Fails if some part can neither be rebuilt nor
/// replaced by a placeholder.
pub(super) fn typed(
    rules: &Rules,
    source: &Source,
    level: &Node,
) -> Result<Option<Box<RawValue>>, (Span, UnreadLevel)> {
    let unread = |(part, why): (&Node, _)| match why {
        COMPUTED => (part.span.start_point(), UnreadLevel::of_computed(part, None)),
        _ => (part.span.start_point(), UnreadLevel::NotPassable(why)),
    };
    let RulesProgram::Module { language, .. } = rules.program else {
        return lost_in_json(level).map_or(Ok(None), |lost| Err(unread(lost)));
    };
    let godot_numbers = (language == RulesLanguage::GdScript)
        .then(|| if Format::of(source) == Format::Json { GodotNumbers::Floats } else { GodotNumbers::AsWritten });
    let writer = TypedWriter { source, is_for_python: language == RulesLanguage::Python, godot_numbers };
    if let Some(lost) = writer.first_unsupported(level) {
        return Err(unread(lost));
    }
    let has_typed_key = |node: &Node| node.members().iter().any(|member| member.typed_key.is_some());
    let needs_types = |node: &Node| {
        godot_numbers == Some(GodotNumbers::AsWritten)
            || !matches!(node.tag, Tag::Plain | Tag::Object)
            || node.is_computed()
            || has_typed_key(node)
            || node.get(UNKNOWN_KEY).is_some()
    };
    Ok(level.find(&needs_types).map(|_| writer.write(level)))
}

/// Returns the first part that JSON cannot express, with the reason. A `rules-command` has no placeholders, so it must
/// be given the whole level.
fn lost_in_json<'a>(node: &'a Node<'a>) -> Option<(&'a Node<'a>, &'static str)> {
    match (node.tag, node.computed_kind()) {
        (Tag::Ignored, _) => None,
        (_, Some(ComputedKind::Function)) => Some((node, FUNCTION)),
        (_, Some(_)) => Some((node, COMPUTED)),
        (Tag::Opaque, _) => Some((node, OPAQUE)),
        (Tag::InMissingFile, _) => Some((node, MISSING)),
        _ if node.get(UNKNOWN_KEY).is_some() => Some((node, COMPUTED)),
        _ => fields::children(node).find_map(|child| lost_in_json(child.node)),
    }
}

/// Writes the typed form.
struct TypedWriter<'a> {
    source: &'a Source,
    is_for_python: bool,
    /// How numbers arrive, if the module is in GDScript.
    godot_numbers: Option<GodotNumbers>,
}

/// Godot tells ints from floats in a script, but its JSON parser gives only floats.
#[derive(Clone, Copy, PartialEq)]
enum GodotNumbers {
    Floats,
    AsWritten,
}

/// An int of this many digits is exact as a float, which is how the GDScript host first reads a plain number.
const MAX_PLAIN_DIGITS: usize = 15;

/// The typed forms of containers. Their parts are raw JSON, so that each number keeps its spelling.
#[derive(serde::Serialize)]
#[serde(untagged)]
enum Compound {
    List(Vec<Box<RawValue>>),
    Items { r#type: &'static str, items: Vec<Box<RawValue>> },
    Entries { r#type: &'static str, entries: Vec<[Box<RawValue>; 2]> },
}

impl TypedWriter<'_> {
    /// Returns the reason why the runtime cannot rebuild this value itself, without looking at its parts.
    fn why_unsupported(&self, node: &Node) -> Option<&'static str> {
        let is_from_python = || paths::extension(&self.source.path).starts_with("py");
        Some(match (node.tag, node.computed_kind()) {
            (Tag::Ignored, _) => "`keys.ignore` names it",
            (_, Some(ComputedKind::Call | ComputedKind::Reference | ComputedKind::Other)) => COMPUTED,
            (Tag::Opaque, Some(ComputedKind::Function)) => FUNCTION,
            (Tag::Opaque | Tag::EnumMember, _) => OPAQUE,
            (Tag::InMissingFile, _) => MISSING,
            (Tag::Vector, _) if self.is_for_python && is_from_python() => OPAQUE,
            (Tag::Vector, _) if self.is_from_gdscript_to_godot() && self.godot_vector(node).is_none() => OPAQUE,
            (Tag::LoadersDiffer, _) => "YAML loaders differ on its type, so quote it or write a plain number",
            (Tag::Yaml11Differs, _) if self.is_for_python => {
                "YAML 1.1 and 1.2 differ on its type, so quote it or write a plain number"
            }
            _ if node.get(UNKNOWN_KEY).is_some() => COMPUTED,
            _ => return None,
        })
    }

    fn is_from_gdscript_to_godot(&self) -> bool {
        self.godot_numbers.is_some() && paths::extension(&self.source.path) == "gd"
    }

    /// Returns the type of a vector of two numbers that a GDScript file passes to a GDScript module.
    fn godot_vector(&self, node: &Node) -> Option<&'static str> {
        let has_numbers = || node.children().all(|part| matches!(part.value, Value::Number(_)));
        if node.tag != Tag::Vector || !self.is_from_gdscript_to_godot() || !has_numbers() {
            return None;
        }
        let (name, _) = self.source.text.get(node.span.range())?.split_once('(')?;
        ["Vector2", "Vector2i"].into_iter().find(|&known| known == name.trim())
    }

    /// Returns the first part that cannot be rebuilt and cannot have a placeholder. Only the value of a map member can
    /// have one.
    fn first_unsupported<'n>(&self, node: &'n Node<'n>) -> Option<(&'n Node<'n>, &'static str)> {
        let keys = node.members().iter().filter_map(|member| member.typed_key.as_deref());
        let own = self.why_unsupported(node).map(|why| (node, why));
        own.or_else(|| node.items().iter().chain(keys).find_map(|part| self.first_unsupported(part)))
    }

    fn placeholder(&self, kind: &str, part: &Node, why: &str) -> Json {
        let line = self.source.line(part.span.start());
        let error = format!(
            "they read a part of the level that pargate cannot pass to them, at line {line}: {why}. \
             To pass the game's own level objects, export `levels`"
        );
        json!({"type": kind, "error": error})
    }

    fn write(&self, node: &Node) -> Box<RawValue> {
        let text = node.scalar().unwrap_or_default();
        match (&node.value, node.tag) {
            (Value::List(_) | Value::Map(_), _) => raw(&self.compound(node)),
            (Value::Computed(..), _) => raw(&self.placeholder("function", node, FUNCTION)),
            (_, Tag::Undefined) => raw(&json!({"type": "undefined"})),
            (_, Tag::Date) => raw(&json!({"type": "date", "text": text})),
            (_, Tag::NotFinite) => {
                let name = if text.to_lowercase().ends_with("nan") {
                    "NaN"
                } else if text.starts_with('-') {
                    "-Infinity"
                } else {
                    "Infinity"
                };
                raw(&json!({"type": "float", "text": name}))
            }
            (Value::Number(_), _) if self.godot_numbers.is_some() => {
                let is_int = self.godot_numbers == Some(GodotNumbers::AsWritten) && !text.contains(['.', 'e', 'E']);
                match text.parse::<i64>() {
                    Ok(number) if is_int && text.len() <= MAX_PLAIN_DIGITS => raw(&number),
                    Ok(_) if is_int => raw(&json!({"type": "int", "text": text})),
                    _ => raw(&json!({"type": "float", "text": text})),
                }
            }
            (_, Tag::Yaml11Boolean(truth)) if self.is_for_python => raw(&truth),
            _ => RawValue::from_string(node.to_json()).expect("a tree is written as JSON"),
        }
    }

    fn compound(&self, node: &Node) -> Compound {
        let key = |member: &Member| match member.typed_key.as_deref().filter(|_| node.tag != Tag::Object) {
            Some(key) => self.write(key),
            None => raw(&member.key),
        };
        let value = |member: &Member| match self.first_unsupported(&member.node) {
            Some((part, why)) => raw(&self.placeholder("unreadable", part, why)),
            None => self.write(&member.node),
        };
        // YAML writes a set as a map of its items.
        let items = || node.items().iter().map(|item| self.write(item)).chain(node.members().iter().map(key)).collect();
        let entries = || node.members().iter().map(|member| [key(member), value(member)]).collect();
        if let Some(r#type) = self.godot_vector(node) {
            return Compound::Items { r#type, items: node.children().map(|part| self.write(part)).collect() };
        }
        match node.tag {
            Tag::Tuple => Compound::Items { r#type: "tuple", items: items() },
            Tag::Set => Compound::Items { r#type: "set", items: items() },
            Tag::FrozenSet => Compound::Items { r#type: "frozenset", items: items() },
            Tag::Map => Compound::Entries { r#type: "map", entries: entries() },
            _ if node.is_map() => Compound::Entries { r#type: "object", entries: entries() },
            _ => Compound::List(items()),
        }
    }
}

fn raw(value: &impl serde::Serialize) -> Box<RawValue> {
    to_raw_value(value).expect("it is plain data")
}
