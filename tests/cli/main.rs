//! The commands, end to end. Review changed snapshots with `cargo insta review`.

mod cache;
mod cases;
mod config;
mod discovery;
mod fix;
mod formats;
mod game;
mod gate;
mod limits;
mod misread;
mod own;
mod policies;
mod reading;
mod release;
mod reports;
mod snapshot;
mod tiles;
mod tool;
mod unread;
mod writing;
