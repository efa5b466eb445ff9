//! The tables that one rung of the ladder needs.

use std::cell::Cell;
use std::sync::Arc;

use super::database::Database;
use super::detours::{Detours, DetoursBuilder};
use super::layouts::LayoutsBuilder;
use super::orders::OrdersBuilder;
use super::partition;
use super::sweep::DatabaseBuilder;
use crate::grid::geometry::{Grid, Index};
use crate::search::executor::Threads;
use crate::search::tables::{Shared, Tables};

thread_local! {
    /// Whether this thread is in the middle of building, perhaps for another search.
    static IS_BUILDING: Cell<bool> = const { Cell::new(false) };
}

type Parts = (Arc<Shared<LayoutsBuilder>>, Arc<Shared<OrdersBuilder>>);

/// All that the tables depend on.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    pub grid: Grid,
    pub blank_home: Index,
    pub most_tiles: usize,
    pub detour_steps: usize,
}

pub(super) struct Plan {
    needs: Needs,
    /// Whether other searches may be building the same tables.
    is_shared: bool,
    databases: Vec<Arc<Shared<DatabaseBuilder>>>,
    /// What the databases are built on: one of each for each size of group.
    parts: Vec<Parts>,
    detours: Arc<Shared<DetoursBuilder>>,
}

impl Plan {
    pub fn new(tables: &Tables, needs: Needs) -> Self {
        let Needs { grid, blank_home, most_tiles, detour_steps } = needs;
        let width = grid.width as u64;
        let height = grid.height as u64;
        let mut parts = Vec::new();
        let database = |homes: u64| {
            let tiles = homes.count_ones() as usize;
            let layouts = tables.get(&[width, height, tiles as u64], || LayoutsBuilder::new(grid, tiles));
            let orders = tables.get(&[tiles as u64], || OrdersBuilder::new(tiles));
            parts.push((Arc::clone(&layouts), Arc::clone(&orders)));
            let start = || DatabaseBuilder { grid, homes, blank_home, layouts, orders, sweep: None, bytes: 0 };
            tables.get(&[width, height, homes, blank_home.into()], start)
        };
        let databases = partition::groups(grid, blank_home, most_tiles).into_iter().map(database).collect();
        parts.dedup_by(|one, other| Arc::ptr_eq(&one.0, &other.0));
        let detours = tables.get(&[detour_steps as u64], || DetoursBuilder::new(detour_steps));
        Self { needs, is_shared: true, databases, parts, detours }
    }

    /// The tables if all are complete. If not, brings them a little nearer.
    pub fn advance(&mut self, threads: &Threads, effort: &mut u64) -> Option<(Vec<Arc<Database>>, Arc<Detours>)> {
        let databases = self.databases.iter().map(|database| database.table()).collect::<Option<_>>();
        if let Some(complete) = databases.zip(self.detours.table()) {
            return Some(complete);
        }
        // A pool may start this search on a thread that waits for its helpers. That thread holds a shared
        // table until this search ends, so this one must wait for none.
        let was_building = IS_BUILDING.replace(true);
        if was_building && self.is_shared {
            *self = Self { is_shared: false, ..Self::new(&Tables::new(), self.needs) };
        }
        // One at a time and in order, so that the peak of memory is the same however many searches build them.
        if self.detours.advance(threads, effort).is_some()
            && let Some(unfinished) = self.databases.iter().find(|database| database.table().is_none())
        {
            unfinished.advance(threads, effort);
        }
        IS_BUILDING.set(was_building);
        None
    }

    pub fn bytes(&self) -> u64 {
        let parts = self.parts.iter().map(|(layouts, orders)| layouts.bytes() + orders.bytes());
        self.databases.iter().map(|database| database.bytes()).chain(parts).sum::<u64>() + self.detours.bytes()
    }
}
