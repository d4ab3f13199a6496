//! Every deduction from one or two constraints that a position offers.

use super::knowledge::{Argument, Knowledge, Total};
use crate::graph::Tile;
use crate::solver::{Counter, Logic};

/// One side of a deduction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Nothing,
    Clue(Tile),
    Total(Total),
}

/// The tiles of `heavy` outside `light` are mines; those of `light` outside `heavy` are safe.
#[derive(Debug, Clone, Copy)]
pub struct Simple {
    pub heavy: Side,
    pub light: Side,
}

impl Simple {
    pub fn argument(self) -> Argument {
        let sides = [self.heavy, self.light];
        let clue = |side| match side {
            Side::Clue(tile) => Some(tile),
            _ => None,
        };
        let total = |side| match side {
            Side::Total(total) => Some(total),
            _ => None,
        };
        Argument {
            clues: sides.into_iter().filter_map(clue).collect(),
            totals: sides.into_iter().filter_map(total).collect(),
        }
    }

    /// The mines that it proves, known ones too.
    pub fn mines(self, knowledge: &Knowledge) -> Vec<Tile> {
        hidden_outside(knowledge, self.heavy, self.light)
    }

    /// The mines that it rests on, and the tiles that it proves safe.
    pub fn premises_and_safe(self, knowledge: &Knowledge) -> (Vec<Tile>, Vec<Tile>) {
        let tiles = hidden_outside(knowledge, self.light, self.heavy);
        tiles
            .into_iter()
            .partition(|&tile| knowledge.is_proved_mine(tile))
    }
}

fn hidden_outside(knowledge: &Knowledge, inside: Side, outside: Side) -> Vec<Tile> {
    let graph = knowledge.graph;
    let covers = |side, tile| match side {
        Side::Nothing => false,
        Side::Clue(clue) => graph.neighbors(clue).contains(&tile),
        Side::Total(total) => knowledge.covers(total, tile),
    };
    let wanted = |&tile: &Tile| knowledge.is_hidden(tile) && !covers(outside, tile);
    match inside {
        Side::Nothing => Vec::new(),
        Side::Clue(clue) => Vec::from_iter(graph.neighbors(clue).iter().copied().filter(wanted)),
        Side::Total(_) => Vec::from_iter(
            graph
                .tiles()
                .filter(wanted)
                .filter(|&it| covers(inside, it)),
        ),
    }
}

/// The rule for one constraint and for two. Shared tiles are safe ones of the heavy side or mines
/// of the light, so with no slack, neither side has any such elsewhere. Below zero, nothing fits.
pub fn slack(heavy_safe: isize, light_mines: isize, shared: usize) -> isize {
    heavy_safe + light_mines - shared as isize
}

/// The deductions up to `limit` that decide an unknown tile and need all their constraints.
pub fn deductions(knowledge: &Knowledge, limit: Logic) -> Vec<Simple> {
    let mut found = Vec::new();
    let mut consider =
        |(heavy, of_heavy): (Side, Counter), (light, of_light): (Side, Counter), shared: usize| {
            let applies = slack(of_heavy.safe() as isize, of_light.mines as isize, shared) == 0;
            let (proves_mines, proves_safe) = (of_heavy.tiles > shared, of_light.tiles > shared);
            let needs_both = of_heavy.safe() > 0 && (proves_mines || of_light.mines > 0);
            let is_single = heavy == Side::Nothing || light == Side::Nothing;
            if applies && (proves_mines || proves_safe) && (is_single || needs_both) {
                found.push(Simple { heavy, light });
            }
        };
    let nothing = (Side::Nothing, Counter { mines: 0, tiles: 0 });
    let totals: Vec<Total> = knowledge.open_totals().collect();
    let of_total = |total| (Side::Total(total), knowledge.left(total));
    let side = |clue| (Side::Clue(clue), knowledge.demand(clue));
    let mut partners = Vec::new();
    for clue in knowledge.open_clues() {
        let own = side(clue);
        consider(own, nothing, 0);
        consider(nothing, own, 0);
        if limit >= Logic::Pair {
            for &total in &totals {
                let around = knowledge.unknown_around(clue);
                let shared = around.filter(|&it| knowledge.covers(total, it)).count();
                consider(own, of_total(total), shared);
                consider(of_total(total), own, shared);
            }
            partners.clear();
            let beside = knowledge
                .unknown_around(clue)
                .flat_map(|tile| knowledge.graph.neighbors(tile));
            partners.extend(beside.filter(|&&other| other != clue && knowledge.has_clue(other)));
            partners.sort_unstable();
            for run in partners.chunk_by(|a: &Tile, b| a == b) {
                consider(own, side(run[0]), run.len());
            }
        }
    }
    for total in totals {
        consider(of_total(total), nothing, 0);
        consider(nothing, of_total(total), 0);
    }
    found
}
