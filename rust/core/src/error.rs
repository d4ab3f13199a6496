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
    /// A search ran out of time or room.
    #[error("{0}")]
    Timeout(String),
    /// The caller asked for the work to stop.
    #[error("the search was canceled")]
    Canceled,
}

pub type Result<T> = std::result::Result<T, Error>;

/// Returns `Error::Invalid` with a formatted message unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Error::Invalid(format!($($message)+)));
        }
    }};
}
pub(crate) use ensure;

/// "1 mine", "2 mines".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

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
