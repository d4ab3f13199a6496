//! A growing set of tiles that stays a topological disk: one piece, with no holes or pinches.

use penrose_mines::graph::Tile;
use penrose_mines::{Budget, Result};

use crate::geometry::mesh::Mesh;
use crate::geometry::plane::edges;

const UNUSED: u32 = u32::MAX;

#[derive(Clone)]
pub struct Disk<'a> {
    mesh: &'a Mesh,
    /// For each vertex on the rim, the next one counter-clockwise. Inner vertices keep a stale
    /// value, which does no harm, since no tile outside the disk has such a corner.
    next_on_rim: Vec<u32>,
    holds: Vec<bool>,
    len: usize,
    rim_edges: usize,
    /// Any one vertex on the rim.
    rim_start: u32,
    /// The vertices that the group being added has changed, with their old values.
    undo: Vec<(u32, u32)>,
}

impl<'a> Disk<'a> {
    pub fn new(mesh: &'a Mesh) -> Self {
        Self {
            mesh,
            next_on_rim: vec![UNUSED; mesh.vertices.len()],
            holds: vec![false; mesh.kinds.len()],
            len: 0,
            rim_edges: 0,
            rim_start: UNUSED,
            undo: Vec::new(),
        }
    }

    /// The disk of the `offered` tiles and a large board's interior, whose own tiles the mesh
    /// lacks.
    ///
    /// It takes every offered tile that edges connect to the interior. If those form a disk,
    /// [`Self::absorb`] would take the same ones in any order. Gives `None` if they do not, or if
    /// the mesh ends at their rim.
    pub fn around_interior(
        mesh: &'a Mesh,
        offered: impl Fn(Tile) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let (starts, touching) = mesh.tiles_by_vertex();
        let at = |vertex: u32| {
            &touching[starts[vertex as usize] as usize..starts[vertex as usize + 1] as usize]
        };
        let sides = |tile: Tile| {
            edges(mesh.corners_of(tile)).map(move |(from, to)| {
                let is_across = |&other: &Tile| other != tile && at(to).contains(&other);
                (from, to, at(from).iter().copied().find(is_across))
            })
        };
        let mut disk = Self::new(mesh);
        let mut waiting = Vec::new();
        for first in mesh.tiles().filter(|&tile| offered(tile)) {
            if !disk.holds(first) && sides(first).any(|(.., across)| across.is_none()) {
                disk.holds[first as usize] = true;
                waiting.push(first);
            }
            while let Some(tile) = waiting.pop() {
                budget.spend(1)?;
                disk.len += 1;
                for (from, to, across) in sides(tile) {
                    let Some(other) = across else { continue };
                    if !offered(other) {
                        disk.next_on_rim[from as usize] = to;
                        disk.rim_edges += 1;
                        disk.rim_start = from;
                    } else if !std::mem::replace(&mut disk.holds[other as usize], true) {
                        waiting.push(other);
                    }
                }
            }
        }
        Ok(disk.rim_is_one_loop().then_some(disk))
    }

    fn rim_is_one_loop(&self) -> bool {
        let next = |&vertex: &u32| self.next_on_rim.get(vertex as usize).copied();
        let walk = std::iter::successors(next(&self.rim_start), next).take(self.rim_edges);
        (1..).zip(walk).find(|&(_, at)| at == self.rim_start)
            == Some((self.rim_edges, self.rim_start))
    }

    pub fn mesh(&self) -> &'a Mesh {
        self.mesh
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn rim_edges(&self) -> usize {
        self.rim_edges
    }

    pub fn holds(&self, tile: Tile) -> bool {
        self.holds[tile as usize]
    }

    pub fn tiles(&self) -> impl DoubleEndedIterator<Item = Tile> {
        self.mesh.tiles().filter(|&tile| self.holds(tile))
    }

    /// The vertices on the rim, counter-clockwise.
    pub fn rim(&self) -> impl Iterator<Item = u32> {
        let next = |&vertex: &u32| Some(self.next_on_rim[vertex as usize]);
        std::iter::successors(Some(self.rim_start), next).take(self.rim_edges)
    }

    /// Whether the rim runs from one vertex straight to the other. `from` must not be an inner one.
    pub fn has_rim_edge(&self, from: u32, to: u32) -> bool {
        self.next_on_rim[from as usize] == to
    }

    /// Adds the groups in turn. One that does not fit yet waits until it does.
    pub fn absorb(
        &mut self,
        mut groups: impl Iterator<Item = impl Iterator<Item = Tile> + Clone>,
        budget: &mut Budget,
    ) -> Result<()> {
        let mut waiting = Vec::new();
        loop {
            // Batches as long as the queue keep the retries linear in all.
            let before = (self.len, waiting.len());
            waiting.extend(groups.by_ref().take(waiting.len() + 8));
            budget.spend(waiting.len())?;
            waiting.retain(|group| !self.add(group.clone()));
            if (self.len, waiting.len()) == before {
                return Ok(());
            }
        }
    }

    /// Adds all of the tiles and returns true, or none if any would break the disk.
    pub fn add(&mut self, group: impl Iterator<Item = Tile> + Clone) -> bool {
        self.undo.clear();
        if !group.clone().all(|tile| self.attach(tile)) {
            for &(vertex, next) in self.undo.iter().rev() {
                self.next_on_rim[vertex as usize] = next;
            }
            return false;
        }
        // Each edge of the new tiles either joins the rim, as noted in `undo`, or cancels one.
        self.rim_edges += 2 * self.undo.len();
        self.rim_start = self.undo.last().map_or(self.rim_start, |edge| edge.0);
        for tile in group {
            self.rim_edges -= self.mesh.corners_of(tile).len();
            self.holds[tile as usize] = true;
            self.len += 1;
        }
        true
    }

    /// Extends the rim around the tile. Returns whether the two met in one unbroken run of edges.
    fn attach(&mut self, tile: Tile) -> bool {
        let corners = self.mesh.corners_of(tile);
        let is_first = self.len == 0 && self.undo.is_empty();
        let (mut shared_corners, mut shared_edges) = (0, 0);
        let start = self.undo.len();
        let mut from = corners[corners.len() - 1];
        for &to in corners {
            let next = self.next_on_rim[to as usize];
            shared_corners += usize::from(next != UNUSED);
            if next == from {
                shared_edges += 1;
            } else {
                self.undo.push((from, to));
            }
            from = to;
        }
        for (vertex, next) in &mut self.undo[start..] {
            std::mem::swap(&mut self.next_on_rim[*vertex as usize], next);
        }
        is_first || (shared_edges > 0 && shared_corners == shared_edges + 1)
    }
}
