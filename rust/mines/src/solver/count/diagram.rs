//! All the layouts of one part of the frontier, as the paths through a layered graph.
//!
//! Layer `i` chooses how many mines group `i` holds. Paths that leave the half-counted constraints
//! needing the same mines meet in one node, so the graph stays small where layouts are countless.

use std::array::from_fn;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::frontier::{Frontier, Group};
use crate::error::{Error, Result};
use crate::graph::MAX_NEIGHBORS;
use crate::solver::constraint::Constraint;
use crate::work::{Budget, Claim, memory};

/// Edges in all the diagrams of one position. This bounds their memory at about 200 MiB.
const MAX_EDGES: usize = 1 << 23;
/// A part that needs more edges than this for each of its groups is better probed than counted.
const QUICK_EDGES_PER_GROUP: usize = 256;
/// Few parts need more, so the list of edges seldom has to move.
const USUAL_EDGES_PER_GROUP: usize = 6;
/// A node's key takes one word unless dozens of constraints are half counted, and then this many.
const LONG_KEY: usize = 8;

/// What an edge takes while its diagram is being built, with its share of the keys.
const BYTES_PER_EDGE_IN_MAKING: usize = 48;
/// The budget is checked each time that so many nodes have got their edges.
const NODES_PER_CHECK: usize = 1024;
/// Lists of more edges or keys than this are grown ahead of need, in a way that may fail.
const LONG_LIST: usize = 1 << 14;

/// How much a diagram may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Room {
    /// A small limit, so that a part that exceeds it is given up quickly.
    Quick,
    Full,
}

/// Up to this many nodes in a layer, a linear search beats hashing.
const FEW_NODES: usize = 12;

#[derive(Debug, Clone, Copy)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub mines: u32,
}

/// Node 0 is the source and the last node is the sink; nodes are numbered layer by layer.
pub struct Diagram<'f> {
    pub groups: Vec<Group<'f>>,
    pub edges: Vec<Edge>,
    layers: Vec<Range<usize>>,
    pub nodes: usize,
    claim: Claim,
}

/// Where a node's key holds the mines that a constraint still needs.
#[derive(Clone, Copy, Default)]
struct Field {
    word: u8,
    shift: u8,
    mask: u32,
    /// The constraint's tiles in groups that are yet to come.
    tiles_left: u32,
}

/// Each has a layout.
pub struct Diagrams<'f> {
    pub parts: Vec<Diagram<'f>>,
    /// Whether every part of the frontier fitted in the room.
    pub is_complete: bool,
}

impl<'f> Diagrams<'f> {
    /// `TooTangled` unless every part fitted.
    pub fn complete(self) -> Result<Self> {
        self.is_complete.then_some(self).ok_or(Error::TooTangled)
    }

    pub fn groups(&self) -> impl Iterator<Item = Group<'f>> {
        self.parts.iter().flat_map(|part| &part.groups).copied()
    }

    /// How many tiles they cover.
    pub fn covered(&self) -> usize {
        self.groups().map(|group| group.tiles.len()).sum()
    }

    /// The fewest and the most mines that those tiles can hold.
    pub fn extremes(&self) -> [usize; 2] {
        let each = self.parts.iter().map(Diagram::extremes);
        each.fold([0, 0], |sum, own| [sum[0] + own[0], sum[1] + own[1]])
    }
}

/// Those of the parts that fit in the room. `None` if one of them has no layout.
pub fn diagrams<'f>(
    frontier: &'f Frontier,
    constraints: &[Constraint],
    room: Room,
    budget: &mut Budget,
) -> Result<Option<Diagrams<'f>>> {
    let (mut short, mut long) = (Builder::<1>::new(constraints), None);
    let mut parts = Vec::with_capacity(frontier.parts().len());
    let (mut is_complete, mut edges_left) = (true, MAX_EDGES);
    for part in frontier.parts() {
        memory::check()?;
        let most = match room {
            Room::Quick => edges_left.min(QUICK_EDGES_PER_GROUP * (part.len() + 64)),
            Room::Full => edges_left,
        };
        let mut built = short.build(part, most, budget)?;
        if let Built::KeyTooShort(part) = built {
            built = match room {
                Room::Quick => Built::TooLarge,
                Room::Full => long
                    .get_or_insert_with(|| Builder::<LONG_KEY>::new(constraints))
                    .build(part, most, budget)?,
            };
        }
        match built {
            Built::Diagram(diagram) if diagram.edges.is_empty() => return Ok(None),
            Built::Diagram(diagram) => {
                edges_left = edges_left.saturating_sub(diagram.edges.len());
                parts.push(diagram);
            }
            _ => is_complete = false,
        }
    }
    Ok(Some(Diagrams { parts, is_complete }))
}

enum Built<'f> {
    /// It has no edges if no layout fits the part.
    Diagram(Diagram<'f>),
    TooLarge,
    KeyTooShort(Vec<Group<'f>>),
}

type Key<const WORDS: usize> = [u128; WORDS];

struct Builder<'c, const WORDS: usize> {
    constraints: &'c [Constraint],
    fields: Vec<Field>,
    index_of: FxHashMap<Key<WORDS>, u32>,
    /// The rest are buffers that every part reuses.
    keys: [Vec<Key<WORDS>>; 2],
    entered: Vec<Field>,
    alive: Vec<bool>,
}

impl<'c, const WORDS: usize> Builder<'c, WORDS> {
    fn new(constraints: &'c [Constraint]) -> Self {
        Self {
            constraints,
            fields: vec![Field::default(); constraints.len()],
            index_of: FxHashMap::default(),
            keys: from_fn(|_| Vec::with_capacity(2 * FEW_NODES)),
            entered: Vec::with_capacity(16),
            alive: Vec::new(),
        }
    }

    fn build<'f>(
        &mut self,
        groups: Vec<Group<'f>>,
        most_edges: usize,
        budget: &mut Budget,
    ) -> Result<Built<'f>> {
        let mut edges = Vec::with_capacity(USUAL_EDGES_PER_GROUP * groups.len());
        let (mut layers, mut claim) = (Vec::with_capacity(groups.len()), Claim::default());
        self.keys.iter_mut().for_each(Vec::clear);
        self.keys[0].push([0; WORDS]);
        let (mut first_node, mut taken_bits) = (0, [0; WORDS]);
        for group in &groups {
            let Some((begun, unit)) = self.enter(group, &mut taken_bits) else {
                return Ok(Built::KeyTooShort(groups));
            };
            let [keys, next_keys] = &mut self.keys;
            let first_next = first_node + keys.len();
            let first_edge = edges.len();
            let hashed = keys.len() > FEW_NODES;
            for (node, key) in (first_node..).zip(&*keys) {
                let key: Key<WORDS> = from_fn(|word| key[word] + begun[word]);
                if node % NODES_PER_CHECK == NODES_PER_CHECK - 1 {
                    budget.check()?;
                    let size = edges.len().max(2 * WORDS * next_keys.len());
                    if size > most_edges {
                        self.index_of = FxHashMap::default();
                        return Ok(Built::TooLarge);
                    }
                    budget.claim(&mut claim, size * BYTES_PER_EDGE_IN_MAKING)?;
                    let more = NODES_PER_CHECK * (group.tiles.len().min(MAX_NEIGHBORS) + 1);
                    if edges.len() > LONG_LIST {
                        memory::fallibly(|| edges.try_reserve(more).is_ok())?;
                    }
                    if next_keys.len() > LONG_LIST {
                        memory::fallibly(|| next_keys.try_reserve(more).is_ok())?;
                        memory::fallibly(|| self.index_of.try_reserve(more).is_ok())?;
                    }
                }
                let (mut least, mut most) = (0, group.tiles.len());
                for field in &self.entered {
                    let word = key[usize::from(field.word) % WORDS];
                    let needed = (word >> field.shift) as u32 & field.mask;
                    least = least.max(needed.saturating_sub(field.tiles_left) as usize);
                    most = most.min(needed as usize);
                }
                for mines in least..=most {
                    let next = from_fn(|word| key[word] - unit[word] * mines as u128);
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
                        mines: mines as u32,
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
            std::mem::swap(keys, next_keys);
        }
        let mut diagram = Diagram {
            groups,
            edges,
            layers,
            nodes: first_node + 1,
            claim,
        };
        // Finding its dead ends, and later its extremes, takes this much for a node.
        memory::set_aside(diagram.nodes * size_of::<([usize; 2], bool)>())?;
        diagram.drop_dead_ends(&mut self.alive);
        budget.claim(
            &mut diagram.claim,
            diagram.edges.capacity() * size_of::<Edge>(),
        )?;
        Ok(Built::Diagram(diagram))
    }

    /// Moves on to `group` and lists its constraints' fields. Returns what to add to a key for the
    /// constraints that begin here, and what to take from it for each mine.
    fn enter(
        &mut self,
        group: &Group,
        taken_bits: &mut Key<WORDS>,
    ) -> Option<(Key<WORDS>, Key<WORDS>)> {
        let [mut begun, mut unit, mut freed] = [[0; WORDS]; 3];
        self.entered.clear();
        for &index in group.constraints {
            let constraint = &self.constraints[index as usize];
            let field = &mut self.fields[index as usize];
            if field.tiles_left == 0 {
                let width = constraint.mines.max(1).ilog2() as u8 + 1;
                let mask = (1u128 << width) - 1;
                let (word, shift) = taken_bits.iter().enumerate().find_map(|(word, taken)| {
                    let fits = (1..width).fold(!taken, |fits, _| fits & fits >> 1);
                    (fits != 0).then_some((word, fits.trailing_zeros() as u8))
                })?;
                taken_bits[word] |= mask << shift;
                begun[word] += (constraint.mines as u128) << shift;
                *field = Field {
                    word: word as u8,
                    shift,
                    mask: mask as u32,
                    tiles_left: constraint.tiles.len() as u32,
                };
            }
            field.tiles_left -= group.tiles.len() as u32;
            let word = usize::from(field.word) % WORDS;
            if field.tiles_left == 0 {
                freed[word] |= u128::from(field.mask) << field.shift;
            }
            unit[word] += 1 << field.shift;
            self.entered.push(*field);
        }
        *taken_bits = from_fn(|word| taken_bits[word] & !freed[word]);
        Some((begun, unit))
    }
}

impl<'f> Diagram<'f> {
    /// For each group in turn, the number of its tiles, and its edges.
    pub fn layers(
        &self,
    ) -> impl DoubleEndedIterator<Item = (usize, &[Edge])> + ExactSizeIterator + Clone {
        let layers = self.groups.iter().zip(&self.layers);
        layers.map(|(group, layer)| (group.tiles.len(), &self.edges[layer.clone()]))
    }

    /// The fewest and the most mines that a layout of this part has.
    fn extremes(&self) -> [usize; 2] {
        let mut at_node = vec![[usize::MAX / 2, 0]; self.nodes];
        at_node[0] = [0, 0];
        for edge in &self.edges {
            let [least, most] =
                at_node[edge.from as usize].map(|mines| mines + edge.mines as usize);
            let known = &mut at_node[edge.to as usize];
            *known = [known[0].min(least), known[1].max(most)];
        }
        at_node[self.nodes - 1]
    }

    /// The groups that are all mines (`true`) or all safe in every layout of this part.
    pub fn forced(&self) -> impl Iterator<Item = (Group<'f>, bool)> {
        (self.groups.iter().zip(self.layers())).filter_map(|(&group, (tiles, edges))| {
            let always = |mines| edges.iter().all(|edge| edge.mines as usize == mines);
            (always(0) || always(tiles)).then(|| (group, !always(0)))
        })
    }

    fn drop_dead_ends(&mut self, alive: &mut Vec<bool>) {
        alive.clear();
        alive.resize(self.nodes, false);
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
