//! Which figures are left out and why, and how messages name them.

use penrose_mines::Error;
use penrose_mines::phrases::{counted, with_commas};

use crate::figure::Medium;

const MOST_NAMED: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Tile,
    /// A drawing's background or frame, which does not even count among its shapes.
    Frame,
    Empty,
    Duplicate,
    Covered,
    Island,
}

pub struct Roster {
    pub medium: Medium,
    names: Vec<String>,
    pub fates: Vec<Fate>,
}

impl Roster {
    pub fn new(medium: Medium, names: Vec<String>) -> Self {
        let fates = vec![Fate::Tile; names.len()];
        Self {
            medium,
            names,
            fates,
        }
    }

    pub fn is_tile(&self, figure: usize) -> bool {
        self.fates[figure] == Fate::Tile
    }

    pub fn tiles(&self) -> Vec<usize> {
        self.with(Fate::Tile).collect()
    }

    fn with(&self, fate: Fate) -> impl Iterator<Item = usize> {
        (0..self.fates.len()).filter(move |&figure| self.fates[figure] == fate)
    }

    /// Each tile's place in the file, not counting frames. `None` if that is always its own number.
    pub fn sources(&self) -> Option<Vec<u32>> {
        let counted = self.fates.iter().filter(|&&fate| fate != Fate::Frame);
        let tiles = (0..).zip(counted).filter(|(_, fate)| **fate == Fate::Tile);
        let sources: Vec<u32> = tiles.map(|(place, _)| place).collect();
        (!sources.iter().copied().eq(0..sources.len() as u32)).then_some(sources)
    }

    pub fn name(&self, figure: usize) -> String {
        let frames = self.with(Fate::Frame).take_while(|&frame| frame < figure);
        let (noun, place) = (self.medium.noun(), figure - frames.count());
        match self.names[figure].as_str() {
            "" => format!("{noun} {place}"),
            // Quoting also keeps control characters from reaching a terminal.
            name => format!("{noun} {place} ({name:?})"),
        }
    }

    pub fn error(&self, figure: usize, fault: &str) -> Error {
        Error::Invalid(format!("{} {fault}", self.name(figure)))
    }

    pub fn warnings(&self) -> Vec<String> {
        let reasons = [
            (Fate::Empty, "with no area"),
            (Fate::Duplicate, "as duplicates"),
            (Fate::Covered, "as covered by others"),
            (Fate::Island, "as islands, which do not touch the rest"),
        ];
        let warning = |(fate, reason): (Fate, &str)| {
            let count = self.with(fate).count();
            let named = self.with(fate).take(MOST_NAMED);
            let mut names: Vec<String> = named.map(|figure| self.name(figure)).collect();
            if count > MOST_NAMED {
                names.push(format!("and {} more", with_commas(count - MOST_NAMED)));
            }
            let reason = match (fate, count) {
                (Fate::Duplicate, 1) => "as a duplicate",
                (Fate::Island, 1) => "as an island, which does not touch the rest",
                _ => reason,
            };
            let figures = counted(count, self.medium.noun());
            (count > 0).then(|| format!("left out {figures} {reason}: {}", names.join(", ")))
        };
        reasons.into_iter().filter_map(warning).collect()
    }
}
