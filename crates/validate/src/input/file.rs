//! A level file in memory.

use std::path::Path;
use std::sync::Arc;

use super::limits::{Limit, MAX_BYTES};
use super::refusal::Refusal;
use crate::config::rules::Rules;
use crate::config::settings::Settings;
use crate::encoding::{self, Saved};
use crate::error::FileError;
use crate::paths;
use crate::source::Source;

#[derive(Debug)]
pub(crate) struct File {
    pub source: Arc<Source>,
    pub bytes: Vec<u8>,
    pub saved: Saved,
    pub settings: Settings,
    pub origin: Origin,
    /// Whether the text is not the file's, but the levels that it builds, as JSON.
    pub is_listed: bool,
}

/// How a file came into the run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// By its own name, so it must hold levels.
    Named,
    /// In a folder or by a glob, so it need not.
    Found,
}

impl File {
    pub fn open(path: &Path, settings: Settings, origin: Origin) -> Result<Self, FileError> {
        match paths::read(path, MAX_BYTES) {
            Ok(Some(bytes)) => Ok(Self::new(path, bytes, settings, origin)),
            Ok(None) => Err(FileError::new(path, Refusal::OverLimit(Limit::Bytes))),
            Err(error) => Err(FileError::new(path, Refusal::Unreadable(error))),
        }
    }

    pub fn new(path: &Path, bytes: Vec<u8>, settings: Settings, origin: Origin) -> Self {
        let (text, saved) = encoding::decode(&bytes, settings.encoding);
        Self { source: Arc::new(Source::new(path, text)), bytes, saved, settings, origin, is_listed: false }
    }

    /// The levels that `rules` build, which stand under its path.
    pub fn listed(rules: &Arc<Rules>, json: String, mut settings: Settings) -> Self {
        settings.rules = Some(Arc::clone(rules));
        settings.encoding = None;
        settings.keys.levels = None;
        Self { is_listed: true, ..Self::new(&rules.path, json.into(), settings, Origin::Named) }
    }

    /// The same file with other content.
    pub fn with_bytes(&self, bytes: Vec<u8>) -> Self {
        Self::new(&self.source.path, bytes, self.settings.clone(), self.origin)
    }

    pub fn is_standard_input(&self) -> bool {
        paths::is_standard_input(&self.source.path)
    }
}
