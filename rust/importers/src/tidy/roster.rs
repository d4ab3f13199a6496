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
    Outside,
    Speck,
    Dot,
    Duplicate,
    Covered,
    Island,
}

pub struct Roster {
    pub medium: Medium,
    names: Vec<String>,
    pub fates: Vec<Fate>,
    /// Warnings about what was chosen.
    pub notes: Vec<String>,
}

impl Roster {
    pub fn new(medium: Medium, names: Vec<String>, notes: Vec<String>) -> Self {
        let fates = vec![Fate::Tile; names.len()];
        Self {
            medium,
            names,
            fates,
            notes,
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

    pub fn list(&self, figures: &[usize]) -> String {
        let named = figures.iter().take(MOST_NAMED);
        let mut names: Vec<String> = named.map(|&figure| self.name(figure)).collect();
        if figures.len() > MOST_NAMED {
            names.push(format!(
                "and {} more",
                with_commas(figures.len() - MOST_NAMED)
            ));
        }
        names.join(", ")
    }

    pub fn warnings(&self) -> Vec<String> {
        use Fate::*;
        let warning = |fate| {
            let figures: Vec<usize> = self.with(fate).collect();
            let reason = match (fate, figures.len()) {
                (Tile | Frame, _) | (_, 0) => return None,
                (Empty, _) => "with no area",
                (Outside, _) => "outside the picture, which a larger viewBox would show",
                (Speck, _) => "too small to see",
                (Dot, _) => "marking a tile (a hole under a mark makes it an enclave)",
                (Duplicate, 1) => "as a duplicate",
                (Duplicate, _) => "as duplicates",
                (Covered, _) => "as covered by others",
                (Island, 1) => "as an island, which does not touch the rest",
                (Island, _) => "as islands, which do not touch the rest",
            };
            let count = counted(figures.len(), self.medium.noun());
            Some(format!(
                "left out {count} {reason}: {}",
                self.list(&figures)
            ))
        };
        let fates = [Empty, Outside, Speck, Dot, Duplicate, Covered, Island];
        let left_out = fates.into_iter().filter_map(warning);
        left_out.chain(self.notes.iter().cloned()).collect()
    }
}
