//! Tiles written as a view's numbers, in which -1 is one hidden tile and not a dash and a 1.

use penrose_mines::phrases::excerpt;
use penrose_mines::{Budget, Error, Result, ensure};

use super::lines::{Line, SEPARATORS, ends_word, words};

/// A data frame or a spreadsheet may write the 2 in a cell as 2.0 or 2E+00. Each keeps its column.
pub fn drop_decimals(lines: &mut [Line], budget: &mut Budget) -> Result<()> {
    let has_exponent = |word: &str| word.contains("e+") || word.contains("E+");
    // Elsewhere, a point may be a tile.
    let is_table = |line: &Line| {
        let is_float = |word: &str| has_exponent(word) || word.starts_with("-1.0");
        let mut several = words(&line.text).filter(|_| line.text.trim().contains(' '));
        line.text.trim().contains(SEPARATORS) || several.any(|word| is_float(word.text))
    };
    if !lines.iter().any(is_table) {
        return budget.check();
    }
    for line in lines {
        budget.spend(1 + line.text.len() / 16)?;
        let whole = |piece: &str| {
            let word = piece.trim_end_matches(ends_word);
            let is_float = word.contains(".0") || has_exponent(word);
            match value(word).filter(|it| is_float && it.fract() == 0.0 && it.abs() < 1e7) {
                Some(value) => format!("{value:>0$}{1}", word.len().min(99), &piece[word.len()..]),
                None => piece.into(),
            }
        };
        line.text = line.text.split_inclusive(ends_word).map(whole).collect();
    }
    Ok(())
}

/// If the rows are numbers, leaves a sign for each.
pub fn to_signs(lines: &mut [Line], budget: &mut Budget) -> Result<()> {
    let has_negative = |line: &Line| {
        let is_negative = |word: &str| word.starts_with('-') && value(word).is_some();
        words(&line.text).nth(1).is_some() && words(&line.text).any(|it| is_negative(it.text))
    };
    let is_item = |word: &str| is_one_sign(word) || is_omission(word) || value(word).is_some();
    let has_only_items = |line: &Line| words(&line.text).all(|word| is_item(word.text));
    if !(lines.iter().any(has_negative) && lines.iter().all(has_only_items)) {
        return budget.check();
    }
    for line in lines {
        budget.spend(1 + line.text.len() / 16)?;
        let mut text = String::new();
        for cell in line.text.split(SEPARATORS) {
            for word in words(cell) {
                text.extend([sign(word.text, line.number)?, ' ']);
            }
            text.push(',');
        }
        text.pop();
        line.text = text;
    }
    Ok(())
}

/// The sign for one item of a list or a table of numbers.
pub fn sign(item: &str, line: usize) -> Result<char> {
    ensure!(
        !is_omission(item),
        "line {line}: the print leaves out tiles at \"...\", as NumPy and pandas do with a large \
         array; print its .tolist() instead"
    );
    // As in np.int8(-1).
    let argument = item.strip_suffix(')').and_then(|it| it.split_once('('));
    let item = argument.map_or(item, |(_, argument)| argument);
    if let Ok(sign) = item.parse() {
        return Ok(sign);
    }
    match value(item) {
        Some(-1.0) => Ok('?'),
        Some(clue @ 0.0..=8.0) if clue.fract() == 0.0 => Ok(char::from(b'0' + clue as u8)),
        None if ["None", "null", "nan", "NaN"].contains(&item) => Ok('?'),
        _ => Err(Error::Invalid(format!(
            "line {line}: {:?} is no tile; a number is 0 to 8, or -1 if hidden",
            excerpt(item)
        ))),
    }
}

fn is_one_sign(word: &str) -> bool {
    word.parse::<char>().is_ok()
}

fn is_omission(word: &str) -> bool {
    word == "..." || word == ".."
}

fn value(word: &str) -> Option<f64> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_number = digits.starts_with(|first: char| first.is_ascii_digit());
    is_number.then(|| word.parse().ok())?
}
