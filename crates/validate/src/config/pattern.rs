//! A file, a folder or a glob, as `files`, `exclude` and `[file."..."]` name them.

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};

use crate::paths;

#[derive(Debug)]
pub(crate) struct Pattern {
    /// The whole path, or the folders before its first wildcard.
    pub base: PathBuf,
    /// The rest.
    pub glob: Option<Glob>,
}

#[derive(Debug)]
pub(crate) struct Glob(GlobMatcher);

impl Pattern {
    /// `text` leads from the folder `home`. A name that exists is taken as it stands, whatever is in it.
    pub fn new(home: &Path, text: &Path) -> Result<Self, globset::Error> {
        let is_plain = |step: &&std::ffi::OsStr| !step.to_string_lossy().contains(['*', '?', '[', '{']);
        let plain: PathBuf = text.iter().take_while(is_plain).collect();
        let rest: PathBuf = text.iter().skip_while(is_plain).collect();
        if rest.as_os_str().is_empty() || paths::is_taken(&home.join(text)) {
            return Ok(Self { base: home.join(text), glob: None });
        }
        let glob = GlobBuilder::new(&paths::display(&rest)).literal_separator(true).build()?;
        Ok(Self { base: home.join(plain), glob: Some(Glob(glob.compile_matcher())) })
    }

    /// The same, for [`covers`](Self::covers).
    pub fn absolute(self) -> Self {
        Self { base: paths::absolute(&self.base), ..self }
    }

    /// Whether it names `path`, or a folder above it. Both must be absolute.
    pub fn covers(&self, path: &Path) -> bool {
        path.strip_prefix(&self.base).is_ok_and(|rest| self.glob.as_ref().is_none_or(|glob| glob.covers(rest)))
    }

    /// The whole of it, as a message names it.
    pub fn spelled(&self) -> PathBuf {
        self.glob.as_ref().map_or_else(|| self.base.clone(), |glob| self.base.join(glob.text()))
    }
}

/// Each path here leads from the pattern's base.
impl Glob {
    fn text(&self) -> &str {
        self.0.glob().glob()
    }

    pub fn matches(&self, path: &Path) -> bool {
        self.0.is_match(path)
    }

    /// Whether it matches `path`, or a folder above it.
    pub fn covers(&self, path: &Path) -> bool {
        path.ancestors().any(|above| !above.as_os_str().is_empty() && self.matches(above))
    }

    /// `false` only if it can cover nothing inside `folder`.
    pub fn may_enter(&self, folder: &Path) -> bool {
        self.text().contains("**") || folder.iter().count() <= self.text().matches('/').count() || self.covers(folder)
    }

    /// As in a shell, a wildcard leaves hidden names out unless the glob spells their dot.
    pub fn spells_hidden_names(&self) -> bool {
        self.text().starts_with('.') || self.text().contains("/.")
    }
}
