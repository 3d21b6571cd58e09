//! Why no report could be made.

/// Unusable input or options. The message says what the input is and what to do instead, and
/// quotes none of its content.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The sort of [`Error`], for callers that answer each differently.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An input is empty, malformed or of a kind that whyplan does not read.
    Input,
    /// An input is past a stated limit.
    Limit,
    /// An option has a value that makes no sense.
    Options,
}

impl Error {
    /// The sort of error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Input, message: message.into() }
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Limit, message: message.into() }
    }

    pub(crate) fn options(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Options, message: message.into() }
    }

    /// Puts the name of the input at fault before the message.
    pub(crate) fn in_input(self, name: &str) -> Self {
        Self { message: format!("{name}: {}", self.message), ..self }
    }
}
