//! `validate`: the gate.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;

use super::gate_flags::Flags;
use super::{Exit, Failure, completions, exit_code, print, print_bytes};
use crate::gate::snapshot::Snapshot;
use crate::gate::{self, Cache, Gate, Prover, fix};
use crate::input::{FileError, Files, Loaded};
use crate::paths;
use crate::report::progress::Progress;
use crate::report::{Format, Run, github};

/// Runs `validate` on the process's arguments.
pub fn main() -> ExitCode {
    let flags = Flags::parse();
    exit_code(flags.completions.map_or_else(|| run(&flags), completions::<Flags>))
}

fn run(flags: &Flags) -> Result<Exit, Failure> {
    let started = Instant::now();
    let mut files = Files::open(&flags.paths, flags.config.as_deref());
    let mut run = check(flags, &mut files)?;
    run.time = flags.timings.then(|| started.elapsed());
    publish(flags, &files, &mut run)?;

    let exits = run.levels.iter().map(|checked| Exit::from(checked.verdict.status));
    let others = [run.errors.first().map(|_| Exit::NotChecked), run.stale_snapshot().map(|_| Exit::Wrong)];
    Ok(exits.chain(others.into_iter().flatten()).max().unwrap_or(Exit::Passed))
}

fn check(flags: &Flags, files: &mut Files) -> Result<Run, Failure> {
    let choices = flags.choices();
    let mut loaded = Loaded::new(files, &choices);
    let mut snapshot = flags.snapshot.as_deref().map(|path| Snapshot::open(path, flags.update_snapshot));
    // A removed level is in no shard, so the first answers for it.
    if let Some(Ok(snapshot)) = &mut snapshot
        && flags.levels.is_empty()
        && flags.partition.shard == 0
    {
        let everywhere = [PathBuf::from(".")];
        snapshot.drop_removed(
            &loaded,
            if flags.paths.is_empty() && files.errors.is_empty() { &everywhere } else { &flags.paths },
        );
    }
    select(flags, &mut loaded);

    let cache = if flags.no_cache { None } else { Cache::open() };
    let gate = Gate {
        algorithm: flags.algorithm.into(),
        jobs: flags.jobs.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN),
        prover: Prover::new(flags.max_memory.unwrap_or_else(gate::default_max_memory), flags.timeout, cache),
    };
    let levels = Progress::during(loaded.levels.len(), |progress| gate.check(loaded.levels, progress))?;
    let mut run = Run { levels, errors: loaded.errors, skipped: loaded.skipped, ..Run::default() };

    if flags.fix {
        run.mends = fix::mend(files, &choices, &run.levels);
        let mut mended = Loaded::new(files, &choices);
        select(flags, &mut mended);
        (run.levels, run.errors) = (fix::rejudge(mended.levels, run.levels), mended.errors);
    }
    if let Some(snapshot) = snapshot {
        match snapshot.and_then(|snapshot| snapshot.compare(&run.levels)) {
            Ok(change) => run.snapshot = change,
            Err(error) => run.errors.push(error),
        }
    }
    Ok(run)
}

fn select(flags: &Flags, loaded: &mut Loaded) {
    loaded.select(&flags.levels);
    let mut shards = (0..flags.partition.shards).cycle();
    loaded.levels.retain(|_| shards.next() == Some(flags.partition.shard));
}

/// Writes every report. One that cannot be written is an error in those after it.
fn publish(flags: &Flags, files: &Files, run: &mut Run) -> Result<(), Failure> {
    let skipped = run.skipped.clone();
    let level_files = files.files.iter().filter(|file| !skipped.contains(&file.source.name)).map(|file| &file.path);
    let inputs = level_files.chain(&flags.snapshot).chain(files.config_paths());
    for (format, path) in &flags.reports {
        if let Err(error) = write_report(path, *format, inputs.clone(), run) {
            run.errors.push(FileError::new(paths::display(path), format!("cannot write the report: {error}")));
        }
    }
    let on_github = std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true");
    let format = flags.format.unwrap_or(if on_github { Format::Github } else { Format::Human });
    if format == Format::Github
        && let Err(error) = github::append_summary(run)
    {
        run.errors.push(FileError::new("GITHUB_STEP_SUMMARY", format!("cannot write the summary: {error}")));
    }
    // As a filter, the gate keeps stdout for the file.
    match files.files.iter().find(|file| flags.fix && file.is_standard_input()) {
        Some(mended) => {
            print_bytes(anstream::stderr().lock(), run.render(format).as_bytes())?;
            print_bytes(std::io::stdout().lock(), &mended.bytes)
        }
        None => print(&run.render(format)),
    }
}

fn write_report<'a>(
    path: &Path,
    format: Format,
    mut inputs: impl Iterator<Item = &'a PathBuf>,
    run: &Run,
) -> std::io::Result<()> {
    if path.canonicalize().is_ok_and(|path| inputs.any(|input| input.canonicalize().is_ok_and(|it| it == path))) {
        return Err(std::io::Error::other("this run reads that file"));
    }
    std::fs::create_dir_all(paths::folder(path))?;
    std::fs::write(path, anstream::adapter::strip_str(&run.render(format)).to_string())
}
