//! The lines of a frame or a table, in ASCII, box drawing or Markdown.

use super::labels::Header;
use super::lines::{BAR, Line, characters, words};
use crate::text::number;

const DASHES: [char; 2] = ['-', '_'];

/// A line that is drawn across the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Certain,
    /// It may also be a row of tiles.
    Possible,
}

/// For each line, whether it is a rule.
pub fn rules(lines: &[Line]) -> Vec<Option<Rule>> {
    let written: Vec<&Line> = lines.iter().filter(|line| !line.is_blank()).collect();
    let ([first, second, .., last], true) = (&written[..], lines.iter().any(is_strokes)) else {
        return vec![None; lines.len()];
    };
    let others: Vec<&Line> = written
        .iter()
        .copied()
        .filter(|it| !is_strokes(it))
        .collect();
    let has_bars = others.iter().any(|line| line.text.contains(BAR));
    let are_tiles_apart = are_tiles_apart(&others);
    let has_minus = |line: &&Line| words(&line.text).any(|word| word.text == "-1");
    let is_dash_a_minus = are_tiles_apart && others.iter().any(has_minus);
    let may_be_markdown = is_strokes(second)
        && words(&second.text).nth(1).is_some()
        && (second.text.split(BAR)).all(|cell| words(cell).nth(1).is_none())
        && !(lines.iter()).any(|it| it.number != second.number && is_drawn(it));
    let is_markdown = |line: &Line| may_be_markdown && line.number == second.number;

    // Dashes in a row are written as its other tiles are.
    let is_certain = |line: &Line| {
        let has_only_runs = words(&line.text).all(|word| word.place.len() > 1);
        is_drawn(line)
            || is_dash_a_minus
            || (has_bars && !line.text.contains(BAR))
            || (has_only_runs && (are_tiles_apart || is_markdown(line)))
    };
    let is_doubtful = |line: &Line| is_strokes(line) && !is_certain(line);
    let is_underlined = is_doubtful(second) && Header::parse(first).is_some();
    let may_be_frame = (is_underlined || (is_doubtful(first) && is_doubtful(last)))
        && !others.iter().any(|line| line.text.contains(DASHES));

    // Python's tabulate sets its columns two spaces apart, between rules with a dash for each.
    let may_be_table = first.text == last.text && first.text.contains("-  -") && is_doubtful(first);
    let is_end = |line: &Line| [first.number, last.number].contains(&line.number);

    let rule = |line: &Line| {
        if !is_strokes(line) {
            // Markdown needs a header, so people leave it empty.
            let is_header = may_be_markdown && line.number == first.number;
            (is_header && words(&line.text).next().is_none()).then_some(Rule::Possible)
        } else if is_certain(line) {
            Some(Rule::Certain)
        } else {
            let may_be_rule = may_be_frame || (may_be_table && is_end(line));
            (is_markdown(line) || may_be_rule).then_some(Rule::Possible)
        }
    };
    lines.iter().map(rule).collect()
}

/// Whether it is part of a line, and never a tile.
fn is_drawing(sign: char) -> bool {
    matches!(sign, '+' | '=' | ':' | '\u{2500}'..='\u{257f}')
}

/// Whether all its signs, and at least one, could be part of a rule.
fn is_strokes(line: &Line) -> bool {
    let is_stroke = |sign| is_drawing(sign) || DASHES.contains(&sign);
    characters(&line.text).all(|it| it.text.contains(is_stroke)) && line.text.contains(is_stroke)
}

fn is_drawn(line: &Line) -> bool {
    is_strokes(line) && line.text.contains(is_drawing)
}

/// Whether most signs stand alone.
fn are_tiles_apart(lines: &[&Line]) -> bool {
    let (mut alone, mut joined) = (0, 0);
    for line in lines {
        let has_several = words(&line.text).nth(1).is_some();
        for word in words(&line.text) {
            match has_several && (word.place.len() == 1 || word.text == "-1") {
                true => alone += 1,
                false => joined += word.place.len(),
            }
        }
    }
    alone > joined
}

/// If each cell between bars may be one tile or label, the lines with commas in place of the bars.
pub fn as_cells(lines: &[Line]) -> Option<Vec<Line>> {
    let rows = || lines.iter().filter(|line| line.text.contains(BAR));
    let is_cell = |cell: &str| {
        let cell = content(cell);
        cell.chars().nth(1).is_none() || cell == "-1" || number::<u32>(cell).is_some()
    };
    let is_row = |line: &Line| line.text.split(BAR).all(is_cell) || Header::parse(line).is_some();
    // Column labels may stand above the frame.
    let framed = || rows().filter(|line| Header::parse(line).is_none());
    let has_left = framed().all(|line| line.text.trim_start().starts_with(BAR));
    let has_right = framed().all(|line| line.text.trim_end().ends_with(BAR));
    let with_commas = |line: &Line| {
        let text = line.text.trim();
        let text = text.strip_prefix(BAR).filter(|_| has_left).unwrap_or(text);
        let text = text.strip_suffix(BAR).filter(|_| has_right).unwrap_or(text);
        let cells: Vec<&str> = text.split(BAR).map(content).collect();
        Line::new(line.number, cells.join(","))
    };
    rows()
        .all(is_row)
        .then(|| lines.iter().map(with_commas).collect())
}

/// Without Markdown's marks for bold.
fn content(cell: &str) -> &str {
    let cell = cell.trim();
    let bold = cell.strip_prefix("**").and_then(|it| it.strip_suffix("**"));
    bold.filter(|it| !it.is_empty() && !it.contains('*'))
        .unwrap_or(cell)
}
