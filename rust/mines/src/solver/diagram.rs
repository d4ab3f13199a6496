//! All the layouts of one part of the frontier, as the paths through a layered graph.
//!
//! Layer `i` chooses how many mines group `i` holds. Paths that leave the half-counted constraints
//! needing the same mines meet in one node, so the graph stays small where layouts are countless.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::frontier::{Constraint, Frontier, Group};
use crate::budget::Budget;
use crate::error::Result;

/// Edges in all the diagrams of one position. This bounds their memory at about 200 MiB.
const MAX_EDGES: usize = 1 << 23;

/// Up to this many nodes in a layer, a linear search beats hashing.
const FEW_NODES: usize = 12;

#[derive(Debug, Clone, Copy)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub mines: u8,
}

/// Node 0 is the source and the last node is the sink; nodes are numbered layer by layer.
pub struct Diagram<'f> {
    pub groups: Vec<Group<'f>>,
    pub edges: Vec<Edge>,
    layers: Vec<Range<usize>>,
    pub nodes: usize,
}

/// Where a node's key holds the mines that a constraint still needs.
#[derive(Clone, Copy, Default)]
struct Field {
    shift: u32,
    mask: u8,
    /// The constraint's tiles in groups that are yet to come.
    room: usize,
}

/// The diagrams of the parts that are not too tangled, and whether that is all of them.
pub fn diagrams<'f>(
    frontier: &'f Frontier,
    constraints: &[Constraint],
    budget: &mut Budget,
) -> Result<(Vec<Diagram<'f>>, bool)> {
    let fields = vec![Field::default(); constraints.len()];
    let mut builder = Builder {
        constraints,
        fields,
        index_of: FxHashMap::default(),
        edges_left: MAX_EDGES,
    };
    let (mut diagrams, mut complete) = (Vec::new(), true);
    for part in frontier.parts() {
        let diagram = builder.build(part, budget)?;
        complete &= diagram.is_some();
        diagrams.extend(diagram);
    }
    Ok((diagrams, complete))
}

struct Builder<'c> {
    constraints: &'c [Constraint],
    fields: Vec<Field>,
    index_of: FxHashMap<u128, u32>,
    edges_left: usize,
}

impl Builder<'_> {
    /// `None` if the part is too tangled. A part that no layout fits has no edges.
    fn build<'f>(
        &mut self,
        groups: Vec<Group<'f>>,
        budget: &mut Budget,
    ) -> Result<Option<Diagram<'f>>> {
        let (mut edges, mut layers) = (Vec::new(), Vec::with_capacity(groups.len()));
        let (mut keys, mut next_keys) = (vec![0u128], Vec::new());
        let (mut first_node, mut taken_bits) = (0, 0u128);
        let mut fields = Vec::new();
        for group in &groups {
            let Some((begun, unit)) = self.enter(group, &mut taken_bits, &mut fields) else {
                return Ok(None);
            };
            let first_next = first_node + keys.len();
            let first_edge = edges.len();
            let hashed = keys.len() > FEW_NODES;
            for (node, key) in (first_node..).zip(keys.iter().map(|key| key + begun)) {
                if node % 1024 == 1023 {
                    budget.check()?;
                    if edges.len() > self.edges_left {
                        return Ok(None);
                    }
                }
                let (mut least, mut most) = (0, group.tiles.len());
                for field in &fields {
                    let needed = usize::from((key >> field.shift) as u8 & field.mask);
                    least = least.max(needed.saturating_sub(field.room));
                    most = most.min(needed);
                }
                for mines in least..=most {
                    let next = key - unit * mines as u128;
                    let fresh = next_keys.len();
                    let index = if hashed {
                        *self.index_of.entry(next).or_insert(fresh as u32) as usize
                    } else {
                        next_keys
                            .iter()
                            .position(|&known| known == next)
                            .unwrap_or(fresh)
                    };
                    if index == fresh {
                        next_keys.push(next);
                    }
                    let to = (first_next + index) as u32;
                    edges.push(Edge {
                        from: node as u32,
                        to,
                        mines: mines as u8,
                    });
                }
            }
            if hashed {
                self.index_of.clear();
                self.index_of.shrink_to(4 * next_keys.len());
            }
            layers.push(first_edge..edges.len());
            first_node = first_next;
            keys.clear();
            std::mem::swap(&mut keys, &mut next_keys);
        }
        let mut diagram = Diagram {
            groups,
            edges,
            layers,
            nodes: first_node + 1,
        };
        diagram.drop_dead_ends();
        self.edges_left = self.edges_left.saturating_sub(diagram.edges.len());
        Ok(Some(diagram))
    }

    /// Moves on to `group` and lists its constraints' fields. Returns what to add to a key for the
    /// constraints that begin here, and what to take from it for each mine.
    fn enter(
        &mut self,
        group: &Group,
        taken_bits: &mut u128,
        fields: &mut Vec<Field>,
    ) -> Option<(u128, u128)> {
        let (mut begun, mut unit, mut freed) = (0, 0, 0);
        fields.clear();
        for &index in group.constraints {
            let constraint = &self.constraints[index as usize];
            let field = &mut self.fields[index as usize];
            if field.room == 0 {
                let width = constraint.mines.max(1).ilog2() + 1;
                let mask = (1u128 << width) - 1;
                let shift = (0..=128 - width).find(|&shift| *taken_bits & (mask << shift) == 0)?;
                *taken_bits |= mask << shift;
                *field = Field {
                    shift,
                    mask: mask as u8,
                    room: constraint.tiles.len(),
                };
                begun += (constraint.mines as u128) << shift;
            }
            field.room -= group.tiles.len();
            if field.room == 0 {
                freed |= u128::from(field.mask) << field.shift;
            }
            unit += 1 << field.shift;
            fields.push(*field);
        }
        *taken_bits &= !freed;
        Some((begun, unit))
    }
}

impl<'f> Diagram<'f> {
    pub fn layer(&self, index: usize) -> &[Edge] {
        &self.edges[self.layers[index].clone()]
    }

    pub fn has_layout(&self) -> bool {
        !self.edges.is_empty()
    }

    /// The groups that are all mines (`true`) or all safe in every layout of this part.
    pub fn forced(&self) -> impl Iterator<Item = (Group<'f>, bool)> {
        self.groups
            .iter()
            .enumerate()
            .filter_map(|(index, &group)| {
                let always = |mines| {
                    self.layer(index)
                        .iter()
                        .all(|edge| edge.mines as usize == mines)
                };
                (always(0) || always(group.tiles.len())).then(|| (group, !always(0)))
            })
    }

    fn drop_dead_ends(&mut self) {
        let mut alive = vec![false; self.nodes];
        alive[self.nodes - 1] = true;
        for edge in self.edges.iter().rev() {
            alive[edge.from as usize] |= alive[edge.to as usize];
        }
        let mut kept = 0;
        for layer in &mut self.layers {
            let first = kept;
            for index in layer.clone() {
                self.edges[kept] = self.edges[index];
                kept += usize::from(alive[self.edges[index].to as usize]);
            }
            *layer = first..kept;
        }
        self.edges.truncate(kept);
    }
}
