//! A child process with all that it starts, none of which outlives the gate.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, Weak};

use tempfile::TempDir;

use crate::interrupt;
use crate::sync::lock;

static ALL: Mutex<Vec<Weak<Group>>> = Mutex::new(Vec::new());

pub(super) struct Group {
    pub id: u32,
    members: Mutex<Members>,
}

struct Members {
    child: Child,
    /// `None` once the group has been ended.
    leader: Option<Child>,
    scratch: Option<TempDir>,
}

pub(super) struct Pipes {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

impl Group {
    /// `scratch` is removed when the group ends.
    pub fn spawn(command: &mut Command, scratch: Option<TempDir>) -> io::Result<(Arc<Self>, Pipes)> {
        interrupt::before_exit(end_all);
        let mut all = lock(&ALL);
        let mut leader = lead(command)?;
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = spawned.inspect_err(|_| kill_group(leader.take()))?;
        let pipes = Pipes {
            stdin: child.stdin.take().expect("it is piped"),
            stdout: child.stdout.take().expect("it is piped"),
            stderr: child.stderr.take().expect("it is piped"),
        };
        // A reply that fits in the pipe wakes the gate once, and not for every 64 KiB.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&pipes.stdout, 1 << 20);
        let group = Arc::new(Self { id: child.id(), members: Mutex::new(Members { child, leader, scratch }) });
        all.retain(|group| group.strong_count() > 0);
        all.push(Arc::downgrade(&group));
        Ok((group, pipes))
    }

    pub fn has_exited(&self) -> bool {
        lock(&self.members).child.try_wait().is_ok_and(|status| status.is_some())
    }

    /// Kills whatever still runs, and returns how the child ended.
    pub fn end(&self) -> io::Result<ExitStatus> {
        let mut members = lock(&self.members);
        kill_group(members.leader.take());
        _ = members.child.kill();
        members.scratch = None;
        members.child.wait()
    }
}

/// The lock is never given back, so that no level starts another process or reports this one's death.
fn end_all() {
    let all = lock(&ALL);
    all.iter().filter_map(Weak::upgrade).for_each(|group| _ = group.end());
    std::mem::forget(all);
}

/// Waits for ever if a signal is ending the process at once.
pub(super) fn yield_to_interrupt() {
    drop(lock(&ALL));
}

/// Starts the leader of a new process group for `command`. It only waits for its input to close, and
/// then kills the group. That holds however the gate ends, even by a signal that cannot be caught.
#[cfg(unix)]
fn lead(command: &mut Command) -> io::Result<Option<Child>> {
    use rustix::process::{Pid, setpgid};
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "read -r _; kill -s KILL 0"]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let leader = shell.process_group(0).spawn()?;
    // Under an emulator such as qemu, `spawn` may return before the leader has made its group, which `command`
    // then cannot join. So it is made from here too, as shells do. That fails only where it is there already.
    let group = Pid::from_child(&leader);
    _ = setpgid(Some(group), Some(group));
    command.process_group(leader.id() as i32);
    Ok(Some(leader))
}

#[cfg(not(unix))]
fn lead(_: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}

fn kill_group(leader: Option<Child>) {
    let Some(mut leader) = leader else { return };
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        _ = kill_process_group(Pid::from_child(&leader), Signal::KILL);
    }
    _ = leader.wait();
}
