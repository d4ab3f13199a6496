//! The ways a request can fail. Each maps to one Python exception.

use itertools::Itertools;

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
    /// The system refused memory that the work needs.
    #[error("this takes more memory than there is")]
    OutOfMemory,
    /// It is proved that no board fits the request.
    #[error("{0}")]
    Impossible(String),
    /// A search ran out of time.
    #[error("{0}")]
    Timeout(String),
    /// A search ran out of room.
    #[error("this position is too tangled to work out within the memory limit")]
    TooTangled,
    /// The same, for this row of a batch.
    #[error("view {0}: {tangled}", tangled = Self::TooTangled)]
    TooTangledView(usize),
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

    /// Adds to a timeout what would help.
    pub fn advising(self, advice: impl std::fmt::Display) -> Self {
        match self {
            Self::Timeout(cause) => Self::Timeout(format!("{cause}; {advice}")),
            other => other,
        }
    }

    /// For work that nothing but more time would help.
    pub fn advising_patience(self) -> Self {
        self.advising("try a longer timeout")
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// `None` for work that was too tangled.
pub(crate) fn if_in_reach<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(Error::TooTangled) => Ok(None),
        other => other.map(Some),
    }
}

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
    unknown_name_among(
        what,
        given,
        known.into_iter().map(|name| (name, Vec::new())),
    )
}

/// The same, where each name comes with other words that people know it by, in lower case.
pub fn unknown_name_among<'a>(
    what: &str,
    given: &str,
    known: impl IntoIterator<Item = (&'a str, Vec<String>)>,
) -> Error {
    let shown: String = given.chars().take(40).collect();
    let typed = shown.trim().to_lowercase();
    let likeness = |word: &str| strsim::jaro_winkler(&typed, word);
    let rated: Vec<(&str, f64)> = known
        .into_iter()
        .map(|(name, words)| {
            (
                name,
                words
                    .iter()
                    .map(|word| likeness(word))
                    .fold(likeness(name), f64::max),
            )
        })
        .collect();
    let best = rated.iter().map(|&(_, rating)| rating).fold(0.0, f64::max);
    // Several are worth naming only if they are near.
    let most = if best > 0.85 { 3 } else { 1 };
    let nearest = rated
        .iter()
        .filter(|&&(_, rating)| rating == best)
        .take(most);
    Error::Invalid(format!(
        "unknown {what} {shown:?}; did you mean {}? (choose from {})",
        nearest.map(|(name, _)| format!("{name:?}")).join(" or "),
        rated.iter().map(|(name, _)| name).join(", ")
    ))
}
