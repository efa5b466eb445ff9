//! Property tests, which run on generated and on damaged files, and on random unsolvable levels.
//!
//! For a longer run: `PROPTEST_CASES=1000000 PROPTEST_RNG_SEED=7 cargo test --release -p pargate-validate properties`.

mod any_bytes;
mod definitions;
mod diagnosis;
mod names;
mod one_level_damaged;
mod packs;
mod runtimes;
pub(crate) mod seeded;
mod settings;
