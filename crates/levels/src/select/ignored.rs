//! `keys.ignore`: takes out of a tree the values that the user says are no level data.
//!
//! A path leads from the top of the file or from a level. An item of a list leaves an empty place, so that the
//! levels after it keep their ids. A level of a game's own rules keeps its values, and they are only tagged.

use std::collections::HashSet;

use pargate_formats::document::Document;
use pargate_formats::program::Write;
use pargate_formats::tree::{Member, Node, Tag, Value};

use super::{places, recognize};
use crate::context::{Context, Layout};
use crate::coverage::Coverage;
use crate::fields;

/// The identities of some nodes of one tree.
type Nodes = HashSet<usize>;

/// Adds what it takes out to `coverage`.
pub(crate) fn take_out(context: &Context, document: &mut Document, coverage: &mut Coverage) {
    let entries = &context.keys.ignore;
    if entries.is_empty() {
        return;
    }
    let Document { root, program, .. } = document;
    let text = &context.file.source.text;
    let is_named = |write: &mut Write| {
        entries.iter().any(|entry| names_target(entry, &text[write.target.range()], write.member.as_deref()))
    };
    coverage.extend(program.writes.extract_if(.., is_named).map(|write| write.statement));
    coverage.extend(program.calls.iter().filter(|call| names_callee(context, &call.callee)).map(|call| call.span));
    program.derivations.retain(|derivation| !is_ignored_call(context, &derivation.call));
    // What the first pass takes out may be what keeps the levels from being found.
    for starts_at_levels in [false, true] {
        let records = places::records(context, root).map(|selection| selection.records).unwrap_or_default();
        let levels: Vec<_> = records.iter().map(|record| record.node).collect();
        // A layer of coordinates goes by its name alone, though it stands in a map inside its level.
        let boards = levels.iter().filter_map(|level| recognize::board(context, level)).map(|board| board.node);
        let starts = if starts_at_levels {
            levels.iter().copied().chain(boards.filter(|board| board.is_map())).collect()
        } else {
            vec![&*root]
        };
        let named = starts.into_iter().flat_map(|start| named_from(context, start));
        let ignored = named.inspect(|node| coverage.add(node)).map(Node::identity).collect();
        let kept_whole = levels.iter().filter(|_| context.has_own_rules()).map(|level| level.identity()).collect();
        remove(root, &ignored, &kept_whole, false);
    }
}

/// Whether the user says that what this function returns is no level.
pub(super) fn is_ignored_call(context: &Context, node: &Node) -> bool {
    node.as_computed().is_some_and(|call| names_callee(context, &call.name))
}

fn names_callee(context: &Context, callee: &str) -> bool {
    context.keys.ignore.iter().any(|entry| entry == callee || callee.rsplit('.').next() == Some(entry))
}

/// An entry names a statement's target by its whole text, by what that starts with, or by its last key.
fn names_target(entry: &str, target: &str, member: Option<&str>) -> bool {
    let is_start = target.strip_prefix(entry).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']));
    is_start || member == Some(entry)
}

fn named_from<'a>(context: &Context, start: &'a Node<'a>) -> Vec<&'a Node<'a>> {
    let entries = &context.keys.ignore;
    let paths = entries.iter().filter(|path| fields::steps(path).next().is_some());
    let at_paths = paths.flat_map(|path| fields::all_of(start, Some(path), &[])).map(|field| field.node);
    // A layer in a group is called `group/layer`, and an object goes by its name or its type.
    let is_entry = |name: &str| entries.iter().any(|entry| entry == name || name.split('/').any(|part| part == entry));
    let is_named = |node: &&Node| ["name", "type"].iter().filter_map(|key| node.get(key)?.scalar()).any(is_entry);
    let has_layers = context.layout == Layout::TileMaps && !context.has_own_rules();
    let layers = start.items_of("layers").iter().filter(|_| has_layers);
    at_paths.chain(layers.flat_map(|layer| layer.items_of("objects").iter().chain([layer])).filter(is_named)).collect()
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
