//! Chooses among the readings of a text, and the meanings of its blank signs.
//!
//! A reading counts if some layout of mines fits it. Usual ones come first: those with one sign for
//! hidden tiles, and none of them beside a zero. Exactly one must be left.

use std::collections::BTreeSet;

use penrose_mines::position::{Position, check_for_layout};
use penrose_mines::{Budget, Error, Result};
use penrose_tilings::Tiling;

use super::rows::Grid;
use super::symbol::Symbol;

/// So much of a board is shown in a message.
const SHOWN_ROWS: usize = 4;
const SHOWN_COLUMNS: usize = 30;

/// A grid that the text may show. Its blanks have no meaning yet.
pub struct Reading {
    pub grid: Grid,
    /// What it takes for granted that another reading does not.
    pub choices: Vec<String>,
}

impl Reading {
    pub fn new(grid: Grid, choice: &str) -> Self {
        let choices = Some(choice.into()).filter(|_| !choice.is_empty());
        let choices = choices.into_iter().collect();
        Self { grid, choices }
    }

    /// One for each blank that may be the zero, and one in which all are hidden.
    fn candidates(&self) -> Vec<Candidate<'_>> {
        let grid = &self.grid;
        let mut covered = BTreeSet::new();
        covered.extend(grid.symbols.iter().copied().filter(|it| it.is_covered()));
        let blanks = covered.iter().copied().filter(|it| it.is_blank());
        let has_hidden = covered.contains(&Symbol::Hidden) || covered.contains(&Symbol::Marked);
        let hidden_signs = blanks.clone().count() + usize::from(has_hidden);
        let may_be_zero = covered.len() > 1 && !grid.has(Symbol::ZERO) && !grid.has(Symbol::Gap);
        let zeros = blanks.filter(|_| may_be_zero).map(Some);
        let candidate = |zero| Candidate {
            reading: self,
            zero,
            is_usual: match zero {
                Some(zero) => hidden_signs <= 2 && grid.is_spread(zero),
                None => hidden_signs <= 1,
            },
        };
        zeros.chain([None]).map(candidate).collect()
    }
}

struct Candidate<'r> {
    reading: &'r Reading,
    /// The other blanks are hidden.
    zero: Option<Symbol>,
    is_usual: bool,
}

impl Candidate<'_> {
    fn grid(&self) -> Grid {
        let Grid { width, symbols } = &self.reading.grid;
        let symbols = symbols.iter().map(|&symbol| match symbol {
            Symbol::Blank(_) if self.zero == Some(symbol) => Symbol::ZERO,
            Symbol::Blank(_) => Symbol::Hidden,
            _ => symbol,
        });
        Grid {
            width: *width,
            symbols: symbols.collect(),
        }
    }

    fn is_possible(&self, wrap: bool, budget: &mut Budget) -> Result<bool> {
        let grid = self.grid();
        let (tiling, view) = (Tiling::build(grid.spec(wrap)?, budget)?, grid.view());
        let position = Position::new(tiling.graph(), &view, None).map_err(Error::from);
        match position.and_then(|position| check_for_layout(&position, budget)) {
            Ok(()) | Err(Error::TooTangled) => Ok(true),
            Err(Error::Invalid(_)) => Ok(false),
            Err(other) => Err(other),
        }
    }

    /// "if - is zero, as the 3×2 board ?10/110".
    fn describe(&self) -> String {
        let mut choices = self.reading.choices.clone();
        let first_blank = self.reading.grid.symbols.iter().find(|it| it.is_blank());
        choices.extend(match self.zero {
            Some(zero) => Some(format!("{} is zero", zero.sign())),
            None => first_blank.map(|blank| format!("{} is hidden", blank.sign())),
        });
        let grid = self.grid();
        let shown = |row: &[Symbol]| {
            let signs: String = row.iter().take(SHOWN_COLUMNS).map(|it| it.sign()).collect();
            signs + if row.len() > SHOWN_COLUMNS { "..." } else { "" }
        };
        let rows = grid.symbols.chunks(grid.width).take(SHOWN_ROWS);
        let more = (grid.height() > SHOWN_ROWS).then(|| "...".into());
        let rows: Vec<String> = rows.map(shown).chain(more).collect();
        let (choices, size) = (choices.join(" and "), grid.size());
        format!("if {choices}, as the {size} board {}", rows.join("/"))
    }
}

pub fn only_one(readings: &[Reading], wrap: bool, budget: &mut Budget) -> Result<Grid> {
    let all: Vec<Candidate> = readings.iter().flat_map(Reading::candidates).collect();
    let (usual, unusual): (Vec<_>, Vec<_>) = all.iter().partition(|it| it.is_usual);
    let mut left = Vec::new();
    // With no choice to make, whether the clues agree is for the solver's caller to find.
    if all.len() > 1 {
        for candidates in [&usual, &unusual] {
            for &candidate in candidates {
                if left.len() < 2 && candidate.is_possible(wrap, budget)? {
                    left.push(candidate);
                }
            }
            if !left.is_empty() {
                break;
            }
        }
    }
    // If a clue is mistyped, nothing is possible.
    let left = [left, usual, unusual].into_iter().find(|it| !it.is_empty());
    match left.unwrap_or_default()[..] {
        [only] => Ok(only.grid()),
        [first, second, ..] => Err(Error::Invalid(format!(
            "this can be read in two ways: {}; or {}; write only the tiles, with ? if hidden and 0 \
             for a zero",
            first.describe(),
            second.describe()
        ))),
        [] => Err(Error::Invalid("there is no position in it".into())),
    }
}
