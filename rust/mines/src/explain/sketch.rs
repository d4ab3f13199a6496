//! The constraints of one step, on which tiles can be penciled in and sums worked out.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::knowledge::{Argument, Knowledge, Total};
use super::line::{Sum, Term};
use super::simple::slack;
use crate::graph::Tile;

/// Constraints by their place in the sketch, each with how often it counts: above zero for the
/// heavy side, and below for the light.
pub type Weights = [(usize, isize)];

/// For each cell, whether it is penciled in as mined or as safe.
pub type Marks = Vec<Option<bool>>;

struct Source {
    clue: Option<Tile>,
    kind: Option<&'static str>,
    value: usize,
    mines: usize,
    cells: Vec<usize>,
}

pub struct Sketch {
    /// One tile each, except that the last few may hold all that only the same totals reach.
    cells: Vec<Vec<Tile>>,
    sources: Vec<Source>,
}

impl Sketch {
    /// The `target` gets the first cell.
    pub fn new(knowledge: &Knowledge, argument: &Argument, target: Option<Tile>) -> Self {
        let (mut cells, mut places) = (Vec::new(), FxHashMap::default());
        let mut cell_of = |tile| {
            *places.entry(tile).or_insert_with(|| {
                cells.push(vec![tile]);
                cells.len() - 1
            })
        };
        if let Some(tile) = target {
            cell_of(tile);
        }
        let source = |&clue: &Tile| Source {
            clue: Some(clue),
            kind: None,
            value: knowledge.value(clue).into(),
            mines: knowledge.demand(clue).mines,
            cells: knowledge.unknown_around(clue).map(&mut cell_of).collect(),
        };
        let mut sources: Vec<Source> = argument.clues.iter().map(source).collect();
        if !argument.totals.is_empty() {
            let mut away = vec![Vec::new(); argument.totals.len()];
            for tile in knowledge.unknown().filter(|it| !places.contains_key(it)) {
                let covers = |&total: &Total| knowledge.covers(total, tile);
                if let Some(place) = argument.totals.iter().position(covers) {
                    away[place].push(tile);
                }
            }
            cells.extend(away.into_iter().filter(|tiles| !tiles.is_empty()));
        }
        for &total in &argument.totals {
            let covered = (0..cells.len()).filter(|&cell| knowledge.covers(total, cells[cell][0]));
            sources.push(Source {
                clue: None,
                kind: knowledge.name_of(total),
                value: 0,
                mines: knowledge.left(total).mines,
                cells: covered.collect(),
            });
        }
        Self { cells, sources }
    }

    /// The totals come last.
    pub fn constraints(&self) -> usize {
        self.sources.len()
    }

    pub fn blank(&self) -> Marks {
        vec![None; self.cells.len()]
    }

    /// The tile of a cell that has only one.
    pub fn tile(&self, cell: usize) -> Option<Tile> {
        self.cells[cell].iter().copied().exactly_one().ok()
    }

    /// The mines that a constraint still needs, and its tiles that are undecided.
    fn demand(&self, constraint: usize, marks: &Marks) -> (isize, usize) {
        let source = &self.sources[constraint];
        let count = |mark| -> usize {
            let alike = source.cells.iter().filter(|&&cell| marks[cell] == mark);
            alike.map(|&cell| self.cells[cell].len()).sum()
        };
        (
            source.mines as isize - count(Some(true)) as isize,
            count(None),
        )
    }

    pub fn term(&self, constraint: usize, times: usize, marks: &Marks) -> Term {
        let (source, (needs, open)) = (&self.sources[constraint], self.demand(constraint, marks));
        let is_listed = |&&cell: &&usize| source.clue.is_some() && marks[cell].is_none();
        let listed = source.cells.iter().filter(is_listed);
        Term {
            clue: source.clue,
            kind: source.kind,
            tiles: listed.map(|&cell| self.cells[cell][0]).collect(),
            is_supposed: needs != source.mines as isize,
            value: source.value,
            times,
            needs,
            open,
        }
    }

    /// How often each undecided cell counts for the heavy side, and for the light.
    fn counts(&self, weights: &Weights, marks: &Marks) -> Vec<[usize; 2]> {
        let mut counts = vec![[0; 2]; self.cells.len()];
        for &(constraint, weight) in weights {
            for &cell in &self.sources[constraint].cells {
                if marks[cell].is_none() {
                    counts[cell][usize::from(weight < 0)] += weight.unsigned_abs();
                }
            }
        }
        counts
    }

    /// As `simple::slack`, with each side taken as one constraint.
    pub fn slack(&self, weights: &Weights, marks: &Marks) -> isize {
        let (mut safe, mut mines) = (0, 0);
        for &(constraint, weight) in weights {
            let (needs, open) = self.demand(constraint, marks);
            match weight {
                1.. => safe += weight * (open as isize - needs),
                _ => mines -= weight * needs,
            }
        }
        let counts = self.counts(weights, marks).into_iter().zip(&self.cells);
        let shared = counts.map(|([heavy, light], cell)| heavy.min(light) * cell.len());
        slack(safe, mines, shared.sum())
    }

    /// Pencils in what a sum without slack decides, and tells whether that is anything.
    pub fn pencil(&self, weights: &Weights, marks: &mut Marks) -> bool {
        let mut is_news = false;
        for (cell, [heavy, light]) in self.counts(weights, marks).into_iter().enumerate() {
            if heavy != light {
                (marks[cell], is_news) = (Some(heavy > light), true);
            }
        }
        is_news
    }

    pub fn sum(&self, weights: &Weights, marks: &Marks) -> Sum {
        let [heavy, light]: [Vec<Term>; 2] = [1, -1].map(|sign| {
            let side = weights.iter().filter(|term| term.1.signum() == sign);
            side.map(|&(constraint, weight)| self.term(constraint, weight.unsigned_abs(), marks))
                .collect()
        });
        let counts = self.counts(weights, marks);
        let tiles = |is_wanted: &dyn Fn(usize, usize) -> bool| {
            let cells = self.cells.iter().zip(&counts);
            let wanted = cells.filter(|(_, count)| is_wanted(count[0], count[1]));
            let tiles = wanted.flat_map(|(cell, _)| cell.iter().copied());
            tiles.sorted_unstable().collect()
        };
        let is_local = heavy.iter().chain(&light).all(|term| term.clue.is_some());
        Sum {
            ahead: tiles(&|heavy, light| heavy > light),
            behind: tiles(&|heavy, light| heavy < light),
            shared: tiles(&|heavy, light| is_local && heavy == light && heavy > 0),
            overlaps: counts.iter().flatten().any(|&count| count > 1),
            heavy,
            light,
        }
    }
}
