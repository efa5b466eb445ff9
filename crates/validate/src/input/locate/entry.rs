//! Reads one level from its place in the tree.

use std::sync::Arc;

use pargate_solver::{Kind, MAX_SIDE, Metric};
use serde_json::json;
use serde_json::value::RawValue;

use super::context::Context;
use super::draw::{self, Frame};
use super::fields;
use super::inherited::{self, Goal, Inherited};
use super::likeness::{self, Candidate, Likeness};
use super::par::ParReader;
use super::picture::{Form, Picture};
use super::places::Entry;
use crate::config::keys::Key;
use crate::config::terms::Policy;
use crate::input::finding::{Fault, Finding};
use crate::input::level::{Level, Moves, OwnLevel, Pictures, Size, Stated};
use crate::input::slot::NoSlot;
use crate::input::syntax::document::Editor;
use crate::input::tree::{Node, Text};
use crate::text::clip;

pub(super) struct Reader<'a> {
    context: &'a Context<'a>,
    entries: &'a [Entry<'a>],
    inherited: Vec<Inherited<'a>>,
    pars: ParReader<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(
        context: &'a Context,
        root: &'a Node<'a>,
        entries: &'a [Entry<'a>],
        editor: Result<Box<dyn Editor>, NoSlot>,
    ) -> Self {
        let inherited = inherited::by_entry(context, root, entries);
        Self { context, entries, inherited, pars: ParReader::new(context, entries, editor) }
    }

    /// Every square that is drawn is counted in `squares`.
    pub fn level(&self, place: usize, squares: &mut usize) -> Level {
        let Context { file, keys, .. } = self.context;
        let Entry { node, default_id } = &self.entries[place];
        let mut findings = Vec::new();
        let own_id = fields::one(node, keys, Key::Id).unwrap_or_else(|finding| {
            findings.push(finding);
            None
        });
        let own_id = own_id.and_then(Node::word).map(String::from);
        let id = own_id.or_else(|| default_id.clone()).unwrap_or_else(|| (place + 1).to_string());
        let mut level = Level {
            source: Arc::clone(&file.source),
            at: node.span.head(),
            place,
            terms: file.settings.terms(&id),
            id,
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

        if file.settings.rules.is_some() {
            level.terms.metric = Metric::Moves;
            level.board_span = node.span;
        } else {
            match self.pictures(&mut level, squares) {
                Ok(pictures) => {
                    level.board_span = pictures.start.span;
                    level.pictures = Some(pictures);
                }
                Err(finding) => level.findings.push(finding),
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
        level.own = file.settings.rules.as_ref().map(|rules| OwnLevel {
            rules: Arc::clone(rules),
            json: self.json(&level, node),
            listed_at: file.is_listed.then_some(place),
        });
        level
    }

    /// The level as a game's own rules are given it.
    fn json(&self, level: &Level, node: &Node) -> Box<RawValue> {
        let mut json = String::new();
        if self.context.is_collection() {
            let rows = fields::named(node, &["rows"]);
            let rows: Vec<_> = rows.iter().flat_map(|rows| rows.node.items()).filter_map(Node::scalar).collect();
            json = json!({"id": level.id, "name": level.name, "par": level.par(), "rows": rows}).to_string();
        } else {
            node.write_json(&mut json);
        }
        RawValue::from_string(json).expect("a tree is written as JSON")
    }

    /// Sets the level's kind, and with it the metric, as soon as that is known.
    fn pictures(&self, level: &mut Level, squares: &mut usize) -> Result<Pictures, Finding> {
        let context = self.context;
        let node = self.entries[level.place].node;
        let inherited = &self.inherited[level.place];
        level.kind = self.stated_kind(node)?;
        let picture = self.board(node)?;
        let kind = *level.kind.get_or_insert_with(|| draw::kind_of(&picture, &context.legend));
        level.terms.metric = kind.metric(level.terms.metric);

        let edge_is_wall = level.terms.edge_is_wall;
        let has_own_outline = matches!(&picture.form, Ok(Form::Layers(layers)) if layers.has_floor());
        let size_counts = kind == Kind::Sokoban && edge_is_wall && !has_own_outline;
        let size =
            if size_counts { inherited::own_size(node, &context.keys).or(inherited.size) } else { Size::default() };
        let frame = Frame { kind, edge_is_wall, size };
        let goal = if kind == Kind::Tiles { self.goal(node, inherited, squares)? } else { None };
        let goal = goal.map(|goal| draw::draw(context, goal, frame, squares)).transpose()?;
        let start = draw::draw(context, picture, frame, squares)?;

        // Floor may yet fill the board to its stated size.
        let drawn = [start.squares.iter().map(Vec::len).max().unwrap_or(0), start.rows.len()];
        let filled = [size.width.unwrap_or(drawn[0]), size.height.unwrap_or(drawn[1])];
        if filled.iter().all(|&side| side <= MAX_SIDE) {
            *squares += (filled[0] * filled[1]).saturating_sub(drawn[0] * drawn[1]);
        }
        Ok(Pictures { start, goal, size })
    }

    fn stated_kind(&self, level: &Node) -> Result<Option<Kind>, Finding> {
        if self.context.is_collection() {
            return Ok(Some(Kind::Sokoban));
        }
        let Some(node) = fields::one(level, &self.context.keys, Key::Kind)? else { return Ok(None) };
        node.word().map(|name| name.parse().map_err(|_| Fault::UnknownKind(name.into()).at(node.span))).transpose()
    }

    /// The level's one board.
    fn board(&self, level: &'a Node<'a>) -> Result<Picture<'a>, Finding> {
        let context = self.context;
        if context.is_collection() {
            let rows = fields::members(level).find(|field| field.key == "rows");
            return rows.map(|rows| Picture::of_rows(rows.node)).ok_or_else(|| Fault::NoRows.at(level.span.head()));
        }
        let mut candidates = likeness::candidates(context, level);
        // One that is plainly no board gives way to one that may be.
        let is_likely = |candidate: &Candidate| likeness::of(&candidate.picture, &context.legend) > Likeness::Unlike;
        if candidates.len() > 1 && candidates.iter().any(is_likely) {
            candidates.retain(is_likely);
        }
        if let [first, second, ..] = &candidates[..] {
            return Err(fields::twice(Key::Rows, first.field, second.field));
        }
        candidates.pop().map(|candidate| candidate.picture).ok_or_else(|| {
            let path = context.keys.path(Key::Rows).map(String::from);
            let likely = likeness::misplaced(context, level).unwrap_or("cells").into();
            Fault::NoBoard { path, likely }.at(level.span.head())
        })
    }

    fn goal(
        &self,
        level: &'a Node<'a>,
        inherited: &Inherited<'a>,
        squares: &mut usize,
    ) -> Result<Option<Picture<'a>>, Finding> {
        let own = fields::one(level, &self.context.keys, Key::Goal)?.filter(|goal| !goal.is_null());
        let goal = match (own, &inherited.goal) {
            (Some(own), _) => own,
            (None, Some(Goal::Stated(shared))) => {
                // It is read again for each level, so its length counts as squares do.
                *squares += shared.span.range().len() / 8;
                shared
            }
            (None, Some(Goal::Unread(path))) => {
                return Err(Fault::UnreadGoal(clip(&path.value, 100).into()).at(path.span));
            }
            (None, None) => return Ok(None),
        };
        Picture::new(self.context, level, goal).map(Some).ok_or_else(|| Fault::GoalIsNoBoard.at(goal.span))
    }

    /// Anything but a string, or under own rules a list of names, is the game's own, and an empty one is a place kept for later.
    fn solutions(&self, level: &Node) -> Result<Vec<Stated<Moves>>, Finding> {
        let keys = &self.context.keys;
        let nodes = match self.context.is_collection() {
            true => fields::all(level, keys, Key::Solution).into_iter().map(|field| field.node).collect(),
            false => Vec::from_iter(fields::one(level, keys, Key::Solution)?),
        };
        let stated = |node: &Node| {
            let value = if self.context.file.settings.rules.is_some() && !node.items().is_empty() {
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
