//! The one place that writes files.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::time::{Duration, SystemTime};

use fs4::{FileExt, TryLockError};
use pargate_formats::paths;
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::interrupt;

const LOCK_RETRY_INTERVAL: Duration = Duration::from_millis(5);

/// Replaces a file's content by what `change` makes of it, and returns what else `change` gives.
///
/// Other runs that update the file wait meanwhile, so none loses another's change. A crash or a full
/// disk leaves the old content or the new. A link stays a link, and the permissions stay. `change`
/// gets `None` if there is no file yet, gives `None` to write nothing, and may be called again.
/// A run that has been interrupted writes nothing.
pub(super) fn update<T>(
    path: &Path,
    mut change: impl FnMut(Option<&[u8]>) -> io::Result<(Option<Vec<u8>>, T)>,
) -> io::Result<T> {
    let go_on = || if interrupt::has_come() { Err(io::Error::other("the run was interrupted")) } else { Ok(()) };
    update_under_lock(path, go_on, |old| {
        let changed = change(old)?;
        go_on().map(|()| changed)
    })
}

/// While another run holds the lock, this waits for as long as `go_on` allows.
fn update_under_lock<T>(
    path: &Path,
    go_on: impl Fn() -> io::Result<()>,
    mut change: impl FnMut(Option<&[u8]>) -> io::Result<(Option<Vec<u8>>, T)>,
) -> io::Result<T> {
    loop {
        let real_path = match path.canonicalize() {
            Err(_) if path.is_symlink() => return Err(io::Error::other("it is a link that leads nowhere")),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let (content, result) = change(None)?;
                match content.map_or(Ok(()), |content| create(path, &content)) {
                    Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
                    created => return created.map(|()| result),
                }
            }
            real_path => real_path?,
        };
        if !real_path.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        // Opening it to write refuses a read-only file, which the swap alone would not.
        let mut file = File::options().read(true).write(true).open(&real_path)?;
        go_on()?;
        match FileExt::try_lock(&file) {
            Ok(()) => {}
            Err(TryLockError::Error(error)) if error.kind() == ErrorKind::Unsupported => {}
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) => {
                std::thread::sleep(LOCK_RETRY_INTERVAL);
                continue;
            }
        }
        // The run that held the lock has put another file in this one's place.
        if Handle::from_file(file.try_clone()?)? != Handle::from_path(&real_path)? {
            continue;
        }
        let mut old = Vec::new();
        file.read_to_end(&mut old)?;
        let (content, result) = change(Some(&old))?;
        return content.map_or(Ok(()), |content| replace(&real_path, &content, file)).map(|()| result);
    }
}

/// Never over a file that is there.
pub(crate) fn create(path: &Path, content: &[u8]) -> io::Result<()> {
    interrupt::put_off(|| {
        let new = temporary(path, content)?;
        new.as_file().sync_all()?;
        new.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
    })
}

fn replace(path: &Path, content: &[u8], locked: File) -> io::Result<()> {
    let old = locked.metadata()?;
    interrupt::put_off(|| {
        let new = temporary(path, content)?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and only root needs to.
            _ = fchown(new.as_file(), Some(old.uid()), Some(old.gid()));
        }
        new.as_file().set_permissions(old.permissions())?;
        new.as_file().sync_all()?;
        // An editor takes no lock, and writing may have been slow.
        if fs::metadata(path)?.modified().ok() != old.modified().ok() {
            return Err(io::Error::other("it changed while it was being written"));
        }
        // Windows replaces an open file only by `rename`, not `persist`, and only on some file systems.
        match fs::rename(new.path(), path) {
            Err(error) if cfg!(windows) && error.kind() == ErrorKind::PermissionDenied => {
                drop(locked);
                fs::rename(new.path(), path)
            }
            renamed => renamed,
        }
    })
}

/// Puts a file in place whole, over any that is there. For what costs only time if a crash loses it.
pub(super) fn put(path: &Path, content: &[u8]) -> io::Result<()> {
    make_folder_for(path)?;
    interrupt::put_off(|| temporary(path, content)?.persist(path).map(drop).map_err(|failure| failure.error))
}

/// Marks a file as modified now. Windows allows that only where it is open for writing.
pub(super) fn touch(path: &Path) -> io::Result<()> {
    File::options().write(true).open(path)?.set_modified(SystemTime::now())
}

/// Like [`update`], but writes into the file itself where no other can take its place: a pipe, a device
/// such as /dev/stdout, a mounted file, or one in a read-only folder. An interrupted run writes it too.
pub(super) fn output(path: &Path, content: &[u8]) -> io::Result<()> {
    make_folder_for(path)?;
    let is_device = path.starts_with("/dev") || path.starts_with("/proc");
    if is_device || paths::is_taken(path) && !path.is_file() {
        return fs::write(path, content);
    }
    match update_under_lock(path, || Ok(()), |_| Ok((Some(content.into()), ()))) {
        Err(error) if [ErrorKind::PermissionDenied, ErrorKind::ResourceBusy].contains(&error.kind()) => {
            fs::write(path, content)
        }
        written => written,
    }
}

/// Adds what `addition` gives, which is told the file's length.
pub(super) fn append(path: &Path, addition: impl FnOnce(usize) -> String) -> io::Result<()> {
    let mut file = File::options().append(true).create(true).open(path)?;
    let length = file.metadata()?.len() as usize;
    file.write_all(addition(length).as_bytes())
}

pub(super) fn make_folder_for(path: &Path) -> io::Result<()> {
    fs::create_dir_all(paths::folder(path))
}

/// Beside `path`, with the permissions of any new file. It is removed when dropped.
fn temporary(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let open = |path: &Path| File::options().write(true).create_new(true).open(path);
    let mut file = tempfile::Builder::new().make_in(paths::folder(path), open)?;
    file.as_file_mut().write_all(content)?;
    Ok(file)
}
