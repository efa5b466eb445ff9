//! The code behind pargate's commands, and as WebAssembly behind its lab. It is not an API: use `pargate-solver`
//! from Rust.
//!
//! Data flows one way. `pargate-levels` turns paths into levels with their settings,
//! [`rules`] runs a game's own code, [`gate`] turns levels into verdicts, [`explain`] words them, [`init`] works
//! out a new game's settings, [`store`] writes users' files, and [`report`] lays out a run. [`command`] wires
//! them to flags and exit codes. Each imports only those before it. [`schema`] describes the files to editors.

#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "the lab needs only a part of each layer"))]

mod explain;
mod gate;
#[cfg(any(target_family = "wasm", test))]
mod lab;
#[cfg(test)]
mod properties;
mod sanitize;
mod sync;

// These need files, processes or a terminal, which a browser does not have.
#[cfg(not(target_family = "wasm"))]
mod command;
#[cfg(not(target_family = "wasm"))]
mod git;
#[cfg(not(target_family = "wasm"))]
mod init;
#[cfg(not(target_family = "wasm"))]
mod interrupt;
#[cfg(not(target_family = "wasm"))]
mod report;
#[cfg(not(target_family = "wasm"))]
mod rules;
#[cfg(not(target_family = "wasm"))]
mod schema;
#[cfg(not(target_family = "wasm"))]
mod store;

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use command::{tool::main as tool, validate::main as validate};
