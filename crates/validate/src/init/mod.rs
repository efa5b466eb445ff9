//! `pargate init`: from a game's repository to the settings under which its levels are read and pass.
//!
//! Nothing here reads a level by itself. Each setting is found by [`trial`]: the gate reads the files under a
//! [`draft`] of pargate.toml, and what it finds wrong suggests the next draft. [`scout`] finds the files, then
//! [`keys`], [`legend`] and [`play`] settle how they are read, and [`policy`] what their pars mean.

pub(crate) mod draft;
mod glossary;
mod keys;
mod legend;
pub(crate) mod play;
mod policy;
pub(crate) mod proposal;
mod scout;
mod sketch;
mod trial;
