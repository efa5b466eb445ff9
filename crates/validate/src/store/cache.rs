//! The cache of proofs between runs, with one small file for each. Any failure here only costs time, so errors are
//! ignored.

use std::fs;
use std::io::{self, Read};
use std::path::PathBuf;
use std::time::Duration;

use etcetera::BaseStrategy;
use pargate_formats::paths;
use pargate_gate::search::{ProofCache, SearchRequest, SearchResult, StoredFact};
use pargate_solver::{Algorithm, Found, Limit, Outcome};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::write;

/// Entries are spread over 256 folders, so the cache never holds more than 20,480 of them.
const MAX_PER_FOLDER: usize = 80;
/// A larger entry is not stored, so its level is searched in every run.
const MAX_ENTRY_BYTES: usize = 4096;

#[derive(Debug)]
pub(crate) struct Cache {
    folder: PathBuf,
}

/// The hash of every input of a search except its [`SearchTargets`], which a finished proof does not depend on.
#[derive(Clone, Copy)]
struct CacheKey(blake3::Hash);

#[derive(Serialize, Deserialize)]
struct CacheEntry {
    answer: StoredOutcome,
    work: u64,
    visited: u64,
    /// The targets that this entry is valid for. It is `None` for a proof that any budget of at least `work` would
    /// give.
    only_for: Option<SearchTargets>,
}

/// The inputs of a search that only matter if it is cut short or uses the finder.
#[derive(PartialEq, Serialize, Deserialize)]
struct SearchTargets {
    budget: u64,
    runs_finder: bool,
    good_enough: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StoredOutcome {
    Solved(String),
    Unsolvable,
    Undecided { lower_bound: u32, is_satisfied: bool, found: Option<StoredFound> },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StoredFound {
    Solution(String),
    Parity,
}

impl SearchTargets {
    fn new(&SearchRequest { settings, runs_finder, good_enough, .. }: &SearchRequest) -> Self {
        Self { budget: settings.budget, runs_finder, good_enough }
    }
}

impl CacheKey {
    fn new(&SearchRequest { board, goal, settings, .. }: &SearchRequest) -> Self {
        let inputs = (
            pargate_solver::BUILD_ID,
            settings.algorithm,
            settings.metric,
            settings.rules(),
            board.kind(),
            board.rows(),
            goal,
        );
        Self(blake3::hash(format!("{inputs:?}").as_bytes()))
    }

    /// Returns the key of a fact about the request's board, which is stored for one budget only.
    fn of_fact(request: &SearchRequest, name: &str) -> Self {
        let inputs = (name, request.settings.budget);
        Self(blake3::keyed_hash(Self::new(request).0.as_bytes(), format!("{inputs:?}").as_bytes()))
    }

    /// Returns the first line of an entry. It detects damage, and an entry that was stored under another key.
    fn checksum(self, body: &str) -> String {
        blake3::keyed_hash(self.0.as_bytes(), body.as_bytes()).to_string()
    }
}

impl Cache {
    /// Opens the cache. Returns `None` if the user has no cache folder.
    pub fn open() -> Option<Self> {
        let chosen = std::env::var_os("PARGATE_CACHE_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("pargate")))?;
        Some(Self { folder: folder.join("proofs") })
    }

    fn path(&self, key: CacheKey) -> PathBuf {
        let name = key.0.to_hex();
        self.folder.join(&name[..2]).join(&name[2..])
    }

    fn read<T: DeserializeOwned>(&self, key: CacheKey) -> Option<T> {
        let file = fs::File::open(self.path(key)).ok()?;
        let text = io::read_to_string(file.take(MAX_ENTRY_BYTES as u64)).ok()?;
        let (_, body) = text.split_once('\n').filter(|(checksum, body)| *checksum == key.checksum(body))?;
        serde_json::from_str(body).ok()
    }

    fn write(&self, key: CacheKey, entry: &impl Serialize) -> io::Result<()> {
        let path = self.path(key);
        let body = serde_json::to_string(entry)?;
        let text = format!("{}\n{body}", key.checksum(&body));
        if text.len() > MAX_ENTRY_BYTES {
            return Ok(());
        }
        write::put(&path, text.as_bytes())?;

        let mut files: Vec<_> = fs::read_dir(paths::folder(&path))?.flatten().collect();
        if let Some(excess) = files.len().checked_sub(MAX_PER_FOLDER).filter(|&excess| excess > 0) {
            files.sort_by_cached_key(|file| file.metadata().and_then(|metadata| metadata.modified()).ok());
            files[..excess].iter().for_each(|least_used| _ = fs::remove_file(least_used.path()));
        }
        Ok(())
    }
}

impl ProofCache for Cache {
    fn get(&self, request: &SearchRequest) -> Option<SearchResult> {
        let key = CacheKey::new(request);
        let CacheEntry { answer, work, visited, only_for } = self.read(key)?;
        if work > request.settings.budget || only_for.is_some_and(|targets| targets != SearchTargets::new(request)) {
            return None;
        }
        let replayed = |moves: String| request.board.replay(&moves).ok();
        let (outcome, found) = match answer {
            StoredOutcome::Solved(moves) => (Outcome::Solved(replayed(moves)?), None),
            StoredOutcome::Unsolvable => (Outcome::Unsolvable, None),
            StoredOutcome::Undecided { lower_bound, is_satisfied, found } => {
                let limit = if is_satisfied { Limit::Satisfied } else { Limit::Budget };
                let found = match found {
                    Some(StoredFound::Solution(moves)) => Some(Found::Solution(replayed(moves)?)),
                    Some(StoredFound::Parity) => Some(Found::Parity),
                    None => None,
                };
                (Outcome::Undecided { limit, lower_bound }, found)
            }
        };
        _ = write::touch(&self.path(key));
        Some(SearchResult { outcome, found, metric: request.settings.metric, work, visited, time: Duration::ZERO })
    }

    fn put(&self, request: &SearchRequest, result: &SearchResult) {
        let key = CacheKey::new(request);
        let evidence =
            |found: &Found| found.solution().map_or(StoredFound::Parity, |it| StoredFound::Solution(it.to_string()));
        let answer = match &result.outcome {
            _ if !result.is_repeatable() => return,
            Outcome::Solved(solution) => StoredOutcome::Solved(solution.to_string()),
            Outcome::Unsolvable => StoredOutcome::Unsolvable,
            &Outcome::Undecided { limit, lower_bound } => {
                let found = result.found.as_ref().map(evidence);
                StoredOutcome::Undecided { lower_bound, is_satisfied: limit == Limit::Satisfied, found }
            }
        };
        // If the finder contributed to the answer, then the answer depends on the budget and on par.
        let was_cut_short = result.work == request.settings.budget;
        let only_for =
            (was_cut_short || request.settings.algorithm == Algorithm::Any).then(|| SearchTargets::new(request));
        // An entry from a larger budget is kept, since it would take longer to compute again.
        let has_better_entry =
            was_cut_short && self.read(key).is_some_and(|entry: CacheEntry| entry.work > result.work);
        if !has_better_entry {
            _ = self.write(key, &CacheEntry { answer, work: result.work, visited: result.visited, only_for });
        }
    }

    fn get_fact(&self, request: &SearchRequest, name: &str) -> Option<StoredFact> {
        let key = CacheKey::of_fact(request, name);
        self.read(key).inspect(|_| _ = write::touch(&self.path(key)))
    }

    fn put_fact(&self, request: &SearchRequest, name: &str, fact: &StoredFact) {
        _ = self.write(CacheKey::of_fact(request, name), fact);
    }
}

#[cfg(test)]
mod tests {
    use pargate_solver::Board;

    use super::*;
    use pargate_levels::config::level_settings::PartialLevelSettings;

    fn entry(moves: &str, work: u64) -> CacheEntry {
        CacheEntry { answer: StoredOutcome::Solved(moves.into()), work, visited: 1, only_for: None }
    }

    #[test]
    fn an_entry_must_replay_and_fit_the_budget() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: folder.path().into() };
        let board = &Board::sokoban(&["#####", "#@$.#", "#####"]).unwrap();
        let settings = PartialLevelSettings { budget: Some(100), ..PartialLevelSettings::default() }.or_defaults();
        let request = SearchRequest { board, goal: None, settings, runs_finder: false, good_enough: None };
        let is_used = |entry| {
            cache.write(CacheKey::new(&request), &entry).unwrap();
            cache.get(&request).is_some()
        };
        assert_eq!([entry("L", 100), entry("R", 101), entry("R", 100)].map(is_used), [false, false, true]);
    }

    #[test]
    fn an_entry_that_is_used_counts_as_new() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: folder.path().into() };
        let board = &Board::sokoban(&["#####", "#@$.#", "#####"]).unwrap();
        let settings = PartialLevelSettings::default().or_defaults();
        let request = SearchRequest { board, goal: None, settings, runs_finder: false, good_enough: None };
        let path = cache.path(CacheKey::new(&request));
        cache.write(CacheKey::new(&request), &entry("R", 1)).unwrap();
        fs::File::options().write(true).open(&path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        assert!(cache.get(&request).is_some());
        assert!(path.metadata().unwrap().modified().unwrap().elapsed().unwrap() < Duration::from_secs(3600));
    }

    #[test]
    fn old_entries_make_room() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: folder.path().into() };
        for number in 0..100 {
            let mut hash = [0; 32];
            hash[1] = number;
            cache.write(CacheKey(hash.into()), &entry("R", 1)).unwrap();
        }
        assert_eq!(fs::read_dir(folder.path().join("00")).unwrap().count(), MAX_PER_FOLDER);
    }
}
