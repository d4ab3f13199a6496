//! The lines of a position, without what editors, chats and spreadsheets add to them.

use std::ops::Range;

use penrose_mines::phrases::with_commas;
use penrose_mines::{Budget, Error, Result, ensure};
use penrose_tilings::MAX_TILES;

use super::symbol::Symbol;
use crate::text::is_invisible;

pub const MAX_BYTES: usize = 16 << 20;

/// What spreadsheets and people put between tiles, other than spaces.
pub const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// The side of a frame, or of a table's cell.
pub const BAR: char = '|';

pub struct Line {
    /// From 1, as an editor counts.
    pub number: usize,
    /// Every kind of space but the tab is a plain one.
    pub text: String,
}

impl Line {
    pub fn new(number: usize, text: String) -> Self {
        Self { number, text }
    }

    /// Without a spreadsheet's quotes.
    pub fn unquoted(&self) -> Self {
        Self::new(self.number, self.text.replace('"', ""))
    }

    /// Whether it has a word of some length that is neither tiles nor labels.
    pub fn is_sentence(&self) -> bool {
        let is_word = |word: Word| {
            let letters = word.text.trim_matches(|sign: char| !sign.is_alphanumeric());
            letters.len() > 3
                && letters.chars().all(char::is_alphabetic)
                && letters.chars().any(|it| Symbol::typed(it).is_none())
                && !letters.to_lowercase().starts_with("abcd")
        };
        let starts_as_row = |word: Word| word.text.starts_with(|it: char| it.is_ascii_digit());
        words(&self.text).any(is_word) && !words(&self.text).next().is_some_and(starts_as_row)
    }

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

/// Signs with no filler or bar among them.
pub struct Word<'t> {
    pub text: &'t str,
    /// In characters from the start of the line.
    pub place: Range<usize>,
}

pub fn ends_word(symbol: char) -> bool {
    is_filler(symbol) || symbol == BAR
}

pub fn words(text: &str) -> impl Iterator<Item = Word<'_>> + Clone {
    let pieces = text.split(ends_word).scan(0, |start, text| {
        let place = *start..*start + text.chars().count();
        *start = place.end + 1;
        Some(Word { text, place })
    });
    pieces.filter(|word| !word.text.is_empty())
}

/// Each sign as a word of its own.
pub fn characters(text: &str) -> impl Iterator<Item = Word<'_>> + Clone {
    let all = text.matches(|_: char| true).enumerate();
    all.filter(|(_, text)| !text.starts_with(ends_word))
        .map(|(at, text)| Word {
            text,
            place: at..at + 1,
        })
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
        if !(number == 1 && text.trim_start_matches('"').starts_with("sep=")) {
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
            '‐'..='―' | '−' => text.push('-'),
            '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => text.push(BAR),
            '🇦'..='🇿' => text.push(char::from((u32::from(symbol) - 0x1F1A5) as u8)),
            // What makes a digit an emoji, and the mark that ends a DOS file.
            '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}' | '\u{1a}' => {}
            _ if is_invisible(symbol) => {}
            _ => text.push(symbol),
        }
    }
    text
}
