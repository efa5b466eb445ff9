//! Why a game's own rules gave no answer.

use std::{fmt, io};

use pargate_levels::error::Cause;
use pargate_levels::finding::Fault;
use pargate_levels::text::{clip, quote};
use pargate_solver::{GameError, GameFault, Limit};

const MAX_STACK_LINES: usize = 30;

/// What cuts short the work on a level.
#[derive(Debug, Clone)]
pub(crate) enum Setback {
    /// `start` threw.
    Refused(Fault),
    Failed(Box<Failure>),
    Stopped(Limit),
}

/// The rules threw, exited, or broke a promise.
#[derive(Debug, Clone)]
pub(crate) struct Failure {
    pub error: GameError,
    pub stack: String,
    /// False if the process died among several states, so that the moves may lead to the wrong one.
    pub is_placed: bool,
}

impl From<GameError> for Setback {
    fn from(error: GameError) -> Self {
        Self::Failed(Box::new(Failure { error, stack: String::new(), is_placed: true }))
    }
}

impl fmt::Display for Setback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(fault) => fault.fmt(f),
            Self::Failed(failure) => failure.fmt(f),
            Self::Stopped(Limit::Timeout) => f.write_str("time ran out"),
            Self::Stopped(Limit::Interrupted) => f.write_str("the run was interrupted"),
            Self::Stopped(_) => f.write_str("memory ran out"),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = match &self.error.moves[..] {
            [] => "at the start".into(),
            moves => format!("after `{}`", clip(&moves.join(" "), 3000)),
        };
        let mut fault = self.error.fault.clone();
        // A long route in the middle of the message must not push out its end.
        if let GameFault::UnlikeTwins { other } = &mut fault
            && !other.is_empty()
        {
            *other = vec![clip(&other.join(" "), 2500).into()];
        }
        write!(f, "the rules failed {place}: {}", clip(&fault.to_string(), 3000))
    }
}

impl Cause for Failure {
    fn code(&self) -> &'static str {
        "rules-failed"
    }

    fn notes(&self) -> Vec<String> {
        stack_lines(&self.stack)
    }

    fn help(&self) -> Option<String> {
        let help = match self.error.fault {
            GameFault::UnlikeTwins { .. } => {
                "`key` must hold all that `moves` and `won` depend on, and they must answer the same each time"
            }
            GameFault::Unrepeatable => {
                "the rules must not depend on chance, the clock, or anything that an earlier call has changed"
            }
            GameFault::BoundTooHigh { .. } => "lower it, or run with `--algorithm bfs`, which ignores it",
            GameFault::RepeatedName(_) => "give each move of a state its own name",
            _ => return None,
        };
        Some(help.into())
    }
}

fn stack_lines(stack: &str) -> Vec<String> {
    let is_telling = |line: &&str| line.contains(char::is_alphanumeric);
    stack.lines().filter(is_telling).take(MAX_STACK_LINES).map(|line| clip(line.trim(), 300).into()).collect()
}

/// Why a module cannot be used at all.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unusable {
    #[error("these rules are code, and the gate runs none without `--allow-run`")]
    NotAllowed,
    #[error("cannot read it: {0}")]
    Unreadable(io::Error),
    #[error("cannot run {}: {error}", quote(program))]
    NoProgram { program: String, error: io::Error, help: &'static str },
    #[error("cannot write the host for it into the temporary folder: {0}")]
    NoScratch(io::Error),
    #[error("cannot load the rules: {}", clip(message, 1000))]
    NotLoaded { message: String, stack: String },
    #[error("cannot list the levels: {}", clip(message, 1000))]
    NotListed { message: String, stack: String },
    #[error("it was still loading when {}", stop(*.0))]
    Stopped(Limit),
    #[error("it speaks {}, and this pargate speaks version {known}", version(*spoken))]
    OtherProtocol { spoken: Option<u32>, known: u32 },
    #[error("it does not export `{0}`")]
    Lacks(&'static str),
}

fn stop(limit: Limit) -> String {
    match limit {
        Limit::Interrupted => "the run was interrupted".into(),
        limit => format!("the {limit} limit was reached"),
    }
}

fn version(spoken: Option<u32>) -> String {
    spoken.map_or("no version of the protocol".into(), |number| format!("version {number} of the protocol"))
}

impl Cause for Unusable {
    fn code(&self) -> &'static str {
        match self {
            Self::NotAllowed => "run-not-allowed",
            Self::NoProgram { .. } => "no-runtime",
            _ => "rules-failed",
        }
    }

    fn notes(&self) -> Vec<String> {
        match self {
            Self::NotLoaded { stack, .. } | Self::NotListed { stack, .. } => stack_lines(stack),
            _ => Vec::new(),
        }
    }

    fn help(&self) -> Option<String> {
        let help = match self {
            Self::NotAllowed => "if you trust it, add `--allow-run`; in the action, set `allow-run: true`",
            Self::Unreadable(_) => "`rules` in pargate.toml is a path from that file's folder",
            Self::NoProgram { help, .. } => help,
            Self::Stopped(_) => "importing it must not start the game; or raise `--timeout` or `--max-memory`",
            Self::Lacks("levels") => "name the level files instead, or none",
            Self::Lacks(_) => "rules need `start(level)`, `moves(state)` and `won(state)`",
            _ => return None,
        };
        Some(help.into())
    }
}
