//! Lists and arrays as Python, JSON and NumPy print them. Brackets end their rows, and lines do not.

use penrose_mines::phrases::counted;
use penrose_mines::{Budget, Error, Result, ensure};

use super::lines::{Line, is_filler};
use super::numbers;

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

pub struct List {
    /// A line for each row.
    pub rows: Vec<Line>,
    /// `None` if each row is one string.
    pub width: Option<usize>,
}

/// `None` if the text does not begin as a list does.
pub fn read(lines: &[Line], budget: &mut Budget) -> Result<Option<List>> {
    let is_output = |line: &&Line| !line.is_blank() && !line.text.starts_with(">>>");
    let mut lines = lines.iter().filter(is_output);
    // As in `view = np.array(`.
    let is_name = |sign: char| sign.is_ascii_alphanumeric() || "_.=( \t".contains(sign);
    let Some(first) = lines.next() else {
        return Ok(None);
    };
    let opening = first.text.trim_start_matches(is_name);
    if !opening.starts_with('[') {
        return Ok(None);
    }
    let mut reader = Reader::default();
    reader.line(opening, first.number, budget)?;
    for line in lines {
        reader.line(&line.text, line.number, budget)?;
    }
    reader.finish().map(Some)
}

#[derive(Default)]
struct Reader {
    rows: Vec<Line>,
    width: Option<usize>,
    /// The signs of the row that is being read.
    signs: Vec<char>,
    depth: usize,
    /// Whether the items are whole rows, and in how many brackets they stand. All are alike.
    kind: Option<(bool, usize)>,
    /// What follows the list, such as `dtype=int8)`.
    tail: String,
}

impl Reader {
    fn line(&mut self, text: &str, number: usize, budget: &mut Budget) -> Result<()> {
        let mut rest = text.trim_start_matches(is_filler);
        while let Some(first) = rest.chars().next() {
            budget.spend(1)?;
            let after = &rest[first.len_utf8()..];
            rest = if first == '[' {
                self.open(number)?;
                after
            } else if self.depth == 0 {
                self.tail.push(first);
                after
            } else if first == ']' {
                self.close(number)?;
                after
            } else if let Some((item, after)) = rest
                .strip_prefix(QUOTES)
                .and_then(|it| it.split_once(QUOTES))
            {
                self.item(item, item.chars().nth(1).is_some() && item != "-1", number)?;
                after
            } else {
                let end = rest.find(|sign| is_filler(sign) || sign == '[' || sign == ']');
                let (item, after) = rest.split_at(end.unwrap_or(rest.len()));
                self.item(item, false, number)?;
                after
            }
            .trim_start_matches(is_filler);
        }
        Ok(())
    }

    fn open(&mut self, number: usize) -> Result<()> {
        // Rows that are printed one by one have no brackets around them all.
        let may_go_on = self.tail.is_empty() && self.kind.is_none_or(|kind| kind == (false, 1));
        ensure!(
            self.depth > 0 || may_go_on,
            "line {number} begins a second list; give one position at a time"
        );
        ensure!(
            self.depth < 2,
            "line {number}: this list has three dimensions; give one position, as a list of rows"
        );
        self.depth += 1;
        Ok(())
    }

    fn item(&mut self, item: &str, is_row: bool, number: usize) -> Result<()> {
        match item {
            _ if is_row => self.rows.push(Line::new(number, item.into())),
            "" => self.signs.push(' '),
            _ => self.signs.push(numbers::sign(item, number)?),
        }
        let kind = (is_row, self.depth);
        ensure!(
            *self.kind.get_or_insert(kind) == kind,
            "line {number}: this list mixes rows and tiles"
        );
        Ok(())
    }

    fn close(&mut self, number: usize) -> Result<()> {
        self.depth -= 1;
        if let tiles @ 1.. = self.signs.len() {
            let width = *self.width.get_or_insert(tiles);
            ensure!(
                tiles == width,
                "line {number}: row {} of the list has {}, but its first has {width}",
                self.rows.len() + 1,
                counted(tiles, "tile")
            );
            let cells = self.signs.drain(..).flat_map(|sign| [',', sign]);
            self.rows.push(Line::new(number, cells.skip(1).collect()));
        }
        Ok(())
    }

    fn finish(self) -> Result<List> {
        let fault = if self.depth > 0 {
            "this list is cut short: a ] is missing"
        } else if !(self.tail.is_empty() || self.tail.ends_with(')')) {
            "there is more text after this list"
        } else if self.rows.is_empty() {
            "there is no position in this list"
        } else if self.rows.len() == 1 && self.kind == Some((false, 1)) {
            "a flat list does not tell where its rows end; print view.reshape(height, width)"
        } else {
            return Ok(List {
                rows: self.rows,
                width: self.width,
            });
        };
        Err(Error::Invalid(fault.into()))
    }
}
