//! The built-in kinds behind one type, [`Board`](play::Board). [`kind`] is the one list of them.

pub(crate) mod any_hint;
mod finding;
mod game;
pub(crate) mod hint;
pub(crate) mod kind;
pub(crate) mod play;
pub(crate) mod recipe;
pub(crate) mod search;
pub(crate) mod shape;
pub(crate) mod spec;
mod tandem;
mod trace;
mod walks;
