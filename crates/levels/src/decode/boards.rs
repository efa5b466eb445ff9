//! Draws each level's board and goal, whatever shape they have in the tree.

use std::cell::OnceCell;

use pargate_formats::source_text::Span;
use pargate_formats::tree::Node;
use pargate_solver::{Kind, MAX_SIDE};

use super::draw::{self, Frame};
use super::inherited::{self, Inherited};
use super::listed_pieces::{self, Listed, Reading};
use super::progress::{NoGrids, Progress};
use super::{arrangements, states, tile_maps};
use crate::config::keys::Key;
use crate::config::level_settings::LevelSettings;
use crate::context::{Context, Layout};
use crate::coverage::Coverage;
use crate::finding::{Fault, Finding};
use crate::layers::Layers;
use crate::level::{Grids, Size};
use crate::raw_grid::{Form, RawGrid};
use crate::select::Record;
use crate::select::recognize::{self, Candidate};
use crate::text::clip;
use crate::tile_grid::TileGrid;
use crate::unread::UnreadLevel;
use crate::{fields, pieces};

pub(super) struct Boards<'a> {
    context: &'a Context<'a>,
    records: &'a [Record<'a>],
    inherited: Vec<Inherited<'a>>,
    /// The ways to take points that some level of the file rules out. They are worked out once a level needs them.
    ruled_out: OnceCell<Vec<Reading>>,
}

impl<'a> Boards<'a> {
    pub fn new(context: &'a Context, root: &'a Node<'a>, records: &'a [Record<'a>]) -> Self {
        Self { context, records, inherited: inherited::by_record(context, root, records), ruled_out: OnceCell::new() }
    }

    /// Sets `known_kind`, and with it the metric, as soon as that is known.
    pub fn grids(
        &self,
        index: usize,
        settings: &mut LevelSettings,
        known_kind: &mut Option<Kind>,
        Progress { squares, read }: &mut Progress,
    ) -> Result<Grids, NoGrids> {
        let context = self.context;
        let node = self.records[index].node;
        let inherited = &self.inherited[index];
        let edge_is_wall = settings.edge_is_wall;
        if let Some(stray) =
            node.get("stray").filter(|_| context.layout == (Layout::Collection { has_run_lengths: false }))
        {
            return Err(NoGrids::Unread(
                stray.span.head(),
                UnreadLevel::NotARow(stray.scalar().unwrap_or_default().into()),
            ));
        }
        if context.layout == Layout::TileMaps {
            *known_kind = Some(Kind::Sokoban);
            let drawn = tile_maps::draw(context, node, edge_is_wall, squares)?;
            let start = self.with_listed_pieces(node, drawn, *settings, read)?;
            return Ok(Grids { kind: Kind::Sokoban, start, goal: None, size: Size::default() });
        }
        *known_kind = self.stated_kind(node)?;
        let raw = self.board(node)?;
        let board = raw.node;
        let kind = *known_kind.get_or_insert_with(|| draw::kind_of(&raw, &context.legend));
        settings.metric = kind.metric(settings.metric);
        let layers = if let Ok(Form::Layers(layers)) = &raw.form { Some(layers) } else { None };
        match layers {
            Some(layers) => read_layers(node, board, layers, read)?,
            None => read.add(board),
        }
        let is_grid = layers.is_none();
        let size_counts = kind == Kind::Sokoban && edge_is_wall && !layers.is_some_and(Layers::has_floor);
        let size =
            if size_counts { inherited::own_size(node, &context.keys).or(inherited.size) } else { Size::default() };
        let frame = Frame { kind, edge_is_wall, size };
        let goal = if kind == Kind::Tiles { self.goal(node, inherited, squares)? } else { None };
        goal.iter().for_each(|goal| read.add(goal.node));
        let spans = [Some(board.span), goal.as_ref().map(|goal| goal.node.span)];
        let goal = goal.map(|goal| draw::draw(context, goal, frame, squares)).transpose()?;
        let mut start = draw::draw(context, raw, frame, squares)?;
        if kind == Kind::Tiles {
            self.check_for_unread_goal(index, &start, &spans)?;
        } else if is_grid {
            start = self.with_listed_pieces(node, start, *settings, read)?;
            states::cover(context, node, board, &start, read);
        }
        // Floor may yet fill the board to its stated size.
        let drawn = [start.squares.iter().map(Vec::len).max().unwrap_or(0), start.rows.len()];
        let filled = [size.width.unwrap_or(drawn[0]), size.height.unwrap_or(drawn[1])];
        if filled.iter().all(|&side| side <= MAX_SIDE) {
            *squares += (filled[0] * filled[1]).saturating_sub(drawn[0] * drawn[1]);
        }
        Ok(Grids { kind, start, goal, size })
    }

    /// `read` has the spans of a tile level's board and of its goal.
    fn check_for_unread_goal(&self, index: usize, start: &TileGrid, read: &[Option<Span>; 2]) -> Result<(), NoGrids> {
        let level = self.records[index].node;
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
        Err(NoGrids::Unread(path.span, UnreadLevel::UnreadGoal(clip(&path.value, 100).into())))
    }

    /// Where its points fit the grid in several ways, the file's other levels may rule some out.
    fn with_listed_pieces(
        &self,
        level: &'a Node<'a>,
        grid: TileGrid,
        settings: LevelSettings,
        read: &mut Coverage,
    ) -> Result<TileGrid, NoGrids> {
        let listed = Listed::new(self.context, level, listed_pieces::drawn_in(&grid))?;
        listed.sources.iter().for_each(|source| read.add(source));
        let Some(first) = listed.pieces.first() else { return listed.check_echoes(self.context, &grid).map(|()| grid) };
        let mut open = listed.readings(self.context);
        let mut fitting = listed.fitting(self.context, &grid, settings);
        if open.len() > 1 {
            let ruled_out = self.ruled_out.get_or_init(|| self.ruled_out_readings(settings));
            // Where the levels contradict each other, only a setting can say which of them is the broken one.
            if open.iter().all(|reading| ruled_out.contains(reading)) {
                return Err(NoGrids::Unread(first.span, ambiguity(open[0], open[1])));
            }
            open.retain(|reading| !ruled_out.contains(reading));
            fitting.retain(|(reading, _)| open.contains(reading));
        }
        let (reading, placed) = match fitting.pop() {
            Some(fit) => fit,
            None => (open[0], listed.on(&grid, open[0])?),
        };
        match fitting.iter().find(|(_, other)| other.rows != placed.rows) {
            Some(&(other, _)) => Err(NoGrids::Unread(first.span, ambiguity(reading, other))),
            None => listed.check_echoes(self.context, &placed).map(|()| placed),
        }
    }

    /// Returns the readings under which one of the file's first levels is invalid, though it is valid under another.
    fn ruled_out_readings(&self, settings: LevelSettings) -> Vec<Reading> {
        const MAX_LEVELS_TRIED: usize = 200;
        let frame = Frame { kind: Kind::Sokoban, edge_is_wall: settings.edge_is_wall, size: Size::default() };
        let ruled_out = |record: &Record<'a>| {
            let grid = draw::draw(self.context, self.board(record.node).ok()?, frame, &mut 0).ok()?;
            let listed = Listed::new(self.context, record.node, listed_pieces::drawn_in(&grid)).ok()?;
            let fitting = listed.fitting(self.context, &grid, settings);
            let fails = |reading: &Reading| !fitting.is_empty() && fitting.iter().all(|(fit, _)| fit != reading);
            Some(Vec::from_iter(listed.readings(self.context).into_iter().filter(fails)))
        };
        self.records.iter().take(MAX_LEVELS_TRIED).filter_map(ruled_out).flatten().collect()
    }

    fn stated_kind(&self, level: &Node) -> Result<Option<Kind>, Finding> {
        if self.context.is_collection() {
            return Ok(Some(Kind::Sokoban));
        }
        let Some(node) = fields::one(level, &self.context.keys, Key::Kind)? else { return Ok(None) };
        node.word().map(|name| name.parse().map_err(|_| Fault::UnknownKind(name.into()).at(node.span))).transpose()
    }

    /// The level's one board.
    fn board(&self, level: &'a Node<'a>) -> Result<RawGrid<'a>, Finding> {
        let context = self.context;
        if context.is_collection() {
            let rows = fields::members(level).find(|field| field.key == "rows");
            return rows.map(|rows| RawGrid::of_rows(rows.node)).ok_or_else(|| Fault::NoRows.at(level.span.head()));
        }
        let mut candidates = recognize::candidates(context, level);
        // One that is plainly no board gives way to one that may be.
        let is_likely = |candidate: &Candidate| recognize::may_be_board(context, &candidate.grid);
        if candidates.len() > 1 && candidates.iter().any(is_likely) {
            candidates.retain(is_likely);
        }
        if let [first, second, ..] = &candidates[..] {
            return Err(fields::twice(Key::Rows, first.field, second.field));
        }
        candidates.pop().map(|candidate| candidate.grid).ok_or_else(|| {
            let path = context.keys.path(Key::Rows).map(String::from);
            let likely = recognize::key_of_misplaced_board(context, level).unwrap_or("cells").into();
            Fault::NoBoard { path, likely }.at(level.span.head())
        })
    }

    fn goal(
        &self,
        level: &'a Node<'a>,
        inherited: &Inherited<'a>,
        squares: &mut usize,
    ) -> Result<Option<RawGrid<'a>>, Finding> {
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
        RawGrid::new(self.context, level, goal).map(Some).ok_or_else(|| Fault::GoalIsNoBoard.at(goal.span))
    }
}

fn ambiguity(one: Reading, other: Reading) -> UnreadLevel {
    if one.order == other.order { UnreadLevel::PointOrigin } else { UnreadLevel::PointOrder }
}

/// Notes the lists that make up a board. In a map that is only for those, any other list of points is a layer too.
fn read_layers(level: &Node, holder: &Node, layers: &Layers, read: &mut Coverage) -> Result<(), NoGrids> {
    layers.lists().for_each(|list| read.add(list));
    let is_unread = |field: &fields::Field| {
        let is_points = field.node.items().first().and_then(pieces::point).is_some();
        let may_be_layer = !std::ptr::eq(level, holder) || pieces::is_piece_key(field.key, &Default::default());
        is_points && may_be_layer && !layers.lists().any(|list| std::ptr::eq(list, field.node))
    };
    let unread = fields::members(holder).find(is_unread);
    unread.map_or(Ok(()), |field| Err(NoGrids::Unread(field.node.span.head(), UnreadLevel::Pieces(field.key.into()))))
}
