//! Tells which levels of a source file are only another one again, as a constant is wherever it is used.
//!
//! Two boards are the same only if they are the same characters of the file. So none is left unchecked:
//! what is dropped has the squares of a level that is kept, and no par or piece that this one lacks.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use pargate_formats::tree::{Expression, Node};

use super::recognize;
use super::search::Found;
use crate::config::keys::Key;
use crate::context::Context;
use crate::fields;
use crate::raw_grid::Form;

/// The offset in the file of each character that is not white space, and of each other value.
type Offsets = Vec<usize>;

/// A repeat that is missed is only checked twice.
const MAX_COMPARED: usize = 100;

struct Stated {
    board: Offsets,
    par: Offsets,
    pieces: Offsets,
    /// It has a second board that is made from the first, so it is no repeat, and stands for no other level.
    is_remade: bool,
}

/// Returns for each level whether it is a repeat. No level repeats another of its own list.
pub(super) fn find(context: &Context, found: &[Found]) -> Vec<bool> {
    let levels: Vec<_> = found.iter().map(|found| (found.field.node, &found.list)).collect();
    let stated: Vec<_> = levels.iter().map(|(node, _)| stated(context, node)).collect();
    let is_collection: Vec<_> =
        levels.iter().map(|(node, _)| recognize::collection_of_record(context, node).is_some()).collect();
    // Of those that are the same, the one that says most is kept.
    let mut order = Vec::from_iter(0..levels.len());
    order.sort_by_key(|&it| {
        (
            !is_collection[it],
            stated[it].par.is_empty(),
            Reverse(stated[it].pieces.len()),
            !levels[it].0.is_map(),
            levels[it].1.is_none(),
        )
    });

    let mut kept: HashMap<&Offsets, Vec<usize>> = HashMap::new();
    let mut collections: Vec<HashSet<&usize>> = Vec::new();
    let mut are_repeats = vec![false; levels.len()];
    for place in order {
        let Stated { board, par, pieces, is_remade } = &stated[place];
        if *is_remade {
            continue;
        }
        let list = &levels[place].1;
        let covers = |&other: &usize| {
            let says_no_more = |own: &Offsets, others: &Offsets| {
                own.is_empty()
                    || own == others
                    || context.has_own_rules() && HashSet::<_>::from_iter(own).is_subset(&others.iter().collect())
            };
            (list.is_none() || *list != levels[other].1)
                && says_no_more(par, &stated[other].par)
                && says_no_more(pieces, &stated[other].pieces)
        };
        let is_bare = par.is_empty() && pieces.is_empty() && !board.is_empty();
        let is_in = |collection: &HashSet<_>| board.iter().all(|offset| collection.contains(offset));
        let same = kept.entry(board).or_default();
        are_repeats[place] =
            same.iter().take(MAX_COMPARED).any(covers) || is_bare && collections.iter().take(MAX_COMPARED).any(is_in);
        if !are_repeats[place] {
            same.push(place);
            // The pieces that a game cuts a collection into are no levels of their own.
            collections.extend(is_collection[place].then(|| HashSet::from_iter(board)));
        }
    }
    are_repeats
}

fn stated(context: &Context, level: &Node) -> Stated {
    let of_all = |nodes: Vec<&Node>| nodes.into_iter().flat_map(offsets).collect::<Offsets>();
    let pars = [Key::Par, Key::Stars].into_iter().flat_map(|key| fields::all(level, &context.keys, key));
    let par = of_all(pars.map(|par| par.node).collect());
    if context.has_own_rules() {
        // Any of its values may be the board, so it is known by its par, and all of it counts as pieces.
        let whole = offsets(level);
        return Stated {
            board: if par.is_empty() { whole.clone() } else { par.clone() },
            par,
            pieces: whole,
            is_remade: false,
        };
    }
    let grid = recognize::board(context, level);
    let board = match grid.as_ref().map(|grid| (grid.node, &grid.form)) {
        Some((_, Ok(Form::Layers(layers)))) => of_all(layers.lists().collect()),
        Some((node, _)) => offsets(node),
        None => offsets(level),
    };
    let is_remade =
        fields::all(level, &context.keys, Key::Rows).iter().any(|it| it.node.expression() == Some(Expression::Call));
    // A copy that changes a piece or the goal is another level.
    let is_board = |node: &Node| grid.as_ref().is_some_and(|grid| std::ptr::eq(grid.node, node));
    let pieces = fields::members(level)
        .filter(|field| !is_board(field.node) && crate::pieces::is_piece_key(field.key, &context.keys));
    Stated { board, par, pieces: of_all(pieces.map(|field| field.node).collect()), is_remade }
}

fn offsets(node: &Node) -> Offsets {
    let mut offsets = Vec::new();
    add_offsets(node, &mut offsets);
    offsets
}

fn add_offsets(node: &Node, offsets: &mut Offsets) {
    if let Some(text) = node.as_text() {
        let drawn = text.as_str().char_indices().filter(|&(_, it)| !it.is_whitespace() && !"|/".contains(it));
        offsets.extend(drawn.map(|(offset, _)| text.offset_in_file(offset)));
    } else if fields::children(node).next().is_none() {
        offsets.push(node.span.start());
    }
    fields::children(node).for_each(|child| add_offsets(child.node, offsets));
}
