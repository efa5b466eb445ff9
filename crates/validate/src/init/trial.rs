//! The gate's own reading of some files under a draft, and a quick look at their proofs.

use std::path::Path;
use std::sync::Arc;

use pargate_levels::config::file::{Config, FILE_NAME};
use pargate_levels::config::level_settings::Choices;
use pargate_levels::config::settings::Settings;
use pargate_levels::error::FileError;
use pargate_levels::file::{File, Origin};
use pargate_levels::finding::Fault;
use pargate_levels::level::Level;
use pargate_levels::unread::UnreadLevel;
use pargate_levels::{inspect, read};
use pargate_solver::Board;

use super::draft::Draft;
use super::scout::Candidate;
use super::sketch::Sketch;
use crate::gate::check::Gate;
use crate::gate::prover::Prover;
use crate::gate::verdict::Checked;
use crate::gate::{machine, threads};
use crate::rules::hosts::Hosts;

/// Enough for most levels that people draw, and a fraction of a second for the others.
const QUICK_BUDGET: u64 = 300_000;

/// Files that are tried together.
#[derive(Clone, Copy)]
pub(super) struct Pack<'a>(pub &'a [Candidate]);

#[derive(Default)]
pub(super) struct Trial {
    pub levels: Vec<Level>,
    pub unread: Vec<UnreadLevel>,
    pub errors: Vec<FileError>,
}

impl Pack<'_> {
    /// A folder of a thousand files shows how they are written in its first few.
    pub fn sample(self) -> Self {
        const MAX_FILES: usize = 30;
        Self(&self.0[..self.0.len().min(MAX_FILES)])
    }

    pub fn bytes(self) -> usize {
        self.0.iter().map(|candidate| candidate.bytes.len()).sum()
    }

    /// None if the draft is no valid config, as one with a word in its legend is not.
    fn files(self, draft: &Draft, origin: Origin) -> impl Iterator<Item = File> {
        let config = Config::parse(Path::new(FILE_NAME), draft.to_toml("").as_bytes()).ok().map(Arc::new);
        let flags = Choices { budget: Some(QUICK_BUDGET), ..Choices::default() };
        self.0.iter().filter_map(move |Candidate { path, bytes, .. }| {
            let settings = Settings::new(config.as_ref()?, path, flags);
            Some(File::new(path, bytes.clone(), settings, origin))
        })
    }

    /// As if each were named.
    pub fn read(self, draft: &Draft) -> Trial {
        self.read_as(draft, Origin::Named)
    }

    pub fn read_as(self, draft: &Draft, origin: Origin) -> Trial {
        let mut trial = Trial::default();
        for file in self.files(draft, origin) {
            match read::whole(&file) {
                Ok(content) => {
                    trial.levels.extend(content.levels);
                    trial.unread.extend(content.unread);
                    trial.errors.extend(content.errors);
                }
                Err(error) => trial.errors.push(error),
            }
        }
        trial
    }

    pub fn sketches(self, draft: &Draft) -> Vec<Sketch> {
        self.files(draft, Origin::Named)
            .flat_map(|file| inspect::raw_levels(&file))
            .map(|level| Sketch::new(&level))
            .collect()
    }
}

impl Trial {
    /// How many levels have a valid board.
    pub fn whole(&self) -> usize {
        self.levels.iter().filter(|level| level.board().is_some()).count()
    }

    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.levels.iter().flat_map(|level| &level.findings).map(|finding| &finding.fault)
    }

    /// Whether more than half of the levels have such a fault, so that it is the gate that is mistaken.
    pub fn mostly(&self, is_such: impl Fn(&Fault) -> bool) -> bool {
        2 * self.faults().filter(|fault| is_such(fault)).count() > self.levels.len()
    }

    /// The verdicts on its easiest valid levels, in the order of the files.
    pub fn easiest(mut self, count: usize) -> Vec<Checked> {
        let difficulty = |level: &Level| level.board().map_or(f64::INFINITY, Board::difficulty);
        let mut difficulties: Vec<_> = self.levels.iter().map(difficulty).filter(|it| it.is_finite()).collect();
        difficulties.sort_by(f64::total_cmp);
        let hardest = difficulties.get(count - 1).copied().unwrap_or(f64::MAX);
        self.levels.retain(|level| difficulty(level) <= hardest);
        self.levels.truncate(count);
        verdicts(self.levels)
    }
}

pub(super) fn verdicts(levels: Vec<Level>) -> Vec<Checked> {
    let max_memory = machine::spare_memory();
    let gate = Gate {
        jobs: threads::default_jobs(),
        prover: Prover::new(max_memory, None, None),
        hosts: Hosts::new(false, max_memory, None),
        wants_frames: false,
    };
    gate.check(levels, &()).unwrap_or_default()
}
