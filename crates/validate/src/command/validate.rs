//! The `validate` command, which is the gate. [`run`] has the steps in order: open the files, check the levels, and
//! write the reports.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;
use pargate_formats::paths;
use pargate_gate::checked_level::CheckedLevel;
use pargate_gate::exit::Exit;
use pargate_gate::search::{ProofCache, Searcher};
use pargate_gate::{policy, threads};
use pargate_host::pool::ProcessPool;
use pargate_host::{interrupt, modules};
use pargate_levels::discover::Files;
use pargate_levels::error::FileError;
use pargate_levels::load::LoadedLevels;

use super::exit::{CommandError, exit_code};
use super::gate_flags::Flags;
use super::hook;
use super::output::{completions, print, print_bytes};
use crate::checker::Checker;
use crate::report::format::Format;
use crate::report::github;
use crate::report::progress::Progress;
use crate::report::run::Run;
use crate::store::cache::Cache;
use crate::store::snapshot::Snapshot;
use crate::store::{batches, fix, report_file};
use crate::{git, memory_limit};

/// Runs `validate`. The first argument is the program's name.
pub fn main(arguments: impl IntoIterator<Item: Into<OsString> + Clone>) -> ExitCode {
    memory_limit::return_freed_memory();
    exit_code(run(&Flags::parse_from(arguments)))
}

pub(super) fn run(flags: &Flags) -> Result<Exit, CommandError> {
    if let Some(shell) = flags.completions {
        return completions::<Flags>(shell);
    }
    let started = Instant::now();
    interrupt::listen();
    // A signal exits at once while the files are being opened. There is nothing to report yet, and reading standard
    // input may block for ever.
    let mut files = open(flags)?;
    interrupt::report_before_exit();
    for (_, path) in &flags.reports {
        report_file::exclude_old_report(path, &mut files);
    }
    let mut run = check(flags, &mut files)?;
    run.time = flags.timings.then(|| started.elapsed());
    run.errors.extend(interrupt::received().map(|interruption| FileError::new("validate", interruption)));
    write_reports(flags, &files, &mut run)?;

    Ok(run.exit())
}

fn open(flags: &Flags) -> Result<Files, CommandError> {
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

fn check(flags: &Flags, files: &mut Files) -> Result<Run, CommandError> {
    let checker = checker(flags);
    modules::load(files, &checker.processes);
    let mut loaded = LoadedLevels::new(files);
    // An LDtk project keeps a second copy of each par. `--fix` writes both, so they are compared only afterwards.
    if !flags.fix {
        loaded.check_ldtk_copies();
    }
    let snapshot = snapshot(flags, files, &loaded);
    select(flags, &mut loaded);
    let levels = std::mem::take(&mut loaded.levels);
    let mut levels = Progress::during(levels.len(), |progress| checker.check(levels, progress))?;

    let mut fixes = Vec::new();
    if flags.fix && !interrupt::is_received() {
        fixes = fix::apply(files, &levels, &loaded);
        (loaded, levels) = reload(flags, files, levels);
    }

    let names = |paths: &[PathBuf]| paths.iter().map(|path| paths::display(path)).collect();
    let mut run = Run {
        levels,
        skipped: names(&loaded.skipped),
        excluded: names(&files.excluded),
        all_excluded: files.all_excluded.values().map(|path| paths::display(path)).collect(),
        errors: [loaded.errors, loaded.unread].concat(),
        warnings: loaded.warnings,
        stubs_read: checker.processes.stubs_read(),
        fixes,
        ..Run::default()
    };
    match snapshot.filter(|_| !interrupt::is_received()).map(|snapshot| snapshot.compare(&run.levels, &checker)) {
        Some(Ok(change)) => run.snapshot = change,
        Some(Err(error)) => run.errors.push(error),
        None => {}
    }
    Ok(run)
}

/// Reads the files again after `--fix`, so that the report describes them as they are now. Nothing is searched again.
fn reload(flags: &Flags, files: &Files, earlier: Vec<CheckedLevel>) -> (LoadedLevels, Vec<CheckedLevel>) {
    let mut loaded = LoadedLevels::new(files);
    loaded.check_ldtk_copies();
    select(flags, &mut loaded);
    let levels = std::mem::take(&mut loaded.levels).into_iter().zip(earlier);
    let checked = levels.map(|(level, earlier)| policy::judge_after_fix(&level.into(), earlier)).collect();
    (loaded, checked)
}

fn checker(flags: &Flags) -> Checker {
    let cache = if flags.no_cache { None } else { Cache::open() };
    let cache = cache.map(|cache| Box::new(cache) as Box<dyn ProofCache>);
    let max_memory = flags.max_memory.unwrap_or_else(memory_limit::default_limit);
    let mut formats = flags.reports.iter().map(|&(format, _)| format).chain(flags.format);
    Checker {
        jobs: flags.jobs.unwrap_or_else(threads::default_jobs),
        searcher: Searcher::new(max_memory, flags.timeout, cache).interrupted_by(interrupt::is_received),
        processes: ProcessPool::new(flags.permission.allow_run, max_memory, flags.timeout),
        draws_solutions: formats.any(|format| format == Format::Html),
    }
}

fn snapshot(flags: &Flags, files: &Files, loaded: &LoadedLevels) -> Option<Snapshot> {
    // A config that cannot be used says nothing about which levels the game has, so it must not change the snapshot.
    if files.has_bad_config && loaded.levels.is_empty() {
        return None;
    }
    let folders = if files.has_bad_config { &[] } else { &files.folders[..] };
    let mut snapshot = Snapshot::new(flags.snapshot.as_ref()?, flags.update_snapshot, &loaded.renamed);
    // A level that was removed belongs to no shard, so the first shard checks for removals.
    if flags.levels.is_empty() && flags.partition.shard == 0 {
        snapshot.track_removals(loaded, folders);
    }
    Some(snapshot)
}

/// Keeps only the levels that `--level` and `--partition` choose.
fn select(flags: &Flags, loaded: &mut LoadedLevels) {
    loaded.select(&flags.levels);
    // The levels are dealt to the shards in turn, so `--partition 2/3` keeps levels 2, 5, 8 and so on.
    let mut shards = (0..flags.partition.shards).cycle();
    loaded.levels.retain(|_| shards.next() == Some(flags.partition.shard));
}

/// Writes every report. A report that cannot be written becomes an error in the reports after it.
fn write_reports(flags: &Flags, files: &Files, run: &mut Run) -> Result<(), CommandError> {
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
    // With `--fix` on standard input, the fixed file goes to stdout, so the report goes to stderr.
    match files.files.iter().find(|file| flags.fix && file.is_standard_input()) {
        Some(fixed) => {
            print_bytes(anstream::stderr().lock(), format.render(run).as_bytes())?;
            print_bytes(std::io::stdout().lock(), &fixed.bytes)
        }
        None => print(&format.render(run)),
    }
}
