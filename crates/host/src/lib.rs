//! Checks levels by a game's own rules, which run in a child process.
//!
//! The searches stay in Rust, and only ask the game for the moves of a state. A *rules module* is a file of
//! JavaScript, Python, Lua or GDScript that exports `start`, `won`, and either `moves` or `inputs` and `step`. A *host*
//! is the program in `runtimes/` that loads such a module and answers the gate's requests. A program in any other
//! language can speak the same *protocol* itself.
//!
//! | Module | Role |
//! |---|---|
//! | [`modules`] | Asks each rules module what it exports, and for the levels that it builds |
//! | [`gaps`] | Keeps a module from running while it has the markers that `pargate init` wrote |
//! | [`pool`] | Keeps the running processes, since starting one takes longer than most levels do |
//! | [`jobs`] | Counts the idle jobs, each of which can lend a running level one more process |
//! | [`session`] | Lends processes to one level, and searches, replays and audits it |
//! | [`check`] | Takes a level through a session to its verdict |
//! | [`isolation`] | Detects rules that carry state over from one level to the next |
//! | [`interrupt`] | Handles signals, so that no child process outlives the gate |
//!
//! A search trusts two optional exports. A state's *key* says which states are the same, and its *lower bound* is an
//! admissible heuristic. A mistake in either could hide the shortest solution, so an *audit* searches again without
//! them, and fails the rules if it finds a solution that the first search ruled out.
//!
//! This example needs Node.js. In its game, a move adds 1 to a number or doubles it.
//!
//! ```
//! use std::sync::Arc;
//!
//! use pargate_gate::search::Searcher;
//! use pargate_host::check::{ReplayScope, check};
//! use pargate_host::pool::ProcessPool;
//! use pargate_host::session::SessionFactory;
//! use pargate_levels::discover::Files;
//! use pargate_levels::load::LoadedLevels;
//!
//! let game = tempfile::tempdir()?;
//! let rules = "export const start = () => 1;
//!              export const moves = (number) => [['add', number + 1], ['double', number * 2]];
//!              export const won = (number, level) => number === level.target;";
//! std::fs::write(game.path().join("rules.mjs"), rules)?;
//! std::fs::write(game.path().join("pargate.toml"), "rules = 'rules.mjs'")?;
//! std::fs::write(game.path().join("levels.json"), r#"[{"par": 4, "target": 10}]"#)?;
//!
//! let max_memory = 1 << 30;
//! let processes = ProcessPool::new(true, max_memory, None);
//! let mut files = Files::open(&[game.path().join("levels.json")], None, Default::default());
//! pargate_host::modules::load(&mut files, &processes);
//! let level = Arc::new(LoadedLevels::new(&files).levels.remove(0));
//!
//! let sessions = SessionFactory { searcher: &Searcher::new(max_memory, None, None), processes: &processes };
//! let (checked, _transcript) = check(sessions, &level, ReplayScope::Nothing, false)?;
//! assert!(checked.is_ok());
//! assert_eq!(checked.shortest(), Some(4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod check;
mod counter_watch;
mod counters;
pub mod error;
mod game;
pub mod gaps;
pub mod interrupt;
pub mod isolation;
pub mod jobs;
pub mod modules;
pub mod pool;
mod process;
mod protocol;
pub mod session;
pub mod sync;
pub mod transcript;
mod usage;
mod workers;
