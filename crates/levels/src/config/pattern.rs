//! A file, a folder or a glob, as `files`, `exclude` and `[file."..."]` name them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use pargate_formats::paths;

#[derive(Debug)]
pub struct Pattern {
    /// The whole path, or the folders before its first wildcard.
    pub base: PathBuf,
    /// The rest.
    pub glob: Option<Glob>,
}

#[derive(Debug)]
pub struct Glob(GlobMatcher);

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

    /// Whether a part of it stands for this hidden name. As in a shell, no wildcard stands for the dot.
    pub fn spells(&self, hidden_name: &str) -> bool {
        let matches = |part| globset::Glob::new(part).is_ok_and(|part| part.compile_matcher().is_match(hidden_name));
        let is_dotted = |part: &str| part.len() > 1 && part.starts_with('.');
        let stands_for =
            |part| part == hidden_name || is_dotted(part) && (hidden_name.starts_with(part) || matches(part));
        self.text().split(['/', '{', ',', '}']).any(stands_for)
    }
}

/// Patterns by their absolute bases, so that a path is tried only on those that lie above it.
#[derive(Debug, Default)]
pub(super) struct Patterns(HashMap<PathBuf, Vec<(usize, Option<Glob>)>>);

impl Patterns {
    pub fn new(patterns: Vec<Pattern>) -> Self {
        let mut by_base = HashMap::<_, Vec<_>>::new();
        for (place, Pattern { base, glob }) in patterns.into_iter().enumerate() {
            by_base.entry(paths::absolute(&base)).or_default().push((place, glob));
        }
        Self(by_base)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The places, in order, of those that name the absolute `path` or a folder above it.
    pub fn covering(&self, path: &Path) -> Vec<usize> {
        let mut places = Vec::new();
        for base in path.ancestors() {
            let rest = path.strip_prefix(base).unwrap_or(path);
            let covers = |(_, glob): &&(usize, Option<Glob>)| glob.as_ref().is_none_or(|glob| glob.covers(rest));
            places.extend(self.0.get(base).into_iter().flatten().filter(covers).map(|&(place, _)| place));
        }
        places.sort_unstable();
        places
    }
}
