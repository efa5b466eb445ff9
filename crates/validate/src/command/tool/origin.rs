//! Where a tool's levels come from, and what it may use on them.

use std::path::PathBuf;

use clap::Args;
use pargate_levels::config::level_settings::Choices;
use pargate_levels::discover::Files;
use pargate_levels::load::Loaded;

use crate::command::exit::Failure;
use crate::command::permission::Permission;
use crate::command::values;
use crate::gate::machine;
use crate::gate::prover::Prover;
use crate::gate::sitting::Referee;
use crate::rules::hosts::Hosts;
use crate::rules::survey;

#[derive(Debug, Args)]
pub(super) struct Origin {
    /// A level file, or a rules module that builds levels; `-` is standard input [default: as for `validate`]
    file: Option<PathBuf>,

    /// Use this file in place of the nearest pargate.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Memory for the searches, such as 2G [default: half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = values::size)]
    max_memory: Option<u64>,

    #[command(flatten)]
    permission: Permission,
}

pub(super) struct Workbench {
    pub max_memory: u64,
    pub prover: Prover,
    hosts: Hosts,
}

impl Workbench {
    pub fn referee(&self) -> Referee<'_> {
        Referee { prover: &self.prover, hosts: &self.hosts }
    }
}

impl Origin {
    /// The levels with these ids, or all of them. An unread level is an error only if they are not there.
    pub fn load(&self, choices: Choices, ids: &[String]) -> Result<(Loaded, Workbench), Failure> {
        let max_memory = self.max_memory.unwrap_or_else(machine::spare_memory);
        let hosts = Hosts::new(self.permission.allow_run, max_memory, None);
        let mut files = match &self.file {
            Some(file) => Files::open_even_if_excluded(file, self.config.as_deref(), choices),
            None => Files::open(&[], self.config.as_deref(), choices),
        };
        survey::complete(&mut files, &hosts);
        let mut loaded = Loaded::new(&files);
        if loaded.errors.is_empty() {
            loaded.select(ids);
        }
        let unread = loaded.unread.first().filter(|_| loaded.levels.is_empty());
        match unread.or(loaded.errors.first()) {
            Some(error) => Err(error.clone().into()),
            None => Ok((loaded, Workbench { max_memory, prover: Prover::new(max_memory, None, None), hosts })),
        }
    }
}
