//! The commands, end to end. Review changed snapshots with `cargo insta review`.

mod cache;
mod cases;
mod config;
mod fix;
mod formats;
mod game;
mod gate;
mod limits;
mod policies;
mod release;
mod reports;
mod snapshot;
mod tiles;
mod tool;
