//! Decodes each level's board and goal into tile grids, whatever shape they have in the tree.

use std::cell::OnceCell;
use std::collections::HashSet;

use pargate_formats::format::Format;
use pargate_formats::source_text::Span;
use pargate_formats::tree::{Node, Tag};
use pargate_solver::{Kind, MAX_SIDE};

use super::convert::{self, ConvertOptions};
use super::inherited::{self, Inherited};
use super::listed_pieces::{self, ListedPieces, PointConvention};
use super::progress::{BoardFailure, Progress};
use super::second_grids::{self, Neighbors};
use super::{arrangements, other_states, tile_maps};
use crate::config::keys::Key;
use crate::config::level_settings::LevelSettings;
use crate::context::{Context, Schema};
use crate::coverage::Coverage;
use crate::fields;
use crate::finding::{Fault, Finding};
use crate::grid::layers::Layers;
use crate::grid::pieces;
use crate::grid::raw_grid::{GridForm, RawGrid};
use crate::level::{Grids, Size};
use crate::parse::packed_arrays;
use crate::select::Record;
use crate::select::recognize::{self, Candidate};
use crate::text::clip;
use crate::tile_grid::TileGrid;
use crate::unread::UnreadLevel;

/// Decodes the boards of one tree's records.
pub(super) struct BoardDecoder<'a> {
    context: &'a Context<'a>,
    root: &'a Node<'a>,
    records: &'a [Record<'a>],
    inherited: Vec<Inherited<'a>>,
    /// The point conventions that some level in the file rules out. They are computed when a level first needs them.
    ruled_out: OnceCell<Vec<PointConvention>>,
    /// The grids beside a source file's bare boards. They are collected when a level first needs them.
    neighbors: OnceCell<Neighbors<'a>>,
}

impl<'a> BoardDecoder<'a> {
    pub fn new(context: &'a Context, root: &'a Node<'a>, records: &'a [Record<'a>]) -> Self {
        let inherited = inherited::by_record(context, root, records);
        Self { context, root, records, inherited, ruled_out: OnceCell::new(), neighbors: OnceCell::new() }
    }

    /// Decodes the board and the goal of the record at `index`.
    ///
    /// `known_kind` and the metric in `settings` are set as soon as the kind is known, so that they are right even if
    /// decoding then fails.
    pub fn grids(
        &self,
        index: usize,
        settings: &mut LevelSettings,
        known_kind: &mut Option<Kind>,
        Progress { squares, read }: &mut Progress,
    ) -> Result<Grids, BoardFailure> {
        let context = self.context;
        let node = self.records[index].node;
        let inherited = &self.inherited[index];
        let edge_is_wall = settings.edge_is_wall;
        let is_slc = context.schema == Schema::Collection { has_run_lengths: false };
        if let Some(stray) = node.get("stray").filter(|_| is_slc) {
            let element = stray.scalar().unwrap_or_default().into();
            return Err(BoardFailure::Unread(stray.span.start_point(), UnreadLevel::NotARow(element)));
        }
        if context.schema == Schema::TileMaps {
            *known_kind = Some(Kind::Sokoban);
            let grid = tile_maps::to_tile_grid(context, node, edge_is_wall, squares)?;
            let start = self.with_listed_pieces(node, grid, *settings, read)?;
            return Ok(Grids { kind: Kind::Sokoban, start, goal: None, size: Size::default() });
        }
        *known_kind = self.stated_kind(node)?;
        let raw = self.board(node)?;
        let board = raw.node;
        let nodes = raw.nodes();
        self.check_for_packed_array(node, &nodes)?;
        let is_stack = matches!(raw.form, Ok(GridForm::Stack(_)));
        let kind = *known_kind.get_or_insert_with(|| convert::infer_kind(&raw, &context.legend));
        settings.metric = kind.metric(settings.metric);
        let layers = if let Ok(GridForm::Layers(layers)) = &raw.form { Some(layers) } else { None };
        match layers {
            Some(layers) => read_layers(node, board, layers, read)?,
            None => nodes.iter().for_each(|node| read.add(node)),
        }
        let is_grid = layers.is_none();
        let is_size_used = kind == Kind::Sokoban && edge_is_wall && !layers.is_some_and(Layers::has_floor);
        let size =
            if is_size_used { inherited::own_size(node, &context.keys).or(inherited.size) } else { Size::default() };
        let options = ConvertOptions { kind, edge_is_wall, size };
        let goal = if kind == Kind::Tiles { self.goal(node, inherited, squares)? } else { None };
        goal.iter().for_each(|goal| read.add(goal.node));
        let goal_span = goal.as_ref().map(|goal| goal.node.span);
        let goal = goal.map(|goal| convert::to_tile_grid(context, goal, options, squares)).transpose()?;
        let mut start = convert::to_tile_grid(context, raw, options, squares)?;
        // Walls cannot enclose a single row, so this is a flat board, as C makes of strings that stand side by side.
        let is_flat = matches!(&start.rows[..], [row] if row.trim_start().starts_with("###"));
        if is_flat && context.is_source() && board.as_text().is_some() && kind == Kind::Sokoban && !edge_is_wall {
            return Err(Fault::NoWidth.at(board.span).into());
        }
        if kind == Kind::Tiles {
            self.check_for_unread_goal(index, &start, board.span, goal_span)?;
        } else if is_grid {
            start = self.with_listed_pieces(node, start, *settings, read)?;
            let states = other_states::find(context, node, board, &start);
            states.iter().for_each(|state| read.add(state));
            let decoded = nodes.iter().chain(&states).map(|node| node.span).collect();
            self.check_for_second_grid(node, (!is_stack).then_some(board), &start, &decoded)?;
        }
        // The solver pads the board with floor up to its stated size, so those squares count toward the limit too.
        let [width, height] = start.size();
        let padded_width = size.width.unwrap_or(width);
        let padded_height = size.height.unwrap_or(height);
        if padded_width.max(padded_height) <= MAX_SIDE {
            *squares += (padded_width * padded_height).saturating_sub(width * height);
        }
        Ok(Grids { kind, start, goal, size })
    }

    /// Fails if one of the level's `grids`, lists of pieces or star limits is a Unity array that could not be unpacked.
    /// Read as text or as a number, its hexadecimal digits would be another value than the game has.
    fn check_for_packed_array(&self, level: &'a Node<'a>, grids: &[&'a Node<'a>]) -> Result<(), BoardFailure> {
        let keys = &self.context.keys;
        let is_packed = |node: &&Node| node.tag == Tag::Packed;
        let members = grids.iter().copied().chain([level]).flat_map(fields::members);
        let lists = members.filter(|field| is_packed(&field.node) && pieces::is_key_of_list(field.key, keys));
        let others = lists.chain(fields::all(level, keys, Key::Stars)).map(|field| field.node);
        let Some(packed) = grids.iter().copied().chain(others).find(is_packed) else { return Ok(()) };
        let path = second_grids::path_of(level, packed).unwrap_or_else(|| fields::dotted(&[]));
        Err(BoardFailure::Unread(packed.span.start_point(), UnreadLevel::PackedArray { path, is_unpacked: false }))
    }

    /// Fails if a Sokoban level has an unread grid that fits over its board. `board` is `None` for a stack, and
    /// `decoded` has the spans of the grids that were read.
    fn check_for_second_grid(
        &self,
        level: &'a Node<'a>,
        board: Option<&Node>,
        start: &TileGrid,
        decoded: &HashSet<Span>,
    ) -> Result<(), BoardFailure> {
        let context = self.context;
        let (mut layers, grid) = if board.is_some_and(|board| std::ptr::eq(board, level)) {
            let neighbors = context
                .is_source()
                .then(|| self.neighbors.get_or_init(|| Neighbors::new(context, self.root, self.records)));
            let Some((key, grid)) = neighbors.and_then(|neighbors| neighbors.of(level, start.size())) else {
                return Ok(());
            };
            (vec![key.to_owned()], grid)
        } else {
            let has_other_values = !context.is_collection() && context.schema != Schema::CsvGrids;
            let grid = has_other_values.then(|| second_grids::in_level(context, level, start.size(), decoded));
            let Some(grid) = grid.flatten() else { return Ok(()) };
            let own = board.and_then(|board| second_grids::path_of(level, board));
            (own.map_or_else(|| context.keys.layers().to_vec(), |path| vec![path]), grid)
        };
        layers.push(grid.path.clone());
        // The digits of a Unity array may match the board's size by chance, and only their element size can tell.
        let file = context.file;
        let may_be_limits = file.format() == Format::Unity
            && file.settings.packed_bytes.is_none()
            && packed_arrays::may_be_limits(&file.source.text, grid.node);
        let unread = match may_be_limits || grid.node.tag == Tag::Packed {
            true => UnreadLevel::PackedArray { path: grid.path, is_unpacked: false },
            false => UnreadLevel::SecondGrid { path: grid.path, layers },
        };
        Err(BoardFailure::Unread(grid.node.span.start_point(), unread))
    }

    /// Fails if a sliding-tile level has an unread arrangement that may be its goal. `board` and `goal` are the spans
    /// of the arrangements that were read.
    fn check_for_unread_goal(
        &self,
        index: usize,
        start: &TileGrid,
        board: Span,
        goal: Option<Span>,
    ) -> Result<(), BoardFailure> {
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
        let is_read = |node: &Node| node.span == board || Some(node.span) == goal || known.contains(&node.span);
        let inside = (!is_read(level)).then(|| arrangements::find_unread(level, squares, &is_read)).flatten();
        let around = || goal.is_none().then(|| self.inherited[index].unread_goal(squares)).flatten();
        let Some(path) = inside.or_else(around) else { return Ok(()) };
        Err(BoardFailure::Unread(path.span, UnreadLevel::UnreadGoal(clip(&path.value, 100).into())))
    }

    /// Puts the level's listed pieces on `grid`. If the points fit under several conventions, the file's other levels
    /// may rule some of them out. A level that is still ambiguous is not read.
    fn with_listed_pieces(
        &self,
        level: &'a Node<'a>,
        grid: TileGrid,
        settings: LevelSettings,
        read: &mut Coverage,
    ) -> Result<TileGrid, BoardFailure> {
        let listed = ListedPieces::new(self.context, level, listed_pieces::content_of_grid(&grid))?;
        listed.sources.iter().for_each(|source| read.add(source));
        let Some(first) = listed.pieces.first() else {
            return listed.check_redundant(self.context, &grid).map(|()| grid);
        };
        let mut possible = listed.conventions(self.context);
        let mut fitting = listed.fitting(self.context, &grid, settings);
        if possible.len() > 1 {
            let ruled_out = self.ruled_out.get_or_init(|| self.ruled_out_conventions(settings));
            // If the levels contradict each other, only a setting can say which of them is wrong.
            if possible.iter().all(|convention| ruled_out.contains(convention)) {
                return Err(BoardFailure::Unread(first.span, ambiguity(possible[0], possible[1])));
            }
            possible.retain(|convention| !ruled_out.contains(convention));
            fitting.retain(|(convention, _)| possible.contains(convention));
        }
        let (convention, placed) = match fitting.pop() {
            Some(fit) => fit,
            None => (possible[0], listed.place_on(&grid, possible[0])?),
        };
        match fitting.iter().find(|(_, other)| other.rows != placed.rows) {
            Some(&(other, _)) => Err(BoardFailure::Unread(first.span, ambiguity(convention, other))),
            None => listed.check_redundant(self.context, &placed).map(|()| placed),
        }
    }

    /// Returns each convention under which one of the file's first levels is invalid while another convention fits it.
    fn ruled_out_conventions(&self, settings: LevelSettings) -> Vec<PointConvention> {
        /// Later levels are not consulted. At worst, a level then stays ambiguous and is reported.
        const MAX_LEVELS_TRIED: usize = 200;
        let options =
            ConvertOptions { kind: Kind::Sokoban, edge_is_wall: settings.edge_is_wall, size: Size::default() };
        let ruled_out = |record: &Record<'a>| {
            let grid = convert::to_tile_grid(self.context, self.board(record.node).ok()?, options, &mut 0).ok()?;
            let listed = ListedPieces::new(self.context, record.node, listed_pieces::content_of_grid(&grid)).ok()?;
            let fitting = listed.fitting(self.context, &grid, settings);
            let fails =
                |convention: &PointConvention| !fitting.is_empty() && fitting.iter().all(|(fit, _)| fit != convention);
            Some(Vec::from_iter(listed.conventions(self.context).into_iter().filter(fails)))
        };
        self.records.iter().take(MAX_LEVELS_TRIED).filter_map(ruled_out).flatten().collect()
    }

    fn stated_kind(&self, level: &Node) -> Result<Option<Kind>, Finding> {
        if self.context.is_collection() {
            return Ok(Some(Kind::Sokoban));
        }
        let Some(node) = fields::one(level, &self.context.keys, Key::Kind)? else { return Ok(None) };
        node.normalized_scalar()
            .map(|name| name.parse().map_err(|_| Fault::UnknownKind(name.into()).at(node.span)))
            .transpose()
    }

    /// Returns the level's board. It is an error if there is none, or if there are several.
    fn board(&self, level: &'a Node<'a>) -> Result<RawGrid<'a>, Finding> {
        let context = self.context;
        if context.is_collection() {
            let rows = fields::members(level).find(|field| field.key == "rows");
            return rows
                .map(|rows| RawGrid::of_rows(rows.node))
                .ok_or_else(|| Fault::NoRows.at(level.span.start_point()));
        }
        let mut candidates = recognize::candidates(context, level);
        // A value that is clearly not a board is dropped in favor of one that may be.
        let is_likely = |candidate: &Candidate| recognize::may_be_board(context, &candidate.grid);
        if candidates.len() > 1 && candidates.iter().any(is_likely) {
            candidates.retain(is_likely);
        }
        let is_undecided = candidates.len() != 1 && context.keys.path(Key::Rows).is_none();
        if let Some(paths) = is_undecided
            .then(|| second_grids::of_one_size(context, level))
            .flatten()
            .filter(|paths| paths[0] != paths[1])
        {
            return Err(Fault::SeveralGrids(paths).at(level.span.start_point()));
        }
        if let [first, second, ..] = &candidates[..] {
            return Err(fields::twice(Key::Rows, first.field, second.field));
        }
        candidates.pop().map(|candidate| candidate.grid).ok_or_else(|| {
            let path = context.keys.path(Key::Rows).map(String::from);
            let likely =
                recognize::key_of_misplaced_board(context, level).or(path.as_deref()).unwrap_or("cells").into();
            let is_empty = level.is_container() && level.children().next().is_none();
            Fault::NoBoard { path, likely, is_empty }.at(level.span.start_point())
        })
    }

    /// Returns a sliding-tile level's goal: its own, or else the one that it inherits.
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
                // A shared goal is decoded again for each level, so its length counts toward the limit on squares.
                const BYTES_PER_SQUARE: usize = 8;
                *squares += shared.span.range().len() / BYTES_PER_SQUARE;
                shared
            }
            (None, None) => return Ok(None),
        };
        RawGrid::new(self.context, level, goal).map(Some).ok_or_else(|| Fault::GoalIsNoBoard.at(goal.span))
    }
}

/// Returns the reason to report when two different conventions both fit.
fn ambiguity(one: PointConvention, other: PointConvention) -> UnreadLevel {
    if one.order == other.order { UnreadLevel::PointOrigin } else { UnreadLevel::PointOrder }
}

/// Marks a board's layers as read, and fails if `holder` has another list of points that may be a layer. If `holder`
/// is the level itself, only a list under a piece's key may be a layer. In a separate map of layers, any list may be.
fn read_layers(level: &Node, holder: &Node, layers: &Layers, read: &mut Coverage) -> Result<(), BoardFailure> {
    layers.lists().for_each(|list| read.add(list));
    let is_unread = |field: &fields::Field| {
        let is_points = field.node.items().first().and_then(pieces::point).is_some();
        let may_be_layer = !std::ptr::eq(level, holder) || pieces::is_piece_key(field.key, &Default::default());
        is_points && may_be_layer && !layers.lists().any(|list| std::ptr::eq(list, field.node))
    };
    let unread = fields::members(holder).find(is_unread);
    unread.map_or(Ok(()), |field| {
        Err(BoardFailure::Unread(field.node.span.start_point(), UnreadLevel::ConflictingPieces(field.key.into())))
    })
}
