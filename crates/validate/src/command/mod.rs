//! Flags in, exit codes out.

mod exit;
mod gate_flags;
mod output;
pub(crate) mod tool;
pub(crate) mod validate;
mod values;
