//! Takes one group of files through the steps that find its settings.

use pargate_levels::level::Level;
use pargate_levels::text::count;
use pargate_solver::Shape;

use super::clues::{Clues, SymbolTable};
use super::legend::{self, Conclusion, Sample};
use super::prover::Prover;
use super::question::Inquiry;
use super::starter::GameCode;
use super::trial::{FileGroup, Trial};
use super::{constructors, decoration, keys, layout, other_rules, pars};

pub(super) const OWN_RULES_BY_CHOICE: &str = "You said that the game has its own rules.";

/// What a group of files turned out to hold. The inquiry has its settings and its open questions.
pub(super) enum Content {
    /// The files hold Sokoban or sliding-tile levels, or may, depending on an open question.
    Levels,
    /// The files hold the levels of a game with other rules. The sentences say what shows that.
    OwnRules(String),
    /// The grids are something else or cannot be told from something else, for this reason.
    Doubtful(String),
    /// The gate cannot read the boards, for this reason.
    Unreadable(String),
}

/// What the whole repository has to offer for any one group.
pub(super) struct Resources {
    pub clues: Clues,
    pub code: GameCode,
    pub prover: Prover,
}

/// `has_levels` says whether the files must be taken for the levels of some game, even if no reading fits them.
pub(super) fn examine(
    group: &FileGroup,
    has_levels: bool,
    tables: &[SymbolTable],
    resources: &mut Resources,
    inquiry: &mut Inquiry,
) -> Content {
    let find_boards = |inquiry: &mut Inquiry| {
        constructors::infer(group, &resources.code.sources, inquiry);
        decoration::infer(group, inquiry);
        keys::infer(group, inquiry);
    };
    find_boards(inquiry);
    if inquiry.has_own_rules {
        return Content::OwnRules(OWN_RULES_BY_CHOICE.into());
    }
    layout::infer_width_of_sliding_tiles(group, inquiry);
    let trial = group.read(&inquiry.draft);
    if trial.is_sliding_tiles() {
        pars::infer_goal(group, &mut resources.prover, inquiry);
        keys::ask_about_ambiguity(group, inquiry);
        pars::infer(group, &mut resources.prover, inquiry);
        return Content::Levels;
    }

    layout::infer(group, tables, inquiry);
    keys::ask_about_ambiguity(group, inquiry);
    let sample = Sample::new(&group.raw(&inquiry.draft));
    if sample.is_empty() {
        return Content::Unreadable(trial.first_problem().unwrap_or("it has no grid that could be a level".into()));
    }
    let mut expected = None;
    match legend::conclude(&sample, &inquiry.draft, tables, &mut resources.prover) {
        Conclusion::Settled { settings, shapes, is_game } if is_game || has_levels => {
            inquiry.set(settings);
            expected = Some(shapes);
        }
        Conclusion::Open { question, is_game } if is_game || has_levels => {
            let has_no_sign_of_sokoban = has_levels && question.text == legend::IS_IT_SOKOBAN;
            let sign = has_no_sign_of_sokoban.then(|| resources.code.sign_of_rules(&group.files[0].name));
            if let Some(function) = sign.flatten() {
                let finding =
                    format!("Nothing shows that the game is Sokoban, and it has its own rules in {function}.");
                return Content::OwnRules(finding);
            }
            inquiry.ask(question);
        }
        Conclusion::OwnRules(evidence) if has_levels => {
            return Content::OwnRules(format!("{evidence} So the game has its own rules."));
        }
        Conclusion::NoPieces => return Content::Doubtful("its grids have no pieces".into()),
        Conclusion::NoFit if has_levels => return Content::OwnRules(no_fit(&trial)),
        _ => return Content::Doubtful("nothing shows that its grids are Sokoban levels".into()),
    }

    if inquiry.has_own_rules {
        return Content::OwnRules(OWN_RULES_BY_CHOICE.into());
    }

    // The reader recognizes more once it has the legend.
    find_boards(inquiry);
    let trial = group.read(&inquiry.draft);
    if let Some(shapes) = expected.filter(|shapes| !has_most_of(&trial, shapes)) {
        let boards = count(shapes.len(), "board");
        return Content::Unreadable(trial.first_problem().unwrap_or(format!("the gate does not find its {boards}")));
    }
    other_rules::ask(&trial, &group.raw(&inquiry.draft), &resources.clues, inquiry);
    if inquiry.has_own_rules {
        return Content::OwnRules(OWN_RULES_BY_CHOICE.into());
    }
    pars::infer(group, &mut resources.prover, inquiry);
    Content::Levels
}

fn no_fit(trial: &Trial) -> String {
    // A level in known symbols that is no valid board may simply have a mistake.
    let is_malformed = |level: &&Level| level.board().is_none() && level.grids().is_some();
    let mistake =
        |level: &Level| format!(" (line {}: {})", level.source.line(level.at.start()), level.findings[0].fault);
    let example = trial.levels.iter().find(is_malformed).map(mistake).unwrap_or_default();
    format!(
        "No reading as Sokoban fits the boards{example}. The game seems to have its own rules, or to keep some pieces \
        outside its boards."
    )
}

/// Returns whether the gate reads most of the boards that the legend was worked out on. Those were extracted by more
/// lenient code, which may have seen other boards than the gate does.
fn has_most_of(trial: &Trial, shapes: &[Shape]) -> bool {
    let read: Vec<_> = trial.levels.iter().filter_map(|level| Some(level.board()?.shape())).collect();
    !read.is_empty() && 2 * shapes.iter().filter(|shape| read.contains(shape)).count() >= shapes.len()
}
