//! Runs a program, and measures its time and memory from outside.

use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};
use wait4::Wait4;

/// The number of times that [`best_of_rounds`] repeats a measurement.
const ROUNDS: usize = 5;

#[derive(Clone, Copy)]
pub struct Usage {
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub peak_mib: f64,
}

impl Usage {
    fn min(self, other: Self) -> Self {
        Self {
            cpu_seconds: self.cpu_seconds.min(other.cpu_seconds),
            wall_seconds: self.wall_seconds.min(other.wall_seconds),
            peak_mib: self.peak_mib.min(other.peak_mib),
        }
    }
}

/// Calls `round`, which measures `N` programs in turn, several times, and returns each program's lowest figures. Noise
/// on a shared machine only ever adds time, so the minimum is the best estimate.
pub fn best_of_rounds<const N: usize>(round: impl FnMut() -> Result<[Usage; N]>) -> Result<[Usage; N]> {
    best_of(ROUNDS, round)
}

/// Works like [`best_of_rounds`], with this many rounds.
pub fn best_of<const N: usize>(rounds: usize, mut round: impl FnMut() -> Result<[Usage; N]>) -> Result<[Usage; N]> {
    let first = round()?;
    (1..rounds).try_fold(first, |best, _| {
        let next = round()?;
        Ok(std::array::from_fn(|index| best[index].min(next[index])))
    })
}

/// Runs a command, and fails unless it exits successfully.
pub fn run_checked(command: &mut Command) -> Result<()> {
    ensure!(command.status()?.success(), "{command:?} failed");
    Ok(())
}

/// Runs a program, and returns its stdout and resource usage. The CPU time includes the children that it waited for.
pub fn measure(command: &mut Command) -> Result<(String, Usage)> {
    // Node reads these certificates at startup, which would inflate the startup time that others are compared with.
    command.env_remove("NODE_EXTRA_CA_CERTS");
    let started = Instant::now();
    let mut child = command.stdout(Stdio::piped()).spawn().with_context(|| format!("cannot run {command:?}"))?;
    let mut output = String::new();
    child.stdout.take().context("stdout is piped")?.read_to_string(&mut output)?;
    let used = child.wait4()?.rusage;
    let usage = Usage {
        cpu_seconds: (used.utime + used.stime).as_secs_f64(),
        wall_seconds: started.elapsed().as_secs_f64(),
        peak_mib: used.maxrss as f64 / f64::from(1 << 20),
    };
    Ok((output, usage))
}

/// Works like [`measure`], but reports as memory the most that the program and its children hold together, which is
/// sampled while they run.
pub fn measure_with_children(command: &mut Command) -> Result<(String, Usage)> {
    let (running, ended) = mpsc::channel::<()>();
    let sampler = std::thread::spawn(move || {
        let own = Some(Pid::from_u32(std::process::id()));
        let mut system = System::new();
        let mut peak = 0;
        while ended.recv_timeout(Duration::from_millis(50)) == Err(RecvTimeoutError::Timeout) {
            let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
            system.refresh_processes_specifics(ProcessesToUpdate::All, true, memory);
            let is_measured = |process: &&Process| {
                let grandparent = process.parent().and_then(|parent| system.process(parent)?.parent());
                process.parent() == own || grandparent == own
            };
            peak = system.processes().values().filter(is_measured).map(Process::memory).sum::<u64>().max(peak);
        }
        peak
    });
    let (output, usage) = measure(command)?;
    drop(running);
    let bytes = sampler.join().expect("sampling does not panic");
    Ok((output, Usage { peak_mib: bytes as f64 / f64::from(1 << 20), ..usage }))
}
