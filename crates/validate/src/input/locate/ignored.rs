//! `keys.ignore`: takes out of a tree the values that the user says are no level data.
//!
//! A path leads from the top of the file or from a level. An item of a list leaves an empty place, so that the
//! levels after it keep their ids. A level of a game's own rules keeps its values, and they are only tagged.

use std::collections::HashSet;

use super::context::Context;
use super::fields;
use super::places::Places;
use crate::error::FileError;
use crate::input::syntax::document::{Layout, Program};
use crate::input::tree::{Member, Node, Tag, Value};

/// The identities of some nodes of one tree.
type Nodes = HashSet<usize>;
/// What finds the levels in a tree.
type Find = for<'a> fn(&'a Context<'a>, &'a Node<'a>) -> Result<Places<'a>, FileError>;

pub(super) fn take_out(context: &Context, root: &mut Node, program: &mut Program, find: Find) {
    if context.keys.ignore.is_empty() {
        return;
    }
    program.changes.retain(|change| !context.keys.ignore.iter().any(|path| *path == change.name));
    // What the first pass takes out may be what keeps the levels from being found.
    for starts_at_levels in [false, true] {
        let entries = find(context, root).map(|places| places.entries).unwrap_or_default();
        let levels: Vec<_> = entries.iter().map(|entry| entry.node).collect();
        let starts = if starts_at_levels { levels.clone() } else { vec![&*root] };
        let ignored = starts.into_iter().flat_map(|start| named_from(context, start)).map(Node::identity).collect();
        let kept_whole = levels.iter().filter(|_| context.has_own_rules()).map(|level| level.identity()).collect();
        remove(root, &ignored, &kept_whole, false);
    }
}

fn named_from<'a>(context: &Context, start: &'a Node<'a>) -> Vec<&'a Node<'a>> {
    let paths = context.keys.ignore.iter().filter(|path| fields::steps(path).next().is_some());
    let at_paths = paths.flat_map(|path| fields::all_of(start, Some(path), &[])).map(|field| field.node);
    // A layer in a group is called `group/layer`.
    let is_named = |layer: &&Node| {
        let name = layer.get("name").and_then(Node::scalar).unwrap_or_default();
        context.keys.ignore.iter().any(|path| path == name || name.split('/').any(|part| part == path))
    };
    let has_layers = context.layout == Layout::TileMaps && !context.has_own_rules();
    at_paths.chain(start.items_of("layers").iter().filter(|_| has_layers).filter(is_named)).collect()
}

fn remove(node: &mut Node, ignored: &Nodes, kept_whole: &Nodes, is_kept: bool) {
    if ignored.contains(&node.identity()) {
        node.tag = Tag::Ignored;
        if !is_kept {
            node.value = Value::Null;
        }
        return;
    }
    let is_kept = is_kept || kept_whole.contains(&node.identity());
    match &mut node.value {
        Value::List(items) => items.iter_mut().for_each(|item| remove(item, ignored, kept_whole, is_kept)),
        Value::Map(members) => {
            members.iter_mut().for_each(|member| remove(&mut member.node, ignored, kept_whole, is_kept));
            let stays = |member: &Member| is_kept || member.node.tag != Tag::Ignored;
            if !members.iter().all(stays) {
                *members = std::mem::take(members).into_iter().filter(stays).collect();
            }
        }
        _ => {}
    }
}
