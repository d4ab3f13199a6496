//! Arguments in plain English.

use itertools::Itertools;

use super::line::{Line, Sum, Term};
use crate::graph::Tile;

const LETTERS: usize = 26;

/// How tiles are spoken of. No sentence begins with a name, so none has to be capitalized.
#[derive(Clone, Copy)]
pub enum Voice<'c> {
    /// These clues are A, B, C and so on, and a picture shows the other tiles.
    Lettered(&'c [Tile]),
    /// Tile 7 is `{7}`, for the reader to put a name in.
    Named,
}

/// The words for each line.
pub fn sentences(lines: &[Line], voice: Voice) -> Vec<String> {
    let is_supposed = matches!(lines[0], Line::Suppose { .. });
    let has_cases = lines.iter().any(|line| matches!(line, Line::Case { .. }));
    let sentence = |line: &Line| match line {
        &Line::Suppose { tile, mine } => {
            format!(
                "Suppose {} is {}.",
                voice.tile(tile, "the marked tile"),
                state(mine)
            )
        }
        &Line::Case { tile, mine: true } => format!(
            "There are two cases. In the first, {} is a mine.",
            voice.tile(tile, "the outlined tile")
        ),
        &Line::Case { tile, mine: false } => format!(
            "In the second case, {} is safe.",
            voice.tile(tile, "that tile")
        ),
        Line::Follows(sum) if lines.len() == 1 => capitalized(voice.follows(sum)),
        Line::Follows(sum) => format!("Then {}", voice.follows(sum)),
        Line::Clash(sum) => format!("But then {}, which cannot be.", voice.clash(sum)),
        &Line::Conclude { tile, mine } => {
            let opening = match (is_supposed, has_cases) {
                (true, true) => "Neither case works, so the supposition was wrong:",
                (true, false) => "So the supposition was wrong:",
                (false, _) => "So whichever case holds,",
            };
            format!(
                "{opening} {} is {}.",
                voice.tile(tile, "the marked tile"),
                state(mine)
            )
        }
        Line::Trial { terms, safe, mined } => capitalized(voice.trial(terms, safe, mined)),
    };
    lines.iter().map(sentence).collect()
}

impl Voice<'_> {
    fn tile(self, tile: Tile, in_picture: &str) -> String {
        match self {
            Self::Lettered(_) => in_picture.into(),
            Self::Named => format!("{{{tile}}}"),
        }
    }

    /// Says which tiles were just spoken of, unless a picture does.
    fn which(self, tiles: &[Tile]) -> String {
        match self {
            Self::Lettered(_) => String::new(),
            Self::Named => format!(
                " ({})",
                listed(tiles.iter().map(|&tile| self.tile(tile, "")))
            ),
        }
    }

    /// "A (2) and B (1)" at first, and "A and B" after that.
    fn names(self, terms: &[Term], is_first: bool) -> String {
        if matches!(self, Self::Lettered(clues) if clues.len() > LETTERS) && terms.len() > 1 {
            return format!("these {} clues", terms.len());
        }
        listed(terms.iter().map(|term| {
            let name = match (term.clue, self) {
                (None, _) => "the counter".into(),
                (Some(clue), Self::Named) => format!("the {} at {{{clue}}}", term.value),
                (Some(_), Self::Lettered(clues)) if clues.len() > LETTERS => {
                    format!("the {}", term.value)
                }
                (Some(clue), Self::Lettered(clues)) => {
                    let place = clues.iter().take_while(|&&other| other != clue).count();
                    let letter = char::from(b'A' + place as u8);
                    match is_first {
                        true => format!("{letter} ({})", term.value),
                        false => letter.into(),
                    }
                }
            };
            name + if is_first && term.times > 1 {
                " counted twice"
            } else {
                ""
            }
        }))
    }

    /// "A (3) needs two more mines", "A (2) and B (1) need three mines between them".
    fn need(self, terms: &[Term]) -> String {
        let has_some = |term: &Term| term.clue.is_some() && term.needs < term.value as isize;
        let noun = if terms.iter().any(has_some) {
            "more mine"
        } else {
            "mine"
        };
        let (names, mines) = (self.names(terms, true), spelled(total(terms), noun));
        match terms {
            [term] if is_counter(terms) => mines_left(term),
            [_] => format!("{names} needs {mines}"),
            _ => format!("{names} need {mines} between them"),
        }
    }

    /// "C (2) has room for only two".
    fn room(self, terms: &[Term]) -> String {
        let (names, has) = (self.names(terms, true), by_count(terms, "has", "have"));
        match total(terms) {
            _ if is_counter(terms) => mines_left(&terms[0]),
            0 => format!("{names} {has} room for none"),
            mines => format!("{names} {has} room for only {}", number(mines)),
        }
    }

    fn follows(self, sum: &Sum) -> String {
        match (&sum.heavy[..], &sum.light[..]) {
            ([term], []) => self.full(term, &sum.ahead),
            ([], [term]) => self.satisfied(term, &sum.behind),
            _ if sum.overlaps => self.overlapping(sum),
            (heavy, light) if is_counter(heavy) || is_counter(light) => self.with_counter(sum),
            _ => self.side_by_side(sum),
        }
    }

    fn full(self, term: &Term, tiles: &[Tile]) -> String {
        let (terms, count) = (std::slice::from_ref(term), tiles.len());
        let (which, all) = (self.which(tiles), all_mines(count));
        let (need, left) = (self.need(terms), spelled(count, "tile"));
        match term.clue {
            None => format!(
                "{need}, with just {left}{which} to hold {}, so {all}.",
                by_count(tiles, "it", "them")
            ),
            Some(_) => format!("{need} and has only {left} left{which}, so {all}."),
        }
    }

    fn satisfied(self, term: &Term, tiles: &[Tile]) -> String {
        let (name, safe) = (
            self.names(std::slice::from_ref(term), true),
            self.are(tiles, false),
        );
        match (term.clue, term.value) {
            (None, _) => format!("every mine is accounted for, so the other {safe}."),
            (_, 0) => format!("{name} touches no mine, so its {safe}."),
            (_, 1) => format!("{name} has its mine, so its other {safe}."),
            (_, value) => {
                format!(
                    "{name} has {} of its mines, so its other {safe}.",
                    all_of(value)
                )
            }
        }
    }

    /// Clues on each side that have no tile in common with each other.
    fn side_by_side(self, sum: &Sum) -> String {
        let (heavy, light) = (&sum.heavy, &sum.light);
        let (need, room, others) = (self.need(heavy), self.room(light), self.names(light, false));
        let (shares, shared) = (
            by_count(heavy, "it shares", "they share"),
            self.which(&sum.shared),
        );
        let (its, tiles) = (
            by_count(light, "its", "their"),
            by_count(&sum.shared, "tile", "tiles"),
        );
        let safe = self.are(&sum.behind, false);
        if sum.ahead.is_empty() {
            return format!(
                "{need}, which must be on the {tiles}{shared} that {shares} with {}. \
                 That is all that {others} can take, so {its} other {safe}.",
                self.names(light, true)
            );
        }
        let first = format!(
            "{need}, and {room} on the {tiles}{shared} that they share. So the other {}{} of {} {}.",
            counted_tiles(&sum.ahead),
            self.which(&sum.ahead),
            self.names(heavy, false),
            by_count(&sum.ahead, "is a mine", "are mines"),
        );
        match sum.behind.len() {
            0 => first,
            _ => format!(
                "{first} The shared {tiles} must then fill {others}, so {its} other {safe}."
            ),
        }
    }

    /// The counter against clues that have no tile in common.
    fn with_counter(self, sum: &Sum) -> String {
        if is_counter(&sum.light) {
            return format!(
                "{}, and {}, so the {}{} away from {} {}.",
                self.room(&sum.light),
                self.need(&sum.heavy),
                counted_tiles(&sum.behind),
                self.which(&sum.behind),
                self.names(&sum.heavy, false),
                by_count(&sum.behind, "is safe", "are safe"),
            );
        }
        format!(
            "{}, and {}. That leaves {} for the {}{} away from {}, so {}.",
            self.need(&sum.heavy),
            self.room(&sum.light),
            number(sum.ahead.len()),
            counted_tiles(&sum.ahead),
            self.which(&sum.ahead),
            self.names(&sum.light, false),
            all_mines(sum.ahead.len()),
        )
    }

    fn overlapping(self, sum: &Sum) -> String {
        let counting_more = |tiles: &[Tile], side: &[Term]| {
            format!(
                "the {}{} that {} more for {}",
                counted_tiles(tiles),
                self.which(tiles),
                by_count(tiles, "counts", "count"),
                self.names(side, false),
            )
        };
        let mut text = format!(
            "count a mine once for each clue that it touches{}. Then {}, and {}.",
            match sum.terms().all(|term| term.clue.is_some()) {
                true => "",
                false => ", and once for the counter",
            },
            self.need(&sum.heavy),
            self.room(&sum.light),
        );
        text += &match sum.ahead.len() {
            0 => format!(" No tile counts more for {}", self.names(&sum.heavy, false)),
            _ => format!(
                " It takes {} on {} to make up the other {}",
                by_count(&sum.ahead, "a mine", "mines"),
                counting_more(&sum.ahead, &sum.heavy),
                number(total(&sum.heavy) - total(&sum.light)),
            ),
        };
        if !sum.behind.is_empty() {
            text += &format!(
                "{} so {} {}",
                if sum.ahead.is_empty() {
                    ","
                } else {
                    ". That leaves nothing to spare,"
                },
                counting_more(&sum.behind, &sum.light),
                by_count(&sum.behind, "is safe", "are safe"),
            );
        }
        text + "."
    }

    fn clash(self, sum: &Sum) -> String {
        let (heavy, light) = (&sum.heavy, &sum.light);
        let places = |noun: &str| match sum.ahead.len() {
            0 => format!("no {noun}"),
            count => format!("only {}{}", spelled(count, noun), self.which(&sum.ahead)),
        };
        match (heavy.len(), light.len()) {
            (0, _) if is_counter(light) => "the board has too many mines".into(),
            (0, _) => format!("{} has too many mines", self.names(light, true)),
            (_, 0) => format!("{}, with {} left", self.need(heavy), places("tile")),
            _ => format!(
                "{} and {}, with {} for the rest",
                self.need(heavy),
                self.room(light),
                places("other tile")
            ),
        }
    }

    fn trial(self, terms: &[Term], safe: &[Tile], mined: &[Tile]) -> String {
        let outcome = [(safe, false), (mined, true)]
            .into_iter()
            .filter(|(tiles, _)| !tiles.is_empty())
            .map(|(tiles, mine)| {
                let one = by_count(tiles, "one ", "");
                format!("{one}{}", self.are(tiles, mine))
            })
            .join(", and ");
        let (opening, clues) = match terms.split_last() {
            Some((last, clues)) if last.clue.is_none() => (mines_left(last) + ". Try", clues),
            _ => ("try".into(), terms),
        };
        let clues = self.names(clues, true);
        format!("{opening} each way of placing mines that fits {clues}: every time, {outcome}.")
    }

    /// "tile is a mine", "two tiles are safe", to follow "its other".
    fn are(self, tiles: &[Tile], mine: bool) -> String {
        let verdict = match mine {
            true => by_count(tiles, "is a mine", "are mines"),
            false => by_count(tiles, "is safe", "are safe"),
        };
        format!("{}{} {verdict}", counted_tiles(tiles), self.which(tiles))
    }
}

fn is_counter(terms: &[Term]) -> bool {
    matches!(
        terms,
        [Term {
            clue: None,
            times: 1,
            ..
        }]
    )
}

fn total(terms: &[Term]) -> usize {
    terms
        .iter()
        .map(|term| term.times * term.needs as usize)
        .sum()
}

fn state(mine: bool) -> &'static str {
    if mine { "a mine" } else { "safe" }
}

fn by_count<T>(items: &[T], one: &'static str, several: &'static str) -> &'static str {
    if items.len() == 1 { one } else { several }
}

fn capitalized(mut text: String) -> String {
    text[..1].make_ascii_uppercase();
    text
}

/// "a", "a and b", "a, b and c".
fn listed(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<String> = items.collect();
    let last = items.pop().unwrap_or_default();
    match items.len() {
        0 => last,
        _ => format!("{} and {last}", items.join(", ")),
    }
}

/// "tile", "two tiles".
fn counted_tiles(tiles: &[Tile]) -> String {
    match tiles.len() {
        1 => "tile".into(),
        count => spelled(count, "tile"),
    }
}

/// "only one mine is left", "there are 45 mines left".
fn mines_left(counter: &Term) -> String {
    match counter.needs as usize {
        0 => "no mine is left".into(),
        1 => "only one mine is left".into(),
        left @ ..=12 => format!("only {} mines are left", number(left)),
        left => format!("there are {left} mines left"),
    }
}

fn number(count: usize) -> String {
    const WORDS: [&str; 13] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve",
    ];
    WORDS
        .get(count)
        .map_or_else(|| count.to_string(), |&word| word.into())
}

/// "one mine", "two mines".
fn spelled(count: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        number(count),
        if count == 1 { "" } else { "s" }
    )
}

/// "it", "both", "all three".
fn all_of(count: usize) -> String {
    match count {
        1 => "it".into(),
        2 => "both".into(),
        _ => format!("all {}", number(count)),
    }
}

fn all_mines(count: usize) -> String {
    format!(
        "{} {}",
        all_of(count),
        if count == 1 { "is a mine" } else { "are mines" }
    )
}
