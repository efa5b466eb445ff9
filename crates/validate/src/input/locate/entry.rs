//! Reads one level from its place in the tree.

use std::sync::Arc;

use pargate_solver::Metric;
use serde_json::json;
use serde_json::value::RawValue;

use super::boards::{Boards, Undrawn};
use super::context::Context;
use super::par::ParReader;
use super::places::Entry;
use super::{computed, fields, handover};
use crate::config::keys::Key;
use crate::config::terms::Policy;
use crate::input::doubt::Doubt;
use crate::input::finding::Finding;
use crate::input::level::{Level, Moves, OwnLevel, Stated};
use crate::input::slot::NoSlot;
use crate::input::string::Text;
use crate::input::syntax::document::{Editor, Layout};
use crate::input::tree::Node;
use crate::source::Span;

pub(super) struct Reader<'a> {
    context: &'a Context<'a>,
    entries: &'a [Entry<'a>],
    boards: Boards<'a>,
    pars: ParReader<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(
        context: &'a Context,
        root: &'a Node<'a>,
        entries: &'a [Entry<'a>],
        editor: Result<Box<dyn Editor>, NoSlot>,
    ) -> Self {
        let boards = Boards::new(context, root, entries);
        Self { context, entries, boards, pars: ParReader::new(context, entries, editor) }
    }

    /// The entry at `index`, as the level at `place` in its file. Every square that is drawn is counted in `squares`.
    pub fn level(&self, index: usize, place: usize, squares: &mut usize) -> Result<Level, (Span, Doubt)> {
        let Context { file, keys, .. } = self.context;
        let Entry { node, default_id, id_prefix } = &self.entries[index];
        let mut findings = Vec::new();
        let own_id = fields::one(node, keys, Key::Id).unwrap_or_else(|finding| {
            findings.push(finding);
            None
        });
        let own_id = own_id
            .and_then(Node::word)
            .map(|id| id_prefix.as_ref().map_or(id.to_string(), |list| format!("{list}.{id}")));
        let is_numbered = own_id.is_none() && default_id.is_none();
        let id = own_id.or_else(|| default_id.clone()).unwrap_or_else(|| (place + 1).to_string());
        let former_id =
            self.was_known_by_position(node).then(|| (place + 1).to_string()).filter(|former| *former != id);
        let terms = file.settings.terms(std::iter::once(&*id).chain(former_id.as_deref()));
        if let Some(part) = computed::part_of_level(self.context, node, terms.policy) {
            return Err((part.span.head(), Doubt::Computed));
        }
        let mut level = Level {
            source: Arc::clone(&file.source),
            at: node.span.head(),
            place,
            terms,
            id,
            is_numbered,
            former_id,
            name: fields::all(node, keys, Key::Name).iter().find_map(|field| field.node.scalar()).map(String::from),
            own: None,
            kind: None,
            pictures: None,
            board: None,
            board_span: node.span.head(),
            par: None,
            par_slot: Err(NoSlot::BareBoard),
            solutions: Vec::new(),
            findings,
        };

        if self.context.has_own_rules() {
            level.terms.metric = Metric::Moves;
            level.board_span = node.span;
        } else {
            match self.boards.pictures(index, &mut level, squares) {
                Ok(pictures) => {
                    level.board_span = pictures.start.span;
                    level.pictures = Some(pictures);
                }
                Err(Undrawn::Invalid(finding)) => level.findings.push(finding),
                Err(Undrawn::InDoubt(at, doubt)) => return Err((at, doubt)),
            }
        }
        let par = self.pars.read(node, level.terms.metric);
        level.par_slot = par.slot;
        match par.stated {
            Ok(stated) => level.par = stated,
            // A policy that ignores par ignores its faults too.
            Err(_) if level.terms.policy == Policy::Solvable => {}
            Err(finding) => level.findings.push(finding),
        }
        match self.solutions(node) {
            Ok(solutions) => level.solutions = solutions,
            Err(finding) => level.findings.push(finding),
        }
        if let Some(rules) = &file.settings.rules {
            level.own = Some(OwnLevel {
                rules: Arc::clone(rules),
                json: self.json(&level, node),
                typed: handover::typed(rules, &file.source, node)?,
                listed_at: file.is_listed.then_some(place),
            });
        }
        Ok(level)
    }

    /// The first release read source files, TOML and YAML as text, so it numbered the boards that have lines of
    /// their own. It numbered a Tiled map too. Where a level's own id is a number, the two could be mixed up.
    fn was_known_by_position(&self, level: &Node) -> bool {
        let context = self.context;
        let text = &context.file.source.text;
        let has_own_lines = |node: &Node| node.as_text().is_some() && text[node.span.range()].contains('\n');
        let is_number =
            |node: &Node| fields::all(node, &context.keys, Key::Id).iter().any(|id| id.node.whole_number().is_some());
        match context.layout {
            Layout::TileMaps => self.entries.len() == 1,
            Layout::Free | Layout::Code { .. } => level.find(&has_own_lines).is_some() && !is_number(level),
            Layout::Collection { .. } | Layout::Grids => false,
        }
    }

    /// The level as a game's own rules are given it.
    fn json(&self, level: &Level, node: &Node) -> Box<RawValue> {
        let json = if self.context.is_collection() {
            let rows = fields::named(node, &["rows"]);
            let rows: Vec<_> = rows.iter().flat_map(|rows| rows.node.items()).filter_map(Node::scalar).collect();
            json!({"id": level.id, "name": level.name, "par": level.par(), "rows": rows}).to_string()
        } else {
            node.to_json()
        };
        RawValue::from_string(json).expect("a tree is written as JSON")
    }

    /// Anything but a string, or under own rules a list of names, is the game's own, and an empty one is a place kept for later.
    fn solutions(&self, level: &Node) -> Result<Vec<Stated<Moves>>, Finding> {
        let keys = &self.context.keys;
        let nodes = match self.context.is_collection() {
            true => fields::all(level, keys, Key::Solution).into_iter().map(|field| field.node).collect(),
            false => Vec::from_iter(fields::one(level, keys, Key::Solution)?),
        };
        let stated = |node: &Node| {
            let value = if self.context.has_own_rules() && !node.items().is_empty() {
                Moves::Names(node.items().iter().map(|name| Some(name.scalar()?.into())).collect::<Option<_>>()?)
            } else {
                let text = node.as_text().map(Text::as_str);
                Moves::Text(text.filter(|moves| !moves.trim().is_empty() && !is_played_in_reverse(moves))?.into())
            };
            Some(Stated { value, span: node.span })
        };
        Ok(nodes.into_iter().filter_map(stated).collect())
    }
}

/// In SOK, a game that pulls the boxes back from their goals starts with a jump, such as `[rrd]` or `[]`.
fn is_played_in_reverse(moves: &str) -> bool {
    let jump = moves.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let is_walk = |steps: &str| steps.chars().all(|step| "lurdLURD0123456789() ".contains(step));
    jump.is_some_and(|(steps, pulls)| is_walk(steps) && (steps.is_empty() || !pulls.trim().is_empty()))
}
