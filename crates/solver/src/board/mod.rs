//! The public interface to the built-in kinds of puzzle, centered on [`Board`](play::Board). [`kind`] lists the kinds.
//!
//! The `grid` module defines the *mover*, the *plain rules*, the *exact search* and the *finder*. In addition:
//!
//! - The *plain search* is the generic best-first search on the plain rules, with no pruning. It defines "shortest".
//! - The *portfolio* runs the exact search and the finder in turns.
//! - A *walk* is a sequence of steps that push nothing. Walks are free when the metric is pushes.

pub(crate) mod any_hint;
mod counting;
mod dead_ends;
mod finder_run;
mod game;
pub(crate) mod hint;
pub(crate) mod kind;
pub(crate) mod play;
mod portfolio;
mod pushes;
pub(crate) mod recipe;
pub(crate) mod search;
pub(crate) mod shape;
pub(crate) mod spec;
mod trace;
mod walks;
