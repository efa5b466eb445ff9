//! Renders a run as text. Each report format has a file here, and [`format`](mod@format) lists them.

pub(crate) mod analysis;
mod excerpt;
pub(crate) mod format;
pub(crate) mod github;
mod html;
pub(crate) mod human;
pub(crate) mod init;
pub(crate) mod init_question;
pub(crate) mod json;
mod junit;
mod markdown;
mod problems;
pub(crate) mod progress;
mod repository;
pub(crate) mod run;
mod summary;
