//! Small helpers for paths and files.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The path as reports name it, with `/` on every system.
pub fn display(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn folder(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The way from the folder `base` to `file`, however the two are spelled.
pub fn relative(file: &Path, base: &Path) -> PathBuf {
    let (Ok(from), Ok(to)) = (base.canonicalize(), folder(file).canonicalize()) else { return file.into() };
    pathdiff::diff_paths(to, from).unwrap_or_default().join(file.file_name().unwrap_or_default())
}

/// The absolute path without `.` and `..`, and with its links left as they are.
pub fn absolute(path: &Path) -> PathBuf {
    path_clean::clean(std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into()))
}

/// Whether `path` is `folder` or is in it, by their spelling alone.
pub fn is_within(path: &Path, folder: &Path) -> bool {
    absolute(path).starts_with(absolute(folder))
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether anything has that name, even a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The bytes of a file or of standard input. If there are more than `limit`, one more than that.
pub fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let one_too_many = limit as u64 + 1;
    if is_standard_input(path) {
        io::stdin().take(one_too_many).read_to_end(&mut bytes)?;
    } else {
        std::fs::File::open(path)?.take(one_too_many).read_to_end(&mut bytes)?;
    }
    bytes.shrink_to_fit();
    Ok(bytes)
}
