//! Goes over every value that was not read as a level, for what looks like one.
//!
//! It needs no idea of where levels ought to be, which is why nothing is passed over. It spares only
//! what the user's own `keys.levels` leaves out, and pictures that illustrate a level or a pack.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use super::context::Context;
use super::fields::{self, ANY, Field};
use super::likeness;
use super::picture::Picture;
use super::places::{Places, Target};
use super::signs::{self, Sign, Signs};
use crate::config::keys::Key;
use crate::input::doubt::{Doubt, Doubts};
use crate::input::tree::{Node, Tag};
use crate::input::words;

pub(super) fn sweep<'a>(context: &'a Context, root: &'a Node<'a>, places: &'a Places<'a>, doubts: &mut Doubts) {
    let entries: HashSet<_> = places.levels().map(Node::identity).collect();
    let mut holders = HashSet::new();
    if !entries.is_empty() {
        find_holders(root, &entries, &mut holders);
    }
    let mut sweep = Sweep {
        context,
        signs: Signs::new(context, &places.entries),
        read_paths: &places.paths,
        // A path that leads nowhere may be misspelt, and is not taken to mean that the rest is unwanted.
        is_configured: context.keys.levels.is_some() && !entries.is_empty() && !places.has_idle_path,
        targets: places.targets.iter().map(|target| (target.node.identity(), *target)).collect(),
        dead_ends: places.dead_ends.iter().map(|node| node.identity()).collect(),
        entries,
        holders,
        path: Vec::new(),
        level_walls: OnceCell::new(),
        doubts,
        found: 0,
    };
    sweep.visit(root, Around { is_spared: sweep.is_configured, ..Around::default() });
}

/// Adds each value that has an entry somewhere inside it. Returns whether `node` is or has one.
fn find_holders(node: &Node, entries: &HashSet<usize>, holders: &mut HashSet<usize>) -> bool {
    let is_entry = entries.contains(&node.identity());
    let holds =
        |child: &Field| (!is_entry || signs::may_hold_level(child.node)) && find_holders(child.node, entries, holders);
    let is_holder = fields::children(node).filter(holds).count() > 0;
    if is_holder {
        holders.insert(node.identity());
    }
    is_entry || is_holder
}

/// For each row, the columns of its walls.
type Walls = Vec<Vec<usize>>;

/// Where a value stands.
#[derive(Clone, Copy, Default)]
struct Around<'a> {
    /// Outside all that `keys.levels` names.
    is_spared: bool,
    /// The level that it is inside, and the length of the path to that.
    level: Option<(&'a Node<'a>, usize)>,
    parent: Option<&'a Node<'a>>,
}

/// Each set is of the identities of nodes.
struct Sweep<'a, 'd> {
    context: &'a Context<'a>,
    signs: Signs<'a>,
    read_paths: &'a [String],
    is_configured: bool,
    entries: HashSet<usize>,
    holders: HashSet<usize>,
    targets: HashMap<usize, Target<'a>>,
    dead_ends: HashSet<usize>,
    path: Vec<&'a str>,
    /// Those of the level that the sweep is inside, once they are needed.
    level_walls: OnceCell<Walls>,
    doubts: &'d mut Doubts,
    found: usize,
}

impl<'a> Sweep<'a, '_> {
    fn visit(&mut self, node: &'a Node<'a>, mut around: Around<'a>) {
        // A file with more doubts than this will not pass anyway.
        const MAX_FOUND: usize = 1000;
        let identity = node.identity();
        if self.entries.contains(&identity) {
            let inside = Around { is_spared: self.is_configured, level: Some((node, self.path.len())), ..around };
            self.level_walls.take();
            return self.visit_beside_board(node, inside);
        }
        let target = self.targets.get(&identity).copied();
        around.is_spared &= target.is_none() && !self.dead_ends.contains(&identity);
        if around.is_spared || node.tag == Tag::Ignored || self.found >= MAX_FOUND {
            return self.visit_children(node, around, |_| true);
        }

        let is_holder = self.holders.contains(&identity);
        let found_before = self.found;
        match self.sign(node, is_holder) {
            // Whatever states a par is a level, under any key.
            Some(sign) if fields::has_par(node, &self.context.keys) || !self.is_illustration(node, around) => {
                self.doubt(node, sign);
                self.visit_beside_board(node, around);
            }
            Some(_) => return self.visit_beside_board(node, around),
            None => self.visit_children(node, around, |_| true),
        }
        if !is_holder && self.found == found_before && self.takes_place_of_levels(node, target, around) {
            self.doubt(node, Sign::BrokenLevel);
        }
    }

    fn visit_children(&mut self, node: &'a Node<'a>, around: Around<'a>, is_wanted: impl Fn(&Node) -> bool) {
        for child in fields::children(node).filter(|child| is_wanted(child.node)) {
            self.path.push(child.key);
            self.visit(child.node, Around { parent: Some(node), ..around });
            self.path.pop();
        }
    }

    /// A second picture right under a level's key is the game's own, but a level may have levels in it.
    fn visit_beside_board(&mut self, level: &'a Node<'a>, around: Around<'a>) {
        let context = self.context;
        let under_keys = fields::all(level, &context.keys, Key::Rows);
        let is_board = |child: &Node| {
            under_keys.iter().take(16).any(|field| std::ptr::eq(field.node, child))
                && (context.is_collection() || Picture::new(context, level, child).is_some())
        };
        if level.is_map() {
            self.visit_children(level, around, |child| signs::may_hold_level(child) && !is_board(child));
        }
    }

    fn sign(&self, node: &Node, is_holder: bool) -> Option<Sign> {
        let is_broken = || {
            let is_root = self.path.is_empty();
            // A game's state has a board too, which is empty until play starts.
            let may_be_state = self.context.is_code() && !fields::has_stated_par(node, &self.context.keys);
            node.is_map()
                && !may_be_state
                && (self.signs.is_ruined_level(node) || is_root && self.signs.is_level_without_board(node))
        };
        if self.context.is_whole_program(node) {
            return None;
        }
        if is_holder {
            return self.signs.is_level_too(node).then_some(Sign::Level);
        }
        self.signs.of_board(node).or_else(|| is_broken().then_some(Sign::BrokenLevel))
    }

    fn doubt(&mut self, node: &Node, sign: Sign) {
        // `keys.levels` names a list, and not its items.
        let list = self.path.strip_suffix(&[ANY]).filter(|_| !self.targets.contains_key(&node.identity()));
        let path = fields::dotted(list.unwrap_or(&self.path));
        let doubt = match sign {
            _ if self.context.is_collection() => {
                let element = self.path.iter().rfind(|step| ![ANY, "rest"].contains(step));
                Doubt::OutsideLevel(element.copied().unwrap_or_default().into())
            }
            Sign::Level => Doubt::Elsewhere { path, read: self.read_paths.into() },
            Sign::BrokenLevel => Doubt::Broken(path),
        };
        self.doubts.add(node.span.head(), doubt);
        self.found += 1;
    }

    /// Whether something in which no level can be told stands where levels do.
    fn takes_place_of_levels(&self, node: &Node, target: Option<Target>, around: Around) -> bool {
        let is_more_than_names =
            || node.items().iter().any(|item| item.scalar().is_none()) || self.signs.is_scrap(node);
        let lists_levels =
            |list: &Node| list.items().iter().take(64).any(|item| self.entries.contains(&item.identity()));
        match target.map(|target| target.picked_from) {
            Some(Some(holder)) if holder.is_map() => is_more_than_names(),
            Some(Some(list)) if lists_levels(list) => true,
            Some(_) => is_more_than_names() || !node.members().is_empty(),
            None => {
                let is_keyed_by_id = |map: &Node| map.is_map() && self.targets.contains_key(&map.identity());
                let is_only_for_levels = self.path.iter().nth_back(1).is_some_and(|key| words::names_levels(key));
                let is_remnant = || node.is_null() && is_only_for_levels || self.signs.is_scrap(node);
                around.level.is_none()
                    && around.parent.is_some_and(is_keyed_by_id)
                    && is_remnant()
                    && !self.is_illustration(node, around)
            }
        }
    }

    /// Whether a board without a par only shows something: a preview, a solved state, a layer of decoration.
    fn is_illustration(&self, node: &Node, around: Around) -> bool {
        let keys = &self.context.keys;
        let inner_path = &self.path[around.level.map_or(0, |(_, depth)| depth)..];
        let mut own_keys =
            inner_path.iter().rev().filter(|&&key| key != ANY).take_while(|key| !words::names_levels(key));
        let has_own = |key| fields::has(node, keys, key);
        let Some((level, _)) = around.level else {
            let is_goal =
                |key: &&str| keys.path(Key::Goal).map_or(key.eq_ignore_ascii_case("goal"), |path| path.ends_with(key));
            let is_listed_record = node.is_map() && self.path.last() == Some(&ANY);
            return own_keys.clone().any(is_goal) && likeness::is_arrangement(self.context, node)
                || !is_listed_record && !has_own(Key::Id) && own_keys.any(|key| words::names_picture(key));
        };
        // Another state of the same room is that level's too.
        let has_levels_walls = || self.walls(node) == *self.level_walls.get_or_init(|| self.walls(level));
        let is_same_room = || !has_own(Key::Id) && !has_own(Key::Name) && has_levels_walls();
        own_keys.clone().any(|key| words::names_picture(key) || words::names_part_of_level(key))
            || own_keys.next().is_some() && is_same_room()
    }

    fn walls(&self, level: &Node) -> Walls {
        let rows = likeness::likeliest(self.context, level).map(|board| board.picture.texts()).unwrap_or_default();
        let is_wall = |&(_, symbol): &(usize, char)| self.context.legend.tile_of(symbol) == Some('#');
        rows.iter().map(|row| row.chars().enumerate().filter(is_wall).map(|(x, _)| x).collect()).collect()
    }
}
