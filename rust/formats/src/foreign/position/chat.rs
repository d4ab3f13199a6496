//! What a chat makes of emoji when they are copied: names such as `:one:`, and spoilers.

use penrose_mines::{Budget, Result};

use super::lines::Line;

const NAMES: [(&str, char); 34] = [
    ("zero", '0'),
    ("one", '1'),
    ("two", '2'),
    ("three", '3'),
    ("four", '4'),
    ("five", '5'),
    ("six", '6'),
    ("seven", '7'),
    ("eight", '8'),
    ("nine", '9'),
    ("keycap_ten", '🔟'),
    ("hash", '#'),
    ("question", '?'),
    ("grey_question", '?'),
    ("triangular_flag_on_post", '🚩'),
    ("triangular_flag", '🚩'),
    ("bomb", '💣'),
    ("boom", '💥'),
    ("collision", '💥'),
    ("white_large_square", '⬜'),
    ("black_large_square", '⬛'),
    ("white_medium_square", '◻'),
    ("black_medium_square", '◼'),
    ("white_small_square", '▫'),
    ("black_small_square", '▪'),
    ("white_square_button", '🔳'),
    ("black_square_button", '🔲'),
    ("red_square", '🟥'),
    ("orange_square", '🟧'),
    ("yellow_square", '🟨'),
    ("green_square", '🟩'),
    ("blue_square", '🟦'),
    ("purple_square", '🟪'),
    ("brown_square", '🟫'),
];

/// Leaves one character for each emoji. A tile under a spoiler is hidden, whatever lies there.
pub fn simplify(lines: &mut [Line], budget: &mut Budget) -> Result<()> {
    for line in lines.iter_mut() {
        budget.spend(1 + line.text.len() / 16)?;
        line.text = without_names(&line.text).replace('`', "");
    }
    // A table has double bars too, but never only those.
    let covered: Option<Vec<String>> = lines.iter().map(|it| cover_spoilers(&it.text)).collect();
    for (line, text) in lines.iter_mut().zip(covered.into_iter().flatten()) {
        line.text = text;
    }
    budget.check()
}

fn without_names(mut text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some((before, after)) = text.split_once(':') {
        let named = after.split_once(':');
        let known = named.and_then(|(name, rest)| Some((emoji(name)?, rest)));
        let (sign, rest) = known.unwrap_or((':', after));
        plain.push_str(before);
        plain.push(sign);
        text = rest;
    }
    plain + text
}

fn emoji(name: &str) -> Option<char> {
    match name.strip_prefix("regional_indicator_") {
        Some(letter) => letter.parse().ok(),
        None => NAMES.iter().find(|each| each.0 == name).map(|each| each.1),
    }
}

/// `None` unless every bar is part of a spoiler around one tile.
fn cover_spoilers(mut text: &str) -> Option<String> {
    let mut covered = String::new();
    while let Some((before, after)) = text.split_once('|') {
        let (sign, rest) = after.strip_prefix('|')?.split_once("||")?;
        if sign.is_empty() || sign.contains('|') || sign.trim().contains(' ') {
            return None;
        }
        covered.extend([before, "?"]);
        text = rest;
    }
    Some(covered + text)
}
