//! How much one file may hold. A parser stops at these limits.

pub const MAX_BYTES: usize = 16 << 20;
/// A source file's syntax tree takes some hundred times the memory of its text.
pub const MAX_CODE_BYTES: usize = 4 << 20;
pub const MAX_DEPTH: usize = 512;
/// Each step into an expression takes several calls.
pub const MAX_CODE_DEPTH: usize = 200;
pub const MAX_VALUES: usize = 5_000_000;
/// An element takes as long to read as several values of JSON.
pub const MAX_ELEMENTS: usize = 2_500_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("{} MiB", MAX_BYTES >> 20)]
    Bytes,
    #[error("{} MiB for a source file or TOML", MAX_CODE_BYTES >> 20)]
    CodeBytes,
    #[error("{MAX_VALUES} values in one file")]
    Values,
    #[error("{MAX_ELEMENTS} elements in one file")]
    Elements,
}
