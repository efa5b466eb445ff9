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
    /// Whether the user may also answer that the game has its own rules.
    pub offers_own_rules: bool,
}

pub(crate) enum Answer {
    /// The index of a choice.
    Choice(usize),
    OwnRules,
}

#[derive(Debug, Clone)]
pub(crate) struct Choice {
    pub settings: Vec<Setting>,
    /// A level as these settings read it, in the standard notation. It is empty if the question is not about boards.
    pub board: Vec<String>,
}

/// How to answer that a game has its own rules, once the config is written.
pub(super) const OWN_RULES: &str =
    "If the game has rules of its own, delete pargate.toml and run `pargate init --own-rules`.";
/// The settings that say where a file's levels are, which hold under any rules.
const READING_KEYS: [&str; 2] = ["constructors", "keys.levels"];

/// The user, as far as `init` can reach them while it works.
pub(crate) trait Dialog {
    /// Says what is being worked on.
    fn report_progress(&self, activity: &str);
    /// Returns `None` if there is no terminal or no answer.
    fn ask(&self, question: &Question) -> Option<Answer>;
    /// Returns how long the user has taken to answer so far.
    fn time_waited(&self) -> Duration;
}

impl Question {
    pub(super) fn new(text: impl Into<String>, choices: Vec<Choice>) -> Self {
        Self { text: text.into(), choices, otherwise: String::new(), offers_own_rules: false }
    }

    pub(super) fn otherwise(self, advice: impl Into<String>) -> Self {
        Self { otherwise: advice.into(), ..self }
    }

    /// Returns whether a choice decides the same key as `setting`.
    pub(super) fn is_about(&self, setting: &Setting) -> bool {
        self.choices.iter().flat_map(|choice| &choice.settings).any(|own| own.has_same_key_as(setting))
    }

    pub(super) fn or_own_rules(self) -> Self {
        Self { offers_own_rules: true, ..self }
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
    /// Whether the user has said that the game has its own rules.
    pub has_own_rules: bool,
    /// The files' name for the start of each question.
    subject: String,
    /// This is `None` if the files may hold no levels at all, so that the user should not be troubled with them.
    dialog: Option<&'a dyn Dialog>,
}

impl<'a> Inquiry<'a> {
    pub fn new(subject: String, draft: Draft, dialog: Option<&'a dyn Dialog>) -> Self {
        Self { draft, open: Vec::new(), notes: Vec::new(), has_own_rules: false, subject, dialog }
    }

    pub fn set(&mut self, settings: impl IntoIterator<Item = Setting>) {
        self.draft = self.draft.with(settings);
    }

    pub fn note(&mut self, text: &str) {
        self.notes.push(format!("{}: {text}", self.subject));
    }

    /// Drops the settings and the questions that only the built-in rules need.
    pub fn forget_sokoban(&mut self) {
        let is_for_reading = |setting: &Setting| READING_KEYS.iter().any(|key| setting.has_key(key));
        self.draft.settings.retain(|setting| setting.basis == Basis::Given || is_for_reading(setting));
        self.open.retain(|question| question.choices.iter().flat_map(|choice| &choice.settings).any(is_for_reading));
        self.notes.clear();
    }

    /// Takes the user's choice. Without one, the question stays open and its first choice is assumed.
    pub fn ask(&mut self, question: Question) {
        let question = Question { text: format!("{}: {}", self.subject, question.text), ..question };
        // An answer is of no use if an earlier question, which this one may depend on, was left open.
        let dialog = self.dialog.filter(|_| self.open.is_empty() && !question.choices.is_empty());
        let chosen = match dialog.and_then(|dialog| dialog.ask(&question)) {
            Some(Answer::OwnRules) => return self.has_own_rules = true,
            Some(Answer::Choice(index)) => question.choices.get(index),
            None => None,
        };
        if let Some(choice) = chosen {
            let why = "You chose this.";
            return self.set(choice.settings.iter().map(|it| it.restated(why, Basis::Evidence)));
        }
        let assumed = question.choices.iter().take(1).flat_map(|choice| &choice.settings);
        self.set(assumed.map(|setting| setting.restated("", Basis::Assumption)));
        self.open.push(question);
    }
}
