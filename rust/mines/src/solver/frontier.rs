//! Splits a set of clues into independent parts, and lines each part's tiles up for counting.

use crate::graph::Tile;

/// Exactly `mines` of `tiles` are mines.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Constraint {
    pub mines: usize,
    pub tiles: Vec<Tile>,
}

/// Tiles that the same constraints cover, so that only their number of mines matters.
#[derive(Debug, Clone, Copy)]
pub struct Group<'f> {
    pub tiles: &'f [Tile],
    /// Indices of constraints.
    pub constraints: &'f [u32],
}

/// Lists of numbers, stored end to end.
#[derive(Default)]
struct Lists {
    ends: Vec<usize>,
    items: Vec<u32>,
}

impl Lists {
    fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.ends.push(self.items.len());
    }

    fn get(&self, index: usize) -> &[u32] {
        let from = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.items[from..self.ends[index]]
    }

    /// List `key` holds, in order, each `item` of the pairs `(key, item)`; no key may be missing.
    fn from_pairs(mut pairs: Vec<u64>) -> (Self, Vec<u32>) {
        pairs.sort_unstable();
        let (mut lists, mut keys) = (Self::default(), Vec::new());
        for run in pairs.chunk_by(|a, b| a >> 32 == b >> 32) {
            keys.push((run[0] >> 32) as u32);
            lists.push(run.iter().map(|&pair| pair as u32));
        }
        (lists, keys)
    }
}

fn pair(key: u32, item: usize) -> u64 {
    u64::from(key) << 32 | item as u64
}

pub struct Frontier {
    /// Sorted.
    tiles: Vec<Tile>,
    group_tiles: Lists,
    group_constraints: Lists,
    /// For each connected part, its groups in an order that keeps few constraints half counted.
    parts: Lists,
}

impl Frontier {
    /// Every constraint must have at least one tile.
    pub fn new(constraints: &[Constraint]) -> Self {
        let incidences = constraints
            .iter()
            .enumerate()
            .flat_map(|(index, constraint)| {
                constraint.tiles.iter().map(move |&tile| pair(tile, index))
            });
        let (covering, tiles) = Lists::from_pairs(incidences.collect());
        let mut order: Vec<usize> = (0..tiles.len()).collect();
        order.sort_by_key(|&index| covering.get(index));

        let (mut group_tiles, mut group_constraints) = (Lists::default(), Lists::default());
        let mut memberships = Vec::new();
        for (group, run) in order
            .chunk_by(|&a, &b| covering.get(a) == covering.get(b))
            .enumerate()
        {
            group_tiles.push(run.iter().map(|&index| tiles[index]));
            group_constraints.push(covering.get(run[0]).iter().copied());
            memberships.extend(covering.get(run[0]).iter().map(|&index| pair(index, group)));
        }
        let parts = counting_order(&Lists::from_pairs(memberships).0, &group_constraints);
        Self {
            tiles,
            group_tiles,
            group_constraints,
            parts,
        }
    }

    pub fn covers(&self, tile: Tile) -> bool {
        self.tiles.binary_search(&tile).is_ok()
    }

    pub fn parts(&self) -> impl Iterator<Item = Vec<Group<'_>>> {
        (0..self.parts.ends.len()).map(|part| {
            let group = |&index: &u32| Group {
                tiles: self.group_tiles.get(index as usize),
                constraints: self.group_constraints.get(index as usize),
            };
            self.parts.get(part).iter().map(group).collect()
        })
    }
}

/// Orders the groups of each connected part by always finishing the begun constraint that begins
/// the fewest others. Counting takes time exponential in the number that are begun at once.
fn counting_order(constraint_groups: &Lists, group_constraints: &Lists) -> Lists {
    /// A part with more begun constraints than this cannot be counted in any order found here,
    /// so weighing them all would only make its refusal slow.
    const CANDIDATES: usize = 48;
    let count = constraint_groups.ends.len();
    let mut unplaced: Vec<usize> = (0..count)
        .map(|at| constraint_groups.get(at).len())
        .collect();
    let mut begun = vec![false; count];
    let mut placed = vec![false; group_constraints.ends.len()];
    let mut counted_for = vec![usize::MAX; count];
    let mut trial = 0;
    let mut parts = Lists::default();

    let mut seeds: Vec<usize> = (0..count).collect();
    seeds.sort_by_key(|&index| unplaced[index]);
    for seed in seeds {
        if std::mem::replace(&mut begun[seed], true) {
            continue;
        }
        let mut active = vec![seed];
        while !active.is_empty() {
            let mut cost = |constraint: usize| {
                trial += 1;
                let mut fresh = 0;
                for &group in constraint_groups.get(constraint) {
                    if !placed[group as usize] {
                        for &other in group_constraints.get(group as usize) {
                            let other = other as usize;
                            fresh += usize::from(!begun[other] && counted_for[other] != trial);
                            counted_for[other] = trial;
                        }
                    }
                }
                (fresh, unplaced[constraint])
            };
            let recent = active.len().saturating_sub(CANDIDATES);
            let best = (recent..active.len())
                .rev()
                .min_by_key(|&at| cost(active[at]));
            for &group in constraint_groups.get(active.remove(best.unwrap_or(0))) {
                if std::mem::replace(&mut placed[group as usize], true) {
                    continue;
                }
                parts.items.push(group);
                for &other in group_constraints.get(group as usize) {
                    unplaced[other as usize] -= 1;
                    if !std::mem::replace(&mut begun[other as usize], true) {
                        active.push(other as usize);
                    }
                }
            }
            let tail = active.split_off(recent.min(active.len()));
            active.extend(
                tail.into_iter()
                    .filter(|&constraint| unplaced[constraint] > 0),
            );
        }
        parts.push([]);
    }
    parts
}
