//! What a level takes from the maps around it, where it does not state it itself: a goal and a size.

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

#[derive(Clone, Default)]
pub(super) struct Inherited<'a> {
    pub goal: Option<&'a Node<'a>>,
    /// For each map that is nearer than that goal, its arrangements under names that are not read.
    unread: Vec<Rc<[Unread]>>,
    pub size: Size,
}

struct Unread {
    path: Stated<String>,
    arrangement: Arrangement,
}

impl Inherited<'_> {
    /// The path of what may be the goal of a board with this many squares, other than the default one.
    pub fn unread_goal(&self, squares: usize) -> Option<Stated<String>> {
        let may_be_goal = |it: &Arrangement| it.fills(squares) && !it.is_default_goal(squares);
        let found = self.unread.iter().flat_map(|own| own.iter()).find(|it| may_be_goal(&it.arrangement))?;
        Some(found.path.clone())
    }
}

/// For each record, from the nearest map that states each.
pub(super) fn by_record<'a>(context: &Context, root: &'a Node<'a>, records: &[Record]) -> Vec<Inherited<'a>> {
    // A collection's levels have nothing around them to inherit from.
    if context.is_collection() {
        return vec![Inherited::default(); records.len()];
    }
    let places = records.iter().enumerate().map(|(place, record)| (record.node.identity(), place)).collect();
    // In a source file, a constant stands both in its level and by itself.
    let parts = records
        .iter()
        .filter(|_| context.is_source())
        .flat_map(|record| fields::children(record.node).map(|it| it.node).chain([record.node]));
    let level_parts = parts.map(|part| part.span).collect();
    let mut walk =
        Walk { context, places, level_parts, passed: Vec::new(), inherited: vec![Inherited::default(); records.len()] };
    walk.visit(root);
    walk.inherited
}

struct Walk<'a, 'c> {
    context: &'c Context<'c>,
    /// The place of each record, by its node.
    places: HashMap<usize, usize>,
    level_parts: HashSet<Span>,
    /// The places of the records that the walk has come by.
    passed: Vec<usize>,
    inherited: Vec<Inherited<'a>>,
}

impl<'a> Walk<'a, '_> {
    fn visit(&mut self, node: &'a Node<'a>) {
        let place = self.places.get(&node.identity()).copied();
        self.passed.extend(place);
        let first_inside = self.passed.len();
        // The rows and cells of a level hold no other level.
        let may_hold_record =
            |child: &Field| place.is_none() || child.node.is_map() || child.node.children().any(Node::is_container);
        for child in fields::children(node).filter(may_hold_record) {
            if self.passed.len() < self.places.len() {
                self.visit(child.node);
            }
        }
        if place.is_some() || !node.is_map() || self.passed.len() == first_inside {
            return;
        }
        let goal = self.goal(node);
        let is_settled = goal.is_some() || self.context.keys.path(Key::Goal).is_some() || self.context.has_own_rules();
        let mut unread = if is_settled { Vec::new() } else { self.unread(node, "", 2) };
        unread.retain(|it| it.arrangement.may_fill_a_board());
        let unread: Rc<[_]> = unread.into();
        // A source file's `width` is as likely that of a canvas.
        let is_whole_program = self.context.is_whole_program(node);
        let size = if is_whole_program { Size::default() } else { shared_size(node, &self.context.keys) };
        for &place in &self.passed[first_inside..] {
            let inherited = &mut self.inherited[place];
            inherited.goal = inherited.goal.or(goal);
            inherited.unread.extend((inherited.goal.is_none() && !unread.is_empty()).then(|| Rc::clone(&unread)));
            inherited.size = inherited.size.or(size);
        }
    }

    fn goal(&self, holder: &'a Node<'a>) -> Option<&'a Node<'a>> {
        // A pack's `goal` may be a sentence for the player.
        let is_stated = |goal: &Field| !goal.node.is_map() && recognize::is_arrangement(self.context, goal.node);
        fields::all(holder, &self.context.keys, Key::Goal).into_iter().find(is_stated).map(|goal| goal.node)
    }

    /// The arrangements up to `depth` keys below `holder` that are no level's. A map with a par is a level that
    /// `keys.levels` leaves out.
    fn unread(&self, holder: &Node, path: &str, depth: usize) -> Vec<Unread> {
        let is_of_a_level =
            |node: &Node| self.places.contains_key(&node.identity()) || self.level_parts.contains(&node.span);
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
                let stated =
                    |arrangement| Unread { path: Stated { value: own_path.clone(), span: node.span }, arrangement };
                let is_list_of_levels = node.items().first().is_some_and(is_of_a_level);
                found.extend(Arrangement::readings(node).into_iter().filter(|_| !is_list_of_levels).map(stated));
            }
        }
        found
    }
}

/// Around levels, a lone `size` or a side past the limit is more likely that of a tile or the window.
fn shared_size(holder: &Node, keys: &Keys) -> Size {
    let Size { width, height } = sides(holder, keys);
    let is_squares = [width, height].into_iter().flatten().all(|side| side <= MAX_SIDE);
    if is_squares { Size { width, height } } else { Size::default() }
}

/// A level's own size, where a `size` of one number is a square's.
pub(super) fn own_size(level: &Node, keys: &Keys) -> Size {
    let side = first_side(&fields::named(level, &["size"]));
    let square = Size {
        width: side.filter(|_| keys.path(Key::Width).is_none()),
        height: side.filter(|_| keys.path(Key::Height).is_none()),
    };
    sides(level, keys).or(square)
}

/// `width` and `height` or the like, or else a `size` that is a pair.
fn sides(node: &Node, keys: &Keys) -> Size {
    let pair = fields::named(node, &["size"]).first().map(|size| size.node);
    let side = |key, axis: usize, names: [&str; 4]| {
        let in_pair =
            |pair: &Node| pair.items().get(axis).and_then(fields::side).or(first_side(&fields::named(pair, &names)));
        let by_other_names = || first_side(&fields::named(node, &names[..1])).or_else(|| in_pair(pair?));
        first_side(&fields::all(node, keys, key)).or_else(|| keys.path(key).is_none().then(by_other_names).flatten())
    };
    Size {
        width: side(Key::Width, 0, ["w", "width", "x", "cols"]),
        height: side(Key::Height, 1, ["h", "height", "y", "rows"]),
    }
}

fn first_side(candidates: &[Field]) -> Option<usize> {
    candidates.iter().find_map(|field| fields::side(field.node))
}
