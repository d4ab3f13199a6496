//! A list of codes and game IDs. Each begins a line, and may run over several.

use std::collections::VecDeque;

use penrose_mines::{Budget, Error, Result};

use crate::code::{self, PREFIX, is_invisible};
use crate::tiled::{TiledBoard, TilingCache};

/// A line's number, from 1, and its text.
pub type Line = (usize, String);

const MAX_WRAPPED_LENGTH: usize = 2 * code::MAX_LENGTH;

#[derive(Default)]
pub struct CodeList {
    /// Lines that were read but not used.
    ahead: VecDeque<Line>,
}

impl CodeList {
    /// The next board, or `None` once the lines run out.
    pub fn next(
        &mut self,
        lines: &mut impl Iterator<Item = Line>,
        cache: &mut TilingCache,
        budget: &mut Budget,
    ) -> Result<Option<TiledBoard>> {
        let (mut group, mut joined) = (Vec::new(), String::new());
        while let Some(line) = self.ahead.pop_front().or_else(|| lines.next()) {
            if !group.is_empty() && (begins_code(&line.1) || joined.len() > MAX_WRAPPED_LENGTH) {
                self.ahead.push_front(line);
                break;
            }
            joined += &line.1;
            group.push(line);
        }
        let (Some((first, opening)), Some((last, _))) = (group.first(), group.last()) else {
            return Ok(None);
        };
        let error = match code::decode(&joined, cache, budget) {
            Err(error @ (Error::Invalid(_) | Error::NewerFormat(_))) => error,
            other => return other.map(Some),
        };
        if first == last {
            return Err(error.at(format_args!("line {first}")));
        }
        let board = code::decode(opening, cache, budget)
            .map_err(|_| error.at(format_args!("lines {first} to {last}")))?;
        // The first line is a whole code, so the fault is in what follows it.
        group
            .drain(1..)
            .rev()
            .for_each(|line| self.ahead.push_front(line));
        Ok(Some(board))
    }
}

/// Whether, after any punctuation, there comes `penrose1:`, `9x9:4,` or `9x9n10#`.
fn begins_code(line: &str) -> bool {
    let visible = line.chars().filter(|&sign| !is_invisible(sign));
    let opening: String = visible
        .skip_while(|sign| !sign.is_alphanumeric())
        .take(80)
        .collect();
    let opening = opening.to_ascii_lowercase();
    if let Some(version) = opening.strip_prefix(PREFIX) {
        return after_digits(version).is_some_and(|rest| rest.starts_with(':'));
    }
    let options = after_digits(&opening).and_then(|rest| after_digits(rest.strip_prefix('x')?));
    let rest = options.and_then(|rest| Some(&rest[rest.find([':', '#'])?..]));
    rest.is_some_and(|rest| {
        rest.starts_with('#') || after_digits(&rest[1..]).is_some_and(|rest| rest.starts_with(','))
    })
}

fn after_digits(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|sign: char| sign.is_ascii_digit());
    (rest.len() < text.len()).then_some(rest)
}
