//! Goes over a source file for levels that only running it would give: computed, or added or changed later.

use std::collections::HashSet;

use super::changes::Judge;
use super::context::Context;
use super::fields::{self, ANY};
use super::places::Places;
use super::signs::Signs;
use super::{aliases, beside, likeness, sightings, traces};
use crate::config::keys::Key;
use crate::config::terms::Policy;
use crate::input::doubt::{Doubt, Doubts};
use crate::input::file::Origin;
use crate::input::function_names;
use crate::input::string::Text;
use crate::input::syntax::document::Program;
use crate::input::tree::{Expression, Node, UNKNOWN_KEY, Value};
use crate::source::Span;

/// The first computed value of a level that its verdict depends on.
pub(super) fn part_of_level<'a>(context: &Context, level: &'a Node<'a>, policy: Policy) -> Option<&'a Node<'a>> {
    if !context.is_code() {
        return None;
    }
    let is_unknown =
        |node: &Node| node.expression().is_some_and(|it| it != Expression::Function) || node.get(UNKNOWN_KEY).is_some();
    if level.is_computed() {
        return level.find(&is_unknown).or(Some(level));
    }
    let keys = &context.keys;
    let under = |key| fields::all(level, keys, key).into_iter().map(|field| field.node);
    // Any other part matters only if the rules read it, which their host sees.
    if context.has_own_rules() {
        return under(Key::Par).chain(under(Key::Stars)).chain(under(Key::Id)).find_map(|part| part.find(&is_unknown));
    }
    let board = likeness::likeliest(context, level);
    let mut parts: Vec<_> = match &board {
        // Beside its board, `rows` may be a count of them.
        Some(_) => under(Key::Rows).filter(|node| node.expression() == Some(Expression::Call)).collect(),
        None if fields::has(level, keys, Key::Rows) => under(Key::Rows).collect(),
        None => vec![level],
    };
    let drawn = board.map_or(0, |board| beside::shown_in(&likeness::census(&board.picture, &context.legend)));
    parts.extend(beside::sources(context, level, drawn).into_iter().chain(under(Key::Kind)));
    parts.extend(under(Key::Par).chain(under(Key::Stars)).filter(|_| policy != Policy::Solvable));
    // What is spread first is overridden by all that the level states itself.
    parts.extend(fields::members(level).skip(1).filter(|field| field.key == UNKNOWN_KEY).map(|field| field.node));
    parts.into_iter().find_map(|part| part.find(&is_unknown).or(Some(part).filter(|it| it.is_computed())))
}

pub(super) fn sweep<'a>(
    context: &'a Context,
    root: &'a Node<'a>,
    places: &'a Places<'a>,
    program: &Program,
    doubts: &mut Doubts,
) {
    let is_left_to_keys = context.keys.levels.is_some() && !places.has_idle_path;
    // Where the whole file is one level, all but its board may yet make others.
    let written = |level: &'a Node<'a>| {
        let is_whole_program = context.is_whole_program(level) && !context.has_own_rules();
        let board = is_whole_program.then(|| likeness::likeliest(context, level)).flatten();
        board.map_or(level, |board| board.field.node)
    };
    let mut sweep = Sweep {
        context,
        places,
        signs: Signs::new(context, &places.entries),
        read: places.levels().map(written).map(Node::identity).collect(),
        read_spans: places.levels().map(|level| written(level).span).collect(),
        trusts_names: !is_left_to_keys && (context.file.origin == Origin::Named || !places.entries.is_empty()),
        path: Vec::new(),
        doubts,
    };
    if is_left_to_keys {
        places.targets.iter().for_each(|target| sweep.below(target.node));
    } else {
        sweep.below(root);
        sweep.loose_rows(&program.loose_strings);
    }
    // The game's own reader of a collection fills an empty list.
    let has_collection = places.entries.iter().any(|entry| sightings::collection(context, entry.node).is_some());
    let judge = Judge::new(context, root, places, sweep.trusts_names && !has_collection);
    for change in &program.changes {
        let adds_board = change.steps == [None] && change.value.find(&|it| sweep.is_level(it)).is_some();
        let doubt = match is_left_to_keys {
            // That leaves out what a function adds in play, as a level editor does.
            true => judge.doubt(change).filter(|_| change.is_at_load || adds_board),
            false if adds_board => Some(Doubt::AddedLater),
            false => judge.doubt(change),
        };
        doubt.into_iter().for_each(|doubt| sweep.doubts.add(change.at.head(), doubt));
    }
}

struct Sweep<'a, 'd> {
    context: &'a Context<'a>,
    places: &'a Places<'a>,
    signs: Signs<'a>,
    read: HashSet<usize>,
    read_spans: HashSet<Span>,
    /// Whether a name such as `LEVELS` is enough to show that levels are meant.
    trusts_names: bool,
    path: Vec<&'a str>,
    doubts: &'d mut Doubts,
}

impl<'a> Sweep<'a, '_> {
    fn below(&mut self, node: &'a Node<'a>) {
        if self.read.contains(&node.identity()) {
            return;
        }
        if let Some(part) = self.computed_part_of_board(node).filter(|_| !self.path.is_empty()) {
            return self.doubts.add(part.span.head(), Doubt::Computed);
        }
        for child in fields::children(node) {
            self.path.push(child.key);
            if !child.node.is_computed() {
                self.below(child.node);
            } else if !self.read.contains(&child.node.identity()) && self.is_meant_for_levels(child.node) {
                self.doubts.add(child.node.span.head(), Doubt::Computed);
            }
            self.path.pop();
        }
    }

    /// Of a value that is a level by its par, or by the rows that it has beside that part.
    fn computed_part_of_board<'n>(&self, node: &'n Node<'n>) -> Option<&'n Node<'n>> {
        let keys = &self.context.keys;
        let boards = if fields::has_stated_par(node, keys) { fields::all(node, keys, Key::Rows) } else { Vec::new() };
        let has_pieces =
            |row: &Node| row.scalar().is_some_and(|row| traces::is_row_with_pieces(row, &self.context.legend));
        let in_board = boards.iter().find_map(|board| board.node.find(&Node::is_computed));
        let computed_row = node.items().iter().find(|row| row.is_computed());
        in_board.or(computed_row.filter(|_| node.items().iter().any(has_pieces)))
    }

    fn is_meant_for_levels(&self, computed: &Node) -> bool {
        let text = &self.context.file.source.text[computed.span.range()];
        let is_call = computed.expression() == Some(Expression::Call);
        let is_named = matches!(self.path[..], [name] | [name, _] if function_names::may_make_levels(name, text));
        // A world beside the worlds, or their levels in one of them.
        let own_path = fields::dotted(&self.path);
        let leads_to_levels =
            |path: &String| path.strip_prefix(&own_path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        let is_among_levels = self.path.contains(&ANY) && self.places.paths.iter().any(leads_to_levels);
        is_call && is_named && self.trusts_names || is_among_levels || self.makes_level(computed, text)
    }

    /// Whether a level goes into it. To sort or shuffle a list of those that were read makes no new one.
    fn makes_level(&self, computed: &Node, text: &str) -> bool {
        let Value::Computed(_, parts) = &computed.value else { return false };
        let is_new = |node: &Node| self.is_level(node) && !self.read_spans.contains(&node.span);
        let is_read = |node: &Node| self.read_spans.contains(&node.span);
        let only_orders =
            |part: &Node| !is_read(part) && part.is_container() && fields::children(part).all(|it| is_read(it.node));
        let has_level = |part: &Node| part.find(&|node| is_new(node) || is_read(node)).is_some();
        parts.iter().any(|part| has_level(part) && (!only_orders(part) || function_names::mentions_turn(text)))
    }

    fn is_level(&self, node: &Node) -> bool {
        let context = self.context;
        if context.has_own_rules() {
            return fields::has_stated_par(node, &context.keys);
        }
        self.signs.is_sure(node)
            || self.signs.of_board(node).is_some()
            || sightings::collection(context, node).is_some()
    }

    /// A board whose rows are statements or arguments, one after another.
    fn loose_rows(&mut self, strings: &[Text]) {
        let legend = &self.context.legend;
        let lines = Vec::from_iter(strings.iter().map(|string| string.as_str().trim_end()));
        let mut boards = traces::playable_runs(&lines, legend).filter(|_| !self.context.has_own_rules()).peekable();
        if boards.peek().is_none() {
            return;
        }
        let read: HashSet<_> = self.places.levels().flat_map(aliases::offsets).collect();
        for board in boards {
            let is_read = |string: &Text| {
                string
                    .as_str()
                    .find(|it: char| !it.is_whitespace())
                    .is_some_and(|at| read.contains(&string.offset_in_file(at)))
            };
            if let Some(row) = strings[board].iter().find(|row| !is_read(row)) {
                self.doubts.add(row.span_of(row.as_str()).head(), Doubt::Computed);
            }
        }
    }
}
