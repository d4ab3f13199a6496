//! Boards' shapes. A construction gives a patch of exact polygons, a cut picks a round board from
//! it, and tiles that share a corner become neighbors.

mod centers;
mod constructions;
mod custom;
mod cut;
mod disk;
mod layout;
mod level;
mod matching;
mod mesh;
mod patch;
mod plane;
mod registry;
mod symmetry;
#[cfg(test)]
mod tests;

pub use custom::Polygon;
pub use level::Level;
pub use mesh::Mesh;
pub use registry::{CATALOG, Entry};

use self::layout::Layout;
use crate::error::{Error, Result, ensure};
use crate::graph::{Graph, Tile};

pub const MIN_TILES: usize = 30;
pub const MAX_TILES: usize = 2_000_000;

/// All that it takes to build a tiling again.
#[derive(Debug, Clone, Copy)]
enum Recipe {
    BuiltIn {
        entry: &'static Entry,
        seed: u64,
    },
    Grid {
        width: u32,
        height: u32,
    },
    /// The mesh is its own recipe.
    Custom,
}

#[derive(Debug)]
pub struct Tiling {
    recipe: Recipe,
    mesh: Mesh,
    graph: Graph,
    center_tile: Tile,
}

/// Asks for a build's peak memory up front, since running out midway would end the process.
fn check_memory(name: &str, tiles: usize, bytes: usize) -> Result<()> {
    let mut trial = Vec::<u8>::new();
    // The optimizer would drop an allocation that nothing reads.
    let granted = std::hint::black_box(&mut trial).try_reserve_exact(bytes);
    std::hint::black_box(&trial);
    granted.map_err(|_| {
        Error::TooLarge(format!(
            "building {tiles} {name} tiles takes up to {} MiB, more memory than there is",
            bytes >> 20
        ))
    })
}

impl Tiling {
    /// A round board of exactly `tiles` tiles, numbered in reading order.
    pub fn new(name: &str, tiles: usize, seed: u64) -> Result<Self> {
        ensure!(
            name != "grid",
            "a grid needs a width and a height: use Tiling.grid"
        );
        ensure!(
            name != "custom",
            "a custom tiling needs its polygons: use Tiling.from_polygons"
        );
        let entry = Entry::named(name)?;
        ensure!(
            (MIN_TILES..=MAX_TILES).contains(&tiles),
            "tiles must be from {MIN_TILES} to {MAX_TILES}, not {tiles}"
        );
        let bytes_per_tile = match name {
            "hat" | "spectre" => 1100,
            "voronoi" => 500,
            _ => 300,
        };
        check_memory(name, tiles, tiles * bytes_per_tile)?;
        let Layout { mesh, center_tile } = (entry.build)(tiles, seed).ok_or_else(|| {
            Error::Invalid(format!(
                "found no {name} board of exactly {tiles} tiles; try another size"
            ))
        })?;
        let graph = mesh.graph();
        Ok(Self {
            recipe: Recipe::BuiltIn { entry, seed },
            mesh,
            graph,
            center_tile,
        })
    }

    /// The classic rectangle: tile `y * width + x`, with row 0 on top.
    pub fn grid(width: u32, height: u32) -> Result<Self> {
        ensure!(
            width.min(height) >= 2 && u64::from(width) * u64::from(height) <= MAX_TILES as u64,
            "a grid must be at least 2×2 and have at most {MAX_TILES} tiles, not {width}×{height}"
        );
        Ok(Self {
            recipe: Recipe::Grid { width, height },
            mesh: Mesh::grid(width, height),
            graph: Graph::grid(width, height),
            center_tile: height / 2 * width + width / 2,
        })
    }

    /// A user's own tiles, in the order given. Points within `tolerance` of each other are one
    /// corner; `None` derives it from the tiles' sizes. Given the polygons of a tiling made here,
    /// a tolerance of 0 gives that tiling back.
    pub fn from_polygons(polygons: Vec<Polygon>, tolerance: Option<f64>) -> Result<Self> {
        let points: usize = polygons.iter().map(Vec::len).sum();
        check_memory("custom", polygons.len(), points.saturating_mul(130))?;
        let (mesh, graph) = custom::assemble(polygons, tolerance)?;
        Ok(Self {
            recipe: Recipe::Custom,
            center_tile: custom::center_tile(&mesh),
            mesh,
            graph,
        })
    }

    pub fn is_custom(&self) -> bool {
        matches!(self.recipe, Recipe::Custom)
    }

    pub fn name(&self) -> &'static str {
        match self.recipe {
            Recipe::BuiltIn { entry, .. } => entry.name,
            Recipe::Grid { .. } => "grid",
            Recipe::Custom => "custom",
        }
    }

    /// The seed, if the tiling depends on one.
    pub fn seed(&self) -> Option<u64> {
        match self.recipe {
            Recipe::BuiltIn { entry, seed } => entry.seeded.then_some(seed),
            Recipe::Grid { .. } | Recipe::Custom => None,
        }
    }

    pub fn grid_size(&self) -> Option<(u32, u32)> {
        match self.recipe {
            Recipe::BuiltIn { .. } | Recipe::Custom => None,
            Recipe::Grid { width, height } => Some((width, height)),
        }
    }

    pub fn kind_names(&self) -> &'static [&'static str] {
        match self.recipe {
            Recipe::BuiltIn { entry, .. } => entry.kind_names,
            Recipe::Grid { .. } => &["square"],
            Recipe::Custom => &custom::KIND_NAMES,
        }
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// A point well inside each tile, worked out anew by each call.
    pub fn centers(&self) -> Vec<[f64; 2]> {
        // Users' tiles may all differ, and then each needs a search of its own.
        centers::centers(&self.mesh, if self.is_custom() { 0.05 } else { 0.0 })
    }

    /// The tile nearest the middle of the board.
    pub fn center_tile(&self) -> Tile {
        self.center_tile
    }

    pub fn mines_for(&self, level: Level) -> usize {
        let neighbors = match self.recipe {
            Recipe::BuiltIn { entry, .. } => return entry.mines(level, self.graph.len()),
            Recipe::Grid { .. } => (8, 1),
            Recipe::Custom => (self.graph.targets().len() as u64, self.graph.len() as u64),
        };
        // On a few tiles, or tiles with few neighbors, the formula can call for more than fit.
        let room = self.graph.len() - 1 - self.graph.neighbors(self.center_tile).len();
        let mines = level.mines(self.graph.len(), neighbors);
        if self.is_custom() {
            mines.min(room)
        } else {
            mines
        }
    }
}

impl PartialEq for Tiling {
    fn eq(&self, other: &Self) -> bool {
        let identity = |of: &Self| (of.name(), of.graph.len(), of.seed(), of.grid_size());
        identity(self) == identity(other) && (!self.is_custom() || self.mesh == other.mesh)
    }
}

impl Eq for Tiling {}
