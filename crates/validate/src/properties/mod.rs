//! What must hold for any file, tried on generated and damaged ones, and for any unsolvable level.
//!
//! For a longer run: `PROPTEST_CASES=1000000 PROPTEST_RNG_SEED=7 cargo test --release --lib properties`.

mod any_bytes;
mod diagnosis;
mod names;
mod one_level_damaged;
mod packs;
mod runtimes;
mod seeded;
mod settings;
