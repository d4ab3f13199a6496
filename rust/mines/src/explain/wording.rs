//! Arguments in plain English.

use std::slice::from_ref;

use itertools::Itertools;

use super::grammar::*;
use super::line::{Line, Sum, Term};
use crate::graph::Tile;
use crate::phrases::kind_noun;

const LETTERS: usize = 26;

/// How tiles are spoken of. No sentence begins with a name, so none has to be capitalized.
#[derive(Clone, Copy)]
pub enum Voice<'c> {
    /// These clues are A, B, C and so on, and a picture shows the other tiles.
    Lettered(&'c [Tile]),
    /// Each tile is called by its name.
    Named(&'c dyn Fn(Tile) -> String),
}

/// The words for each line.
pub fn sentences(lines: &[Line], voice: Voice) -> Vec<String> {
    let is_supposed = matches!(lines[0], Line::Suppose { .. });
    let has_cases = lines.iter().any(|line| matches!(line, Line::Case { .. }));
    let is_concluded = |at| (lines[..at].iter()).any(|it| matches!(it, Line::Conclude { .. }));
    let sentence = |(at, line): (usize, &Line)| match line {
        &Line::Suppose { tile, mine } => {
            let tile = voice.tile(tile, "the marked tile");
            format!("Suppose {tile} is {}.", state(mine))
        }
        &Line::Case { tile, mine: true } => format!(
            "There are two cases. In the first, {} is a mine.",
            voice.tile(tile, "the outlined tile")
        ),
        &Line::Case { tile, mine: false } => format!(
            "In the second case, {} is safe.",
            voice.tile(tile, "that tile")
        ),
        Line::Follows(sum) if at == 0 => capitalized(voice.follows(sum)),
        Line::Follows(sum) if is_concluded(at) => format!("Now {}", voice.follows(sum)),
        Line::Follows(sum) => format!("Then {}", voice.follows(sum)),
        Line::Clash(sum) => format!("But then {}. That cannot be.", voice.clash(sum)),
        &Line::Conclude { tile, mine } => {
            let opening = match (is_supposed, has_cases) {
                (true, true) => "Neither case works, so the supposition was wrong:",
                (true, false) => "So the supposition was wrong:",
                (false, _) => "So whichever case holds,",
            };
            let tile = voice.tile(tile, "the marked tile");
            format!("{opening} {tile} is {}.", state(mine))
        }
        Line::Trial { terms, safe, mined } => capitalized(voice.trial(terms, safe, mined)),
    };
    lines.iter().enumerate().map(sentence).collect()
}

/// A total as a step takes it, and how that differs from counting the player's flags.
pub struct Recount {
    pub kind: Option<&'static str>,
    pub left: usize,
    pub unproved: usize,
    pub unflagged: usize,
}

/// `unproved` is the number of flags beside the step's clues that it cannot count.
pub fn flag_note(totals: impl Iterator<Item = Recount>, mut unproved: usize) -> String {
    let mut note = String::new();
    for total in totals.filter(|it| it.unproved != it.unflagged) {
        let name = total.kind.map_or("counter".into(), |it| {
            format!("total for the {}s", kind_noun(it))
        });
        let shown = (total.left + total.unflagged) as isize - total.unproved as isize;
        let reasons = [
            (total.unproved, "flag", ["is", "are"], "not proved"),
            (
                total.unflagged,
                "proved mine",
                ["has", "have"],
                "no flag yet",
            ),
        ];
        let reasons = reasons
            .iter()
            .filter(|it| it.0 > 0)
            .map(|&(count, noun, verb, rest)| {
                format!(
                    "{} {} {rest}",
                    spelled(count, noun),
                    verb[usize::from(count > 1)]
                )
            });
        note += &format!("The {name} shows {shown}, but {}. ", listed(reasons));
        unproved = unproved.saturating_sub(total.unproved);
    }
    match unproved {
        0 => note,
        1 => note + "One flag here is not proved, so it counts as a hidden tile. ",
        _ => {
            let flags = capitalized(spelled(unproved, "flag"));
            format!("{note}{flags} here are not proved, so they count as hidden tiles. ")
        }
    }
}

impl Voice<'_> {
    fn tile(self, tile: Tile, in_picture: &str) -> String {
        match self {
            Self::Lettered(_) => in_picture.into(),
            Self::Named(name) => name(tile),
        }
    }

    /// Says which tiles were just spoken of, unless a picture does.
    fn which(self, tiles: &[Tile]) -> String {
        match self {
            Self::Lettered(_) => String::new(),
            Self::Named(_) => format!(
                " ({})",
                listed(tiles.iter().map(|&tile| self.tile(tile, "")))
            ),
        }
    }

    /// "A (2) and B (1)" at first, and "A and B" after that.
    fn names(self, terms: &[Term], is_first: bool) -> String {
        self.names_with("and", terms, is_first)
    }

    fn names_with(self, joint: &str, terms: &[Term], is_first: bool) -> String {
        let clues = terms.iter().filter(|term| term.clue.is_some()).count();
        let is_crowd = clues > 1 && matches!(self, Self::Lettered(all) if all.len() > LETTERS);
        let named = terms.iter().filter(|it| !is_crowd || it.clue.is_none());
        let crowd = is_crowd.then(|| format!("these {clues} clues"));
        listed_with(
            joint,
            crowd.into_iter().chain(named.map(|term| {
                let name = match (term.clue, self) {
                    (None, _) => noun(term).map_or("the counter".into(), |it| format!("the {it}s")),
                    (Some(clue), Self::Named(name)) => {
                        format!("the {} at {}", term.value, name(clue))
                    }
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
                match is_first && term.times > 1 {
                    true => name + " counted twice",
                    false => name,
                }
            })),
        )
    }

    /// "A (3) needs two more mines". The tiles of several must not overlap.
    fn need(self, terms: &[Term]) -> String {
        let noun = if has_some(terms) { "more mine" } else { "mine" };
        let (names, mines) = (self.names(terms, true), spelled(total(terms), noun));
        match terms {
            [term] if term.clue.is_none() => mines_left(term, ""),
            [_] => format!("{names} needs {mines}"),
            _ => format!("{names} have no undecided tile in common, and need {mines} in all"),
        }
    }

    /// "C (2) has room for only two".
    fn room(self, terms: &[Term]) -> String {
        match terms {
            [term] if term.clue.is_none() => mines_left(term, "only "),
            _ => format!("{} {}", self.names(terms, true), has_room(terms)),
        }
    }

    /// "beside A or B", "among the darts".
    fn places(self, terms: &[Term], is_first: bool) -> String {
        let (clues, kinds) = terms.split_at(terms.partition_point(|term| term.clue.is_some()));
        let places = [("beside", clues), ("among", kinds)].into_iter();
        let place = |(word, terms)| format!("{word} {}", self.names_with("or", terms, is_first));
        places.filter(|it| !it.1.is_empty()).map(place).join(" or ")
    }

    /// "the two tiles beside A but not beside B or C", "the dart away from A".
    fn only_of(self, tiles: &[Tile], own: &[Term], others: &[Term]) -> String {
        match own {
            [Term { clue: None, .. }] if others.iter().all(|it| it.clue.is_some()) => {
                let (named, others) = (self.tiles_of(tiles, own), self.names(others, false));
                format!("the {named} away from {others}")
            }
            _ => {
                let (few, which) = (the_few(tiles, "tile"), self.which(tiles));
                let [own, others] = [own, others].map(|terms| self.places(terms, false));
                format!("the {few}{which} {own} but not {others}")
            }
        }
    }

    /// "two tiles (4 and 5) of A", "dart".
    fn tiles_of(self, tiles: &[Tile], terms: &[Term]) -> String {
        let which = self.which(tiles);
        match terms {
            [term] if term.clue.is_none() => the_few(tiles, &tile_noun(term)) + &which,
            _ => format!(
                "{}{which} of {}",
                the_few(tiles, "tile"),
                self.names(terms, false)
            ),
        }
    }

    fn follows(self, sum: &Sum) -> String {
        match (&sum.heavy[..], &sum.light[..]) {
            ([term], []) => self.full(term, &sum.ahead),
            ([], [term]) => self.satisfied(term, &sum.behind),
            (heavy, light)
                if sum.overlaps
                    && (is_counter(heavy) || is_counter(light))
                    && sum.terms().all(|term| term.times == 1) =>
            {
                self.against_counter(sum)
            }
            _ if sum.overlaps => self.overlapping(sum),
            ([Term { clue: Some(_), .. }], [Term { clue: Some(_), .. }]) => self.two_clues(sum),
            _ => self.side_by_side(sum),
        }
    }

    fn full(self, term: &Term, tiles: &[Tile]) -> String {
        let (which, all) = (self.which(tiles), all_mines(tiles.len()));
        let (need, left) = (self.need(from_ref(term)), spelled(tiles.len(), "tile"));
        match term.clue {
            None => format!(
                "{need}, with just {left}{which} to hold {}, so {all}.",
                by_count(tiles, "it", "them")
            ),
            Some(_) => format!("{need} and has only {left} left{which}, so {all}."),
        }
    }

    fn satisfied(self, term: &Term, tiles: &[Tile]) -> String {
        let (name, safe) = (self.names(from_ref(term), true), self.are(tiles, false));
        match (term.clue, term.value) {
            (None, _) => format!(
                "{}, so the other {} {}.",
                mines_left(term, ""),
                self.tiles_of(tiles, from_ref(term)),
                verdict(tiles, false)
            ),
            (_, 0) => format!("{name} touches no mine, so its {safe}."),
            (_, 1) => format!("{name} has its mine, so its other {safe}."),
            (_, value) => {
                let all = all_of(value);
                format!("{name} has {all} of its mines, so its other {safe}.")
            }
        }
    }

    fn two_clues(self, sum: &Sum) -> String {
        let (heavy, light) = (&sum.heavy, &sum.light);
        let (need, room, other) = (self.need(heavy), self.room(light), self.names(light, false));
        let (tiles, shared) = (
            by_count(&sum.shared, "tile", "tiles"),
            self.which(&sum.shared),
        );
        let safe = self.are(&sum.behind, false);
        if sum.ahead.is_empty() {
            return format!(
                "{need}, which must be on the {tiles}{shared} that it shares with {}. \
                 That is all that {other} can take, so its other {safe}.",
                self.names(light, true)
            );
        }
        let first = format!(
            "{need}, and {room} on the {tiles}{shared} that they share. So the other {} {}.",
            self.tiles_of(&sum.ahead, heavy),
            verdict(&sum.ahead, true),
        );
        match sum.behind.len() {
            0 => first,
            _ => format!("{first} The shared {tiles} must then fill {other}, so its other {safe}."),
        }
    }

    /// Constraints on each side that have no tile in common with each other.
    fn side_by_side(self, sum: &Sum) -> String {
        let (heavy, light) = (&sum.heavy[..], &sum.light[..]);
        let (need, room) = (self.need(heavy), self.room(light));
        let safe = self.only_of(&sum.behind, light, heavy) + " " + verdict(&sum.behind, false);
        if is_counter(light) {
            return format!("{need}. {}, so {safe}.", capitalized(room));
        }
        if sum.ahead.is_empty() {
            let each = if total(heavy) == 1 { "It" } else { "Each" };
            let limit = match light {
                [Term { clue: None, .. }] => format!("and {room}"),
                _ => format!("which {}", has_room(light)),
            };
            let places = self.places(light, true);
            return format!("{need}. {each} must be {places}, {limit}. So {safe}.");
        }
        let mined = self.only_of(&sum.ahead, heavy, light) + " " + verdict(&sum.ahead, true);
        let (room, lacking) = (capitalized(room), number(sum.ahead.len()));
        let first = format!("{need}. {room}, which leaves {lacking}. So {mined}.");
        let (rest, mut filled) = (number(total(light)), self.names(light, false));
        if matches!(light, [Term { kind: Some(_), .. }]) {
            filled = format!("the total for {filled}");
        }
        match sum.behind.len() {
            0 => first,
            _ => format!("{first} The other {rest} must fill {filled}, so {safe}."),
        }
    }

    /// Clues that overlap, against the counter.
    fn against_counter(self, sum: &Sum) -> String {
        let touching = |tiles: &[Tile], how_many: &str, mine| {
            let (few, which) = (the_few(tiles, "tile"), self.which(tiles));
            let (touch, are) = (by_count(tiles, "touches", "touch"), verdict(tiles, mine));
            format!("the {few}{which} that {touch} {how_many} of them {are}")
        };
        let (premises, several, none) = match is_counter(&sum.light) {
            true => {
                let (names, mines) = (self.names(&sum.heavy, true), total(&sum.heavy));
                let (mines, left) = (spelled(mines, "mine"), self.room(&sum.light));
                let words = format!(
                    "{names} need {mines} in all, but {left}. That is just enough if every mine \
                     serves as many of them as it can"
                );
                (words, (&sum.ahead, true), (&sum.behind, false))
            }
            false => {
                let (left, room) = (self.need(&sum.heavy), self.room(&sum.light));
                let words = format!(
                    "{left}, and {room}. All the mines fit only if none counts for two of these clues"
                );
                (words, (&sum.behind, false), (&sum.ahead, true))
            }
        };
        let findings = [(several, "several"), (none, "none")].into_iter();
        let mut findings = (findings.filter(|((tiles, _), _)| !tiles.is_empty()))
            .map(|((tiles, mine), how_many)| touching(tiles, how_many, mine));
        format!("{premises}. So {}.", findings.join(", and "))
    }

    fn overlapping(self, sum: &Sum) -> String {
        let (need, room) = (total(&sum.heavy), total(&sum.light));
        let mut text = format!(
            "make two sums, in which a mine counts once for each clue or total that it belongs to. \
             The first, of {}, must come to {}. The second, of {}, must come to {}.",
            self.names(&sum.heavy, true),
            number(need),
            self.names(&sum.light, true),
            number(room),
        );
        let adding = |tiles: &[Tile], sum: &str| {
            let (few, which) = (the_few(tiles, "tile"), self.which(tiles));
            let add = by_count(tiles, "adds", "add");
            format!("the {few}{which} that {add} more to the {sum}")
        };
        text += &match sum.ahead.len() {
            0 => " The sums are equal, and no mine could add more to the first".into(),
            _ => format!(
                " The first can be {} ahead only if {} {}",
                number(need - room),
                adding(&sum.ahead, "first"),
                verdict(&sum.ahead, true),
            ),
        };
        if !sum.behind.is_empty() {
            let joint = if sum.ahead.is_empty() {
                ". So"
            } else {
                ", and"
            };
            let (tiles, safe) = (adding(&sum.behind, "second"), verdict(&sum.behind, false));
            text += &format!("{joint} {tiles} {safe}");
        }
        text + "."
    }

    fn clash(self, sum: &Sum) -> String {
        let (heavy, light) = (&sum.heavy[..], &sum.light[..]);
        let places = |noun: &str| match sum.ahead.len() {
            0 => format!("no {noun}"),
            count => format!("only {}{}", spelled(count, noun), self.which(&sum.ahead)),
        };
        match (heavy, light) {
            ([], _) if is_counter(light) => "the board has too many mines".into(),
            ([], [Term { clue: None, .. }]) => {
                format!("{} have too many mines", self.names(light, true))
            }
            ([], _) => format!("{} has too many mines", self.names(light, true)),
            ([Term { clue: None, .. }], []) => {
                let them = if total(heavy) == 1 { "it" } else { "them" };
                format!(
                    "{}, with {} to hold {them}",
                    self.need(heavy),
                    places("tile")
                )
            }
            (_, []) => format!("{} and has {} left", self.need(heavy), places("tile")),
            _ if is_counter(light) => format!("{}, and {}", self.need(heavy), self.room(light)),
            _ => {
                let (need, room) = (self.need(heavy), capitalized(self.room(light)));
                let (own, others) = (self.places(heavy, false), self.places(light, false));
                let (tiles, are) = (
                    places("tile"),
                    if sum.ahead.len() > 1 { "are" } else { "is" },
                );
                match is_counter(heavy) {
                    true => format!("{need}. {room}, and {tiles} {are} not {others}"),
                    false => format!("{need}. {room}, and {tiles} {are} {own} but not {others}"),
                }
            }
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
        let (clues, totals) = terms.split_at(terms.partition_point(|term| term.clue.is_some()));
        let opening = match listed(totals.iter().map(|total| mines_left(total, ""))) {
            left if left.is_empty() => "try".into(),
            left => left + ". Try",
        };
        let clues = self.names(clues, true);
        format!("{opening} each way of placing mines that fits {clues}: every time, {outcome}.")
    }

    /// "tile is a mine", "two tiles are safe", to follow "its other".
    fn are(self, tiles: &[Tile], mine: bool) -> String {
        let (few, which) = (the_few(tiles, "tile"), self.which(tiles));
        format!("{few}{which} {}", verdict(tiles, mine))
    }
}

fn is_counter(terms: &[Term]) -> bool {
    matches!(terms, [term] if term.clue.is_none() && term.kind.is_none())
}

/// Whether one of these clues has a mine already.
fn has_some(terms: &[Term]) -> bool {
    (terms.iter()).any(|term| term.clue.is_some() && term.needs < term.value as isize)
}

/// "has room for only two more", "together have room for none".
fn has_room(terms: &[Term]) -> String {
    let has = by_count(terms, "has", "together have");
    match total(terms) {
        0 => format!("{has} room for none"),
        mines if has_some(terms) => format!("{has} room for only {} more", number(mines)),
        mines => format!("{has} room for only {}", number(mines)),
    }
}

/// "dart", if it is a kind's total.
fn noun(term: &Term) -> Option<String> {
    term.kind.map(kind_noun)
}

fn tile_noun(term: &Term) -> String {
    noun(term).unwrap_or("tile".into())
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

fn verdict(tiles: &[Tile], mine: bool) -> &'static str {
    match mine {
        true => by_count(tiles, "is a mine", "are mines"),
        false => by_count(tiles, "is safe", "are safe"),
    }
}

/// "only one mine is left", "two mines would be left among the darts".
fn mines_left(total: &Term, only: &str) -> String {
    let left = total.needs as usize;
    let verb = match (total.is_supposed, left) {
        (true, _) => "would be",
        (_, ..=1) => "is",
        _ => "are",
    };
    let among = noun(total).map_or(String::new(), |noun| format!(" among the {noun}s"));
    match left {
        0 => format!("no mine {verb} left{among}"),
        1..=12 => format!("{only}{} {verb} left{among}", spelled(left, "mine")),
        _ => format!("there {verb} {only}{left} mines left{among}"),
    }
}
