//! Numbers and quotations as messages write them.

/// "1,000".
pub fn with_commas(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// "1 mine", "2 mines".
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", with_commas(count))
}

/// The start of a text from a file, short enough for a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

/// "dart", "thin tile": what a tile of this kind is called.
pub fn kind_noun(kind: &str) -> String {
    let is_adjective = ["fat", "medium", "other", "reflected", "thin", "turned"].contains(&kind);
    format!("{kind}{}", if is_adjective { " tile" } else { "" })
}
