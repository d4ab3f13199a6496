//! From lines with labels or a frame to the grids that they may show.

use std::ops::Range;

use penrose_mines::phrases::counted;
use penrose_mines::{Budget, Error, Result, ensure};

use super::choice::Reading;
use super::frame::{self, Rule};
use super::labels::{self, Header};
use super::lines::{BAR, Line, MAX_BYTES, SEPARATORS, characters, words};
use super::rows::Grid;
use super::symbol::Symbol;
use super::{list, numbers, typed};

/// Every reading that is well formed, or else what is wrong with the plainest.
pub fn readings(lines: &[Line], budget: &mut Budget) -> Result<Vec<Reading>> {
    let lines = labeled_block(lines, budget)?.unwrap_or(lines);
    if let Some(list::List { rows, width }) = list::read(lines, budget)? {
        let grid = typed::read(&rows, budget)?;
        check_rows(&grid, &rows)?;
        ensure!(
            width.is_none_or(|width| width == grid.width),
            "this list has empty items beside hidden tiles; write 0 or ? in them"
        );
        return Ok(vec![Reading::new(grid, "")]);
    }
    let rules = frame::rules(lines);
    let as_rows = without_rules(lines, &rules, |rule| rule == Rule::Certain);
    let as_rows = unruled(as_rows, budget);
    let Some(doubtful) = rules.iter().position(|&rule| rule == Some(Rule::Possible)) else {
        return as_rows;
    };
    let as_frame = unruled(without_rules(lines, &rules, |_| true), budget);
    budget.check()?;
    match (as_rows, as_frame) {
        (Ok(mut all), Ok(mut framed)) => {
            for (readings, role) in [(&mut all, "a row"), (&mut framed, "part of a frame")] {
                let choice = format!("line {} is {role}", lines[doubtful].number);
                (readings.iter_mut()).for_each(|it| it.choices.push(choice.clone()));
            }
            all.append(&mut framed);
            Ok(all)
        }
        (Ok(only), _) | (_, Ok(only)) => Ok(only),
        (_, Err(error)) => Err(error),
    }
}

/// Among sentences, such as those that `penrose analyze` prints, the lines of the one board that has
/// labels on both axes. Without those, a sentence could be a mistyped row.
fn labeled_block<'l>(lines: &'l [Line], budget: &mut Budget) -> Result<Option<&'l [Line]>> {
    if !lines.iter().any(Line::is_sentence) {
        return Ok(None);
    }
    let mut found = None;
    for block in lines.split(Line::is_sentence) {
        budget.spend(1 + block.len())?;
        let mut rows = without_rules(block, &frame::rules(block), |_| true);
        let labels = labels::take(&mut rows, budget)?;
        if let Some(Header { line, .. }) = labels.header.filter(|_| labels.has_rows) {
            ensure!(
                found.replace(block).is_none(),
                "line {line} begins a second board; give one position at a time"
            );
        }
    }
    Ok(found)
}

fn without_rules(lines: &[Line], rules: &[Option<Rule>], goes: fn(Rule) -> bool) -> Vec<Line> {
    let kept = lines.iter().zip(rules).filter(|it| !it.1.is_some_and(goes));
    kept.map(|(line, _)| line.unquoted()).collect()
}

fn unruled(mut lines: Vec<Line>, budget: &mut Budget) -> Result<Vec<Reading>> {
    let has_bars = lines.iter().any(|line| line.text.contains(BAR));
    lines.retain(|line| !(has_bars && line.is_blank()));
    let mut unlabeled = |mut lines: Vec<Line>| {
        numbers::drop_decimals(&mut lines, budget)?;
        labels::take(&mut lines, budget).map(|labels| (lines, labels))
    };
    let table = has_bars.then(|| frame::as_cells(&lines)).flatten();
    let (mut lines, labels) = match table.map(&mut unlabeled).transpose()? {
        // With one cell to a row, the bars were only a frame.
        Some(table) if has_cells(&table.0) => table,
        _ => unlabeled(lines)?,
    };
    numbers::to_signs(&mut lines, budget)?;
    let is_each_line_a_row = has_bars || labels.has_rows;
    let readings = match &labels.header {
        Some(header) => {
            let grid = under_header(&lines, header, budget)?;
            vec![Reading::new(grid, "")]
        }
        None if is_each_line_a_row => between_bars(&lines, budget)?,
        None => return Ok(vec![Reading::new(typed::read(&lines, budget)?, "")]),
    };
    for Reading { grid, .. } in &readings {
        if is_each_line_a_row {
            check_rows(grid, &lines)?;
        }
        // Many programs that draw a frame or labels leave hidden tiles empty.
        ensure!(
            !grid.has(Symbol::Gap)
                || (!grid.has(Symbol::ZERO) && grid.symbols.iter().any(|it| it.is_covered())),
            "an empty place on this board may be a zero or a hidden tile; write 0 or ? in it"
        );
    }
    Ok(readings)
}

fn check_rows(grid: &Grid, rows: &[Line]) -> Result<()> {
    match rows.iter().find(|row| words(&row.text).next().is_none()) {
        Some(Line { number, .. }) if grid.height() != rows.len() => Err(Error::Invalid(format!(
            "line {number}: an empty row may be zeros or hidden tiles; write 0 or ? in it"
        ))),
        _ => Ok(()),
    }
}

fn rewritten(lines: &[Line], rewrite: impl Fn(&str) -> String) -> Vec<Line> {
    let rewrite = |line: &Line| Line::new(line.number, rewrite(&line.text));
    lines.iter().map(rewrite).collect()
}

fn has_cells(lines: &[Line]) -> bool {
    lines.iter().any(|line| line.text.contains(SEPARATORS))
}

/// With nothing but its tiles, each in a cell.
fn packed(text: &str) -> Vec<&str> {
    match text.trim().contains(SEPARATORS) {
        true => words(text).map(|word| word.text).collect(),
        false => characters(text).map(|sign| sign.text).collect(),
    }
}

/// The header tells how many tiles a row has and, if some are left empty, where they stand.
fn under_header(lines: &[Line], header: &Header, budget: &mut Budget) -> Result<Grid> {
    let mut places = &header.places[..];
    let rows = || lines.iter().filter(|line| is_row(line, &header.places));
    let misfit = |width| rows().find(|row| packed(&row.text).len() != width);
    let label_end = |row: &Line| row.text.chars().take_while(|&sign| sign == BAR).count();
    let start = rows().map(label_end).max().unwrap_or(0);
    let is_over_labels = match has_cells(lines) {
        true => rows().all(|row| row.text.split(SEPARATORS).count() < places.len()),
        false => places[0].start < start,
    };
    if header.may_start_in_corner && start > 0 && is_over_labels && misfit(places.len()).is_some() {
        places = &places[1..];
    }
    let Some(row) = misfit(places.len()) else {
        return typed::read(&rewritten(lines, |text| packed(text).join(",")), budget);
    };
    let mismatch = Error::Invalid(format!(
        "line {} has {}, but line {} labels {} columns",
        row.number,
        counted(packed(&row.text).len(), "tile"),
        header.line,
        places.len()
    ));
    let tiles = rows().count().saturating_mul(places.len());
    let cells = match has_cells(lines) {
        true => Some(rewritten(lines, |text| text.replace(BAR, " "))),
        false if places[0].start < start || tiles > MAX_BYTES => None,
        false => lines.iter().map(|line| in_columns(line, places)).collect(),
    };
    budget.check()?;
    let grid = typed::read(&cells.ok_or_else(|| mismatch.clone())?, budget)?;
    // A gap is a tile left out if it touches a covered one, as a game reveals all around a zero.
    match grid.width == places.len() && grid.is_spread(Symbol::Gap) {
        true => Ok(grid),
        false => Err(mismatch),
    }
}

/// A blank line may be a row of zeros if it has cells, or reaches the last column.
fn is_row(line: &Line, places: &[Range<usize>]) -> bool {
    let is_long = places.last().is_some_and(|it| line.text.len() > it.start);
    !line.is_blank() || line.text.contains(SEPARATORS) || is_long
}

/// A cell for each of these places. `None` unless each sign stands in one of its own.
fn in_columns(line: &Line, places: &[Range<usize>]) -> Option<Line> {
    if !is_row(line, places) {
        return Some(Line::new(line.number, String::new()));
    }
    let mut cells = vec![""; places.len()];
    for sign in characters(&line.text) {
        let at = sign.place.start;
        let column = places.partition_point(|place| place.end <= at);
        if !places.get(column)?.contains(&at) || !cells[column].is_empty() {
            return None;
        }
        cells[column] = sign.text;
    }
    Some(Line::new(line.number, cells.join(",")))
}

/// Spaces beside a bar are padding if the other side has as many, but may also be zeros.
fn between_bars(lines: &[Line], budget: &mut Budget) -> Result<Vec<Reading>> {
    let only = |grid| vec![Reading::new(grid, "")];
    if has_cells(lines) {
        return typed::read(&rewritten(lines, |text| text.replace(BAR, " ")), budget).map(only);
    }
    // The columns that hold signs, and the innermost bars around them.
    let (mut start, mut end, mut left, mut right) = (usize::MAX, 0, None, None::<usize>);
    for line in lines {
        budget.spend(1 + line.text.len() / 16)?;
        let places = || words(&line.text).map(|word| word.place);
        let (Some(first), Some(last)) = (places().next(), places().last()) else {
            continue;
        };
        (start, end) = (start.min(first.start), end.max(last.end));
        for (at, _) in line.text.chars().enumerate().filter(|it| it.1 == BAR) {
            ensure!(
                !(first.start..last.end).contains(&at),
                "line {} has bars between some of its tiles; put one between all, or none",
                line.number
            );
            match at < first.start {
                true => left = left.max(Some(at + 1)),
                false => right = Some(right.map_or(at, |right| right.min(at))),
            }
        }
    }
    if end == 0 || left.is_some_and(|left| left > start) || right.is_some_and(|right| right < end) {
        // The rows are not in line, so no space is a tile.
        return typed::read(&rewritten(lines, |text| packed(text).join(",")), budget).map(only);
    }
    let (narrow, wide) = match (left, right) {
        (Some(left), Some(right)) => {
            let padding = (start - left).min(right - end);
            (left + padding..right - padding, left..right)
        }
        (Some(left), None) => {
            let lengths = lines.iter().map(|line| line.text.chars().count());
            let shortest = lengths.min().unwrap_or(0);
            (start..end, start.min(left + 1)..end.max(shortest))
        }
        (None, Some(right)) => (0..end, 0..end.max(right - 1)),
        (None, None) => (0..end, 0..end),
    };
    let mut within = |columns: Range<usize>| {
        let cut = |text: &str| match words(text).next() {
            Some(_) => text.chars().take(columns.end).skip(columns.start).collect(),
            None => " ".repeat(columns.len()),
        };
        let empty = lines.iter().filter(|it| words(&it.text).next().is_none());
        ensure!(
            empty.count().saturating_mul(columns.len()) <= MAX_BYTES,
            "this position has too many empty rows"
        );
        typed::read(&rewritten(lines, cut), budget)
    };
    let narrow = within(narrow)?;
    // Equal margins are zeros on both sides or on neither.
    let is_even = left
        .zip(right)
        .is_some_and(|(left, right)| start - left == right - end);
    let wide = within(wide).ok();
    budget.check()?;
    Ok(
        match wide.filter(|wide| wide.width > narrow.width + usize::from(is_even)) {
            Some(wide) => vec![
                Reading::new(narrow, "the margin is padding"),
                Reading::new(wide, "the margin is zeros"),
            ],
            None => only(narrow),
        },
    )
}
