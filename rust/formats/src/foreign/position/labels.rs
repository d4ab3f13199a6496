//! The numbers or letters that name a position's rows and columns.
//!
//! Labels are never mistaken for clues, since no position has clues that count up along a whole
//! edge: the last one has no covered neighbor that the one before it lacks, so it cannot be higher.

use std::ops::Range;

use penrose_mines::{Budget, Result};

use super::lines::{BAR, Line, SEPARATORS, Word, characters, words};
use crate::text::number;

/// Where labels touch the tiles or each other, fewer than this may as well be a slip in the clues.
const MIN_TOUCHING: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scheme {
    FromZero,
    FromOne,
    Letters,
}

impl Scheme {
    const ALL: [Self; 3] = [Self::FromZero, Self::FromOne, Self::Letters];

    fn has_at(self, index: usize, word: &str) -> bool {
        if word.len() > 13 {
            return false;
        }
        let word = word.to_ascii_lowercase();
        if self == Self::Letters {
            // After z comes aa, as in a spreadsheet.
            let place = word.bytes().try_fold(0, |place, letter| {
                let is_letter = letter.is_ascii_lowercase();
                is_letter.then(|| place * 26 + u64::from(letter - b'a') + 1)
            });
            return place == Some(index as u64 + 1);
        }
        let wanted = index + usize::from(self == Self::FromOne);
        let digits = ["row", "column", "col", "r", "c"]
            .iter()
            .find_map(|name| word.strip_prefix(name).filter(|rest| !rest.is_empty()))
            .unwrap_or(&word);
        match digits.parse::<char>() {
            Ok('🔟') => wanted == 10,
            // With room for one character, 9 is followed by 0 or by A.
            Ok(digit) => (digit.to_digit(36))
                .is_some_and(|digit| [wanted, wanted % 10].contains(&(digit as usize))),
            Err(_) => number(digits) == Some(wanted),
        }
    }
}

/// A line of column labels.
pub struct Header {
    pub line: usize,
    /// Where each label stands in the line.
    pub places: Vec<Range<usize>>,
    /// Whether its first label, a 0, may only fill the corner above the rows' labels.
    pub may_start_in_corner: bool,
    /// Whether some other word fills that corner.
    has_corner: bool,
    is_touching: bool,
}

impl Header {
    pub fn parse(line: &Line) -> Option<Self> {
        [false, true].into_iter().find_map(|has_corner| {
            let skipped = usize::from(has_corner);
            let (scheme, places, is_touching) = match counting(words(&line.text).skip(skipped)) {
                Some((scheme, places)) => (scheme, places, false),
                None => {
                    let (scheme, places) = counting(characters(&line.text).skip(skipped))?;
                    (scheme, places, scheme != Scheme::Letters)
                }
            };
            Some(Self {
                line: line.number,
                places,
                may_start_in_corner: scheme == Scheme::FromZero && !has_corner,
                has_corner,
                is_touching,
            })
        })
    }

    fn stands_alone(&self) -> bool {
        !self.has_corner && (!self.is_touching || self.places.len() >= MIN_TOUCHING)
    }
}

fn counting<'t>(
    words: impl Iterator<Item = Word<'t>> + Clone,
) -> Option<(Scheme, Vec<Range<usize>>)> {
    let fits = |scheme: &Scheme| {
        (words.clone().enumerate()).all(|(at, word)| scheme.has_at(at, word.text))
    };
    let scheme = Scheme::ALL.into_iter().find(fits)?;
    let places: Vec<_> = words.map(|word| word.place).collect();
    (places.len() > 1).then_some((scheme, places))
}

#[derive(Default)]
pub struct Labels {
    pub header: Option<Header>,
    pub has_rows: bool,
}

/// Removes the lines of column labels, and turns the rows' labels into bars, as if they were a frame.
pub fn take(lines: &mut Vec<Line>, budget: &mut Budget) -> Result<Labels> {
    let mut written: Vec<&Line> = lines.iter().filter(|line| !line.is_blank()).collect();
    let mut start = 0;
    // Labels of two digits may be written downward, with the tens in a line of their own.
    if let [tens, units, ..] = written[..]
        && characters(&tens.text).all(|digit| number::<u8>(digit.text).is_some())
        && Header::parse(units).is_some_and(|header| header.places.len() >= 10)
    {
        start = written.remove(0).number + 1;
    }
    let [first, .., last] = written[..] else {
        return Ok(Labels::default());
    };
    let mut ends = [first, last].map(|line| Header::parse(line).filter(|_| written.len() > 2));
    // A corner and two labels may also be two tiles and their row's label.
    if ends.iter().flatten().any(|header| !header.has_corner) {
        ends = ends.map(|end| end.filter(|header| !header.has_corner));
    }
    budget.check()?;

    let signs = |line| characters(line).map(|sign| sign.text);
    let is_repeated = signs(&first.text).eq(signs(&last.text));
    // A line that looks like column labels is taken for them if the other lines allow it.
    let choices = [
        [true, is_repeated],
        [true, false],
        [false, true],
        [false, false],
    ];
    let labeled = choices.into_iter().find_map(|are_labels @ [top, bottom]| {
        let (mut columns, mut has_corner) = (0, false);
        for (end, _) in ends.iter().zip(are_labels).filter(|it| it.1) {
            let header = end.as_ref()?;
            (columns, has_corner) = (header.places.len(), has_corner || header.has_corner);
        }
        let rows = &written[usize::from(top)..written.len() - usize::from(bottom)];
        let [left, right] = [Side::Left, Side::Right].map(|side| side.labels(rows, columns));
        let sides = usize::from(left.is_some()) + usize::from(right.is_some());
        let leaves_tiles = || (rows.iter()).any(|row| signs(&row.text).nth(sides + 1).is_some());
        let is_labeled = sides > 0 && (left.is_some() || !has_corner) && leaves_tiles();
        is_labeled.then_some((are_labels, [left, right]))
    });
    budget.check()?;
    let has_rows = labeled.is_some();
    let (are_labels, sides) = labeled.unwrap_or_else(|| {
        let alone = |end: &Option<Header>| end.as_ref().is_some_and(Header::stands_alone);
        (ends.each_ref().map(alone), [None, None])
    });
    for (end, is_labels) in ends.iter_mut().zip(are_labels) {
        end.take_if(|_| !is_labels);
    }
    let [top, bottom] = ends.each_ref().map(|end| end.as_ref().map(|it| it.line));
    let between = top.map_or(start, |top| top + 1)..bottom.unwrap_or(usize::MAX);
    lines.retain(|line| between.contains(&line.number) && !(has_rows && line.is_blank()));
    for (side, places) in [Side::Left, Side::Right].into_iter().zip(sides) {
        for (line, place) in lines.iter_mut().zip(places.into_iter().flatten()) {
            budget.spend(1 + line.text.len() / 16)?;
            side.cover(line, place);
        }
    }
    let header = ends.into_iter().flatten().next();
    Ok(Labels { header, has_rows })
}

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

impl Side {
    fn outermost<'t>(self, mut words: impl Iterator<Item = Word<'t>>) -> Option<Word<'t>> {
        match self {
            Self::Left => words.next(),
            Self::Right => words.last(),
        }
    }

    /// Where each row has its label, if they count up or down. `others` is the number of columns
    /// that have one.
    fn labels(self, rows: &[&Line], others: usize) -> Option<Vec<Range<usize>>> {
        let count = Some(rows.len()).filter(|&count| count > 1)?;
        let find = |scheme: Scheme, is_upward: bool, is_touching: bool| {
            let places = rows.iter().enumerate().map(|(at, row)| {
                let word = self.outermost(words(&row.text))?;
                let Word { text, place } = match is_touching && word.text != "-1" {
                    true => self.outermost(characters(&row.text))?,
                    false => word,
                };
                let text = text.strip_suffix([':', ')', '.']).unwrap_or(text);
                let index = if is_upward { count - 1 - at } else { at };
                scheme.has_at(index, text).then_some(place)
            });
            places.collect::<Option<Vec<_>>>()
        };
        Scheme::ALL.into_iter().find_map(|scheme| {
            let may_touch = scheme == Scheme::Letters || count + others >= MIN_TOUCHING;
            [false, may_touch].into_iter().find_map(|is_touching| {
                find(scheme, false, is_touching).or_else(|| find(scheme, true, is_touching))
            })
        })
    }

    /// Writes bars over a label, all that is outside it, and the separator that ends its cell.
    fn cover(self, line: &mut Line, label: Range<usize>) {
        let mut signs: Vec<char> = line.text.chars().collect();
        let is_written = |at: &usize| signs[*at] != ' ';
        let is_separator = |at: &usize| SEPARATORS.contains(&signs[*at]);
        let covered = match self {
            Self::Left => {
                let next = (label.end..signs.len()).find(is_written);
                0..next.filter(is_separator).map_or(label.end, |at| at + 1)
            }
            Self::Right => {
                let next = (0..label.start).rfind(is_written);
                next.filter(is_separator).unwrap_or(label.start)..signs.len()
            }
        };
        signs[covered].fill(BAR);
        line.text = signs.into_iter().collect();
    }
}
