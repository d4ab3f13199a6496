//! Text with its white space, quote marks (`>`) and link escapes taken out, so that a code that
//! mail or a chat has wrapped is whole again. It remembers where the gaps were.

use std::ops::Range;

use penrose_mines::{Budget, Result};

use crate::text::is_invisible;

#[derive(Clone, Copy, Default, PartialEq)]
enum Gap {
    #[default]
    None,
    Space,
    Line,
}

/// Stands for any visible character beyond ASCII, since no code has one.
const NON_ASCII: char = '?';

#[derive(Default)]
pub struct CompactText {
    /// ASCII, in lower case.
    text: String,
    /// What came before each of its characters.
    gaps: Vec<Gap>,
}

impl CompactText {
    pub fn push_lines(&mut self, lines: &str, budget: &mut Budget) -> Result<()> {
        let (mut symbols, mut gap) = (lines.chars(), Gap::Line);
        while let Some(mut symbol) = symbols.next() {
            budget.spend(1)?;
            if symbol == '%'
                && let Some((meant, rest)) = unescape(symbols.as_str())
            {
                (symbol, symbols) = (meant, rest.chars());
            }
            // A quoted reply has `>` in front of every line of a wrapped code.
            if matches!(symbol, '\n' | '\r') || (gap == Gap::Line && symbol == '>') {
                gap = Gap::Line;
            } else if !is_invisible(symbol) {
                let symbol = if symbol.is_ascii() { symbol } else { NON_ASCII };
                self.text.push(symbol.to_ascii_lowercase());
                self.gaps.push(std::mem::take(&mut gap));
            } else if gap == Gap::None {
                gap = Gap::Space;
            }
        }
        Ok(())
    }

    pub fn drop_front(&mut self, length: usize) {
        self.text.drain(..length);
        self.gaps.drain(..length);
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn has_gap_at(&self, at: usize) -> bool {
        self.gaps.get(at) != Some(&Gap::None)
    }

    pub fn last_gap_in(&self, span: Range<usize>) -> Option<usize> {
        span.skip(1).rfind(|&at| self.has_gap_at(at))
    }

    pub fn fills_a_line(&self, span: &Range<usize>) -> bool {
        let is_line_break = |at| self.gaps.get(at).is_none_or(|&gap| gap == Gap::Line);
        is_line_break(span.start) && is_line_break(span.end)
    }

    /// Whether this place is not in the middle of a word or a number.
    pub fn is_edge(&self, at: usize) -> bool {
        let bytes = self.text.as_bytes();
        at == 0 || self.has_gap_at(at) || !bytes[at - 1..=at].iter().all(u8::is_ascii_alphanumeric)
    }

    /// The first gap from here on, or the first character that no game ID has.
    pub fn end_of_word(&self, from: usize) -> usize {
        let belongs = |symbol: u8| symbol.is_ascii_alphanumeric() || b":,".contains(&symbol);
        (from..self.text.len())
            .find(|&at| self.has_gap_at(at) || !belongs(self.text.as_bytes()[at]))
            .unwrap_or(self.text.len())
    }
}

/// The character that follows a link's `%`, and the text after it.
fn unescape(text: &str) -> Option<(char, &str)> {
    let (digits, rest) = text.split_at_checked(2)?;
    let byte = u8::from_str_radix(digits, 16).ok()?;
    // Links never escape letters or digits, so "100%41" means what it says.
    (digits.starts_with(['0', '2', '3', '5', '6', '7']) && !byte.is_ascii_alphanumeric())
        .then_some((byte.into(), rest))
}
