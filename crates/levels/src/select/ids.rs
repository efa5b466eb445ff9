//! Gives each record the id that it has if it states none. Snapshots and configs hold these ids, so they never change.

use std::collections::{HashMap, HashSet};

use pargate_formats::tree::Node;

use super::search::Found;
use super::selection::Record;
use crate::config::keys::Key;
use crate::context::{Context, Layout};
use crate::fields::{self, ANY, Field};
use crate::file::File;

/// A member of a map has its key, and an item of a list its position.
pub(super) fn of_field(Field { key, node }: Field<'_>) -> Record<'_> {
    Record { node, default_id: (key != ANY).then(|| key.into()), id_prefix: None }
}

/// A file that is one level has the file's stem.
pub(super) fn whole_file<'a>(file: &File, node: &'a Node<'a>) -> Record<'a> {
    let stem = file.source.path.file_stem().filter(|_| !file.is_standard_input());
    Record { node, default_id: stem.map(|stem| stem.to_string_lossy().into()), id_prefix: None }
}

pub(super) fn of_listed<'a>(context: &Context, levels: &'a [Node<'a>]) -> Vec<Record<'a>> {
    match levels {
        [only] if context.layout == Layout::TileMaps => vec![whole_file(context.file, only)],
        _ => levels.iter().map(|node| of_field(Field { key: ANY, node })).collect(),
    }
}

/// A level that is no item of a list has its name, if no other level has that.
pub(super) fn of_source<'a>(context: &Context, found: Vec<Found<'a>>) -> Vec<Record<'a>> {
    if let [Found { field, list: None, .. }] = &found[..] {
        return vec![whole_file(context.file, field.node)];
    }
    let own_id =
        |found: &Found| Some(fields::all(found.field.node, &context.keys, Key::Id).first()?.node.word()?.into_owned());
    let mut lists_by_id = HashMap::new();
    let are_ids_shared =
        found.iter().any(|it| own_id(it).is_some_and(|id| *lists_by_id.entry(id).or_insert(&it.list) != &it.list));
    let mut keys = HashSet::new();
    let are_keys_ids =
        found.iter().filter(|it| it.list.is_none()).all(|it| !it.field.key.is_empty() && keys.insert(it.field.key));
    // A key that is a number could be another level's position.
    let has_positions = found.iter().any(|it| it.list.is_some());
    let is_id = |key: &str| are_keys_ids && !(has_positions && key.parse::<usize>().is_ok());
    let record = |Found { field, list, .. }: Found<'a>| match list {
        None if is_id(field.key) => of_field(field),
        list => Record { node: field.node, default_id: None, id_prefix: list.filter(|_| are_ids_shared) },
    };
    found.into_iter().map(record).collect()
}
