//! The error message for a syntax error in JSON.

use penrose_mines::Error;

/// Python writes these into JSON, where the parser only reports "expected value".
pub const NOT_FINITE: [&str; 2] = ["NaN", "Infinity"];

pub fn invalid_json(text: &str, error: &serde_json::Error) -> Error {
    let (line, column) = (error.line(), error.column());
    let rest = text.split('\n').nth(line.saturating_sub(1));
    let rest = rest.and_then(|line| line.get(column.saturating_sub(1)..));
    let is_next = |word: &&str| rest.is_some_and(|rest| rest.starts_with(word));
    Error::Invalid(match NOT_FINITE.into_iter().find(is_next) {
        Some(word) => {
            format!("{word} at line {line} column {column} is not allowed: numbers must be finite")
        }
        None => format!("this is not valid JSON: {error}"),
    })
}
