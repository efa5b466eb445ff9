//! Reads the mechanics that a level lists at `keys.requires`.

use pargate_formats::source_text::Span;
use pargate_formats::tree::Node;
use serde_json::Value;

use crate::config::keys::{Key, Keys};
use crate::fields;
use crate::finding::{Fault, Finding};
use crate::level::Stated;

/// Returns the names in the level's list. A string may hold several, separated by commas, since a CSV cell or a line of
/// a text collection has no other way to be a list.
pub(super) fn listed(level: &Node, keys: &Keys) -> Result<Vec<Stated<String>>, Finding> {
    let mut mechanics = Vec::new();
    for node in fields::all(level, keys, Key::Requires).into_iter().map(|field| field.node) {
        // An empty table is Lua's empty list.
        if node.is_null() || node.is_map() && node.members().is_empty() {
            continue;
        }
        if !node.is_list() {
            mechanics.extend(split(name(node)?, node.span));
        }
        for item in node.items() {
            mechanics.push(Stated { value: name(item)?.into(), span: item.span });
        }
    }
    Ok(mechanics)
}

/// Returns the names in a value that a host has looked up in a level that its module built.
pub(super) fn built(value: &Value, span: Span) -> Result<Vec<Stated<String>>, Finding> {
    let stated = |item: &Value| Some(Stated { value: item.as_str()?.into(), span });
    let mechanics = match value {
        Value::String(names) => Some(split(names, span)),
        _ => value.as_array().and_then(|items| items.iter().map(stated).collect()),
    };
    mechanics.ok_or_else(|| Fault::BadRequires.at(span))
}

fn split(names: &str, span: Span) -> Vec<Stated<String>> {
    let names = names.split(',').map(str::trim).filter(|name| !name.is_empty());
    names.map(|name| Stated { value: name.into(), span }).collect()
}

fn name<'a>(node: &'a Node) -> Result<&'a str, Finding> {
    node.as_text().map(|text| text.as_str()).ok_or_else(|| Fault::BadRequires.at(node.span))
}
