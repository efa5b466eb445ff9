//! Proofs kept between runs, a small file for each. Whatever goes wrong here costs only time.

use std::fs;
use std::io::{self, Read};
use std::path::PathBuf;
use std::time::Duration;

use etcetera::BaseStrategy;
use pargate_formats::paths;
use pargate_solver::{Algorithm, Found, Limit, Outcome};
use serde::{Deserialize, Serialize};

use super::write;
use crate::gate::prover::{Attempt, Memo, Question};

/// Entries are spread over 256 folders. With these, the cache never holds over 20,480 of them.
const MAX_PER_FOLDER: usize = 80;
const MAX_ENTRY_BYTES: usize = 4096;

#[derive(Debug)]
pub(crate) struct Cache {
    folder: PathBuf,
}

/// The hash of all that a search reads, but for its [`Aim`], which a proof does not depend on.
#[derive(Clone, Copy)]
struct Key(blake3::Hash);

#[derive(Serialize, Deserialize)]
struct Entry {
    answer: Answer,
    work: u64,
    visited: u64,
    /// That of the search, unless this is a proof that any budget from `work` up would have given.
    only_for: Option<Aim>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Aim {
    budget: u64,
    also_finds: bool,
    good_enough: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Answer {
    Solved(String),
    Unsolvable,
    Undecided { lower_bound: u32, is_satisfied: bool, found: Option<Evidence> },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Evidence {
    Solution(String),
    Parity,
}

impl Aim {
    fn new(&Question { settings, also_finds, good_enough, .. }: &Question) -> Self {
        Self { budget: settings.budget, also_finds, good_enough }
    }
}

impl Key {
    fn new(&Question { board, goal, settings, .. }: &Question) -> Self {
        let asked = (
            pargate_solver::BUILD_ID,
            settings.algorithm,
            settings.metric,
            settings.rules(),
            board.kind(),
            board.rows(),
            goal,
        );
        Self(blake3::hash(format!("{asked:?}").as_bytes()))
    }

    /// Heads an entry, and binds its bytes to this key.
    fn checksum(self, body: &str) -> String {
        blake3::keyed_hash(self.0.as_bytes(), body.as_bytes()).to_string()
    }
}

impl Cache {
    /// `None` if the user has no cache folder.
    pub fn open() -> Option<Self> {
        let chosen = std::env::var_os("PARGATE_CACHE_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("pargate")))?;
        Some(Self { folder: folder.join("proofs") })
    }

    fn path(&self, key: Key) -> PathBuf {
        let name = key.0.to_hex();
        self.folder.join(&name[..2]).join(&name[2..])
    }

    fn read(&self, key: Key) -> Option<Entry> {
        let file = fs::File::open(self.path(key)).ok()?;
        let text = io::read_to_string(file.take(MAX_ENTRY_BYTES as u64)).ok()?;
        let (_, body) = text.split_once('\n').filter(|(checksum, body)| *checksum == key.checksum(body))?;
        serde_json::from_str(body).ok()
    }

    fn write(&self, key: Key, entry: &Entry) -> io::Result<()> {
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

impl Memo for Cache {
    fn get(&self, question: &Question) -> Option<Attempt> {
        let key = Key::new(question);
        let Entry { answer, work, visited, only_for } = self.read(key)?;
        if work > question.settings.budget || only_for.is_some_and(|aim| aim != Aim::new(question)) {
            return None;
        }
        let replayed = |moves: String| question.board.replay(&moves).ok();
        let (outcome, found) = match answer {
            Answer::Solved(moves) => (Outcome::Solved(replayed(moves)?), None),
            Answer::Unsolvable => (Outcome::Unsolvable, None),
            Answer::Undecided { lower_bound, is_satisfied, found } => {
                let limit = if is_satisfied { Limit::Satisfied } else { Limit::Budget };
                let found = match found {
                    Some(Evidence::Solution(moves)) => Some(Found::Solution(replayed(moves)?)),
                    Some(Evidence::Parity) => Some(Found::Parity),
                    None => None,
                };
                (Outcome::Undecided { limit, lower_bound }, found)
            }
        };
        _ = write::touch(&self.path(key));
        Some(Attempt { outcome, found, metric: question.settings.metric, work, visited, time: Duration::ZERO })
    }

    fn put(&self, question: &Question, attempt: &Attempt) {
        let key = Key::new(question);
        let evidence =
            |found: &Found| found.solution().map_or(Evidence::Parity, |it| Evidence::Solution(it.to_string()));
        let answer = match &attempt.outcome {
            _ if !attempt.is_repeatable() => return,
            Outcome::Solved(solution) => Answer::Solved(solution.to_string()),
            Outcome::Unsolvable => Answer::Unsolvable,
            &Outcome::Undecided { limit, lower_bound } => {
                let found = attempt.found.as_ref().map(evidence);
                Answer::Undecided { lower_bound, is_satisfied: limit == Limit::Satisfied, found }
            }
        };
        // Where the finder has had a part in the answer, so have the budget and par.
        let was_cut_short = attempt.work == question.settings.budget;
        let only_for = (was_cut_short || question.settings.algorithm == Algorithm::Any).then(|| Aim::new(question));
        // What a larger budget found is worth more.
        if !(was_cut_short && self.read(key).is_some_and(|entry| entry.work > attempt.work)) {
            _ = self.write(key, &Entry { answer, work: attempt.work, visited: attempt.visited, only_for });
        }
    }
}

#[cfg(test)]
mod tests {
    use pargate_solver::Board;

    use super::*;
    use pargate_levels::config::level_settings::Choices;

    fn entry(moves: &str, work: u64) -> Entry {
        Entry { answer: Answer::Solved(moves.into()), work, visited: 1, only_for: None }
    }

    #[test]
    fn an_entry_must_replay_and_fit_the_budget() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: folder.path().into() };
        let board = &Board::sokoban(&["#####", "#@$.#", "#####"]).unwrap();
        let settings = Choices { budget: Some(100), ..Choices::default() }.or_defaults();
        let question = Question { board, goal: None, settings, also_finds: false, good_enough: None };
        let is_used = |entry| {
            cache.write(Key::new(&question), &entry).unwrap();
            cache.get(&question).is_some()
        };
        assert_eq!([entry("L", 100), entry("R", 101), entry("R", 100)].map(is_used), [false, false, true]);
    }

    #[test]
    fn an_entry_that_is_used_counts_as_new() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: folder.path().into() };
        let board = &Board::sokoban(&["#####", "#@$.#", "#####"]).unwrap();
        let settings = Choices::default().or_defaults();
        let question = Question { board, goal: None, settings, also_finds: false, good_enough: None };
        let path = cache.path(Key::new(&question));
        cache.write(Key::new(&question), &entry("R", 1)).unwrap();
        fs::File::options().write(true).open(&path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        assert!(cache.get(&question).is_some());
        assert!(path.metadata().unwrap().modified().unwrap().elapsed().unwrap() < Duration::from_secs(3600));
    }

    #[test]
    fn old_entries_make_room() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: folder.path().into() };
        for number in 0..100 {
            let mut hash = [0; 32];
            hash[1] = number;
            cache.write(Key(hash.into()), &entry("R", 1)).unwrap();
        }
        assert_eq!(fs::read_dir(folder.path().join("00")).unwrap().count(), MAX_PER_FOLDER);
    }
}
