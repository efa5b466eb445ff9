//! The files of a folder or a glob, and all in it that may hide a file.

use std::io;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use pargate_formats::format::Format;
use pargate_formats::paths;

use crate::config::file::FILE_NAME;
use crate::config::pattern::{Glob, Pattern};
use crate::file::{File, Origin};
use crate::load_error::LoadError;

#[derive(Default)]
pub(crate) struct Walked {
    /// The files to read, in natural order, each with the reason if it cannot be read.
    pub files: Vec<(PathBuf, Option<LoadError>)>,
    /// The files of a searched folder that are only scanned: source files, and those of unknown extensions.
    pub scanned: Vec<PathBuf>,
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

pub(crate) fn files(pattern: &Pattern, mut is_excluded: impl FnMut(&Path) -> bool) -> Walked {
    let glob = pattern.glob.as_ref();
    let root = Path::new(".").join(&pattern.base);
    let mut walked = Walked::default();
    let mut is_glob_unmatched = glob.is_some();
    let is_root_there = paths::is_taken(&root);
    // A folder is entered only once it is known not to be hidden or excluded, so it is walked by itself.
    let mut pending = if is_root_there { vec![(PathBuf::new(), identify(&root))] } else { Vec::new() };
    while let Some((inner, thing)) = pending.pop() {
        let path: PathBuf = pattern.base.join(&inner).components().collect();
        let is_hidden = is_hidden(&inner, glob);
        let is_excluded = !is_hidden && is_excluded(&path);
        let may_enter = glob.is_none_or(|glob| glob.may_enter(&inner));
        walked.has_excluded |= is_excluded;
        is_glob_unmatched &= is_hidden || !glob.is_some_and(|glob| glob.covers(&inner));
        let is_wanted = || match (&thing, origin(&inner, glob)) {
            (Thing::Folder, _) => may_enter,
            (Thing::File, Some(Origin::Scanned)) => File::starts_like_text(&path).unwrap_or(true),
            (_, origin) => origin.is_some(),
        };
        if is_excluded && is_wanted() && !walked.excluded.last().is_some_and(|above| path.starts_with(above)) {
            walked.excluded.push(path.clone());
        }
        if let Thing::Folder = thing {
            // Even an excluded match shows that a glob is spelled right.
            if !is_hidden && may_enter && (!is_excluded || is_glob_unmatched) {
                pending.extend(entries(&root, &inner).into_iter().rev());
            }
            continue;
        }
        let may_hide_files = matches!(thing, Thing::Unreadable(_)) && may_enter && may_be_folder(&path);
        match origin(&inner, glob) {
            _ if is_hidden || is_excluded => {}
            Some(Origin::Scanned) if matches!(thing, Thing::File) => walked.scanned.push(path),
            Some(Origin::Scanned) | None if !may_hide_files => {}
            _ => {
                let fault = fault(&path, &thing);
                walked.files.push((path, fault));
            }
        }
    }
    if is_glob_unmatched {
        walked.files.push((pattern.spelled(), Some(LoadError::NoMatch)));
    }
    walked
}

/// Lists one folder in natural order, so that `2.json` comes before `10.json`. Each path leads from `root`.
fn entries(root: &Path, folder: &Path) -> Vec<(PathBuf, Thing)> {
    let whole = root.join(folder);
    let mut walk = WalkBuilder::new(&whole);
    walk.standard_filters(false).max_depth(Some(1));
    walk.sort_by_file_name(|one, other| {
        natord::compare(&one.to_string_lossy(), &other.to_string_lossy()).then(one.cmp(other))
    });
    let entry = |entry: Result<ignore::DirEntry, ignore::Error>| match entry {
        Ok(entry) if entry.depth() == 0 || leads_back(&entry, &whole) => None,
        Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => {
            Some((folder.join(entry.file_name()), Thing::File))
        }
        Ok(entry) => Some((folder.join(entry.file_name()), identify(entry.path()))),
        Err(error) => {
            Some((folder.into(), Thing::Unreadable(error.io_error().map_or(io::ErrorKind::Other, io::Error::kind))))
        }
    };
    walk.build().filter_map(entry).collect()
}

/// A link to a folder on the way to it leads to nothing new.
fn leads_back(entry: &ignore::DirEntry, folder: &Path) -> bool {
    let target = entry.path_is_symlink().then(|| entry.path().canonicalize().ok()).flatten();
    target.is_some_and(|target| {
        folder.ancestors().filter_map(|above| above.canonicalize().ok()).any(|above| above.starts_with(&target))
    })
}

/// Follows any link.
fn identify(path: &Path) -> Thing {
    match path.metadata() {
        Ok(found) if found.is_dir() => Thing::Folder,
        Ok(found) if found.is_file() => Thing::File,
        Ok(_) => Thing::Special,
        Err(error) => Thing::Unreadable(error.kind()),
    }
}

fn fault(path: &Path, thing: &Thing) -> Option<LoadError> {
    match *thing {
        Thing::Folder | Thing::File => None,
        Thing::Special => Some(LoadError::NotAFile),
        Thing::Unreadable(io::ErrorKind::NotFound) if path.is_symlink() => Some(LoadError::DanglingLink),
        Thing::Unreadable(kind) => Some(LoadError::Unreadable(kind.into())),
    }
}

/// A file that the glob matches is read, whatever it is. Any other must be in a folder that is searched.
fn origin(inner: &Path, glob: Option<&Glob>) -> Option<Origin> {
    match glob {
        _ if inner.ends_with(FILE_NAME) => None,
        Some(glob) if glob.matches(inner) => Some(Origin::Found),
        Some(glob) if !glob.covers(inner) => None,
        _ => match Format::by_extension(inner) {
            Some(Format::Source(_)) | None => Some(Origin::Scanned),
            Some(_) => Some(Origin::Found),
        },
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
