//! Writes the host's scripts into a project.

use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};

use pargate_levels::config::rules::RulesLanguage;

use super::super::hosts::Host;

/// The host's folder in the project. The editor does not look into a hidden folder.
pub(super) const HOST_FOLDER: &str = ".pargate";

pub(super) fn unpack(project: &Path) -> io::Result<()> {
    for (name, source) in Host::of(RulesLanguage::GdScript).files {
        let path = project.join(HOST_FOLDER).join(name);
        fs::create_dir_all(path.parent().expect("it is in the host's folder"))?;
        fs::write(path, with_unique_type_names(source))?;
    }
    Ok(())
}

/// Prefixes the name of each script that a source preloads. In a type annotation, Godot prefers a game's class or
/// autoload to a constant of the same name, and a game may well have a `Position` or a `Server`.
fn with_unique_type_names(source: &str) -> String {
    let preloads = source.lines().filter_map(|line| line.strip_prefix("const ")?.split_once(" = preload("));
    let names: HashSet<_> = preloads.map(|(name, _)| name).collect();
    let is_separator = |character: char| !character.is_alphanumeric() && character != '_';
    let prefix = |piece: &str| if names.contains(piece.trim_end_matches(is_separator)) { "PargateHost" } else { "" };
    source.split_inclusive(is_separator).flat_map(|piece| [prefix(piece), piece]).collect()
}
