//! Levels to verdicts.

pub(crate) mod built_in;
#[cfg(not(target_family = "wasm"))]
mod carry_over;
#[cfg(not(target_family = "wasm"))]
mod cgroup;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod check;
pub(crate) mod diagnosis;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod machine;
mod memory;
#[cfg(not(target_family = "wasm"))]
mod own;
pub(crate) mod playtest;
pub(crate) mod policy;
pub(crate) mod prover;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod sitting;
mod stored;
pub(crate) mod threads;
#[cfg(not(target_family = "wasm"))]
mod transcript;
pub(crate) mod verdict;
