//! The two ways in which a search moves boxes.

/// Forward from the start, or backward from the goals.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Push,
    Pull,
}

impl Way {
    pub fn opposite(self) -> Self {
        if self == Self::Push { Self::Pull } else { Self::Push }
    }
}
