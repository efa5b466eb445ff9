//! Walks a tree to find the lists and maps that hold levels.
//!
//! Every item in a list with a level counts as a level, and so does a member of a map that resembles a level beside it.
//! A broken level among good ones is therefore selected, and later reported as invalid.

use std::collections::HashSet;
use std::rc::Rc;

use pargate_formats::tree::{ComputedKind, Node};

use super::paths::Target;
use super::recognize::{self, Evidence};
use crate::config::keys::Key;
use crate::context::Context;
use crate::fields::{self, ANY, Field};
use crate::limits::MAX_LEVELS;
use crate::words;

/// A level that the search found.
pub(super) struct FoundLevel<'a> {
    pub field: Field<'a>,
    /// The path of the list or the map that holds it, with `*` for each index.
    pub place: Rc<[&'a str]>,
    /// The path of the list that it is an item of, with the actual indices.
    pub list: Option<Rc<str>>,
}

/// The state of one walk over a tree.
pub(super) struct LevelSearch<'a> {
    pub context: &'a Context<'a>,
    /// The evidence that a value needs at an arbitrary place in the tree.
    anywhere: Evidence,
    /// The evidence that a value needs where a name or a path says that there are levels.
    expected: Evidence,
    /// The path to the current value. Each step is a key or [`ANY`], with the value's position among its siblings.
    path: Vec<(&'a str, usize)>,
    pub found: Vec<FoundLevel<'a>>,
    pub holders: Vec<&'a Node<'a>>,
}

impl<'a> LevelSearch<'a> {
    pub fn new(context: &'a Context<'a>, anywhere: Evidence, expected: Evidence) -> Self {
        Self { context, anywhere, expected, path: Vec::new(), found: Vec::new(), holders: Vec::new() }
    }

    /// Searches a whole tree.
    pub fn root(&mut self, root: &'a Node<'a>) {
        self.visit(root, false, true);
    }

    /// Searches one target of `keys.levels` in a source file.
    pub fn target(&mut self, node: &'a Node<'a>) {
        if self.is_level(node, false) || !node.is_container() {
            self.found.push(FoundLevel { field: Field { key: "", node }, place: [].into(), list: None });
        } else {
            self.visit(node, true, false);
        }
    }

    /// Whether a data file's root is one level, or a list of levels.
    pub fn is_root_a_place(&self, root: &'a Node<'a>) -> bool {
        match self.context.has_custom_rules() {
            true => {
                root.is_list()
                    || fields::has(root, &self.context.keys, Key::Par)
                    || !recognize::holds_levels(self.context, root)
            }
            false => self.is_level(root, true) || root.items().iter().any(|item| self.is_level(item, true)),
        }
    }

    /// Whether a target in a data file is one level, as opposed to a list or a map of levels.
    pub fn is_one_level(&self, target: &Target, is_root: bool) -> bool {
        let Target { node, picked_from } = *target;
        if !self.context.has_custom_rules() {
            return self.is_level(node, true);
        }
        let has_par = |node: &Node| recognize::has_par_key(self.context, node);
        let is_named_as_holder = !is_root && picked_from.is_none() && !fields::has(node, &self.context.keys, Key::Id);
        let is_map_of_levels = node.is_map() && !has_par(node) && (is_named_as_holder || node.children().any(has_par));
        !node.is_list() && !node.is_null() && !is_map_of_levels && self.may_be_custom(node)
    }

    /// Returns the levels in a data file's list or map, which a path names as a holder.
    pub fn held_by(&self, holder: &'a Node<'a>, is_root: bool) -> Vec<Field<'a>> {
        if !self.context.has_custom_rules() {
            return self.levels_in(holder, true, is_root);
        }
        // A scalar among containers is a title or a version, and not a level.
        let has_containers = holder.is_map() && holder.children().any(Node::is_container);
        let is_level = |field: &Field| (field.node.is_container() || !has_containers) && self.may_be_custom(field.node);
        fields::children(holder).filter(is_level).take(MAX_LEVELS + 1).collect()
    }

    /// Whether `node` may be a custom level. A world is not, unless `keys.levels` or `levels()` selects it.
    fn may_be_custom(&self, node: &Node) -> bool {
        self.context.keys.levels.is_some()
            || self.context.file.source.is_generated
            || !recognize::is_world(self.context, node)
    }

    fn is_level(&self, node: &Node, is_expected: bool) -> bool {
        recognize::is_level(self.context, node, if is_expected { self.expected } else { self.anywhere })
    }

    /// Adds the levels in and below `node`. `is_expected` says that its name or its path promises levels.
    fn visit(&mut self, node: &'a Node<'a>, is_expected: bool, is_root: bool) {
        // In a data file, a map inside a list is a level whose board has an unknown key, and not a map of levels.
        let is_record =
            !self.context.is_source() && node.is_map() && self.path.last().is_some_and(|&(key, _)| key == ANY);
        let levels = if is_record { Vec::new() } else { self.levels_in(node, is_expected, is_root) };
        let selected: HashSet<_> = levels.iter().map(|level| level.node.address()).collect();
        let place: Rc<[_]> = self.path.iter().map(|&(key, _)| key).filter(|_| !levels.is_empty()).collect();
        let list = (node.is_list() && !levels.is_empty()).then(|| self.list_name());
        self.holders.extend((!levels.is_empty() && !is_root).then_some(node));
        for (index, field) in fields::children(node).enumerate() {
            if self.found.len() > MAX_LEVELS {
                return;
            }
            if selected.contains(&field.node.address()) {
                self.found.push(FoundLevel { field, place: Rc::clone(&place), list: list.clone() });
            } else if field.node.is_container() {
                self.path.push((field.key, index));
                self.visit(field.node, self.context.is_source() && self.is_named_for_levels(field), false);
                self.path.pop();
            }
        }
    }

    /// Returns the current path with its indices. A list that has no name is numbered instead.
    fn list_name(&self) -> Rc<str> {
        let step = |&(key, index): &(&str, usize)| if key == ANY { index.to_string() } else { key.into() };
        let name = Vec::from_iter(self.path.iter().map(step)).join(".");
        if name.is_empty() { (self.holders.len() + 1).to_string().into() } else { name.into() }
    }

    /// Whether a field is expected to hold levels. That is so if its name says so, or under custom rules if its first
    /// item has the keys of the first level that was found.
    fn is_named_for_levels(&self, Field { key, node }: Field) -> bool {
        let is_like_first = |(model, item): (&FoundLevel, &Node)| recognize::has_keys_of(item, model.field.node);
        words::names_list_of_levels(key)
            || self.context.has_custom_rules()
                && self.found.first().zip(node.items().first()).is_some_and(is_like_first)
    }

    /// Returns the children of `holder` that are levels: none unless one is recognized, and then its siblings too.
    fn levels_in(&self, holder: &'a Node<'a>, is_expected: bool, is_root: bool) -> Vec<Field<'a>> {
        let context = self.context;
        let is_level = |field: &Field| {
            let is_expected = is_expected || context.is_source() && words::names_numbered_level(field.key);
            self.is_level(field.node, is_expected) && !(context.is_source() && recognize::is_world(context, field.node))
        };
        // A goal arrangement beside the levels is shared by them, and is not a level.
        let goal = fields::all(holder, &context.keys, Key::Goal)
            .into_iter()
            .find(|goal| recognize::is_arrangement(context, goal.node));
        let is_goal = |field: &Field| {
            !context.is_source() && !field.node.is_map() && goal.is_some_and(|it| std::ptr::eq(it.node, field.node))
        };
        let children = fields::children(holder).take(MAX_LEVELS + 1).filter(|field| !is_goal(field));
        let Some(model) = children.clone().find(is_level) else { return Vec::new() };
        // Every list in a source file is searched, so a value that has levels deeper inside is left for that search.
        let holds_levels = |field: &Field| {
            let is_level = |node: &Node| (node.is_map() || holder.is_map()) && self.is_level(node, false);
            context.is_source() && field.node.children().any(|child| child.find(&is_level).is_some())
        };
        if holder.is_list() {
            return children.filter(|item| !context.is_source() || is_level(item) || !holds_levels(item)).collect();
        }
        let are_levels: Vec<_> = children.clone().map(|field| is_level(&field)).collect();
        let members = || children.clone().zip(are_levels.iter().copied());
        let stems: HashSet<_> =
            members().filter(|&(_, is_level)| is_level).filter_map(|(field, _)| stem(field.key)).collect();
        // A computed member counts as a level only in a map that is just for levels. A map of game state, such as
        // `{level: SHED, timer: now()}`, is not one, because its level is defined elsewhere.
        let is_only_for_levels = !is_root
            && (is_expected
                || holder.span.contains(model.node.span)
                    && members().all(|(field, is_level)| is_level || field.node.is_computed()));
        let is_sibling = |field: &Field| {
            let is_unknown = field.node.computed_kind().is_some_and(|kind| kind != ComputedKind::Function);
            // For example, `level2` is numbered like `level1`.
            let is_numbered_alike = stem(field.key).is_some_and(|stem| stems.contains(stem));
            is_numbered_alike
                || is_unknown && is_only_for_levels
                || is_expected && !is_root && field.node.is_container() && field.node.has_same_type(model.node)
                || !context.is_source() && recognize::is_like(context, field.node, model.node)
        };
        members()
            .filter(|(field, is_level)| *is_level || is_sibling(field) && !holds_levels(field))
            .map(|(field, _)| field)
            .collect()
    }
}

/// Returns a key without its trailing number, such as `level` for `level2`, or `None` if it has no such number.
fn stem(key: &str) -> Option<&str> {
    Some(key.trim_end_matches(|last: char| last.is_ascii_digit())).filter(|&stem| stem != key)
}
