//! Lines of text with any number of codes and game IDs in them, or one save of Mines.

use std::collections::VecDeque;

use penrose_mines::{Budget, Error, Result, ensure};

use crate::board::{Coded, TilingCache};
use crate::code::codec;
use crate::code::compact_text::CompactText;
use crate::code::search::{self, Match};
use crate::foreign::tatham_save;

/// A line's number, from 1, and its text.
pub type Line = (usize, String);

/// The search gives up after this many characters with no whole code.
const MAX_UNREAD: usize = 2 * codec::MAX_LENGTH;
/// Enough to show that a game ID does not go on in the next line.
const LOOKAHEAD: usize = 4;
const MAX_SAVE_BYTES: usize = 64 << 20;

/// A line that has been read, and not yet searched to its end.
struct PendingLine {
    number: usize,
    /// Where the line ends in the compact text.
    end: usize,
    /// A word that looks like a code. If no code covers it, that is an error, so that a damaged
    /// code is never skipped silently.
    suspect: Option<String>,
}

#[derive(Default)]
pub struct CodeList {
    text: CompactText,
    /// Where the last code ended.
    used: usize,
    /// The lines from there on.
    pending: VecDeque<PendingLine>,
    /// The last code, and the line in which it ended.
    last: Option<(usize, String)>,
    /// What to say if there is no code at all.
    if_none: Option<Error>,
}

impl CodeList {
    /// The next board or puzzle, or `None` once the lines run out.
    pub fn next(
        &mut self,
        lines: &mut impl Iterator<Item = Line>,
        cache: &mut TilingCache,
        budget: &mut Budget,
    ) -> Result<Option<Coded>> {
        if self.if_none.is_none() {
            let Some(line) = lines.next() else {
                return Ok(None);
            };
            if tatham_save::begins(&line.1) {
                return board_in_save(lines, cache, budget).map(Some);
            }
            let fault = codec::unrecognized(&line.1);
            self.if_none = Some(fault.at(format_args!("line {}", line.0)));
            self.push(line, budget)?;
        }
        while let Some(Match { span, is_whole, .. }) = self.find(lines, budget)? {
            self.pass_lines_before(span.start)?;
            let first = self.pending[0].number;
            let spanned = self.pending.partition_point(|line| line.end < span.end);
            self.pending.drain(..spanned);
            self.pending[0].suspect = None;
            self.used = span.end;
            let (last, code) = (self.pending[0].number, &self.text.text()[span]);
            // A link shows its code twice.
            let before = self.last.replace((last, code.into()));
            if before.is_some_and(|(line, before)| line == first && before == code) {
                continue;
            }
            let board = match is_whole {
                true => codec::decode(code, cache, budget),
                false => Err(search::fault_in(code, cache, budget)),
            };
            return board.map(Some).map_err(|error| match first == last {
                true => error.at(format_args!("line {first}")),
                false => error.at(format_args!("lines {first} to {last}")),
            });
        }
        let unread = self.text.text().len() - self.used;
        self.pass_lines_before(usize::MAX)?;
        if let (None, Some(fault)) = (&self.last, &self.if_none) {
            return Err(fault.clone());
        }
        ensure!(
            unread <= MAX_UNREAD,
            "there is no further code in the next {MAX_UNREAD} characters"
        );
        Ok(None)
    }

    /// Reads on until a code is whole, or no more text could make it so.
    fn find(
        &mut self,
        lines: &mut impl Iterator<Item = Line>,
        budget: &mut Budget,
    ) -> Result<Option<Match>> {
        if self.used > self.text.text().len() / 2 {
            self.text.drop_front(self.used);
            let used = std::mem::take(&mut self.used);
            self.pending.iter_mut().for_each(|line| line.end -= used);
        }
        loop {
            let (find, length) = (
                search::next(&self.text, self.used, budget)?,
                self.text.text().len(),
            );
            let wanted = match &find {
                Some(find) if find.is_final => find.span.end + LOOKAHEAD,
                // Doubling keeps a code of many lines from being searched once for each.
                _ => self.used + (2 * (length - self.used)).clamp(1, MAX_UNREAD + 1),
            };
            while self.text.text().len() < wanted
                && let Some(line) = lines.next()
            {
                self.push(line, budget)?;
            }
            if self.text.text().len() == length {
                return Ok(find);
            }
        }
    }

    fn push(&mut self, (number, line): Line, budget: &mut Budget) -> Result<()> {
        let start = self.text.text().len();
        self.text.push_lines(&line, budget)?;
        let end = self.text.text().len();
        if end > start {
            let suspect = line.split_whitespace().find(|word| is_like_code(word));
            self.pending.push_back(PendingLine {
                number,
                end,
                suspect: suspect.map(|word| word.chars().take(40).collect()),
            });
        }
        Ok(())
    }

    fn pass_lines_before(&mut self, start: usize) -> Result<()> {
        let passed = self.pending.partition_point(|line| line.end <= start);
        let mut pending = self.pending.drain(..passed);
        match pending.find_map(|line| Some((line.number, line.suspect?))) {
            Some((number, word)) => {
                Err(codec::unrecognized(&word).at(format_args!("line {number}")))
            }
            None => Ok(()),
        }
    }
}

/// Whether it is a long mix of letters, digits and separators, unlike any ordinary word.
fn is_like_code(word: &str) -> bool {
    let count = |kind: fn(&u8) -> bool| word.bytes().filter(kind).count();
    let (digits, letters) = (count(u8::is_ascii_digit), count(u8::is_ascii_alphabetic));
    // Commas alone are also in a table's header, but its names are short or have no digits.
    let has_long_field = word
        .split(|sign: char| !sign.is_ascii_alphanumeric())
        .any(|field| field.len() >= 8 && field.contains(|sign: char| sign.is_ascii_digit()));
    digits > 0
        && letters > 0
        && digits + letters >= 8
        && (word.trim_end_matches(':').contains(':') || (word.contains(',') && has_long_field))
}

fn board_in_save(
    lines: &mut impl Iterator<Item = Line>,
    cache: &mut TilingCache,
    budget: &mut Budget,
) -> Result<Coded> {
    let mut text = String::new();
    for (_, line) in lines {
        budget.spend(line.len())?;
        text.extend([&line, "\n"]);
        ensure!(
            text.len() <= MAX_SAVE_BYTES,
            "a save of Mines has at most {MAX_SAVE_BYTES} bytes"
        );
    }
    codec::decode(&tatham_save::game_id(text.lines())?, cache, budget)
}
