//! The tables that one rung of the ladder needs.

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

type Parts = (Arc<Shared<LayoutsBuilder>>, Arc<Shared<OrdersBuilder>>);

pub(super) struct Plan {
    databases: Vec<Arc<Shared<DatabaseBuilder>>>,
    /// What the databases are built on: one of each for each size of group.
    parts: Vec<Parts>,
    detours: Arc<Shared<DetoursBuilder>>,
}

impl Plan {
    pub fn new(tables: &Tables, grid: Grid, blank_home: Index, most_tiles: usize, steps: usize) -> Self {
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
        Self { databases, parts, detours: tables.get(&[steps as u64], || DetoursBuilder::new(steps)) }
    }

    /// The tables if all are complete. If not, works on one, and if it can on one that no other thread has.
    pub fn advance(&self, threads: &Threads, effort: &mut u64) -> Option<(Vec<Arc<Database>>, Arc<Detours>)> {
        let detours = self.detours.advance(threads, effort)?;
        let mut unfinished = self.databases.iter().filter(|database| database.table().is_none());
        if let Some(database) = unfinished.clone().find(|database| !database.is_busy()).or_else(|| unfinished.next()) {
            database.advance(threads, effort);
            return None;
        }
        Some((self.databases.iter().map(|database| database.table()).collect::<Option<_>>()?, detours))
    }

    pub fn bytes(&self) -> u64 {
        let parts = self.parts.iter().map(|(layouts, orders)| layouts.bytes() + orders.bytes());
        self.databases.iter().map(|database| database.bytes()).chain(parts).sum::<u64>() + self.detours.bytes()
    }
}
