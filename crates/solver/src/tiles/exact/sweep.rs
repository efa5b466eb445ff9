//! Builds a [`Database`] by breadth-first search from the goal, taking all the orders of a layout at once.
//!
//! Each layout gathers from its neighbors, and writes only its own rows. Those neighbors are all in other
//! [rings](Layouts::rings), so threads can share a ring.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::database::Database;
use super::layouts::{Layout, Layouts, LayoutsBuilder};
use super::orders::{Orders, OrdersBuilder};
use crate::grid::geometry::{Grid, Index};
use crate::grid::words::ones;
use crate::search::executor::{MAX_PARTS, Threads};
use crate::search::tables::{Builder, Shared};

pub(super) struct DatabaseBuilder {
    pub grid: Grid,
    pub homes: u64,
    pub blank_home: Index,
    pub layouts: Arc<Shared<LayoutsBuilder>>,
    pub orders: Arc<Shared<OrdersBuilder>>,
    pub sweep: Option<Sweep>,
    pub bytes: u64,
}

/// Like the database, `seen` and `fresh` have a row for each layout, with a bit for each order.
pub(super) struct Sweep {
    database: Database,
    seen: Vec<u64>,
    /// The placements of the last layer and of this one, which never share a layout.
    fresh: Vec<u64>,
    /// Whether each layout has any. If not, its row means nothing.
    has_fresh: Vec<bool>,
    /// Whether each layout has a neighbor that has any. Threads may set it in any order.
    is_due: Vec<AtomicBool>,
    depth: u16,
    /// The layouts that this layer has still to visit.
    pending: Vec<Range<usize>>,
    has_grown: bool,
}

/// The last layer, on one side of the layouts at hand.
#[derive(Clone, Copy)]
struct Neighbors<'a> {
    first: usize,
    fresh: &'a [u64],
    has_fresh: &'a [bool],
}

/// Those of the layouts that one thread takes.
struct Rows<'a> {
    fresh: &'a mut [u64],
    seen: &'a mut [u64],
    twos: &'a mut [u64],
}

impl Sweep {
    /// The words of the rows that one thread takes at a time: about 100 microseconds of work.
    const PART_WORDS: usize = 2048;

    fn new(database: Database) -> Self {
        let mut seen = vec![0; database.twos.len()];
        let mut fresh = vec![0; database.twos.len()];
        let mut has_fresh = vec![false; database.layouts.len()];
        let goal = database.goal as usize;
        seen[goal * database.row_words] = 1;
        fresh[goal * database.row_words] = 1;
        has_fresh[goal] = true;
        let is_due: Vec<_> = has_fresh.iter().map(|_| AtomicBool::new(false)).collect();
        alert_neighbors(&database.layouts, database.goal, &is_due);
        Self { database, seen, fresh, has_fresh, is_due, depth: 0, pending: Vec::new(), has_grown: true }
    }

    /// Visits some layouts, and returns whether there were any left.
    fn advance(&mut self, threads: &Threads, effort: &mut u64) -> bool {
        let part = Self::PART_WORDS.div_ceil(self.database.row_words);
        let Some(ring) = self.pending.pop() else {
            self.depth += 1;
            let has_parity = |ring: &Range<usize>| self.database.is_odd(ring.start as Layout) == (self.depth % 2 == 1);
            self.pending = self.database.layouts.rings().filter(has_parity).collect();
            return std::mem::take(&mut self.has_grown);
        };
        let end = ring.end.min(ring.start + part * if threads.are_lent() { MAX_PARTS } else { 1 });
        self.pending.extend((end < ring.end).then_some(end..ring.end));
        self.visit(ring.start..end, part, threads);
        let grown = self.has_fresh[ring.start..end].iter().filter(|&&has_fresh| has_fresh).count();
        self.has_grown |= grown > 0;
        *effort += (5 * (end - ring.start) + 80 * grown * self.database.row_words) as u64;
        true
    }

    fn visit(&mut self, range: Range<usize>, part: usize, threads: &Threads) {
        let Database { layouts, orders, row_words, twos, .. } = &mut self.database;
        let row_words = *row_words;
        let words = range.start * row_words..range.end * row_words;
        let [fresh_before, fresh, fresh_after] = split_around(&mut self.fresh, words.clone());
        let [has_before, has_fresh, has_after] = split_around(&mut self.has_fresh, range.clone());
        let before = Neighbors { first: 0, fresh: fresh_before, has_fresh: has_before };
        let after = Neighbors { first: range.end, fresh: fresh_after, has_fresh: has_after };
        let is_due = &self.is_due;
        let two = if self.depth & 2 == 0 { 0 } else { u64::MAX };

        let [fresh, seen, twos] =
            [fresh, &mut self.seen[words.clone()], &mut twos[words]].map(|rows| rows.chunks_mut(part * row_words));
        let rows = fresh.zip(seen).zip(twos).map(|((fresh, seen), twos)| Rows { fresh, seen, twos });
        let parts = range.step_by(part).zip(has_fresh.chunks_mut(part)).zip(rows);
        threads.each(parts, |((first, has_fresh), Rows { fresh, seen, twos })| {
            for (place, has_fresh) in has_fresh.iter_mut().enumerate() {
                let layout = first + place;
                *has_fresh = false;
                if !is_due[layout].load(Relaxed) {
                    continue;
                }
                is_due[layout].store(false, Relaxed);
                let row = place * row_words..(place + 1) * row_words;
                let fresh = &mut fresh[row.clone()];
                gather(layouts, orders, layout as Layout, [before, after], fresh);
                for ((fresh, seen), twos) in fresh.iter_mut().zip(&mut seen[row.clone()]).zip(&mut twos[row]) {
                    *fresh &= !*seen;
                    *seen |= *fresh;
                    *twos |= *fresh & two;
                    *has_fresh |= *fresh != 0;
                }
                if *has_fresh {
                    alert_neighbors(layouts, layout as Layout, is_due);
                }
            }
        });
    }
}

fn alert_neighbors(layouts: &Layouts, layout: Layout, is_due: &[AtomicBool]) {
    layouts.slides(layout).for_each(|(.., edge)| is_due[edge.layout() as usize].store(true, Relaxed));
}

fn split_around<T>(items: &mut [T], middle: Range<usize>) -> [&mut [T]; 3] {
    let (rest, after) = items.split_at_mut(middle.end);
    let (before, middle) = rest.split_at_mut(middle.start);
    [before, middle, after]
}

/// Sets `row` to the layout's orders that are one slide from the last layer.
fn gather(layouts: &Layouts, orders: &Orders, layout: Layout, [before, after]: [Neighbors; 2], row: &mut [u64]) {
    row.fill(0);
    for (rank, _, edge) in layouts.slides(layout) {
        let side = if edge.layout() < layout { before } else { after };
        let neighbor = edge.layout() as usize - side.first;
        if !side.has_fresh[neighbor] {
            continue;
        }
        let fresh = &side.fresh[neighbor * row.len()..][..row.len()];
        if rank == edge.rank() {
            row.iter_mut().zip(fresh).for_each(|(own, fresh)| *own |= fresh);
            continue;
        }
        // Every slide can be undone, by the same tile.
        for (&fresh, moved) in fresh.iter().zip(orders.all_moved(edge.rank(), rank).chunks(64)) {
            for order in ones(fresh).map(|bit| moved[bit]) {
                row[usize::from(order / 64)] |= 1 << (order % 64);
            }
        }
    }
}

impl Builder for DatabaseBuilder {
    type Table = Database;

    fn tick(&mut self, threads: &Threads, effort: &mut u64) -> Option<Database> {
        let Some(sweep) = &mut self.sweep else {
            let layouts = self.layouts.advance(threads, effort)?;
            let orders = self.orders.advance(threads, effort)?;
            let database = Database::empty(self.grid, self.homes, self.blank_home, layouts, orders);
            self.bytes = 3 * 8 * database.twos.len() as u64;
            self.sweep = Some(Sweep::new(database));
            return None;
        };
        if sweep.advance(threads, effort) {
            return None;
        }
        self.bytes /= 3;
        self.sweep.take().map(|sweep| sweep.database)
    }

    fn bytes(&self) -> u64 {
        self.bytes
    }
}
