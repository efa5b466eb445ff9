//! Reads level files, and checks the solvers' answers against each other and against the lengths that the files state.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

/// One level of a collection.
#[derive(Clone, Deserialize, Serialize)]
pub struct Level {
    pub id: String,
    pub rows: Vec<String>,
    pub par: Option<u32>,
    /// The length of a known solution, which may not be the shortest.
    pub best_known: Option<u32>,
}

/// One level file of the corpus.
pub struct Collection {
    pub path: PathBuf,
    pub levels: Vec<Level>,
}

/// A solver's result on one level.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Answer {
    /// The length of the shortest solution, or `None` if the solver did not find it.
    pub shortest: Option<u32>,
    /// The length of the best solution that the solver found, which may not be the shortest.
    #[serde(default)]
    pub upper_bound: Option<u32>,
    pub seconds: f64,
}

impl Collection {
    /// Returns the levels as the file has them.
    pub fn raw_levels(&self) -> Result<Vec<serde_json::Value>> {
        Ok(serde_json::from_slice(&std::fs::read(&self.path)?)?)
    }

    pub fn read(path: &Path) -> Result<Self> {
        let read = || -> Result<_> { Ok(serde_json::from_str(&std::fs::read_to_string(path)?)?) };
        Ok(Self { path: path.into(), levels: read().with_context(|| path.display().to_string())? })
    }

    /// Writes a temporary file that contains every level `times` times.
    pub fn repeated(&self, times: usize) -> Result<NamedTempFile> {
        let levels = self.levels.iter().cycle().take(times * self.levels.len()).enumerate();
        save(&levels.map(|(id, level)| Level { id: id.to_string(), ..level.clone() }).collect::<Vec<_>>())
    }

    /// Writes a temporary file of the `count` levels with the longest known solutions.
    pub fn hardest(mut self, count: usize) -> Result<NamedTempFile> {
        self.levels.sort_by_key(|level| std::cmp::Reverse(level.best_known));
        save(&self.levels[..count])
    }

    /// Fails unless the solvers agree with each other and with the file, wherever they answer.
    pub fn check(&self, solvers: &[&[Answer]]) -> Result<()> {
        ensure!(solvers.iter().all(|answers| answers.len() == self.levels.len()), "a solver skipped a level");
        for (index, level) in self.levels.iter().enumerate() {
            let lengths: Vec<u32> =
                solvers.iter().filter_map(|answers| answers[index].shortest).chain(level.par).collect();
            let is_consistent =
                |&length: &u32| length == lengths[0] && level.best_known.is_none_or(|known| length <= known);
            ensure!(
                lengths.iter().all(is_consistent),
                "{}, level {}: answers {lengths:?}",
                self.path.display(),
                level.id
            );
            let mut found = solvers.iter().filter_map(|answers| answers[index].upper_bound);
            ensure!(
                found.all(|found| lengths.first().is_none_or(|&shortest| shortest <= found)),
                "level {}: a solver found a solution shorter than the proved shortest",
                level.id
            );
        }
        Ok(())
    }
}

fn save(levels: &[Level]) -> Result<NamedTempFile> {
    let file = NamedTempFile::new()?;
    std::fs::write(&file, serde_json::to_string_pretty(levels)?)?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_disagreement_fails_the_benchmark() {
        let agrees = |par, best_known, [first, second]: [Option<u32>; 2]| {
            let levels = vec![Level { id: "1".into(), rows: Vec::new(), par, best_known }];
            let answer = |shortest| [Answer { shortest, upper_bound: None, seconds: 0.0 }];
            Collection { path: PathBuf::new(), levels }.check(&[&answer(first), &answer(second)]).is_ok()
        };
        assert!(agrees(Some(5), Some(6), [Some(5), None]));
        assert!(!agrees(Some(5), None, [Some(4), None]));
        assert!(!agrees(None, None, [Some(4), Some(5)]));
        assert!(!agrees(None, Some(3), [Some(4), Some(4)]));
    }
}
