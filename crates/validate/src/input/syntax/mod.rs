//! The formats. Each only parses, into the one tree; none knows where levels are or what they mean.
//!
//! To add one, write its file and list its `FORMAT` here.

pub(super) mod document;
mod json;
mod slc;
mod sok;

use std::path::Path;

use self::document::Format;
use crate::paths;

/// What a file is when it is nothing else.
pub(super) const TEXT: &Format = &sok::FORMAT;
const STRUCTURED: [&Format; 2] = [&json::FORMAT, &slc::FORMAT];

pub(super) fn by_opening(text: &str) -> Option<&'static Format> {
    let text = text.trim_start();
    STRUCTURED.into_iter().find(|format| format.openings.iter().any(|opening| text.starts_with(opening)))
}

pub(super) fn by_extension(path: &Path) -> Option<&'static Format> {
    let extension = paths::extension(path);
    STRUCTURED.into_iter().find(|format| format.extensions.contains(&extension.as_str()))
}

/// Whether a folder's search takes in such a file.
pub(super) fn is_searched(path: &Path) -> bool {
    by_extension(path).is_some() || TEXT.extensions.contains(&paths::extension(path).as_str())
}

/// Whether nothing but levels is ever kept under such a name, so that a file without any is broken.
pub(super) fn is_only_for_levels(path: &Path) -> bool {
    ["slc", "sok", "xsb"].contains(&paths::extension(path).as_str())
}
