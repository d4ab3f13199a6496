//! The lines of a position, without what editors, chats and spreadsheets add to them.

use penrose_mines::phrases::with_commas;
use penrose_mines::{Budget, Error, Result, ensure};
use penrose_tilings::MAX_TILES;

use crate::text::is_invisible;

/// What spreadsheets and people put between tiles, other than spaces.
pub const SEPARATORS: [char; 3] = [',', ';', '\t'];

pub struct Line {
    /// From 1, as an editor counts.
    pub number: usize,
    /// Every kind of space but the tab is a plain one.
    pub text: String,
}

impl Line {
    pub fn is_blank(&self) -> bool {
        self.text.chars().all(is_filler)
    }

    fn is_fence(&self) -> bool {
        let text = self.text.trim_start();
        text.starts_with("```") || text.starts_with("~~~")
    }
}

pub fn is_filler(symbol: char) -> bool {
    symbol == ' ' || SEPARATORS.contains(&symbol)
}

/// If there is a Markdown code block, only the lines in it.
pub fn of_position(text: &str, budget: &mut Budget) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        budget.spend(1 + line.len() / 16)?;
        ensure!(
            number <= MAX_TILES + 1,
            "a position has at most {} lines",
            with_commas(MAX_TILES)
        );
        let text = plain(line);
        // Excel's note of its separator.
        if !(number == 1 && text.starts_with("sep=")) {
            lines.push(Line { number, text });
        }
    }
    let fences: Vec<usize> = (0..lines.len())
        .filter(|&at| lines[at].is_fence())
        .collect();
    if let Some(&third) = fences.get(2) {
        let number = lines[third].number;
        return Err(Error::Invalid(format!(
            "line {number} begins a second code block; give one position at a time"
        )));
    }
    match fences[..] {
        [open, close] => lines = lines.drain(open + 1..close).collect(),
        // A copy that missed one end of the block.
        [close] if lines[close + 1..].iter().all(Line::is_blank) => lines.truncate(close),
        [open] => lines = lines.split_off(open + 1),
        _ => {}
    }
    Ok(lines)
}

fn plain(line: &str) -> String {
    let mut text = String::with_capacity(line.len());
    for symbol in line.chars() {
        match symbol {
            '\t' => text.push(symbol),
            _ if symbol.is_whitespace() => text.push(' '),
            // What a word processor makes of three dots.
            '…' => text.push_str("..."),
            // Full-width symbols keep their columns in a chat.
            '！'..='～' => text.push(char::from((u32::from(symbol) - 0xFEE0) as u8)),
            // A spreadsheet's quotes, and the mark that ends a DOS file.
            '"' | '\u{1a}' => {}
            _ if is_invisible(symbol) => {}
            _ => text.push(symbol),
        }
    }
    text
}
