//! Ends a process at a limit, from outside, since one that hangs answers no request.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pargate_solver::Limit;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::group::Group;
use crate::sync::lock;

const INTERVAL: Duration = Duration::from_millis(20);
/// Looking for new descendants reads every process of the machine, so it is done only after so many intervals.
const INTERVALS_PER_CENSUS: u32 = 64;

/// It is told the bytes that the process and its descendants hold, and names the limit that has been reached.
pub(crate) type Guard = Box<dyn FnMut(u64) -> Option<Limit> + Send>;

#[derive(Default)]
pub(super) struct Status {
    pub guard: Option<Guard>,
    pub stopped_by: Option<Limit>,
    pub bytes: u64,
}

pub(super) struct Watch {
    pub status: Arc<Mutex<Status>>,
    /// Dropping it ends the thread.
    _alive: Sender<()>,
}

impl Watch {
    pub fn start(group: Arc<Group>, guard: Guard) -> Self {
        let status = Arc::new(Mutex::new(Status { guard: Some(guard), ..Status::default() }));
        let (alive, dropped) = mpsc::channel();
        let watch = Self { status: Arc::clone(&status), _alive: alive };
        std::thread::spawn(move || {
            let mut family = Family { system: System::new(), members: vec![Pid::from_u32(group.id)] };
            for interval in 1_u32.. {
                // A descendant of a process that has exited may still hold its pipes open.
                if dropped.recv_timeout(INTERVAL) != Err(RecvTimeoutError::Timeout) || group.has_exited() {
                    break;
                }
                if interval >= 4 && interval.is_power_of_two() || interval.is_multiple_of(INTERVALS_PER_CENSUS) {
                    family.take_census();
                }
                let bytes = family.bytes();
                let mut status = lock(&status);
                status.bytes = bytes;
                status.stopped_by = status.guard.as_mut().and_then(|guard| guard(bytes));
                if status.stopped_by.is_some() {
                    break;
                }
            }
            _ = group.end();
        });
        watch
    }
}

/// A process, first, and its descendants.
struct Family {
    system: System,
    members: Vec<Pid>,
}

impl Family {
    fn take_census(&mut self) {
        let mut everyone = System::new();
        everyone.refresh_processes_specifics(
            ProcessesToUpdate::All,
            true,
            ProcessRefreshKind::nothing().without_tasks(),
        );
        self.members.truncate(1);
        let mut asked = 0;
        while let Some(&parent) = self.members.get(asked) {
            let children = everyone.processes().values().filter(|process| process.parent() == Some(parent));
            self.members.extend(children.map(sysinfo::Process::pid));
            asked += 1;
        }
    }

    fn bytes(&mut self) -> u64 {
        let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::Some(&self.members), true, memory);
        self.members.iter().filter_map(|&member| self.system.process(member)).map(sysinfo::Process::memory).sum()
    }
}
