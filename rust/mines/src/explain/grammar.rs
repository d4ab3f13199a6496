//! Numbers and lists as an argument spells them.

use crate::graph::Tile;

pub fn by_count<T>(items: &[T], one: &'static str, several: &'static str) -> &'static str {
    if items.len() == 1 { one } else { several }
}

pub fn capitalized(mut text: String) -> String {
    text[..1].make_ascii_uppercase();
    text
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: impl Iterator<Item = String>) -> String {
    listed_with("and", items)
}

pub fn listed_with(joint: &str, items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<String> = items.collect();
    let last = items.pop().unwrap_or_default();
    match items.len() {
        0 => last,
        _ => format!("{} {joint} {last}", items.join(", ")),
    }
}

/// "tile", "two tiles".
pub fn the_few(tiles: &[Tile], noun: &str) -> String {
    match tiles.len() {
        1 => noun.into(),
        count => spelled(count, noun),
    }
}

pub fn number(count: usize) -> String {
    const WORDS: [&str; 13] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve",
    ];
    WORDS
        .get(count)
        .map_or_else(|| count.to_string(), |&word| word.into())
}

/// "one mine", "two mines".
pub fn spelled(count: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        number(count),
        if count == 1 { "" } else { "s" }
    )
}

/// "it", "both", "all three".
pub fn all_of(count: usize) -> String {
    match count {
        1 => "it".into(),
        2 => "both".into(),
        _ => format!("all {}", number(count)),
    }
}

pub fn all_mines(count: usize) -> String {
    format!(
        "{} {}",
        all_of(count),
        if count == 1 { "is a mine" } else { "are mines" }
    )
}
