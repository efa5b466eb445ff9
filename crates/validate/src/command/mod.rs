//! Flags in, exit codes out.

mod exit;
mod gate_flags;
mod hook;
mod output;
mod permission;
pub(crate) mod tool;
pub(crate) mod validate;
mod values;
