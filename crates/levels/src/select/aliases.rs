//! Keeps a level that a source file defines once, and then refers to, from being checked several times.
//!
//! The parser replaces each use of a constant with its value, so the search finds two levels in this file:
//!
//! ```js
//! const SHED = ["#####", "#@$.#", "#####"];
//! const LEVELS = [{ par: 1, rows: SHED }];
//! ```
//!
//! The item of `LEVELS` states more, so it is kept. `SHED` is an *alias* of that level, and is dropped.
//!
//! Dropping an alias leaves nothing unchecked. Its board comes from the same characters of the file as a kept level's
//! board, and it has no par or piece that the kept level lacks. A board that is written out twice is therefore not an
//! alias. Both copies are checked, and [`duplicates`](crate::duplicates) warns about the second.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use pargate_formats::format::Format;
use pargate_formats::tree::{ComputedKind, Node};

use super::recognize;
use super::search::FoundLevel;
use crate::config::keys::Key;
use crate::context::Context;
use crate::fields;
use crate::grid::pieces;
use crate::grid::raw_grid::GridForm;

/// The file offsets that a value comes from: one for each visible character of a string, and one for any other scalar.
type Offsets = Vec<usize>;

/// The most kept levels to compare a level with. An alias that is missed is merely checked twice.
const MAX_COMPARED: usize = 100;

/// Where in the file each part of a level comes from.
struct Fingerprint {
    /// The part that an alias must share exactly with the level that is kept. This is the board, except under custom
    /// rules.
    identity: Offsets,
    par: Offsets,
    /// The other values that affect play: listed pieces and a goal, or under custom rules every value.
    pieces: Offsets,
    /// Whether one of the level's board keys holds the result of a call. Such a level is never an alias, and no other
    /// level is an alias of it.
    is_derived: bool,
}

/// Decides which occurrence of a level is kept: the one with the highest priority, which states the most. The fields
/// are compared in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    /// Whether the value is a string with a whole text collection in it.
    is_collection: bool,
    has_par: bool,
    /// The length of [`Fingerprint::pieces`].
    pieces: usize,
    is_map: bool,
    /// Whether the value is a multi-line string under a name of its own, in a compiled language. Such a board has the
    /// position that it has when the file is read as text, whatever the order of the lists that use it.
    is_named_text_block: bool,
    is_list_item: bool,
}

/// Returns, for each level, whether it is an alias. Two items of the same list are never aliases of each other.
pub(super) fn find(context: &Context, found: &[FoundLevel]) -> Vec<bool> {
    let fingerprints: Vec<_> = found.iter().map(|level| fingerprint(context, level.field.node)).collect();
    let is_collection: Vec<_> =
        found.iter().map(|level| recognize::collection_of_record(context, level.field.node).is_some()).collect();
    let source = &context.file.source;
    let is_compiled = matches!(Format::by_extension(&source.path), Some(Format::Source(it)) if it.is_compiled());
    let is_text_block = |board: &Node| {
        let spelling = source.text.get(board.span.range()).unwrap_or_default();
        spelling.lines().skip(1).any(|line| !line.contains('"')) && board.as_text().is_some()
    };
    let priority = |index: usize| Priority {
        is_collection: is_collection[index],
        has_par: !fingerprints[index].par.is_empty(),
        pieces: fingerprints[index].pieces.len(),
        is_map: found[index].field.node.is_map(),
        is_named_text_block: is_compiled && found[index].list.is_none() && is_text_block(found[index].field.node),
        is_list_item: found[index].list.is_some(),
    };
    let mut order = Vec::from_iter(0..found.len());
    order.sort_by_key(|&index| Reverse(priority(index)));

    let mut kept: HashMap<&Offsets, Vec<usize>> = HashMap::new();
    let mut collections: Vec<HashSet<&usize>> = Vec::new();
    let mut are_aliases = vec![false; found.len()];
    for index in order {
        let Fingerprint { identity, par, pieces, is_derived } = &fingerprints[index];
        if *is_derived {
            continue;
        }
        let list = &found[index].list;
        let is_alias_of = |&other: &usize| {
            let adds_nothing = |own: &Offsets, others: &Offsets| {
                own.is_empty()
                    || own == others
                    || context.has_custom_rules() && HashSet::<_>::from_iter(own).is_subset(&others.iter().collect())
            };
            (list.is_none() || *list != found[other].list)
                && adds_nothing(par, &fingerprints[other].par)
                && adds_nothing(pieces, &fingerprints[other].pieces)
        };
        let is_bare = par.is_empty() && pieces.is_empty() && !identity.is_empty();
        let is_in = |collection: &HashSet<_>| identity.iter().all(|offset| collection.contains(offset));
        let same = kept.entry(identity).or_default();
        are_aliases[index] = same.iter().take(MAX_COMPARED).any(is_alias_of)
            || is_bare && collections.iter().take(MAX_COMPARED).any(is_in);
        if !are_aliases[index] {
            same.push(index);
            // A bare board that the game cuts out of a collection is an alias of that collection's level.
            collections.extend(is_collection[index].then(|| HashSet::from_iter(identity)));
        }
    }
    are_aliases
}

fn fingerprint(context: &Context, level: &Node) -> Fingerprint {
    let of_all = |nodes: Vec<&Node>| nodes.into_iter().flat_map(offsets).collect::<Offsets>();
    let pars = [Key::Par, Key::Stars].into_iter().flat_map(|key| fields::all(level, &context.keys, key));
    let par = of_all(pars.map(|par| par.node).collect());
    if context.has_custom_rules() {
        // Any value of a custom level may be its board. The level is therefore identified by its par, or without a par
        // by all its values, and every value counts as affecting play.
        let whole = offsets(level);
        return Fingerprint {
            identity: if par.is_empty() { whole.clone() } else { par.clone() },
            par,
            pieces: whole,
            is_derived: false,
        };
    }
    let grid = recognize::board(context, level);
    let identity = match grid.as_ref().map(|grid| (grid.node, &grid.form)) {
        Some((_, Ok(GridForm::Layers(layers)))) => of_all(layers.lists().collect()),
        Some((_, Ok(GridForm::Stack(stack)))) => of_all(stack.iter().map(|layer| layer.grid.node).collect()),
        Some((node, _)) => offsets(node),
        None => offsets(level),
    };
    let is_derived = fields::all(level, &context.keys, Key::Rows)
        .iter()
        .any(|it| it.node.computed_kind() == Some(ComputedKind::Call));
    let is_board = |node: &Node| grid.as_ref().is_some_and(|grid| std::ptr::eq(grid.node, node));
    // A bare board has no par. If `keys.par` is the position of a constructor's argument, such as `1`, that path also
    // matches a row of a bare board, and the row must not be taken for a par.
    let par = if is_board(level) { Offsets::new() } else { par };
    // A copy that changes a piece or the goal is a different level.
    let pieces =
        fields::members(level).filter(|field| !is_board(field.node) && pieces::is_piece_key(field.key, &context.keys));
    Fingerprint { identity, par, pieces: of_all(pieces.map(|field| field.node).collect()), is_derived }
}

/// Returns the offsets of every scalar in `node`. White space and row separators are left out, so that a string has the
/// same offsets as the rows that it is split into.
fn offsets(node: &Node) -> Offsets {
    let mut offsets = Vec::new();
    add_offsets(node, &mut offsets);
    offsets
}

fn add_offsets(node: &Node, offsets: &mut Offsets) {
    if let Some(text) = node.as_text() {
        let visible = text.as_str().char_indices().filter(|&(_, it)| !it.is_whitespace() && !"|/".contains(it));
        offsets.extend(visible.map(|(offset, _)| text.offset_in_file(offset)));
    } else if fields::children(node).next().is_none() {
        offsets.push(node.span.start());
    }
    fields::children(node).for_each(|child| add_offsets(child.node, offsets));
}
