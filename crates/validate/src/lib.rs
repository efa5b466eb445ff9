//! The code behind pargate's commands. It is not an API: use `pargate-solver` from Rust.
//!
//! Data flows one way. [`input`] turns bytes into levels, [`gate`] turns levels into verdicts, and
//! [`report`] turns verdicts into text. [`command`] wires them to flags and exit codes.

mod command;
mod gate;
mod inert;
mod input;
mod paths;
mod report;
mod text;

#[doc(hidden)]
pub use command::tool::main as tool;
#[doc(hidden)]
pub use command::validate::main as validate;
