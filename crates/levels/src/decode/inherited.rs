//! Finds the goal and the size that a level inherits from the maps around it, if it does not state its own.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use pargate_formats::source_text::Span;
use pargate_formats::tree::Node;
use pargate_solver::MAX_SIDE;

use super::arrangements::Arrangement;
use crate::config::keys::{Key, Keys};
use crate::context::Context;
use crate::fields::{self, Field};
use crate::level::{Size, Stated};
use crate::select::Record;
use crate::select::recognize;

/// What one level inherits.
#[derive(Clone, Default)]
pub(super) struct Inherited<'a> {
    pub goal: Option<&'a Node<'a>>,
    /// The unread arrangements in each enclosing map that is nearer to the level than `goal` is.
    unread: Vec<Rc<[UnreadArrangement]>>,
    pub size: Size,
}

/// An arrangement of sliding tiles under a key that is not read.
struct UnreadArrangement {
    path: Stated<String>,
    arrangement: Arrangement,
}

impl Inherited<'_> {
    /// Returns the path of an unread arrangement that fills a board of this size and differs from the default goal.
    pub fn unread_goal(&self, squares: usize) -> Option<Stated<String>> {
        let may_be_goal = |it: &Arrangement| it.fills(squares) && !it.is_default_goal(squares);
        let found = self.unread.iter().flat_map(|own| own.iter()).find(|it| may_be_goal(&it.arrangement))?;
        Some(found.path.clone())
    }
}

/// Returns what each record inherits. Each value comes from the nearest enclosing map that states it.
pub(super) fn by_record<'a>(context: &Context, root: &'a Node<'a>, records: &[Record]) -> Vec<Inherited<'a>> {
    // A collection's levels have nothing around them to inherit from.
    if context.is_collection() {
        return vec![Inherited::default(); records.len()];
    }
    let indices = records.iter().enumerate().map(|(index, record)| (record.node.address(), index)).collect();
    // In a source file, a constant appears both inside its level and at the top level, and the second occurrence must
    // not be taken for an unread goal.
    let parts = records
        .iter()
        .filter(|_| context.is_source())
        .flat_map(|record| fields::children(record.node).map(|it| it.node).chain([record.node]));
    let level_parts = parts.map(|part| part.span).collect();
    let mut walk = InheritanceWalk {
        context,
        indices,
        level_parts,
        visited: Vec::new(),
        inherited: vec![Inherited::default(); records.len()],
    };
    walk.visit(root);
    walk.inherited
}

struct InheritanceWalk<'a, 'c> {
    context: &'c Context<'c>,
    /// The index of each record, by the address of its node.
    indices: HashMap<usize, usize>,
    /// The spans of a source file's levels and of their direct children.
    level_parts: HashSet<Span>,
    /// The indices of the records that have been visited, in order.
    visited: Vec<usize>,
    inherited: Vec<Inherited<'a>>,
}

impl<'a> InheritanceWalk<'a, '_> {
    fn visit(&mut self, node: &'a Node<'a>) {
        let index = self.indices.get(&node.address()).copied();
        self.visited.extend(index);
        let first_inside = self.visited.len();
        // The rows and cells of a level cannot hold another level.
        let may_hold_record =
            |child: &Field| index.is_none() || child.node.is_map() || child.node.children().any(Node::is_container);
        for child in fields::children(node).filter(may_hold_record) {
            if self.visited.len() < self.indices.len() {
                self.visit(child.node);
            }
        }
        if index.is_some() || !node.is_map() || self.visited.len() == first_inside {
            return;
        }
        /// How many keys deep to look for an unread arrangement.
        const MAX_DEPTH: usize = 2;
        let goal = self.goal(node);
        let is_settled =
            goal.is_some() || self.context.keys.path(Key::Goal).is_some() || self.context.has_custom_rules();
        let mut unread = if is_settled { Vec::new() } else { self.unread(node, "", MAX_DEPTH) };
        unread.retain(|it| it.arrangement.may_fill_a_board());
        let unread: Rc<[_]> = unread.into();
        // A top-level `width` in a source file may just as well be the width of a canvas.
        let is_source_root = self.context.is_source_root(node);
        let size = if is_source_root { Size::default() } else { shared_size(node, &self.context.keys) };
        for &index in &self.visited[first_inside..] {
            let inherited = &mut self.inherited[index];
            inherited.goal = inherited.goal.or(goal);
            inherited.unread.extend((inherited.goal.is_none() && !unread.is_empty()).then(|| Rc::clone(&unread)));
            inherited.size = inherited.size.or(size);
        }
    }

    fn goal(&self, holder: &'a Node<'a>) -> Option<&'a Node<'a>> {
        // A pack's `goal` may be a sentence for the player, so the value must look like an arrangement.
        let is_stated = |goal: &Field| !goal.node.is_map() && recognize::is_arrangement(self.context, goal.node);
        fields::all(holder, &self.context.keys, Key::Goal).into_iter().find(is_stated).map(|goal| goal.node)
    }

    /// Returns the arrangements, up to `depth` keys below `holder`, that are not part of a level. A map with a par is
    /// skipped if `keys.levels` is set, since it is a level that the setting leaves out.
    fn unread(&self, holder: &Node, path: &str, depth: usize) -> Vec<UnreadArrangement> {
        let is_of_a_level =
            |node: &Node| self.indices.contains_key(&node.address()) || self.level_parts.contains(&node.span);
        let mut found = Vec::new();
        for Field { key, node } in fields::members(holder).filter(|field| !is_of_a_level(field.node)) {
            let own_path = format!("{path}{key}");
            let is_other_level = self.context.keys.levels.is_some() && fields::has_par(node, &self.context.keys);
            if is_other_level {
                continue;
            }
            if node.is_map() && depth > 1 {
                found.extend(self.unread(node, &format!("{own_path}."), depth - 1));
            } else {
                let stated = |arrangement| UnreadArrangement {
                    path: Stated { value: own_path.clone(), span: node.span },
                    arrangement,
                };
                let is_list_of_levels = node.items().first().is_some_and(is_of_a_level);
                found.extend(Arrangement::readings(node).into_iter().filter(|_| !is_list_of_levels).map(stated));
            }
        }
        found
    }
}

/// Returns the size that a map states for the levels inside it. A single `size` number and a side over the limit are
/// ignored, because they are more likely the size of a sprite or a window.
fn shared_size(holder: &Node, keys: &Keys) -> Size {
    let Size { width, height } = sides(holder, keys);
    let is_squares = [width, height].into_iter().flatten().all(|side| side <= MAX_SIDE);
    if is_squares { Size { width, height } } else { Size::default() }
}

/// Returns the size that a level states. A single `size` number gives both sides.
pub(super) fn own_size(level: &Node, keys: &Keys) -> Size {
    let side = first_side(&fields::named(level, &["size"]));
    let square = Size {
        width: side.filter(|_| keys.path(Key::Width).is_none()),
        height: side.filter(|_| keys.path(Key::Height).is_none()),
    };
    sides(level, keys).or(square)
}

/// Reads a size from `width` and `height` or their synonyms, or else from a `size` that is a pair.
fn sides(node: &Node, keys: &Keys) -> Size {
    let pair = fields::named(node, &["size"]).first().map(|size| size.node);
    // Any of the `names` may be a key inside `size`, as in `size: {x: 8, y: 6}`. Only the first may be a key of `node`.
    let side = |key, axis: usize, names: [&str; 4]| {
        let in_pair = |pair: &Node| {
            pair.items().get(axis).and_then(fields::positive_number).or(first_side(&fields::named(pair, &names)))
        };
        let by_other_names = || first_side(&fields::named(node, &names[..1])).or_else(|| in_pair(pair?));
        let stated = || first_side(&fields::all(node, keys, key));
        keys.constant(key).or_else(stated).or_else(|| keys.path(key).is_none().then(by_other_names).flatten())
    };
    Size {
        width: side(Key::Width, 0, ["w", "width", "x", "cols"]),
        height: side(Key::Height, 1, ["h", "height", "y", "rows"]),
    }
}

fn first_side(candidates: &[Field]) -> Option<usize> {
    candidates.iter().find_map(|field| fields::positive_number(field.node))
}
