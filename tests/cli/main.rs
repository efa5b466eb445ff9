//! The commands, end to end. Review changed snapshots with `cargo insta review`.

mod cases;
mod game;
mod gate;
