//! The files of a folder or a glob, and all in it that may hide a file.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::refusal::Refusal;
use super::syntax::{self, document::Purpose};
use crate::config::file::FILE_NAME;
use crate::config::pattern::{Glob, Pattern};
use crate::paths;

#[derive(Default)]
pub(super) struct Walked {
    /// By name, each with the reason if it cannot be read.
    pub files: Vec<(PathBuf, Option<Refusal>)>,
    /// The source files that are in a searched folder, and that no glob matches.
    pub sources: Vec<PathBuf>,
    /// What `exclude` leaves out of those. A folder stands for all that is in it.
    pub excluded: Vec<PathBuf>,
    pub has_excluded: bool,
}

enum Thing {
    Folder,
    File,
    /// A pipe or a device.
    Special,
    Unreadable(io::ErrorKind),
}

pub(super) fn files(pattern: &Pattern, mut is_excluded: impl FnMut(&Path) -> bool) -> Walked {
    let glob = pattern.glob.as_ref();
    let root = Path::new(".").join(&pattern.base);
    let mut walked = Walked::default();
    let mut is_glob_unmatched = glob.is_some();
    let is_root_there = paths::is_taken(&root);
    let mut entries = WalkDir::new(&root).follow_links(true).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next().filter(|_| is_root_there) {
        let Some((inner, thing)) = identify(entry, &root) else { continue };
        let path: PathBuf = pattern.base.join(&inner).components().collect();
        let is_hidden = is_hidden(&inner, glob);
        let is_excluded = !is_hidden && is_excluded(&path);
        let may_enter = glob.is_none_or(|glob| glob.may_enter(&inner));
        walked.has_excluded |= is_excluded;
        is_glob_unmatched &= is_hidden || !glob.is_some_and(|glob| glob.covers(&inner));
        let is_wanted = || if let Thing::Folder = thing { may_enter } else { purpose(&inner, glob).is_some() };
        if is_excluded && is_wanted() && !walked.excluded.last().is_some_and(|above| path.starts_with(above)) {
            walked.excluded.push(path.clone());
        }
        if let Thing::Folder = thing {
            // Even an excluded match shows that a glob is spelled right.
            if is_hidden || !may_enter || is_excluded && !is_glob_unmatched {
                entries.skip_current_dir();
            }
            continue;
        }
        let may_hide_files = matches!(thing, Thing::Unreadable(_)) && may_enter && may_be_folder(&path);
        match purpose(&inner, glob) {
            _ if is_hidden || is_excluded => {}
            Some(Purpose::Code) if matches!(thing, Thing::File) => walked.sources.push(path),
            Some(Purpose::Code) | None if !may_hide_files => {}
            _ => {
                let fault = fault(&path, &thing);
                walked.files.push((path, fault));
            }
        }
    }
    if is_glob_unmatched {
        walked.files.push((pattern.spelled(), Some(Refusal::NoMatch)));
    }
    walked
}

/// Its path from `root`. `None` for a link back to a folder above, which leads to nothing new.
fn identify(entry: Result<walkdir::DirEntry, walkdir::Error>, root: &Path) -> Option<(PathBuf, Thing)> {
    let inner = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
    match entry {
        Ok(entry) if entry.file_type().is_dir() => Some((inner(entry.path()), Thing::Folder)),
        Ok(entry) if entry.file_type().is_file() => Some((inner(entry.path()), Thing::File)),
        Ok(entry) => Some((inner(entry.path()), Thing::Special)),
        Err(error) if error.loop_ancestor().is_some() => None,
        Err(error) => Some((inner(error.path().unwrap_or(root)), Thing::Unreadable(io::Error::from(error).kind()))),
    }
}

fn fault(path: &Path, thing: &Thing) -> Option<Refusal> {
    match *thing {
        Thing::Folder | Thing::File => None,
        Thing::Special => Some(Refusal::NotAFile),
        Thing::Unreadable(io::ErrorKind::NotFound) if path.is_symlink() => Some(Refusal::DanglingLink),
        Thing::Unreadable(kind) => Some(Refusal::Unreadable(kind.into())),
    }
}

/// A file that the glob matches is read, whatever it is. Otherwise it must be in a folder that is searched.
fn purpose(inner: &Path, glob: Option<&Glob>) -> Option<Purpose> {
    match glob {
        _ if inner.ends_with(FILE_NAME) => None,
        Some(glob) if glob.matches(inner) => Some(Purpose::Levels),
        _ => syntax::purpose(inner).filter(|_| glob.is_none_or(|glob| glob.covers(inner))),
    }
}

fn is_hidden(inner: &Path, glob: Option<&Glob>) -> bool {
    let name = inner.file_name().unwrap_or_default().to_string_lossy();
    (name == "node_modules" || name.starts_with('.')) && !glob.is_some_and(|glob| glob.spells(&name))
}

/// A link that leads nowhere may have led to a folder, unless it is named like a file, as `logo.png` is.
fn may_be_folder(path: &Path) -> bool {
    let extension = paths::extension(path);
    let is_named_like_file = extension.len() <= 4 && extension.starts_with(|first: char| first.is_ascii_alphabetic());
    path.is_dir() || !path.is_symlink() || !is_named_like_file
}
