//! Runs a program, and measures it from outside.

use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Usage {
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub peak_mib: f64,
}

/// The program's stdout and what it used.
pub fn measure(command: &mut Command) -> Result<(String, Usage)> {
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
