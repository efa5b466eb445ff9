//! Draws each level's board and goal, whatever shape they have in the tree.

use std::cell::OnceCell;

use pargate_solver::{Kind, MAX_SIDE};

use super::beside::{self, Listed, Reading};
use super::context::Context;
use super::draw::{self, Frame};
use super::inherited::{self, Inherited};
use super::likeness::{self, Candidate, Likeness};
use super::picture::{Form, Picture};
use super::places::Entry;
use super::{arrangements, fields, tile_maps};
use crate::config::keys::Key;
use crate::config::terms::Terms;
use crate::input::doubt::Doubt;
use crate::input::drawing::Drawing;
use crate::input::finding::{Fault, Finding};
use crate::input::level::{Level, Pictures, Size};
use crate::input::syntax::document::Layout;
use crate::input::tree::Node;
use crate::source::Span;
use crate::text::clip;

pub(super) struct Boards<'a> {
    context: &'a Context<'a>,
    entries: &'a [Entry<'a>],
    inherited: Vec<Inherited<'a>>,
    /// The ways to take points that fit the whole file, once a level needs them.
    readings: OnceCell<Vec<Reading>>,
}

/// Why a level has no pictures.
pub(super) enum Undrawn {
    Invalid(Finding),
    InDoubt(Span, Doubt),
}

impl From<Finding> for Undrawn {
    fn from(finding: Finding) -> Self {
        Self::Invalid(finding)
    }
}

impl<'a> Boards<'a> {
    pub fn new(context: &'a Context, root: &'a Node<'a>, entries: &'a [Entry<'a>]) -> Self {
        Self { context, entries, inherited: inherited::by_entry(context, root, entries), readings: OnceCell::new() }
    }

    /// Sets the level's kind, and with it the metric, as soon as that is known.
    pub fn pictures(&self, index: usize, level: &mut Level, squares: &mut usize) -> Result<Pictures, Undrawn> {
        let context = self.context;
        let node = self.entries[index].node;
        let inherited = &self.inherited[index];
        if context.layout == Layout::TileMaps {
            level.kind = Some(Kind::Sokoban);
            let start = tile_maps::draw(context, node, level.terms.edge_is_wall, squares, &mut level.findings)?;
            return Ok(Pictures { start, goal: None, size: Size::default() });
        }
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
        let read = [Some(picture.span), goal.as_ref().map(|goal| goal.span)];
        let goal = goal.map(|goal| draw::draw(context, goal, frame, squares)).transpose()?;
        let is_grid = kind == Kind::Sokoban && !matches!(picture.form, Ok(Form::Layers(_)));
        let start = draw::draw(context, picture, frame, squares)?;
        let start = if is_grid { self.with_listed_pieces(node, start, level.terms)? } else { start };
        if kind == Kind::Tiles {
            self.check_for_unread_goal(index, &start, &read)?;
        }

        // Floor may yet fill the board to its stated size.
        let drawn = [start.squares.iter().map(Vec::len).max().unwrap_or(0), start.rows.len()];
        let filled = [size.width.unwrap_or(drawn[0]), size.height.unwrap_or(drawn[1])];
        if filled.iter().all(|&side| side <= MAX_SIDE) {
            *squares += (filled[0] * filled[1]).saturating_sub(drawn[0] * drawn[1]);
        }
        Ok(Pictures { start, goal, size })
    }

    /// `read` has the spans of a tile level's board and of its goal.
    fn check_for_unread_goal(&self, index: usize, start: &Drawing, read: &[Option<Span>; 2]) -> Result<(), Undrawn> {
        let level = self.entries[index].node;
        let squares = start.squares.iter().map(Vec::len).sum();
        if squares < 2 {
            return Ok(());
        }
        let keys = &self.context.keys;
        let known =
            [Key::Id, Key::Name, Key::Par, Key::Stars].into_iter().flat_map(|key| fields::all(level, keys, key));
        let known: Vec<_> = known
            .filter(|field| !field.node.items().iter().any(Node::is_list))
            .chain(fields::named(level, &["size"]))
            .map(|field| field.node.span)
            .collect();
        let is_read = |node: &Node| read.contains(&Some(node.span)) || known.contains(&node.span);
        let inside = (!is_read(level)).then(|| arrangements::find_unread(level, squares, &is_read)).flatten();
        let around = || read[1].is_none().then(|| self.inherited[index].unread_goal(squares)).flatten();
        let Some(path) = inside.or_else(around) else { return Ok(()) };
        Err(Undrawn::InDoubt(path.span, Doubt::UnreadGoal(clip(&path.value, 100).into())))
    }

    /// Where its points fit the grid in several ways, the file's other levels may settle which is meant.
    fn with_listed_pieces(&self, level: &Node, grid: Drawing, terms: Terms) -> Result<Drawing, Undrawn> {
        let listed = Listed::new(self.context, level, beside::drawn_in(&grid))?;
        let Some(first) = listed.pieces.first() else { return Ok(grid) };
        let all = listed.readings(self.context);
        let mut fitting = listed.fitting(self.context, &grid, terms);
        let shared = if all.len() > 1 { &self.readings.get_or_init(|| self.shared_readings(terms))[..] } else { &[] };
        if all.iter().any(|reading| shared.contains(reading)) {
            fitting.retain(|(reading, _)| shared.contains(reading));
        }
        let Some((reading, drawing)) = fitting.pop() else {
            return Ok(listed.on(&grid, *shared.iter().find(|it| all.contains(it)).unwrap_or(&all[0]))?);
        };
        match fitting.iter().find(|(_, other)| other.rows != drawing.rows) {
            Some((other, _)) if other.order != reading.order => Err(Undrawn::InDoubt(first.span, Doubt::PointOrder)),
            Some(_) => Err(Undrawn::InDoubt(first.span, Doubt::PointOrigin)),
            None => Ok(drawing),
        }
    }

    /// Those that fit most of the file's first levels.
    fn shared_readings(&self, terms: Terms) -> Vec<Reading> {
        const MAX_LEVELS_TRIED: usize = 200;
        let frame = Frame { kind: Kind::Sokoban, edge_is_wall: terms.edge_is_wall, size: Size::default() };
        let fitting = |entry: &Entry<'a>| {
            let grid = draw::draw(self.context, self.board(entry.node).ok()?, frame, &mut 0).ok()?;
            let listed = Listed::new(self.context, entry.node, beside::drawn_in(&grid)).ok()?;
            Some(listed.fitting(self.context, &grid, terms).into_iter().map(|(reading, _)| reading))
        };
        let votes: Vec<_> = self.entries.iter().take(MAX_LEVELS_TRIED).filter_map(fitting).flatten().collect();
        let count = |reading: &Reading| votes.iter().filter(|&vote| vote == reading).count();
        let most = votes.iter().map(count).max();
        votes.iter().copied().filter(|vote| Some(count(vote)) == most).collect()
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
        let goal = match (own, inherited.goal) {
            (Some(own), _) => own,
            (None, Some(shared)) => {
                // It is read again for each level, so its length counts as squares do.
                *squares += shared.span.range().len() / 8;
                shared
            }
            (None, None) => return Ok(None),
        };
        Picture::new(self.context, level, goal).map(Some).ok_or_else(|| Fault::GoalIsNoBoard.at(goal.span))
    }
}
