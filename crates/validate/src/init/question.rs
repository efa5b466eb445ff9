//! What `init` asks when the evidence does not settle a setting.

use std::time::Duration;

use super::draft::{Basis, Draft, Setting};

#[derive(Debug, Clone)]
pub(crate) struct Question {
    pub text: String,
    /// The answers that settings can express, with the most likely first.
    pub choices: Vec<Choice>,
    /// What to do if none of the choices is right, as one or more sentences.
    pub otherwise: String,
}

#[derive(Debug, Clone)]
pub(crate) struct Choice {
    pub settings: Vec<Setting>,
    /// A level as these settings read it, in the standard notation. It is empty if the question is not about boards.
    pub board: Vec<String>,
}

/// The advice for a game that is not standard Sokoban.
pub(super) const OWN_RULES: &str = "set `rules` to a module that plays the game, as `pargate explain no-level` shows";

/// The user, as far as `init` can reach them while it works.
pub(crate) trait Dialog {
    /// Says what is being worked on.
    fn report_progress(&self, activity: &str);
    /// Returns the index of the choice that the user takes, or `None` if there is no terminal or no answer.
    fn ask(&self, question: &Question) -> Option<usize>;
    /// Returns how long the user has taken to answer so far.
    fn time_waited(&self) -> Duration;
}

impl Question {
    pub(super) fn new(text: impl Into<String>, choices: Vec<Choice>) -> Self {
        Self { text: text.into(), choices, otherwise: String::new() }
    }

    pub(super) fn otherwise(self, advice: impl Into<String>) -> Self {
        Self { otherwise: advice.into(), ..self }
    }

    /// Returns whether a choice decides the same key as `setting`.
    pub(super) fn is_about(&self, setting: &Setting) -> bool {
        self.choices.iter().flat_map(|choice| &choice.settings).any(|own| own.has_same_key_as(setting))
    }

    pub(super) fn or_own_rules(self) -> Self {
        self.otherwise(format!("If the game has rules of its own, {OWN_RULES}."))
    }
}

impl Choice {
    pub(super) fn new(settings: Vec<Setting>) -> Self {
        Self { settings, board: Vec::new() }
    }
}

/// What has been found out so far about one group of files.
pub(super) struct Inquiry<'a> {
    pub draft: Draft,
    /// The questions that nobody has answered.
    pub open: Vec<Question>,
    /// What the user should know, although it needs no answer.
    pub notes: Vec<String>,
    /// The files' name for the start of each question.
    subject: String,
    /// This is `None` if the files may hold no levels at all, so that the user should not be troubled with them.
    dialog: Option<&'a dyn Dialog>,
}

impl<'a> Inquiry<'a> {
    pub fn new(subject: String, draft: Draft, dialog: Option<&'a dyn Dialog>) -> Self {
        Self { draft, open: Vec::new(), notes: Vec::new(), subject, dialog }
    }

    pub fn set(&mut self, settings: impl IntoIterator<Item = Setting>) {
        self.draft = self.draft.with(settings);
    }

    pub fn note(&mut self, text: &str) {
        self.notes.push(format!("{}: {text}", self.subject));
    }

    /// Takes the user's choice. Without one, the question stays open and its first choice is assumed.
    pub fn ask(&mut self, question: Question) {
        let question = Question { text: format!("{}: {}", self.subject, question.text), ..question };
        // An answer is of no use if an earlier question, which this one may depend on, was left open.
        let dialog = self.dialog.filter(|_| self.open.is_empty() && !question.choices.is_empty());
        let chosen = dialog.and_then(|dialog| question.choices.get(dialog.ask(&question)?));
        if let Some(choice) = chosen {
            let why = "You chose this.";
            return self.set(choice.settings.iter().map(|it| it.restated(why, Basis::Evidence)));
        }
        let assumed = question.choices.iter().take(1).flat_map(|choice| &choice.settings);
        self.set(assumed.map(|setting| setting.restated("", Basis::Assumption)));
        self.open.push(question);
    }
}
