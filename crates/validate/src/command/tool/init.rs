//! `pargate init`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use pargate_formats::paths;
use pargate_levels::config::file::FILE_NAME;

use crate::command::exit::{Exit, Failure};
use crate::command::output::print;
use crate::init::play::Reading;
use crate::init::proposal::Proposal;
use crate::report::adoption;
use crate::store::write;

#[derive(Debug, Args)]
pub(super) struct Flags {
    /// The game's folder [default: the working one]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

pub(super) fn run(flags: &Flags) -> Result<Exit, Failure> {
    let other_folder = flags.folder.as_deref().filter(|&folder| folder != Path::new("."));
    let folder = other_folder.unwrap_or(Path::new("."));
    let config = other_folder.unwrap_or(Path::new("")).join(FILE_NAME);
    let name = paths::display(&config);
    if !folder.is_dir() {
        return Err(format!("{} is not a folder", paths::display(folder)).into());
    }
    if paths::is_taken(&config) {
        return Err(
            format!("{name} is there already, and `init` never overwrites one: edit it, or move it away").into()
        );
    }
    let proposal = Proposal::new(folder, ask);
    if proposal.parts.is_empty() {
        print(&adoption::left_out(&proposal).unwrap_or_default())?;
        return Err(format!(
            "no Sokoban or sliding-tile level was found, so nothing was written. A game with other rules, or one that \
             builds its levels in code, names a module as `rules` in {name}: see docs/own-rules.md"
        )
        .into());
    }
    write::create(&config, proposal.to_toml(folder.strip_prefix(".").unwrap_or(folder)).as_bytes())
        .map_err(|error| format!("cannot write {name}: {error}"))?;
    print(&adoption::render(&proposal, &name, other_folder.map(paths::display).as_deref()))?;
    Ok(Exit::Passed)
}

/// `None` without a terminal, or without an answer.
fn ask(file: &str, readings: &[Reading]) -> Option<usize> {
    const MAX_CHOICES: usize = 6;
    let readings = &readings[..readings.len().min(MAX_CHOICES)];
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return None;
    }
    print(&adoption::choices(file, readings)).ok()?;
    loop {
        print(&format!("Which is the game's, from 1 to {}? [1] ", readings.len())).ok()?;
        let answer = io::stdin().lines().next()?.ok()?;
        match answer.trim().parse::<usize>() {
            _ if answer.trim().is_empty() => return None,
            Ok(number) if (1..=readings.len()).contains(&number) => return Some(number - 1),
            _ => {}
        }
    }
}
