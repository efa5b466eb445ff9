//! How many levels and squares a file and a run may hold. Reading stops at these limits.

use pargate_solver::MAX_SIDE;

pub(crate) const MAX_LEVELS: usize = 100_000;
pub(crate) const MAX_LINES: usize = 2_000_000;
/// Run lengths and coordinates let a small file describe a great many squares.
pub(crate) const MAX_SQUARES: usize = 16_000_000;
/// A run may have [`MAX_SQUARES`], and this many more for each byte of its files, so its memory grows only as they do.
pub(crate) const SQUARES_PER_BYTE: usize = 2;
/// Toward a run's limit, a level counts as this many more squares, which take as much memory as it does.
pub(crate) const SQUARES_PER_LEVEL: usize = 100;
pub(crate) const MAX_AREA: usize = MAX_SIDE * MAX_SIDE;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Limit {
    #[error(transparent)]
    OfFormat(#[from] pargate_formats::limits::Limit),
    #[error("{MAX_LEVELS} levels in one file")]
    Levels,
    #[error("{MAX_LINES} lines in one file")]
    Lines,
    #[error("{MAX_SQUARES} squares in one file")]
    Squares,
    #[error(
        "{MAX_SQUARES} squares in one run, and {SQUARES_PER_BYTE} more for each byte of its files \
         (a level counts as {SQUARES_PER_LEVEL} more)"
    )]
    SquaresInRun,
}
