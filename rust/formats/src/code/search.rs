//! Finds codes and game IDs among other words. White space may be a line break inside a code or
//! the end of one, so a code's end is worked out from its own fields.

use std::ops::Range;

use penrose_mines::{Budget, Error, Result, ensure};

use crate::board::{Coded, TilingCache};
use crate::code::codec::{self, PREFIX};
use crate::code::compact_text::CompactText;
use crate::foreign::tatham::{Description, Parameters};
use crate::foreign::tatham_save;
use crate::text::number;

/// The longest head: what stands before the first colon of a code or a game ID.
const MAX_HEAD: usize = 48;
/// Text with fewer hex digits and no first click may be a time of day or a score, not a game ID.
const UNMISTAKABLE_DIGITS: usize = 9;

pub(crate) struct Match {
    pub span: Range<usize>,
    /// False for text that only begins like a code. `fault_in` tells what is wrong with that.
    pub is_whole: bool,
    /// Whether no further text could make it part of a longer code.
    pub is_final: bool,
}

impl Match {
    fn new(span: Range<usize>, is_whole: bool) -> Self {
        Self {
            span,
            is_whole,
            is_final: is_whole,
        }
    }
}

/// The one board or puzzle in a text: a code or a game ID, with anything around it, or a save of Mines.
pub fn coded_in(text: &str, cache: &mut TilingCache, budget: &mut Budget) -> Result<Coded> {
    codec::check_length(text)?;
    if tatham_save::begins(text) {
        return codec::decode(&tatham_save::game_id(text.lines())?, cache, budget);
    }
    let mut compact = CompactText::default();
    compact.push_lines(text, budget)?;
    let (mut found, mut from) = (None, 0);
    while let Some(Match { span, is_whole, .. }) = next(&compact, from, budget)? {
        from = span.end;
        let code = &compact.text()[span];
        if !is_whole {
            // A game ID that stands alone may have options of any form.
            let alone = codec::decode(text, cache, budget).ok();
            return alone.ok_or_else(|| fault_in(code, cache, budget));
        }
        ensure!(
            *found.get_or_insert(code) == code,
            "there are two different board codes in this text; give one at a time"
        );
    }
    codec::decode(found.unwrap_or(text), cache, budget)
}

/// Whether there is a code in the text, or the beginning of one.
pub fn has_code(text: &str, budget: &mut Budget) -> Result<bool> {
    let mut compact = CompactText::default();
    compact.push_lines(text, budget)?;
    Ok(next(&compact, 0, budget)?.is_some())
}

/// What is wrong with a match that is not whole.
pub(crate) fn fault_in(code: &str, cache: &mut TilingCache, budget: &mut Budget) -> Error {
    let fault = codec::decode(code, cache, budget).err();
    fault.unwrap_or_else(codec::damaged)
}

/// The first match that begins at `from` or later.
pub(crate) fn next(text: &CompactText, from: usize, budget: &mut Budget) -> Result<Option<Match>> {
    for (offset, _) in text.text()[from..].match_indices([':', '#']) {
        budget.spend(MAX_HEAD)?;
        if let Some(found) = match_at_colon(text, from, from + offset) {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// The match whose head ends at this colon. The longest head is tried first, since a line may break
/// anywhere in it.
fn match_at_colon(text: &CompactText, from: usize, colon: usize) -> Option<Match> {
    let (mut broken, mut is_longest, mut needs_height) = (None, true, false);
    for start in (colon.saturating_sub(MAX_HEAD).max(from)..colon).filter(|&at| text.is_edge(at)) {
        let head = &text.text()[start..colon];
        if head.strip_prefix(PREFIX).and_then(number::<u64>).is_some() {
            return own_code(text, start, colon);
        }
        let Some(parameters) = Parameters::read(head) else {
            continue;
        };
        let is_one_word = text.last_gap_in(start..colon).is_none();
        let is_plausible = match parameters.has_height {
            // In "8x2 or 4x4", the second size is no option of the first.
            true => {
                parameters.has_known_options()
                    || is_one_word
                    || !head.ends_with(|symbol: char| symbol.is_ascii_digit())
            }
            // The end of "30x16" is not the side of a square.
            false => parameters.has_known_options() && !needs_height,
        };
        if is_plausible {
            match game_id(text, start, colon, &parameters) {
                Some(found) if found.is_whole => {
                    return Some(Match {
                        is_final: is_longest,
                        ..found
                    });
                }
                found => broken = found.or(broken),
            }
            is_longest = false;
            needs_height |= parameters.has_height;
        }
    }
    broken
}

fn own_code(text: &CompactText, start: usize, colon: usize) -> Option<Match> {
    let rest = &text.text()[start..];
    if let Some(length) = codec::checked_length(rest).filter(|length| text.is_edge(start + length))
    {
        return Some(Match::new(start..start + length, true));
    }
    // In "penrose1: try this", the prefix is someone's name in a chat.
    let has_size = || {
        let size = rest.split(':').nth(2).unwrap_or_default();
        let size = size.split_once('-').map_or(size, |(size, _options)| size);
        size.split('x').all(|side| number::<u32>(side).is_some())
    };
    (!text.has_gap_at(colon + 1) || has_size())
        .then(|| Match::new(start..text.end_of_word(colon + 1), false))
}

fn game_id(
    text: &CompactText,
    start: usize,
    colon: usize,
    parameters: &Parameters,
) -> Option<Match> {
    let all = text.text();
    let is_one_word = |end| text.last_gap_in(start..end).is_none();
    let after = &all[colon + 1..];
    let is_seed = all[colon..].starts_with('#');
    if is_seed || after.strip_prefix('r').is_some_and(begins_number) {
        let is_sure = parameters.has_height && (!is_seed || begins_number(after));
        return (is_sure && is_one_word(colon + 2)).then(|| Match::new(start..colon + 2, false));
    }

    id_with_bitmap(text, start, colon, parameters)
}

/// A game ID that holds mines, as opposed to a seed.
fn id_with_bitmap(
    text: &CompactText,
    start: usize,
    colon: usize,
    parameters: &Parameters,
) -> Option<Match> {
    let all = text.text();
    let is_one_word = |end| text.last_gap_in(start..end).is_none();
    let description = Description::read(&all[colon + 1..]);
    let bitmap = all.len() - description.bitmap.len();
    let digits = description.bitmap.bytes().take_while(u8::is_ascii_hexdigit);
    let (digits_end, end) = (
        bitmap + digits.count(),
        bitmap.saturating_add(parameters.digits()),
    );
    let has_click = description.click.is_some();
    let shown = (bitmap + UNMISTAKABLE_DIGITS).min(digits_end);
    let is_long = shown - bitmap == UNMISTAKABLE_DIGITS;
    let is_marked = all[..bitmap].ends_with(['m', 'u']);
    if bitmap < end && end <= digits_end && text.is_edge(end) {
        // Its last digits could be the head of the next ID, or the first of its own click.
        let marks: &[char] = if has_click { &[':'] } else { &[':', ','] };
        let goes_on = all[end..].starts_with(marks) && text.end_of_word(end) > end + 1;
        let is_sure = has_click
            || is_long && (parameters.has_height || is_marked || is_one_word(shown))
            || text.fills_a_line(&(start..end))
            || is_one_word(end)
                && (parameters.has_height || is_marked || all[..start].ends_with('#'));
        if is_sure && !goes_on && (has_click || parameters.has_known_options()) {
            return Some(Match::new(start..end, true));
        }
    }
    let is_sure = has_click && (parameters.has_height || is_marked)
        || is_one_word(shown) && (is_long || parameters.has_height && shown > colon + 1);
    // A word that follows may begin with hex digits.
    let end = match text.last_gap_in(bitmap..digits_end + 1) {
        Some(gap) => gap,
        None => text.end_of_word(digits_end),
    };
    is_sure.then(|| Match::new(start..end, false))
}

fn begins_number(text: &str) -> bool {
    text.starts_with(|symbol: char| symbol.is_ascii_digit())
}
