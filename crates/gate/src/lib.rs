//! Turns levels into verdicts, and verdicts into messages.
//!
//! A level arrives from `pargate-levels` with its board, its par and its settings. It starts out undecided, and only
//! a proof changes that:
//!
//! 1. A [`Precheck`](precheck::Precheck) replays the solutions that the level's file stores. That may settle the
//!    level with no search.
//! 2. A [`Searcher`](search::Searcher) runs the solver within the limits on time and memory. It returns the solver's
//!    `Outcome` and what that cost, as a [`SearchResult`](search::SearchResult).
//! 3. [`policy`] compares the outcome with par, which gives the [`Verdict`](verdict::Verdict).
//! 4. If the level has [`assertions`], further searches prove or break them.
//! 5. A [`CheckedLevel`](checked_level::CheckedLevel) holds the level, its verdict and the evidence. It applies the
//!    level's `expect` setting, which gives an [`Exit`](exit::Exit).
//!
//! [`built_in::check`] does all five for Sokoban and sliding tiles. `pargate-host` does the same for a game's own
//! rules. This crate opens no file and starts no process, so it also runs in a browser.
//!
//! | Term | Meaning |
//! |---|---|
//! | Par | The solution length that a game shows its players |
//! | Policy | What par has to be: the shortest length (`exact`), at least that (`reachable`), or anything (`solvable`) |
//! | Assertion | A setting that says what a level's designer intends: `requires`, `max-solutions` or `dead-ends` |
//! | Status | The name of a verdict, as reports print it, such as `par-mismatch` |
//! | Work, budget | The solver's machine-independent count of effort, and the most work that a level may take |
//! | Finder | The solver's search for any solution, which may not be the shortest |
//! | Known failure | A level whose `expect` setting names the failing status that it has |
//! | Diagnosis | The boxes that make a Sokoban unsolvable, and an edit that repairs it |
//! | Diagnostic | A message about one problem, with its place in a file |
//!
//! ```
//! use std::sync::Arc;
//!
//! use pargate_gate::exit::Exit;
//! use pargate_gate::search::Searcher;
//! use pargate_gate::verdict::Status;
//! use pargate_levels::config::settings::Settings;
//! use pargate_levels::file::{File, Origin};
//!
//! let json = br#######"{"par": 5, "rows": ["######", "#@$ .#", "######"]}"#######;
//! let file = File::new("level.json".as_ref(), json.to_vec(), Settings::default(), Origin::Named);
//! let level = Arc::new(pargate_levels::read::levels(&file)?.levels.remove(0));
//!
//! let searcher = Searcher::new(1 << 30, None, None);
//! let checked = pargate_gate::built_in::check(&searcher, &level, searcher.start_clock())?;
//! assert_eq!(checked.status(), Status::ParMismatch);
//! assert_eq!(checked.shortest(), Some(2));
//! assert_eq!(checked.exit(), Exit::Wrong);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod assertions;
pub mod built_in;
pub mod checked_level;
pub mod clock;
pub mod diagnosis;
pub mod exit;
pub mod marked_board;
pub mod memory;
pub mod messages;
pub mod policy;
pub mod precheck;
pub mod progress;
pub mod search;
mod stored_solutions;
pub mod threads;
pub mod time_split;
pub mod verdict;
