//! A child process together with every process that it starts, none of which outlives the gate.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, Weak};

use tempfile::TempDir;

#[cfg(unix)]
use super::unix::Reaper;
#[cfg(windows)]
use super::windows::Reaper;
use crate::interrupt;
use crate::sync::lock;

/// The capacity of the pipe for replies. A reply that fits wakes the gate once, and not for every 64 KiB.
pub(super) const REPLY_PIPE_BYTES: usize = 1 << 20;

static ALL_GROUPS: Mutex<Vec<Weak<ProcessGroup>>> = Mutex::new(Vec::new());

static SHARED_FOLDERS: Mutex<Vec<Weak<TempDir>>> = Mutex::new(Vec::new());

/// A child process and its descendants.
pub(super) struct ProcessGroup {
    /// The process id of the child.
    pub id: u32,
    members: Mutex<Members>,
}

struct Members {
    child: Child,
    /// Dropping the reaper kills the group, so this is `None` from then on.
    reaper: Option<Reaper>,
    host_folder: Option<TempDir>,
}

pub(super) struct Pipes {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

impl ProcessGroup {
    /// Starts `command` in a new group. `host_folder` is deleted when the group is killed.
    pub fn spawn(command: &mut Command, host_folder: Option<TempDir>) -> io::Result<(Arc<Self>, Pipes)> {
        interrupt::before_exit(kill_all);
        let mut all_groups = lock(&ALL_GROUPS);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, reaper) = Reaper::spawn(command)?;
        let pipes = Pipes {
            stdin: child.stdin.take().expect("stdin is piped"),
            stdout: child.stdout.take().expect("stdout is piped"),
            stderr: child.stderr.take().expect("stderr is piped"),
        };
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&pipes.stdout, REPLY_PIPE_BYTES);
        let id = child.id();
        let group = Arc::new(Self { id, members: Mutex::new(Members { child, reaper: Some(reaper), host_folder }) });
        all_groups.retain(|group| group.strong_count() > 0);
        all_groups.push(Arc::downgrade(&group));
        Ok((group, pipes))
    }

    /// Returns whether the child has exited. Its descendants may still be running.
    pub fn has_exited(&self) -> bool {
        lock(&self.members).child.try_wait().is_ok_and(|status| status.is_some())
    }

    /// Kills whatever still runs, and returns the child's exit status.
    pub fn kill(&self) -> io::Result<ExitStatus> {
        let mut members = lock(&self.members);
        members.reaper = None;
        _ = members.child.kill();
        // Windows cannot delete the host's files until the process that has them open is gone.
        let status = members.child.wait();
        members.host_folder = None;
        status
    }
}

/// Creates a temporary folder that no other user can read, since it will hold some of the game's code.
pub(super) fn private_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("pargate-").tempdir()
}

/// Creates a private folder that several groups can share. It is deleted even if a signal ends the gate.
pub(super) fn shared_folder() -> io::Result<Arc<TempDir>> {
    interrupt::before_exit(kill_all);
    let folder = Arc::new(private_folder()?);
    lock(&SHARED_FOLDERS).push(Arc::downgrade(&folder));
    Ok(folder)
}

/// Kills every group, just before a signal ends the gate.
///
/// The lock is never released, so that no level starts another process or reports a killed process as a failure.
fn kill_all() {
    let all_groups = lock(&ALL_GROUPS);
    for group in all_groups.iter().filter_map(Weak::upgrade) {
        _ = group.kill();
    }
    for folder in lock(&SHARED_FOLDERS).iter().filter_map(Weak::upgrade) {
        _ = std::fs::remove_dir_all(folder.path());
    }
    std::mem::forget(all_groups);
}

/// Blocks for ever if a signal is ending the gate and has killed the groups. Otherwise it returns at once.
pub(super) fn block_if_exiting() {
    drop(lock(&ALL_GROUPS));
}
