//! `pargate init`, which writes a game's first pargate.toml, and a starter module if it has its own rules.

use std::cell::Cell;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use pargate_formats::paths;
use pargate_gate::exit::Exit;
use pargate_levels::config::file::{self, FILE_NAME};

use crate::command::exit::CommandError;
use crate::command::output::print;
use crate::init::config_text;
use crate::init::given::Given;
use crate::init::proposal::Proposal;
use crate::init::question::{Answer, Dialog, Question};
use crate::init::request::Request;
use crate::report;
use crate::report::progress::Spinner;
use crate::store::write;

#[derive(Debug, Args)]
pub(super) struct Flags {
    /// The game's folder, or the one level file to start from [default: the working folder]
    #[arg(value_name = "DIR|FILE")]
    path: Option<PathBuf>,
    /// Take the game to have its own rules, and write a starter module for them
    #[arg(long)]
    own_rules: bool,
}

pub(super) fn run(flags: &Flags) -> Result<Exit, CommandError> {
    let path = flags.path.as_deref().unwrap_or(Path::new("."));
    let file = path.is_file().then_some(path);
    let folder = match file {
        Some(file) => folder_of(file),
        None if path.is_dir() => path.to_owned(),
        None => return Err(format!("{} is neither a folder nor a file", paths::display(path)).into()),
    };
    let other_folder = Some(&*folder).filter(|&folder| folder != Path::new("."));
    let config = other_folder.unwrap_or(Path::new("")).join(FILE_NAME);
    let name = paths::display(&config);
    let exists = paths::is_present(&config);
    let given = if exists { Given::open(&config)? } else { Given::default() };
    if given.has_own_rules() {
        return Err(format!("{name} already gives the game its own rules, so `init` has nothing to propose").into());
    }

    let terminal = Terminal { spinner: Spinner::new(), waited: Cell::default() };
    let request = Request { folder: &folder, file, given: &given, has_own_rules: flags.own_rules, dialog: &terminal };
    let proposal = Proposal::new(&request)?;
    drop(terminal);
    print(&report::init::findings(&proposal))?;
    if proposal.parts.is_empty() {
        return Err(nothing_found(&proposal).into());
    }
    let text = config_text::render(&proposal, folder.strip_prefix(".").unwrap_or(&folder));
    if exists {
        print(&report::init::unwritten(&proposal, &text))?;
        return Err(
            format!("{name} already exists, and `init` never overwrites it: copy what you need from above").into()
        );
    }
    // The module comes first, so that no config is left naming a module that could not be written.
    if let Some((module, code)) = proposal.starter.as_ref().and_then(|it| Some((&it.name, it.text.as_ref()?))) {
        write::create(&folder.join(module), code.as_bytes())
            .map_err(|error| format!("cannot write {module}: {error}"))?;
    }
    write::create(&config, text.as_bytes()).map_err(|error| format!("cannot write {name}: {error}"))?;
    print(&report::init::next_steps(&proposal, &name, other_folder.map(paths::display).as_deref()))?;
    Ok(Exit::Passed)
}

/// Returns the folder of the game that a level file belongs to: that of the pargate.toml which applies to it, or else
/// the working folder if the file is inside that, or else the file's own.
fn folder_of(level_file: &Path) -> PathBuf {
    let own = paths::folder(level_file);
    match file::nearest(own) {
        Some(config) => paths::folder(&config).to_owned(),
        None if paths::is_within(level_file, Path::new(".")) => ".".into(),
        None => own.to_owned(),
    }
}

fn nothing_found(proposal: &Proposal) -> &'static str {
    if proposal.unreadable.is_empty() {
        "no Sokoban or sliding-tile level was found, so nothing was written. A game with other rules, or one that \
        builds its levels in code, needs a rules module: `pargate init --own-rules` starts one"
    } else {
        "no level could be read, so nothing was written"
    }
}

struct Terminal {
    spinner: Spinner,
    waited: Cell<Duration>,
}

impl Dialog for Terminal {
    fn report_progress(&self, activity: &str) {
        self.spinner.show(activity);
    }

    fn ask(&self, question: &Question) -> Option<Answer> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return None;
        }
        let asked = Instant::now();
        let answer = self.spinner.hidden_during(|| read_choice(question));
        self.waited.set(self.waited.get() + asked.elapsed());
        answer
    }

    fn time_waited(&self) -> Duration {
        self.waited.get()
    }
}

/// Asks until the user gives the number of a choice, yes or no to a lone choice, `r` for own rules, or an empty line.
fn read_choice(question: &Question) -> Option<Answer> {
    print(&report::init_question::render(question)).ok()?;
    loop {
        print(&report::init_question::prompt(question)).ok()?;
        let answer = io::stdin().lines().next()?.ok()?;
        match answer.trim().parse::<usize>() {
            _ if answer.trim().is_empty() => return None,
            _ if question.choices.len() == 1 && answer.starts_with(['y', 'Y']) => return Some(Answer::Choice(0)),
            _ if question.offers_own_rules && answer.starts_with(['r', 'R']) => return Some(Answer::OwnRules),
            _ if question.choices.len() == 1 && answer.starts_with(['n', 'N']) => return None,
            Ok(number) if (1..=question.choices.len()).contains(&number) => return Some(Answer::Choice(number - 1)),
            _ => {}
        }
    }
}
