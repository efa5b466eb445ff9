//! Why a request has no answer.

use pargate_solver::{BoardError, ReplayError, Unsupported};
use serde_json::{Value, json};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error(transparent)]
    Malformed(#[from] serde_json::Error),
    #[error("the request has no `level`")]
    NoLevel,
    #[error(transparent)]
    Invalid(#[from] BoardError),
    #[error(transparent)]
    Unplayable(#[from] ReplayError),
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
}

impl Refusal {
    fn code(&self) -> &'static str {
        match self {
            Self::Malformed(_) | Self::NoLevel => "bad-request",
            Self::Invalid(fault) => fault.code(),
            Self::Unplayable(ReplayError::Blocked { .. }) => "blocked",
            Self::Unplayable(_) => "bad-moves",
            Self::Unsupported(_) => "unsupported",
        }
    }

    pub fn reply(&self) -> Value {
        let message = self.to_string();
        let mut reply = json!({"error": message, "code": self.code()});
        if let Self::Invalid(_) = self {
            reply["verdict"] = "invalid".into();
            reply["findings"] = json!([{"code": self.code(), "message": message}]);
        }
        reply
    }
}
