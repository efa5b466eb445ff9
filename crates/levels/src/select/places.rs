//! Decides which places in a tree hold the levels, and takes the records from them.

use std::collections::HashSet;

use pargate_formats::tree::Node;

use super::paths::{self, Target};
use super::recognize::{self, Evidence};
use super::search::LevelSearch;
use super::selection::{Record, Selection};
use super::{aliases, ids};
use crate::context::Context;
use crate::error::FileError;
use crate::fields::{self, Field};
use crate::file::Origin;
use crate::grid::stack;
use crate::limits::MAX_LEVELS;

/// The most paths of a source file to keep for messages.
const MAX_PATHS: usize = 100;

/// Selects the records of a tree.
pub(crate) fn records<'a>(context: &'a Context, root: &'a Node<'a>) -> Result<Selection<'a>, FileError> {
    if context.lists_levels() {
        return Ok(Selection { records: ids::of_listed(context, root.items_of("levels")), ..Selection::default() });
    }
    let configured = context.keys.levels.as_ref().map(|places| places.paths().to_vec());
    let is_configured = configured.is_some();
    let paths = configured.unwrap_or_else(|| vec!["levels".into()]);
    let followed = paths::follow(context, root, &paths, is_configured)?;
    // A path that matches nothing may have a typo, so it does not prove that the rest of the file is unwanted.
    let is_narrowed = is_configured && !followed.has_unmatched_path;
    let selection = Selection { paths, followed, is_narrowed, ..Selection::default() };
    let mut selection =
        if context.is_source() { in_source(context, root, selection) } else { in_data(context, root, selection)? };
    selection.is_narrowed &= !selection.records.is_empty();
    Ok(selection)
}

/// Selects every level in a source file, or those under `keys.levels` if that is set.
fn in_source<'a>(context: &'a Context, root: &'a Node<'a>, selection: Selection<'a>) -> Selection<'a> {
    let whole_file = || Selection { records: vec![ids::whole_file(context.file, root)], ..Selection::default() };
    let mut search = LevelSearch::new(context, Evidence::Pieces, Evidence::AnySymbols);
    if context.keys.levels.is_some() {
        selection.followed.targets.iter().for_each(|target| search.target(target.node));
    } else if recognize::is_one_level_with_par(context, root) {
        return whole_file();
    } else {
        search.root(root);
        if search.found.is_empty() && recognize::is_one_level_with_pieces(context, root) {
            return whole_file();
        }
    }
    // A constant that is one layer of a level may look like a board by itself, but it is not another level.
    let is_root_a_stack = context.keys.levels.is_none()
        && stack::find(context, root).is_some()
        && recognize::is_level(context, root, Evidence::Pieces);
    let layers_of = |level: &'a Node<'a>| stack::find(context, level).map(|stack| stack.nodes()).unwrap_or_default();
    let own_layers: HashSet<_> = layers_of(root).iter().map(|layer| layer.span).collect();
    if is_root_a_stack && search.found.iter().all(|found| own_layers.contains(&found.field.node.span)) {
        return whole_file();
    }
    let layers: HashSet<_> =
        search.found.iter().flat_map(|found| layers_of(found.field.node)).map(|layer| layer.span).collect();
    search.found.retain(|found| !layers.contains(&found.field.node.span));
    let are_aliases = aliases::find(context, &search.found);
    let (aliases, found): (Vec<_>, Vec<_>) =
        search.found.into_iter().zip(are_aliases).partition(|&(_, is_alias)| is_alias);
    let mut paths: Vec<_> = found.iter().map(|(found, _)| fields::dotted(&found.place)).take(MAX_LEVELS).collect();
    paths.dedup();
    paths.truncate(MAX_PATHS);
    Selection {
        records: ids::of_source(context, found.into_iter().map(|(found, _)| found).collect()),
        aliases: aliases.into_iter().map(|(found, _)| found.field.node).collect(),
        holders: search.holders,
        paths: if context.keys.levels.is_some() { selection.paths.clone() } else { paths },
        ..selection
    }
}

/// Selects the levels of a data file. They are at `keys.levels` if that is set. Otherwise they are under `levels`, or
/// at the root, or in the first place that has any.
fn in_data<'a>(
    context: &'a Context,
    root: &'a Node<'a>,
    mut selection: Selection<'a>,
) -> Result<Selection<'a>, FileError> {
    if recognize::is_other_data(context, root) {
        return Ok(Selection::default());
    }
    // Unknown symbols are accepted only in a named file, so that other data in a folder is not mistaken for levels.
    let is_named = context.file.origin == Origin::Named;
    for expected in [Evidence::KnownTiles].into_iter().chain(is_named.then_some(Evidence::AnySymbols)) {
        let search = LevelSearch::new(context, Evidence::Pieces, expected);
        selection.records = at_targets(&search, root, &selection.followed.targets);
        if !selection.records.is_empty() || context.has_custom_rules() && !selection.followed.targets.is_empty() {
            return Ok(selection);
        }
        let Some(place) = context.keys.levels.is_none().then(|| first_place(context, root, expected)).flatten() else {
            continue;
        };
        selection.paths = vec![place];
        selection.followed = paths::follow(context, root, &selection.paths, false)?;
        selection.records = at_targets(&search, root, &selection.followed.targets);
        break;
    }
    Ok(selection)
}

/// Returns the path of the first place that has levels. A list of levels is preferred to a single level.
fn first_place(context: &Context, root: &Node, expected: Evidence) -> Option<String> {
    if LevelSearch::new(context, Evidence::Pieces, expected).is_root_a_place(root) {
        return Some(fields::dotted(&[]));
    }
    [Evidence::Pieces, expected].into_iter().find_map(|anywhere| {
        let mut search = LevelSearch::new(context, anywhere, expected);
        search.root(root);
        let first = search.found.iter().find(|found| found.list.is_some()).or(search.found.first());
        // Under custom rules, a place is chosen only if the root itself directly holds a level.
        first
            .map(|found| fields::dotted(&found.place))
            .filter(|_| !context.has_custom_rules() || search.found.iter().any(|it| it.place.is_empty()))
    })
}

/// Returns the records at `targets`, each of which is a level or a holder. A level that two paths lead to counts once.
fn at_targets<'a>(search: &LevelSearch<'a>, root: &'a Node<'a>, targets: &[Target<'a>]) -> Vec<Record<'a>> {
    let records = |target: &Target<'a>| {
        let is_root = std::ptr::eq(target.node, root);
        if !search.is_one_level(target, is_root) {
            return search.held_by(target.node, is_root).into_iter().map(ids::of_field).collect();
        }
        vec![if is_root {
            ids::whole_file(search.context.file, root)
        } else {
            ids::of_field(Field { key: fields::ANY, node: target.node })
        }]
    };
    let mut seen = HashSet::new();
    // One level past the limit is enough for the caller to report that the file is over it.
    targets.iter().flat_map(records).filter(|record| seen.insert(record.node.address())).take(MAX_LEVELS + 1).collect()
}
