//! What decoding a level adds up as it goes, and why it may stop.

use pargate_formats::source_text::Span;

use crate::coverage::Coverage;
use crate::finding::Finding;
use crate::unread::UnreadLevel;

/// Why a level has no grids.
pub(crate) enum NoGrids {
    Invalid(Finding),
    Unread(Span, UnreadLevel),
}

impl From<Finding> for NoGrids {
    fn from(finding: Finding) -> Self {
        Self::Invalid(finding)
    }
}

/// What decoding has used up so far.
pub(crate) struct Progress {
    /// Every square that was drawn, even of a board with a fault.
    pub squares: usize,
    pub read: Coverage,
}
