//! What can go wrong in a script, and in its calls to the program.

use std::fmt;
use std::time::Duration;

/// A script and a line in it, if they are known.
pub type Place = Option<(String, u32)>;

/// Why a script stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ScriptError {
    /// The script and line, if they are known.
    pub place: Place,
    /// What went wrong.
    pub message: String,
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((script, line)) = &self.place {
            write!(f, "{script}:{line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl From<String> for ScriptError {
    fn from(message: String) -> Self {
        Self { place: None, message }
    }
}

impl ScriptError {
    /// Splits Luau's `script:line: message`.
    pub(crate) fn parse(text: &str) -> Self {
        let split = text.match_indices(": ").find_map(|(end, _)| {
            let (script, line) = text[..end].rsplit_once(':')?;
            Some(Self {
                place: Some((script.to_owned(), line.parse().ok()?)),
                message: text[end + 2..].to_owned(),
            })
        });
        split.unwrap_or_else(|| text.to_owned().into())
    }
}

/// One of the [`Limits`](crate::Limits), which a script has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Exceeded {
    #[error("it ran past its budget of {0} steps; is there an endless loop?")]
    Steps(u64),
    #[error("its calls ran past their budget of {0} steps of work; is there an endless loop?")]
    Work(u64),
    #[error("it ran {0:?} past the time that its budget of steps allows; is there an endless loop?")]
    Time(Duration),
    #[error(
        "not enough memory: scripts are past their limit of {} MiB, or of {} MiB for what calls hand over",
        vm >> 20,
        host >> 20
    )]
    Memory { vm: usize, host: usize },
    #[error("it was cancelled")]
    Cancelled,
}

/// Why a value cannot leave the VM, or cannot be kept.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs)]
pub enum DataError {
    #[error("tables nest deeper than {depth} or hold more than {values} values; does one hold itself?")]
    TooLarge { depth: usize, values: usize },
    #[error("a table must be a list with no gaps, or have only strings as keys")]
    MixedKeys,
    #[error("a {0} is not plain data")]
    NotPlain(&'static str),
    #[error("{0} is not a finite number")]
    NotFinite(f64),
    #[error("a buffer cannot be kept")]
    Buffer,
    #[error("the key `{0}` is reserved")]
    ReservedKey(&'static str),
}

/// Why a script's call to the program failed. It is raised in the script, at the line that called.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs)]
pub enum CallError {
    #[error("there is no such function")]
    UnknownFunction,
    #[error("expected {wanted}, got {found}")]
    WrongArgument { wanted: String, found: String },
    #[error("there are too many arguments")]
    TooManyArguments,
    #[error(transparent)]
    Data(#[from] DataError),
    #[error(transparent)]
    Exceeded(#[from] Exceeded),
    /// The program's own reason.
    #[error("{0}")]
    Refused(String),
}

impl CallError {
    /// A refusal for this reason.
    pub fn refused(reason: impl fmt::Display) -> Self {
        Self::Refused(reason.to_string())
    }
}

impl From<CallError> for ScriptError {
    fn from(error: CallError) -> Self {
        error.to_string().into()
    }
}
