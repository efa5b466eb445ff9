//! The flags that every tool shares for loading levels.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use pargate_gate::search::Searcher;
use pargate_gate::threads;
use pargate_host::modules;
use pargate_host::pool::ProcessPool;
use pargate_host::session::SessionFactory;
use pargate_levels::config::level_settings::PartialLevelSettings;
use pargate_levels::discover::Files;
use pargate_levels::load::LoadedLevels;

use crate::checker::Checker;
use crate::command::exit::CommandError;
use crate::command::permission::Permission;
use crate::command::values;
use crate::memory_limit;

#[derive(Debug, Args)]
pub(super) struct InputFlags {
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

/// What a tool searches its levels with.
pub(super) struct Resources {
    pub max_memory: u64,
    pub searcher: Searcher,
    processes: ProcessPool,
}

impl Resources {
    pub fn sessions(&self) -> SessionFactory<'_> {
        SessionFactory { searcher: &self.searcher, processes: &self.processes }
    }

    pub fn into_checker(self, jobs: NonZeroUsize) -> Checker {
        Checker { jobs, searcher: self.searcher, processes: self.processes, draws_solutions: false }
    }
}

impl InputFlags {
    /// Loads the levels with these ids, or all levels if there are no ids.
    ///
    /// A tool makes no claim about a whole file, so an unread level is an error only if no level was loaded.
    pub fn load(
        &self,
        choices: PartialLevelSettings,
        ids: &[String],
    ) -> Result<(LoadedLevels, Resources), CommandError> {
        self.load_with_timeout(choices, ids, None)
    }

    /// Works like [`load`](Self::load), with a time limit for each level.
    pub fn load_with_timeout(
        &self,
        choices: PartialLevelSettings,
        ids: &[String],
        timeout: Option<Duration>,
    ) -> Result<(LoadedLevels, Resources), CommandError> {
        let max_memory = self.max_memory.unwrap_or_else(memory_limit::default_limit);
        let processes = ProcessPool::new(self.permission.allow_run, max_memory, timeout);
        processes.jobs.plan(threads::default_jobs(), 1);
        let mut files = match &self.file {
            Some(file) => Files::open_even_if_excluded(file, self.config.as_deref(), choices),
            None => Files::open(&[], self.config.as_deref(), choices),
        };
        modules::load(&mut files, &processes);
        let mut loaded = LoadedLevels::new(&files);
        if loaded.errors.is_empty() {
            loaded.select(ids);
        }
        let unread = loaded.unread.first().filter(|_| loaded.levels.is_empty());
        match unread.or(loaded.errors.first()) {
            Some(error) => Err(error.clone().into()),
            None => {
                Ok((loaded, Resources { max_memory, searcher: Searcher::new(max_memory, timeout, None), processes }))
            }
        }
    }
}
