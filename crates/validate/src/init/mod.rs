//! `pargate init`, which works out the settings under which the gate reads a game's levels.
//!
//! A setting is written only on evidence. Anything else becomes a [`question`], which the user answers in the terminal
//! or which goes under `unanswered`, where it keeps the gate from giving verdicts.
//!
//! 1. [`survey`] looks through the repository for grids, and collects the [`clues`] that its code gives.
//! 2. [`groups`] puts the files that are written alike together.
//! 3. [`pack`] works out each group's settings: its [`constructors`], [`keys`], [`layout`], [`decoration`], [`legend`]
//!    and [`pars`]. Each step has the gate's own reader try a [`draft`] of the settings, in a [`trial`].
//! 4. [`own_rules`] gives a game with other rules than the built-in ones a [`starter`] module.
//! 5. [`proposal`] puts the results together, and [`config_text`] writes them as pargate.toml.

mod candidate;
mod clues;
pub(crate) mod config_text;
mod constructors;
mod decoration;
pub(crate) mod draft;
pub(crate) mod given;
mod groups;
mod keys;
mod layout;
mod legend;
mod other_games;
mod other_rules;
mod own_rules;
mod pack;
mod pars;
pub(crate) mod part;
mod patterns;
pub(crate) mod proposal;
mod prover;
pub(crate) mod question;
pub(crate) mod request;
mod role;
mod scenes;
mod sight;
pub(crate) mod starter;
mod survey;
mod tile_set;
mod trial;
