//! What a level takes from the maps around it, where it does not state it itself: a goal and a size.

use std::collections::HashMap;

use pargate_solver::rows;

use super::context::Context;
use super::fields;
use super::picture::Picture;
use super::places::Entry;
use crate::config::keys::{Key, Keys};
use crate::input::level::Size;
use crate::input::tree::Node;

#[derive(Clone, Copy, Default)]
pub(super) struct Inherited<'a> {
    pub goal: Option<&'a Node<'a>>,
    pub size: Size,
}

/// For each entry, from the nearest map that states each.
pub(super) fn by_entry<'a>(context: &Context, root: &'a Node<'a>, entries: &[Entry]) -> Vec<Inherited<'a>> {
    let places = entries.iter().enumerate().map(|(place, entry)| (entry.node.identity(), place)).collect();
    let mut walk = Walk { context, places, passed: Vec::new(), inherited: vec![Inherited::default(); entries.len()] };
    if !entries.is_empty() {
        walk.visit(root);
    }
    walk.inherited
}

struct Walk<'a, 'c> {
    context: &'c Context<'c>,
    /// The place of each entry, by its node.
    places: HashMap<usize, usize>,
    /// The places of the entries that the walk has come by.
    passed: Vec<usize>,
    inherited: Vec<Inherited<'a>>,
}

impl<'a> Walk<'a, '_> {
    fn visit(&mut self, node: &'a Node<'a>) {
        if let Some(&place) = self.places.get(&node.identity()) {
            return self.passed.push(place);
        }
        let first_inside = self.passed.len();
        for child in fields::children(node) {
            if self.passed.len() < self.places.len() {
                self.visit(child.node);
            }
        }
        if !node.is_map() || self.passed.len() == first_inside {
            return;
        }
        // A pack's `goal` may be a sentence for the player.
        let goals = fields::all(node, &self.context.keys, Key::Goal).into_iter().map(|field| field.node);
        let goal = goals.into_iter().find(|goal| is_arrangement(self.context, goal));
        let size = stated_size(node, &self.context.keys);
        for &place in &self.passed[first_inside..] {
            let inherited = &mut self.inherited[place];
            *inherited = Inherited { goal: inherited.goal.or(goal), size: inherited.size.or(size) };
        }
    }
}

/// Rows of numbers, even with a slip, which reading them will report. A flat list must have a blank.
fn is_arrangement(context: &Context, goal: &Node) -> bool {
    let is_blank = |cell: &Node| cell.is_null() || cell.scalar().and_then(rows::number) == Some(0);
    let is_flat = goal.items().len() > 3 && goal.items().iter().any(is_blank);
    let texts = Picture::rough(goal, &context.legend).map(|picture| picture.texts()).unwrap_or_default();
    let words = || texts.iter().flat_map(|row| rows::words(row));
    is_flat || 2 * words().filter_map(rows::number).count() > words().count().max(2)
}

/// `width` and `height` or the like, or else a `size` that is one number or a pair.
pub(super) fn stated_size(node: &Node, keys: &Keys) -> Size {
    let side = |key, short_name, axis: usize| {
        let first_side = |fields: Vec<fields::Field>| fields.iter().find_map(|field| fields::side(field.node));
        let in_size = |size: &Node| {
            let names = [["width", "w", "x", "cols"], ["height", "h", "y", "rows"]][axis];
            let in_pair = size.items().get(axis).and_then(fields::side);
            fields::side(size).or(in_pair).or_else(|| first_side(fields::named(size, &names)))
        };
        let by_other_names = || {
            let size = || fields::named(node, &["size"]).iter().find_map(|size| in_size(size.node));
            first_side(fields::named(node, &[short_name])).or_else(size)
        };
        first_side(fields::all(node, keys, key)).or_else(|| keys.path(key).is_none().then(by_other_names).flatten())
    };
    Size { width: side(Key::Width, "w", 0), height: side(Key::Height, "h", 1) }
}
