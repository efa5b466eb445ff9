//! A game's own rules, which run in a child process.
//!
//! [`hosts`] starts a [`process`] for a module and keeps it for many levels. They speak the [`protocol`],
//! and [`game`] makes a `Game` of one level in it. [`survey`] asks a run's modules what they offer.

pub(crate) mod failure;
pub(crate) mod game;
mod group;
pub(crate) mod hosts;
mod launch;
pub(crate) mod process;
mod protocol;
mod states;
mod strings;
pub(crate) mod survey;
mod watch;
