//! The ways a request can fail. Each maps to one Python exception.

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// An argument or a stored value is not allowed.
    #[error("{0}")]
    Invalid(String),
    /// Something stored was written by a later version.
    #[error("{0}")]
    NewerFormat(String),
    /// A tile index is out of range.
    #[error("{0}")]
    NoSuchTile(String),
    /// The result cannot fit in memory.
    #[error("{0}")]
    TooLarge(String),
    /// It is proved that no board fits the request.
    #[error("{0}")]
    Impossible(String),
    /// It is proved that no board needs just the level of logic that was asked for.
    #[error("{0}")]
    ImpossibleLogic(String),
    /// A search ran out of time.
    #[error("{0}")]
    Timeout(String),
    /// A search ran out of room.
    #[error("this position is too tangled to work out within the memory limit")]
    TooTangled,
    /// The caller asked for the work to stop.
    #[error("the work was canceled")]
    Canceled,
}

impl Error {
    /// Puts a place, such as a line's number, in front of a complaint about stored data.
    pub fn at(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::Invalid(cause) => Self::Invalid(format!("{place}: {cause}")),
            Self::NewerFormat(cause) => Self::NewerFormat(format!("{place}: {cause}")),
            other => other,
        }
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns `Error::Invalid` with a formatted message unless the condition holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::Error::Invalid(format!($($message)+)));
        }
    }};
}
pub(crate) use ensure;

/// The error for a `given` name that is none of `known`; it suggests the nearest one.
pub fn unknown_name<'a>(
    what: &str,
    given: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Error {
    let shown: String = given.chars().take(40).collect();
    let typed = shown.trim().to_lowercase();
    let known: Vec<&str> = known.into_iter().collect();
    let likeness = |name: &str| strsim::jaro_winkler(&typed, name);
    let nearest = known
        .iter()
        .rev()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    Error::Invalid(format!(
        "unknown {what} {shown:?}; did you mean {:?}? (choose from {})",
        nearest.unwrap_or(&""),
        known.join(", ")
    ))
}
