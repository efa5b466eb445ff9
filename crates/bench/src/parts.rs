//! The parts of the benchmark. Each takes its measurements and prints them as a Markdown table.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use pargate_solver::Hint;

use crate::corpus::Collection;
use crate::solvers::{NO_BUDGET, Solvers, Trial};
use crate::table::header;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Part {
    /// Time on 1,000 Boxoban levels
    Boxoban,
    /// Time on Korf's 100 boards of the 15-puzzle
    Korf,
    /// Time on each 80-step board of the 15-puzzle
    Eighty,
    /// Time for a hint, with no cached tables
    Hints,
    /// How many levels of harder collections are proved within the limit
    Collections,
    /// How many levels get any solution within the limit, how long the solutions are, and what a second thread gains
    AnySolution,
    /// One hard level on one thread and on two
    OneLevel,
    /// The longest proof in Microban, and levels too hard to prove, at the default budget
    DefaultBudget,
    /// Two threads, many levels, and a memory limit
    Scaling,
    /// A game's own rules, in Node and Python
    OwnRules,
    /// One level of a game's own rules on one job and on two
    OwnJobs,
    /// How many levels get any solution under a game's own rules
    OwnFinder,
    /// The cost of counting solutions and of ruling out dead ends
    Assertions,
    /// Time for a clean release build, and the speed of the result
    ColdBuild,
}

pub struct Bench {
    /// The corpus folder.
    pub folder: PathBuf,
    /// The seconds allowed for each level of a hard collection.
    pub limit: f64,
    pub solvers: Solvers,
}

impl Bench {
    pub fn run(&self, part: Part) -> Result<()> {
        match part {
            Part::Boxoban => self.boxoban(),
            Part::Korf => self.korf(),
            Part::Eighty => self.eighty_steps(),
            Part::Hints => hints(),
            Part::OneLevel => self.one_level(),
            Part::DefaultBudget => self.default_budget(),
            Part::Scaling => self.scaling(),
            Part::OwnRules => crate::own_rules::run(&self.solvers, &self.read("rush-hour")?),
            Part::OwnJobs => crate::own_jobs::run(&self.solvers, &self.read("boxoban-hard-000")?),
            Part::OwnFinder => crate::own_finder::run(&self.solvers, &self.read("boxoban-hard-000")?, self.limit),
            Part::Assertions => {
                let rush_hour = self.read("rush-hour")?;
                crate::assertions::run(
                    &self.solvers,
                    &rush_hour,
                    &self.read("boxoban-hard-000")?,
                    &self.read("korf-100")?,
                )
            }
            Part::ColdBuild => crate::cold_build::run(&self.read("boxoban-hard-000")?, &self.read("korf-100")?),
            Part::Collections => self.collections(),
            Part::AnySolution => {
                let names = ["xsokoban", "sven-sample", "sasquatch-1", "korf-felner-50"];
                let optional = Some("sasquatch-8-9").filter(|name| self.path(name).exists());
                let collections: Result<Vec<_>> =
                    names.into_iter().chain(optional).map(|name| self.read(name)).collect();
                crate::any_solution::run(&self.solvers, &collections?, self.limit)
            }
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name).with_extension("json")
    }

    fn read(&self, name: &str) -> Result<Collection> {
        Collection::read(&self.path(name))
    }

    fn boxoban(&self) -> Result<()> {
        let levels = self.read("boxoban-hard-000")?;
        let trials = [
            ("pargate", self.solvers.pargate(&levels.path, "--jobs 1")?),
            ("soukoban 0.1.5", self.solvers.soukoban(&levels.path, self.limit)?),
            ("plain BFS", self.solvers.pargate(&levels.path, "--jobs 1 --algorithm bfs")?),
        ];
        print_comparison("Sokoban: Boxoban hard", &levels, &trials)
    }

    fn korf(&self) -> Result<()> {
        let levels = self.read("korf-100")?;
        let ours = self.solvers.pargate(&levels.path, "--jobs 1")?;
        print_comparison(
            "15-puzzle: Korf's 100",
            &levels,
            &[("pargate", ours), ("slidy-cli 0.4.0", self.solvers.slidy(&levels)?)],
        )
    }

    fn eighty_steps(&self) -> Result<()> {
        let levels = self.read("fifteen-80")?;
        let trial = self.solvers.pargate(&levels.path, &format!("--jobs 1 {NO_BUDGET}"))?;
        levels.check(&[&trial.answers])?;
        let mut seconds: Vec<f64> = trial.answers.iter().map(|answer| answer.seconds).collect();
        seconds.sort_by(f64::total_cmp);
        let [fastest, median, slowest] = [0, seconds.len() / 2, seconds.len() - 1].map(|place| seconds[place]);
        header(&["80-step boards", "Proved", "Fastest", "Median", "Slowest", "Peak memory"]);
        let proved = trial.proved();
        let peak = trial.usage.peak_mib;
        println!("| pargate | {proved} | {fastest:.1} s | {median:.1} s | {slowest:.1} s | {peak:.0} MiB |");
        Ok(())
    }

    fn one_level(&self) -> Result<()> {
        const ROUNDS: usize = 3;
        header(&["One level", "Wall time, 1 thread", "2 threads", "Speedup"]);
        for (name, id) in [("microban-2", "126"), ("sasquatch-1", "19"), ("fifteen-80", "1")] {
            let path = self.read(name)?.path;
            let mut fastest = [f64::INFINITY; 2];
            for jobs in [1, 2].repeat(ROUNDS) {
                let trial = self.solvers.pargate(&path, &format!("--level {id} --jobs {jobs}"))?;
                ensure!(trial.proved() == 1, "{name} {id} was not proved");
                fastest[jobs - 1] = fastest[jobs - 1].min(trial.usage.wall_seconds);
            }
            let [one, two] = fastest;
            println!("| {name} {id} | {one:.1} s | {two:.1} s | {:.2} |", one / two);
        }
        Ok(())
    }

    fn default_budget(&self) -> Result<()> {
        header(&["Default budget, 1 thread", "Shortest", "Wall time", "Peak memory"]);
        for (name, id) in [("microban-1", "153"), ("sasquatch-1", "3"), ("xsokoban", "10"), ("korf-felner-50", "2")] {
            let trial = self.solvers.pargate(&self.read(name)?.path, &format!("--level {id} --jobs 1"))?;
            let shortest = trial.answers[0].shortest.map_or("undecided".into(), |length| length.to_string());
            println!(
                "| {name} {id} | {shortest} | {:.0} s | {:.0} MiB |",
                trial.usage.wall_seconds, trial.usage.peak_mib
            );
        }
        Ok(())
    }

    fn scaling(&self) -> Result<()> {
        let boxoban = self.read("boxoban-hard-000")?;
        let tenfold = boxoban.repeated(10)?;
        let too_hard = self.read("sasquatch-1")?.hardest(2)?;
        header(&["Run", "Proved", "Wall time", "Ratio", "Peak memory"]);
        let mut baseline = None;
        for (name, file, flags) in [
            ("1,000 Boxoban levels, 1 thread", &*boxoban.path, "--jobs 1"),
            ("1,000 Boxoban levels, 2 threads", &boxoban.path, "--jobs 2"),
            ("10,000 Boxoban levels, 1 thread", tenfold.path(), "--jobs 1"),
            (
                "2 levels too hard to prove, `--max-memory 512M`",
                too_hard.path(),
                &format!("--max-memory 512M {NO_BUDGET}"),
            ),
        ] {
            let trial = self.solvers.pargate(file, flags)?;
            let seconds = trial.usage.wall_seconds;
            let peak = trial.usage.peak_mib;
            let ratio = if trial.proved() > 0 {
                format!("{:.2}", seconds / *baseline.get_or_insert(seconds))
            } else {
                String::new()
            };
            println!("| {name} | {} | {seconds:.2} s | {ratio} | {peak:.0} MiB |", trial.proved());
        }
        Ok(())
    }

    fn collections(&self) -> Result<()> {
        let title = format!("Sokoban: proved in {} s each, with no budget", self.limit);
        header(&[&title, "Levels", "pargate", "soukoban 0.1.5", "plain BFS"]);
        let flags = format!("--jobs 1 {NO_BUDGET} --timeout {}", self.limit);
        for name in ["microban-1", "microban-2", "sasquatch-1"] {
            let levels = self.read(name)?;
            let trials = [
                self.solvers.pargate(&levels.path, &flags)?,
                self.solvers.soukoban(&levels.path, self.limit)?,
                self.solvers.pargate(&levels.path, &format!("{flags} --algorithm bfs"))?,
            ];
            levels.check(&trials.each_ref().map(|trial| &trial.answers[..]))?;
            let proved = trials.map(|trial| trial.proved().to_string());
            println!("| {name} | {} | {} |", levels.levels.len(), proved.join(" | "));
        }
        Ok(())
    }
}

fn hints() -> Result<()> {
    let times = crate::hints::measure()?;
    let lost = times.iter().filter(|(hint, _)| *hint == Hint::Lost).count();
    let undecided = times.iter().filter(|(hint, _)| matches!(hint, Hint::Undecided { .. })).count();
    let [median, p99, slowest] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100].1);
    header(&["Cold hints", "Lost", "Undecided", "Median", "99% within", "Slowest"]);
    println!("| {} | {lost} | {undecided} | {median:.2} ms | {p99:.1} ms | {slowest:.0} ms |", times.len());
    Ok(())
}

/// Checks that the solvers agree, and prints each one's CPU time as a ratio to the first one's.
fn print_comparison(title: &str, levels: &Collection, trials: &[(&str, Trial)]) -> Result<()> {
    levels.check(&trials.iter().map(|(_, trial)| &trial.answers[..]).collect::<Vec<_>>())?;
    header(&[title, "Proved", "CPU time", "Ratio", "Peak memory"]);
    for (name, trial) in trials {
        let seconds = trial.usage.cpu_seconds;
        let peak = trial.usage.peak_mib;
        let ratio = seconds / trials[0].1.usage.cpu_seconds;
        println!("| {name} | {} | {seconds:.2} s | {ratio:.1} | {peak:.0} MiB |", trial.proved());
    }
    Ok(())
}
