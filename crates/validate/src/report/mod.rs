//! Verdicts to text, a file for each format.

pub(crate) mod adoption;
mod excerpt;
pub(crate) mod format;
pub(crate) mod github;
mod html;
pub(crate) mod human;
pub(crate) mod json;
mod junit;
mod markdown;
mod problems;
pub(crate) mod progress;
mod repository;
pub(crate) mod run;
mod summary;
