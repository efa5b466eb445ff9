//! The reasons why a game's own rules give no answer.

use std::{fmt, io};

use pargate_levels::error::Cause;
use pargate_levels::finding::Fault;
use pargate_levels::text::{clip, quote};
use pargate_solver::{GameError, GameFault, Limit};

// The rules' text may have any length, so a message shows only this much of it.
const MAX_STACK_LINES: usize = 30;
const MAX_STACK_LINE_CHARS: usize = 300;
const MAX_ROUTE_CHARS: usize = 3000;
const MAX_FAULT_CHARS: usize = 3000;
/// The second route is part of a fault's text, so this must be below [`MAX_FAULT_CHARS`].
const MAX_SECOND_ROUTE_CHARS: usize = 2500;
const MAX_MODULE_ERROR_CHARS: usize = 1000;

/// Why a session on one level ended early.
#[derive(Debug, Clone)]
pub enum SessionError {
    /// The rules' `start` function threw, which makes the level invalid.
    Refused(Fault),
    /// The rules failed in any other way, which leaves the level undecided.
    Failed(Box<RulesFailure>),
    /// The process was killed at a limit.
    Stopped(Limit),
}

/// The rules threw, exited, or broke a guarantee such as that equal keys mean equal states.
#[derive(Debug, Clone)]
pub struct RulesFailure {
    /// The fault, with the moves that lead to it.
    pub error: GameError,
    /// The stack trace in the rules' language, if there is one.
    pub stack: String,
    /// The cure, if the host knows one.
    pub help: Option<String>,
    /// Whether the moves are known to lead to the failing state. They are not if the process died during a batch of
    /// states.
    pub is_located: bool,
}

/// An error that a host reported, or that the gate saw in its process.
#[derive(Debug)]
pub(crate) struct Thrown {
    pub message: String,
    pub stack: String,
    pub help: Option<String>,
}

impl Thrown {
    pub fn new(message: String) -> Self {
        Self { message, stack: String::new(), help: None }
    }
}

impl RulesFailure {
    pub(crate) fn new(error: GameError) -> Self {
        Self { error, stack: String::new(), help: None, is_located: true }
    }
}

impl From<GameError> for SessionError {
    fn from(error: GameError) -> Self {
        Self::Failed(Box::new(RulesFailure::new(error)))
    }
}

impl From<ModuleError> for SessionError {
    fn from(error: ModuleError) -> Self {
        if let ModuleError::Stopped(limit) = error {
            return Self::Stopped(limit);
        }
        let stack = error.notes().join("\n");
        Self::Failed(Box::new(RulesFailure { stack, help: error.help(), ..RulesFailure::new(GameError::new(error)) }))
    }
}

impl fmt::Display for SessionError {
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

impl fmt::Display for RulesFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = match &self.error.moves[..] {
            [] => "at the start".into(),
            moves => format!("after `{}`", clip(&moves.join(" "), MAX_ROUTE_CHARS)),
        };
        let mut fault = self.error.fault.clone();
        // This fault names a second route to the same key. That route is clipped first, so that clipping the fault does
        // not cut off the words after the route.
        if let GameFault::UnlikeTwins { other } = &mut fault
            && !other.is_empty()
        {
            *other = vec![clip(&other.join(" "), MAX_SECOND_ROUTE_CHARS).into()];
        }
        write!(f, "the rules failed {place}: {}", clip(&fault.to_string(), MAX_FAULT_CHARS))
    }
}

impl Cause for RulesFailure {
    fn code(&self) -> &'static str {
        "rules-failed"
    }

    fn notes(&self) -> Vec<String> {
        stack_lines(&self.stack)
    }

    fn root(&self) -> Option<String> {
        Some(match &self.error.fault {
            GameFault::Failed(message) => format!("{message} {}", self.stack.lines().next().unwrap_or_default()),
            other => format!("{:?}", std::mem::discriminant(other)),
        })
    }

    fn help(&self) -> Option<String> {
        if let Some(help) = &self.help {
            return Some(clip(help, MAX_MODULE_ERROR_CHARS).into());
        }
        let help = match self.error.fault {
            GameFault::UnlikeTwins { .. } => {
                "`key` must include everything that the moves, `won` and any `uses` depend on, \
                 and those must give the same answer each time"
            }
            GameFault::UnevenTwins { .. } => {
                "to count solutions, `key` must tell apart states that have different numbers of moves to one position"
            }
            GameFault::Unrepeatable => {
                "the rules must not depend on chance, the clock, or anything that an earlier call has changed"
            }
            GameFault::BoundTooHigh { .. } => {
                "make the rules' lower bound smaller, or run with `--algorithm bfs`, which does not use it"
            }
            GameFault::RepeatedName(_) => "give each move of a state its own name",
            _ => return None,
        };
        Some(help.into())
    }
}

fn stack_lines(stack: &str) -> Vec<String> {
    let has_text = |line: &&str| line.contains(char::is_alphanumeric);
    stack
        .lines()
        .filter(has_text)
        .take(MAX_STACK_LINES)
        .map(|line| clip(line.trim(), MAX_STACK_LINE_CHARS).into())
        .collect()
}

/// Why a rules module cannot be used for any level.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ModuleError {
    #[error("these rules are code, and the gate runs none without `--allow-run`")]
    NotAllowed,
    #[error("cannot read it: {0}")]
    Unreadable(io::Error),
    #[error("cannot read the script {}: {error}", quote(name))]
    UnreadableScript { name: String, error: io::Error },
    #[error("`scripts` is set in pargate.toml, and this is no JavaScript or TypeScript module")]
    ScriptsNeedJavaScript,
    #[error("`stubs` is set in pargate.toml, and a GDScript module runs in the real engine")]
    StubsInGodot,
    #[error("cannot run {}: {error}", quote(program))]
    NoProgram { program: String, error: io::Error, help: &'static str },
    #[error("cannot write the script that loads it into the temporary folder: {0}")]
    NoTemporaryFolder(io::Error),
    #[error("cannot load the rules: {}", clip(&.0.message, MAX_MODULE_ERROR_CHARS))]
    NotLoaded(Thrown),
    #[error("cannot list the levels: {}", clip(&.0.message, MAX_MODULE_ERROR_CHARS))]
    NotListed(Thrown),
    #[error("it was still loading when {}", describe_limit(*.0))]
    Stopped(Limit),
    #[error("it speaks {}, and this pargate speaks version {known}", describe_version(*spoken))]
    OtherProtocol { spoken: Option<u32>, known: u32 },
    #[error("it does not export `{0}`")]
    MissingExport(&'static str),
}

fn describe_limit(limit: Limit) -> String {
    match limit {
        Limit::Interrupted => "the run was interrupted".into(),
        limit => format!("the {limit} limit was reached"),
    }
}

fn describe_version(spoken: Option<u32>) -> String {
    spoken.map_or("no version of the protocol".into(), |number| format!("version {number} of the protocol"))
}

impl Cause for ModuleError {
    fn code(&self) -> &'static str {
        match self {
            Self::NotAllowed => "run-not-allowed",
            Self::NoProgram { .. } => "no-runtime",
            _ => "rules-failed",
        }
    }

    fn notes(&self) -> Vec<String> {
        match self {
            Self::NotLoaded(thrown) | Self::NotListed(thrown) => stack_lines(&thrown.stack),
            _ => Vec::new(),
        }
    }

    fn help(&self) -> Option<String> {
        let help = match self {
            Self::NotAllowed => "if you trust it, add `--allow-run`; in the action, set `allow-run: true`",
            Self::Unreadable(_) => "`rules` in pargate.toml is a path from that file's folder",
            Self::UnreadableScript { .. } => "each of `scripts` in pargate.toml is a path from that file's folder",
            Self::ScriptsNeedJavaScript => "remove that setting, and have the module import the game",
            Self::StubsInGodot => "remove that setting",
            Self::NotLoaded(thrown) | Self::NotListed(thrown) => &clip(thrown.help.as_ref()?, MAX_MODULE_ERROR_CHARS),
            Self::NoProgram { help, .. } => help,
            Self::Stopped(_) => "importing it must not start the game; or raise `--timeout` or `--max-memory`",
            Self::MissingExport("levels") => "name the level files instead, or none",
            Self::MissingExport(_) => {
                "rules need `start(level)`, `won(state)`, \
                 and either `moves(state)` or `inputs` and `step(state, input)`"
            }
            _ => return None,
        };
        Some(help.into())
    }
}
