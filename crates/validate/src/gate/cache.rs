//! Proofs kept between runs, a small file for each. Whatever goes wrong here costs only time.

use std::fs;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use pargate_solver::{Algorithm, Board, Limit, Outcome};
use serde::{Deserialize, Serialize};

use super::Attempt;
use crate::input::Level;

/// Entries are spread over 256 folders. With these, the cache never holds over 20,480 of them.
const MAX_PER_FOLDER: usize = 80;
const MAX_ENTRY_BYTES: usize = 4096;

#[derive(Debug)]
pub(crate) struct Cache {
    folder: PathBuf,
}

/// What a search is asked.
pub(super) struct Question<'a> {
    board: &'a Board,
    budget: u64,
    /// Of all that the search reads. The budget is not part of it: it only decides when to stop.
    hash: blake3::Hash,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    answer: Answer,
    work: u64,
    visited: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Answer {
    Solved(String),
    Unsolvable,
    /// The budget was the entry's work, and this is the lower bound that it proved.
    OutOfBudget(u32),
}

impl<'a> Question<'a> {
    pub fn new(level: &Level, board: &'a Board, algorithm: Algorithm) -> Self {
        let goal = level.goal.as_ref().map(|goal| goal.rows.iter().map(|row| &row.text).collect::<Vec<_>>());
        let (metric, budget) = (level.terms.metric, level.terms.budget);
        let asked =
            (pargate_solver::BUILD_ID, algorithm, metric, level.terms.rules(), board.kind(), board.rows(), goal);
        Self { board, budget, hash: blake3::hash(format!("{asked:?}").as_bytes()) }
    }

    /// Heads an entry, and binds its bytes to this question.
    fn checksum(&self, body: &str) -> String {
        blake3::keyed_hash(self.hash.as_bytes(), body.as_bytes()).to_string()
    }
}

impl Cache {
    /// `None` if the user has no cache folder.
    pub fn open() -> Option<Self> {
        let chosen = std::env::var_os("PARGATE_CACHE_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("pargate")))?;
        Some(Self { folder: folder.join("proofs") })
    }

    fn path(&self, question: &Question) -> PathBuf {
        let name = question.hash.to_hex();
        self.folder.join(&name[..2]).join(&name[2..])
    }

    pub(super) fn get(&self, question: &Question) -> Option<Attempt> {
        let (file, Entry { answer, work, visited }) = self.read(question)?;
        let outcome = match answer {
            _ if work > question.budget => return None,
            Answer::Solved(moves) => Outcome::Solved(question.board.replay(&moves).ok()?),
            Answer::Unsolvable => Outcome::Unsolvable,
            Answer::OutOfBudget(lower_bound) if work == question.budget => {
                Outcome::Undecided { limit: Limit::Budget, lower_bound }
            }
            Answer::OutOfBudget(_) => return None,
        };
        _ = file.set_modified(SystemTime::now());
        Some(Attempt { outcome, work, visited, time: Duration::ZERO })
    }

    fn read(&self, question: &Question) -> Option<(fs::File, Entry)> {
        let (file, mut text) = (fs::File::open(self.path(question)).ok()?, String::new());
        (&file).take(MAX_ENTRY_BYTES as u64).read_to_string(&mut text).ok()?;
        let (_, body) = text.split_once('\n').filter(|(checksum, body)| *checksum == question.checksum(body))?;
        Some((file, serde_json::from_str(body).ok()?))
    }

    pub(super) fn put(&self, question: &Question, attempt: &Attempt) {
        let answer = match &attempt.outcome {
            Outcome::Solved(solution) => Answer::Solved(solution.to_string()),
            Outcome::Unsolvable => Answer::Unsolvable,
            _ if !attempt.is_repeatable() => return,
            // What a larger budget found is worth more.
            _ if self.read(question).is_some_and(|(_, entry)| entry.work > attempt.work) => return,
            Outcome::Undecided { lower_bound, .. } => Answer::OutOfBudget(*lower_bound),
        };
        _ = self.write(question, &Entry { answer, work: attempt.work, visited: attempt.visited });
    }

    fn write(&self, question: &Question, entry: &Entry) -> io::Result<()> {
        let (path, body) = (self.path(question), serde_json::to_string(entry)?);
        let (folder, text) = (crate::paths::folder(&path), format!("{}\n{body}", question.checksum(&body)));
        if text.len() > MAX_ENTRY_BYTES {
            return Ok(());
        }
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(text.as_bytes())?;
        file.persist(&path)?;

        let mut files: Vec<_> = fs::read_dir(folder)?.flatten().collect();
        if let Some(excess) = files.len().checked_sub(MAX_PER_FOLDER).filter(|&excess| excess > 0) {
            files.sort_by_cached_key(|file| file.metadata().and_then(|metadata| metadata.modified()).ok());
            files[..excess].iter().for_each(|least_used| _ = fs::remove_file(least_used.path()));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn question(board: &Board, number: u8) -> Question<'_> {
        let mut hash = [0; 32];
        hash[1] = number;
        Question { board, budget: 100, hash: hash.into() }
    }

    fn entry(moves: &str, work: u64) -> Entry {
        Entry { answer: Answer::Solved(moves.into()), work, visited: 1 }
    }

    #[test]
    fn an_entry_must_replay_and_fit_the_budget_and_old_ones_make_room() {
        let (folder, board) = (tempfile::tempdir().unwrap(), Board::sokoban(&["#####", "#@$.#", "#####"]).unwrap());
        let cache = Cache { folder: folder.path().into() };
        let is_used = |number, entry| {
            cache.write(&question(&board, number), &entry).unwrap();
            cache.get(&question(&board, number)).is_some()
        };
        assert!(!is_used(0, entry("L", 100)));
        assert!(!is_used(0, entry("R", 101)));
        assert!(is_used(0, entry("R", 100)));
        (1..=100).for_each(|number| _ = is_used(number, entry("R", 1)));
        assert_eq!(fs::read_dir(folder.path().join("00")).unwrap().count(), MAX_PER_FOLDER);
    }
}
