//! Handles the parts of a source file's level whose values are only known at run time.

use pargate_formats::string::Text;
use pargate_formats::tree::{ComputedKind, Node, UNKNOWN_KEY, Value};

use crate::config::keys::Key;
use crate::config::legend;
use crate::config::level_settings::Policy;
use crate::context::Context;
use crate::fields;
use crate::grid::stack;
use crate::select::recognize;

/// Returns the first computed value that the level's verdict depends on. Listed pieces are checked where they are read.
pub(super) fn first_relevant_part<'a>(context: &Context, level: &'a Node<'a>, policy: Policy) -> Option<&'a Node<'a>> {
    if !context.is_source() {
        return None;
    }
    if level.is_computed() {
        return Some(level);
    }
    let is_unknown = |node: &Node| {
        node.computed_kind().is_some_and(|it| it != ComputedKind::Function) || node.get(UNKNOWN_KEY).is_some()
    };
    let keys = &context.keys;
    let under = |key| fields::all(level, keys, key).into_iter().map(|field| field.node);
    // Any other part matters only if the custom rules read it, which their runtime detects.
    if context.has_custom_rules() {
        let mut parts = [Key::Par, Key::Stars, Key::Id, Key::Requires].into_iter().flat_map(under);
        return parts.find_map(|part| part.find(&is_unknown));
    }
    let mut parts: Vec<_> = match recognize::board(context, level) {
        // In a file that is one level, the other board keys do not matter, since `grid` may be the board during play.
        Some(_) if context.is_source_root(level) => Vec::new(),
        // Elsewhere, another board key matters only if it holds a call, since `rows` may be a count.
        Some(_) => under(Key::Rows).filter(|node| node.computed_kind() == Some(ComputedKind::Call)).collect(),
        None if fields::has(level, keys, Key::Rows) => under(Key::Rows).collect(),
        None => vec![level],
    };
    parts.extend(stack::values(context, level).map(|layer| layer.node));
    parts.extend(under(Key::Kind));
    parts.extend(under(Key::Par).chain(under(Key::Stars)).filter(|_| policy != Policy::Solvable));
    // A spread in first position, as in `{...defaults, par: 3}`, is skipped, because the later members override it.
    parts.extend(fields::members(level).skip(1).filter(|field| field.key == UNKNOWN_KEY).map(|field| field.node));
    parts.into_iter().find_map(|part| part.find(&is_unknown).or(Some(part).filter(|it| it.is_computed())))
}

/// Replaces unresolved constants with their names, in rows such as `[Tile.Wall, Tile.Box, Tile.Wall]`. A row is left
/// unchanged unless one of the names is a common word for a tile.
pub(crate) fn name_unresolved_squares(node: &mut Node) {
    const MIN_WIDTH: usize = 3;
    let name = |square: &Node| {
        let reference = square.as_computed().filter(|computed| computed.computed_kind == ComputedKind::Reference)?;
        (legend::is_word(&reference.name) && reference.name.starts_with(char::is_uppercase))
            .then(|| reference.name.to_string())
    };
    let is_tile = |square: &Node| name(square).is_some_and(|name| legend::usual_word(&name).is_some());
    let is_row = node.items().len() >= MIN_WIDTH
        && node.items().iter().any(is_tile)
        && !node.items().iter().any(Node::is_container);
    for child in node.children_mut() {
        match name(child).filter(|_| is_row) {
            Some(name) => *child = Node::new(child.span, Value::Text(Text::synthetic(&name, child.span))),
            None => name_unresolved_squares(child),
        }
    }
}
