//! pargate.toml, and from it the settings of one file and one level.

pub mod file;
pub mod keys;
pub mod legend;
pub mod level_settings;
pub mod overrides;
pub mod pattern;
pub mod points;
pub mod rules;
pub mod settings;
pub mod slack;
mod table;
mod word;
