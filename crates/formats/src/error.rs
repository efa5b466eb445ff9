//! Why a text has no tree.

use crate::limits::Limit;

#[derive(Debug)]
pub enum SyntaxError {
    Malformed { at: usize, why: String },
    OverLimit(Limit),
}

impl SyntaxError {
    pub(crate) fn malformed(at: usize, why: impl ToString) -> Self {
        Self::Malformed { at, why: why.to_string() }
    }

    pub(crate) fn too_deep(at: usize) -> Self {
        Self::malformed(at, "it is nested too deeply")
    }
}
