//! `validate`: the gate.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;
use pargate_formats::paths;
use pargate_levels::discover::Files;
use pargate_levels::error::FileError;
use pargate_levels::load::Loaded;

use super::exit::{Exit, Failure, exit_code};
use super::gate_flags::Flags;
use super::hook;
use super::output::{completions, print, print_bytes};
use crate::gate::check::Gate;
use crate::gate::prover::{Memo, Prover};
use crate::gate::verdict::Checked;
use crate::gate::{machine, policy, threads};
use crate::report::format::Format;
use crate::report::github;
use crate::report::progress::Progress;
use crate::report::run::Run;
use crate::rules::hosts::Hosts;
use crate::rules::survey;
use crate::store::cache::Cache;
use crate::store::snapshot::Snapshot;
use crate::store::{batches, fix, report_file};
use crate::{git, interrupt};

/// Runs `validate` on the process's arguments.
pub fn main() -> ExitCode {
    exit_code(run(&Flags::parse()))
}

pub(super) fn run(flags: &Flags) -> Result<Exit, Failure> {
    if let Some(shell) = flags.completions {
        return completions::<Flags>(shell);
    }
    let started = Instant::now();
    interrupt::listen();
    // Nothing is proved until the files are open, and reading standard input may wait for ever.
    let mut files = open(flags)?;
    interrupt::report_before_exit();
    flags.reports.iter().for_each(|(_, path)| report_file::forget_earlier(path, &mut files));
    let mut run = check(flags, &mut files)?;
    run.time = flags.timings.then(|| started.elapsed());
    run.errors.extend(interrupt::received().map(|interruption| FileError::new("validate", interruption)));
    publish(flags, &files, &mut run)?;

    let exits = run.levels.iter().map(Exit::from);
    let others = [(run.error_count() > 0).then_some(Exit::NotChecked), run.stale_snapshot().map(|_| Exit::Wrong)];
    Ok(exits.chain(others.into_iter().flatten()).max().unwrap_or(Exit::Passed))
}

fn open(flags: &Flags) -> Result<Files, Failure> {
    let config = flags.config.as_deref();
    if !flags.pre_commit {
        return Ok(Files::open(&flags.paths, config, flags.choices()));
    }
    let reports: Vec<_> = flags.reports.iter().map(|(_, path)| path.as_path()).collect();
    let changed = if reports.is_empty() {
        flags.paths.clone()
    } else {
        batches::with_earlier(&flags.paths, &reports, &git::private_file("pargate-batches.json")?)?
    };
    Ok(hook::files(&changed, config, flags.choices())?)
}

fn check(flags: &Flags, files: &mut Files) -> Result<Run, Failure> {
    let gate = gate(flags);
    survey::complete(files, &gate.hosts);
    let mut loaded = Loaded::new(files);
    // `--fix` writes both copies of a par, so they are compared only after it.
    if !flags.fix {
        loaded.compare_copies();
    }
    let snapshot = snapshot(flags, files, &loaded);
    select(flags, &mut loaded);
    let levels = std::mem::take(&mut loaded.levels);
    let mut levels = Progress::during(levels.len(), |progress| gate.check(levels, progress))?;

    let mut mends = Vec::new();
    if flags.fix && !interrupt::has_come() {
        mends = fix::mend(files, &levels, &loaded);
        // What is reported, and where, is that of the mended files.
        loaded = Loaded::new(files);
        loaded.compare_copies();
        select(flags, &mut loaded);
        let rejudge =
            |(level, earlier): (_, Checked)| Checked { verdict: policy::rejudge(&level, earlier.verdict), level };
        levels = std::mem::take(&mut loaded.levels).into_iter().zip(levels).map(rejudge).collect();
    }

    let names = |paths: &[PathBuf]| paths.iter().map(|path| paths::display(path)).collect();
    let mut run = Run {
        levels,
        skipped: names(&loaded.skipped),
        excluded: names(&files.excluded),
        all_excluded: files.all_excluded.values().map(|path| paths::display(path)).collect(),
        errors: [loaded.errors, loaded.unread].concat(),
        warnings: loaded.warnings,
        mends,
        ..Run::default()
    };
    match snapshot.filter(|_| !interrupt::has_come()).map(|snapshot| snapshot.compare(&run.levels, &gate)) {
        Some(Ok(change)) => run.snapshot = change,
        Some(Err(error)) => run.errors.push(error),
        None => {}
    }
    Ok(run)
}

fn gate(flags: &Flags) -> Gate {
    let cache = if flags.no_cache { None } else { Cache::open() };
    let memo = cache.map(|cache| Box::new(cache) as Box<dyn Memo>);
    let max_memory = flags.max_memory.unwrap_or_else(machine::spare_memory);
    let mut formats = flags.reports.iter().map(|&(format, _)| format).chain(flags.format);
    Gate {
        jobs: flags.jobs.unwrap_or_else(threads::default_jobs),
        prover: Prover::new(max_memory, flags.timeout, memo).interrupted_by(interrupt::has_come),
        hosts: Hosts::new(flags.permission.allow_run, max_memory, flags.timeout),
        wants_frames: formats.any(|format| format == Format::Html),
    }
}

fn snapshot(flags: &Flags, files: &Files, loaded: &Loaded) -> Option<Snapshot> {
    let mut snapshot = Snapshot::new(flags.snapshot.as_ref()?, flags.update_snapshot, &loaded.renamed);
    // A removed level is in no shard, so the first answers for it.
    if flags.levels.is_empty() && flags.partition.shard == 0 {
        snapshot.answer_for_removals(loaded, &files.folders);
    }
    Some(snapshot)
}

fn select(flags: &Flags, loaded: &mut Loaded) {
    loaded.select(&flags.levels);
    let mut shards = (0..flags.partition.shards).cycle();
    loaded.levels.retain(|_| shards.next() == Some(flags.partition.shard));
}

/// Writes every report. One that cannot be written is an error in those after it.
fn publish(flags: &Flags, files: &Files, run: &mut Run) -> Result<(), Failure> {
    for (format, path) in &flags.reports {
        let text = anstream::adapter::strip_str(&format.render(run)).to_string();
        run.errors.extend(report_file::save(path, &text, files, flags.snapshot.as_deref()).err());
    }
    let on_github = std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true");
    let format = flags.format.unwrap_or(if on_github { Format::Github } else { Format::Human });
    if format == Format::Github {
        let appended = report_file::append_to_summary(|length| github::summary(run, length));
        run.errors.extend(appended.err());
    }
    // As a filter, the gate keeps stdout for the file.
    match files.files.iter().find(|file| flags.fix && file.is_standard_input()) {
        Some(mended) => {
            print_bytes(anstream::stderr().lock(), format.render(run).as_bytes())?;
            print_bytes(std::io::stdout().lock(), &mended.bytes)
        }
        None => print(&format.render(run)),
    }
}
