//! Follows the dotted paths of `keys.levels`.

use pargate_formats::tree::Node;

use crate::context::Context;
use crate::error::FileError;
use crate::fields::{self, ANY, Field};
use crate::file::Origin;
use crate::load_error::LoadError;

#[derive(Default)]
pub(super) struct Followed<'a> {
    /// All that the paths lead to, with or without a level in it.
    pub targets: Vec<Target<'a>>,
    /// The values on the way from which a path led nowhere, such as a world without its `stages`.
    pub dead_ends: Vec<&'a Node<'a>>,
    /// Whether one of the paths leads to nothing at all.
    pub has_idle_path: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub node: &'a Node<'a>,
    /// The map or list that a last `*` picked it from.
    pub picked_from: Option<&'a Node<'a>>,
}

/// A value on the way along a path.
struct Reached<'a> {
    field: Field<'a>,
    picked_from: Option<&'a Node<'a>>,
    /// What the last `*` picked, which is expected to hold the rest of the path.
    world: Option<&'a Node<'a>>,
}

pub(super) fn follow<'a>(
    context: &Context,
    root: &'a Node<'a>,
    paths: &[String],
    is_configured: bool,
) -> Result<Followed<'a>, FileError> {
    let source = &context.file.source;
    let mut followed = Followed::default();
    for path in paths {
        let reached = walk(root, path, &mut followed.dead_ends);
        if let [first, second, ..] = &reached[..]
            && !path.contains(ANY)
            && !context.is_source()
        {
            let twice = LoadError::LevelsTwice(first.field.key.into(), second.field.key.into());
            return Err(FileError::at(source, second.field.node.span.head(), twice));
        }
        followed.has_idle_path |= reached.is_empty();
        followed.targets.extend(reached.iter().map(|it| Target { node: it.field.node, picked_from: it.picked_from }));
    }
    if is_configured && followed.targets.is_empty() && context.file.origin == Origin::Named {
        return Err(FileError::new(&source.path, LoadError::NothingAtPath(paths.join(", "))));
    }
    Ok(followed)
}

fn walk<'a>(root: &'a Node<'a>, path: &str, dead_ends: &mut Vec<&'a Node<'a>>) -> Vec<Reached<'a>> {
    let mut reached = vec![Reached { field: Field { key: "", node: root }, picked_from: None, world: None }];
    for step in fields::steps(path) {
        let mut next = Vec::new();
        for Reached { field, world, .. } in reached {
            let found = fields::step(field.node, step);
            let is_empty = |node: &Node| node.is_null() || node.is_list() && node.items().is_empty();
            if found.iter().all(|child| is_empty(child.node)) {
                dead_ends.extend(world);
            }
            next.extend(found.into_iter().map(|child| match step {
                ANY => Reached { field: child, picked_from: Some(field.node), world: Some(child.node) },
                _ => Reached { field: child, picked_from: None, world },
            }));
        }
        reached = next;
    }
    reached
}
