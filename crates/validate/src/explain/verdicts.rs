//! Says what is wrong with a level, why that is certain, and what to do next.

use pargate_levels::config::level_settings::Policy;
use pargate_levels::level::Level;
use pargate_levels::text::{clip, length};
use pargate_solver::{Metric, Square};

use super::diagnostic::Diagnostic;
use super::unfinished::{undecided, ways_out};
use crate::gate::diagnosis::repair::Repair;
use crate::gate::verdict::{self, Checked, Conclusion, Mismatch, Ruling, Status};

/// The code for a level that does not have the status which `expect` gives it.
pub(crate) const UNEXPECTED: &str = "unexpected-status";

/// Each level with its problems.
pub(crate) fn levels(levels: &[Checked]) -> impl Iterator<Item = (&Checked, Vec<Diagnostic>)> {
    verdict::by_file(levels).flat_map(|own| {
        let mut warning = widespread_misses(own);
        own.iter().map(move |checked| {
            let first_help = warning.take_if(|_| is_miss(checked));
            let mut status = status(checked);
            status.iter_mut().for_each(|diagnostic| _ = diagnostic.helps.splice(..0, first_help.clone()));
            let own = status.into_iter().chain(findings(checked));
            let own = own.map(|diagnostic| if checked.is_expected() { diagnostic.into_expected() } else { diagnostic });
            (checked, own.chain(unmet_expectation(checked)).collect())
        })
    })
}

fn findings(Checked { level, verdict }: &Checked) -> impl Iterator<Item = Diagnostic> {
    verdict.findings.iter().map(move |finding| Diagnostic::of_finding(level, finding))
}

fn unmet_expectation(checked: &Checked) -> Option<Diagnostic> {
    let expected = checked.unmet_expectation()?;
    let status = checked.verdict.status();
    let message = format!("pargate.toml has `expect = \"{expected}\"` for it, but it is {status}");
    let help = match status {
        Status::Ok => "it has been mended, so remove that setting".into(),
        _ => format!("mend the level and remove that setting, or make it `expect = \"{status}\"`"),
    };
    Some(Diagnostic::error(&checked.level, UNEXPECTED, vec![checked.level.at], message).help(help))
}

/// A wrong par that no setting has foreseen.
fn is_miss(checked: &Checked) -> bool {
    let is_shortcut =
        matches!(checked.verdict.conclusion, Conclusion::Searched(_, Ruling::ParMismatch(Mismatch::Shortcut(..))));
    checked.verdict.status() == Status::ParMismatch && !is_shortcut && !checked.is_expected()
}

/// When most of a file's pars miss, the gate is more likely misinformed than the pars mistyped.
fn widespread_misses(file: &[Checked]) -> Option<String> {
    let stated = file.iter().filter(|it| it.level.par.is_some()).count();
    let missed = file.iter().filter(|it| is_miss(it)).count();
    let other_causes = match file[0].level.custom() {
        Some(_) => " or counts moves otherwise than its rules do",
        None => ", counts pushes (`metric = \"pushes\"`) or plays by other rules",
    };
    (missed > 1 && 2 * missed > stated).then(|| {
        format!(
            "{missed} of this file's {stated} pars miss, so check first whether the game gives slack on purpose \
             (`par-policy = \"reachable\"` in pargate.toml){other_causes}"
        )
    })
}

/// `None` for `ok`, and for `invalid`, which its findings explain.
fn status(checked: &Checked) -> Option<Diagnostic> {
    let Checked { level, verdict } = checked;
    let mut diagnostic = match &verdict.conclusion {
        Conclusion::Invalid | Conclusion::OkByStoredSolution | Conclusion::Searched(_, Ruling::Ok) => return None,
        Conclusion::RulesFailed(error) => return Some(Diagnostic::of_failure(level, error)),
        Conclusion::Blocked(obstacle) => unsolvable(checked, &obstacle.reason, &obstacle.squares),
        Conclusion::Searched(_, Ruling::Unsolvable) => {
            let blame = verdict.diagnosis.blame.as_deref().unwrap_or_default();
            let reason = blamed(blame).unwrap_or("the search ruled out every line of play".into());
            unsolvable(checked, &reason, blame)
        }
        Conclusion::Searched(_, Ruling::ParMismatch(proof)) => mismatch(level, *proof)?,
        Conclusion::Searched(_, Ruling::MissingPar) => missing_par(checked),
        Conclusion::Searched(_, Ruling::Undecided) => undecided(checked),
    };
    if let Some(start) = verdict.playtest.frames.first() {
        diagnostic = diagnostic.drawn(start);
    }
    if let Some(solution) = verdict.solution().filter(|solution| !solution.moves().is_empty()) {
        diagnostic = diagnostic.note(format!("a shortest solution: {}", clip(&solution.to_string(), 3000)));
        if level.custom().is_none()
            && level.settings.metric == Metric::Moves
            && level.par() == Some(solution.length(Metric::Pushes))
            && level.par() != Some(0)
        {
            diagnostic =
                diagnostic.help("par equals this solution's pushes; if the game counts pushes, use `--metric pushes`");
        }
    }
    if let Some(solution) = verdict.best().filter(|_| verdict.found().is_some()) {
        diagnostic =
            diagnostic.note(format!("a solution, perhaps not the shortest: {}", clip(&solution.to_string(), 3000)));
    }
    Some(match (checked.par_to_write().map(|par| (par, level.edit_for(par))), verdict.limit()) {
        (Some((par, Ok(_))), _) => diagnostic.help(format!("set par to {par}, or let `validate --fix` do it")),
        (Some((_, Err(instead))), _) => diagnostic.help(instead.to_string()),
        (_, Some(limit)) => ways_out(diagnostic, checked, limit),
        _ => diagnostic,
    })
}

fn mismatch(level: &Level, proof: Mismatch) -> Option<Diagnostic> {
    let par = level.par.as_ref()?;
    let length = |steps| length(steps, level.settings.metric);
    let (fact, label) = match proof {
        Mismatch::Shortest(steps) => {
            let bound = if level.settings.policy == Policy::Reachable { "at least " } else { "" };
            (format!("the shortest solution is {}", length(steps)), format!("should be {bound}{steps}"))
        }
        Mismatch::LowerBound(steps) => (format!("no solution has under {}", length(steps)), "too low".into()),
        Mismatch::StoredSolution(steps) => (format!("the stored solution is {}", length(steps)), "too high".into()),
        Mismatch::FoundSolution(steps) => (format!("it can be won in {}", length(steps)), "too high".into()),
        Mismatch::Shortcut(steps, slack) => {
            let highest = slack.highest_par(steps);
            let message = format!("par is {}, but it has a shortcut: it can be won in {}", par.value, length(steps));
            let help =
                format!("close the shortcut, or lower par: `max-slack` is {slack}, which allows {highest} at most");
            let diagnostic = Diagnostic::error(level, Status::ParMismatch.name(), vec![par.span], message);
            return Some(diagnostic.label(format!("should be at most {highest}")).help(help));
        }
        Mismatch::Parity => {
            let parity = if par.value % 2 == 0 { "odd" } else { "even" };
            (format!("every solution has an {parity} number of moves"), format!("should be {parity}"))
        }
    };
    let message = format!("par is {}, but {fact}", par.value);
    Some(Diagnostic::error(level, Status::ParMismatch.name(), vec![par.span], message).label(label))
}

fn blamed(boxes: &[Square]) -> Option<String> {
    const MAX_NAMED: usize = 4;
    let places = || boxes.iter().map(|square| format!("({square})")).collect::<Vec<_>>().join(" and ");
    Some(match boxes {
        [] => return None,
        [only] => format!("the box at {only} cannot reach a goal, even with no other box in the way"),
        _ if boxes.len() <= MAX_NAMED => {
            format!("the boxes at {} cannot all reach goals, even by themselves", places())
        }
        _ => format!("{} of its boxes cannot all reach goals, even by themselves", boxes.len()),
    })
}

fn unsolvable(Checked { level, verdict }: &Checked, reason: &str, squares: &[Square]) -> Diagnostic {
    let message = format!("it has no solution: {reason}");
    let mut diagnostic = Diagnostic::error(level, Status::Unsolvable.name(), level.marks(squares), message);
    if let Some((board, blame)) = level.board().zip(verdict.diagnosis.blame.as_ref()) {
        diagnostic = diagnostic.marked_on(board.rows(), blame);
    }
    match &verdict.diagnosis.repair {
        Some(Repair { edit, solution }) => {
            diagnostic.help(format!("{edit}, and it is solvable: {}", clip(&solution.to_string(), 1000)))
        }
        None => diagnostic.help("change the board; no par can be right for this one"),
    }
}

fn missing_par(Checked { level, verdict }: &Checked) -> Diagnostic {
    let shortest = verdict.shortest().map_or("not known".into(), |steps| length(steps, level.settings.metric));
    let message = format!("no par is stated; the shortest solution is {shortest}");
    Diagnostic::error(level, verdict.status().name(), vec![level.at], message)
}
