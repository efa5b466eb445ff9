//! Reads pargate.toml, and works out the settings that apply to one file and to one level.
//!
//! - A [`Config`](file::Config) is one parsed pargate.toml. Its *home* is the folder that contains it, and its paths
//!   are relative to that folder.
//! - A *table* is the top level of the file, a `[file."GLOB"]` section, or a `[level."ID"]` section. The last two are
//!   *overrides*.
//! - [`Settings`](settings::Settings) are the result of merging the tables that apply to one level file.
//! - [`LevelSettings`](level_settings::LevelSettings) are the final settings of one level, with the command line's
//!   flags and the defaults applied.
//!
//! Several types have a method `or`, which merges two sources of settings as [`Option::or`] does. The receiver takes
//! precedence, and the argument, `weaker`, fills the gaps.

pub mod file;
pub mod keys;
pub mod legend;
pub mod level_settings;
pub mod max_solutions;
pub mod overrides;
pub mod pattern;
mod placement;
pub mod points;
pub mod rules;
pub mod settings;
pub mod slack;
mod table;
mod unanswered;
mod word;
