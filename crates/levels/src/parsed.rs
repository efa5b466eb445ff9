//! What parsing a file gives.

use pargate_formats::document::Document;
use pargate_formats::source_text::Span;

use crate::context::Layout;
use crate::unread::UnreadLevel;

pub(crate) struct Parsed<'a> {
    pub document: Document<'a>,
    pub layout: Layout,
    /// What the format's own grammar could give to no level.
    pub unread: Vec<(Span, UnreadLevel)>,
}

impl<'a> Parsed<'a> {
    pub fn new(document: Document<'a>, layout: Layout) -> Self {
        let unread = document.unclosed_comments.iter().map(|&span| (span, UnreadLevel::UnclosedComment)).collect();
        Self { document, layout, unread }
    }
}
