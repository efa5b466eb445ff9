//! Small helpers for paths and files.

use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

/// The path as reports name it, with `/` on every system.
pub(crate) fn display(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// In lower case, and empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn folder(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The way from the folder `base` to `file`, however the two are spelled.
pub(crate) fn relative(file: &Path, base: &Path) -> PathBuf {
    let (Ok(from), Ok(to)) = (base.canonicalize(), folder(file).canonicalize()) else { return file.into() };
    let shared = from.components().zip(to.components()).take_while(|(from, to)| from == to).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(to.components().skip(shared)).collect::<PathBuf>().join(file.file_name().unwrap_or_default())
}

/// Replaces a file's content in one step, so that a crash leaves the old or the new. A symbolic link
/// stays a link, and the permissions stay. `ready` has the last word, just before the swap.
pub(crate) fn replace(path: &Path, content: &[u8], ready: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    // Opening it refuses a read-only file, which the swap alone would not.
    let old = std::fs::File::options().append(true).create(true).open(&path)?.metadata()?;
    let mut new = tempfile::NamedTempFile::new_in(folder(&path))?;
    new.write_all(content)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only root needs to.
        _ = fchown(new.as_file(), Some(old.uid()), Some(old.gid()));
    }
    new.as_file().set_permissions(old.permissions())?;
    new.as_file().sync_all()?;
    ready()?;
    new.persist(path).map(drop).map_err(|failure| failure.error)
}
