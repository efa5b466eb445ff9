//! What must hold for any file, tried on damaged ones, and for any unsolvable level.
//!
//! For a longer run: `PROPTEST_CASES=1000000 PROPTEST_RNG_SEED=7 cargo test --release --lib properties`.

mod any_bytes;
mod diagnosis;
mod one_level_damaged;
mod packs;
mod seeded;
mod settings;
