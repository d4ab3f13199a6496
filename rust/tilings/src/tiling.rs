//! A built tiling: its polygons, and who neighbors whom.

use std::sync::{Arc, OnceLock};

use penrose_mines::board::Kinds;
use penrose_mines::deal::{MineCounts, mines_that_deal};
use penrose_mines::work::memory;
use penrose_mines::{Budget, Error, Graph, Result, Tile};

use crate::construct::grid;
use crate::cut::numbering::Numbered;
use crate::display::centers::centers;
use crate::geometry::mesh::Mesh;
use crate::geometry::plane::{Point, Polygon};
use crate::level::Level;
use crate::spec::TilingSpec;
use crate::{bare, custom};

const BYTES_PER_CUSTOM_POINT: usize = 130;
const BYTES_PER_GRID_TILE: usize = 100;

#[derive(Debug)]
pub struct Tiling {
    spec: TilingSpec,
    /// A bare graph has none.
    mesh: Option<Arc<Mesh>>,
    graph: Arc<Graph>,
    center_tile: Tile,
    centers: OnceLock<Vec<Point>>,
    /// For each level, what `mines_by_trial` found.
    tried_mines: [OnceLock<Option<usize>>; Level::ALL.len()],
}

/// Sets a build's peak memory aside.
fn set_aside(name: &str, tiles: usize, bytes: usize) -> Result<()> {
    // Once glibc has freed a block of this size, it reuses memory for smaller ones and does not map
    // each afresh. That makes a large build a tenth faster.
    let fits = bytes < memory::LARGE || memory::fits(bytes);
    (fits && memory::set_aside(bytes).is_ok())
        .then_some(())
        .ok_or_else(|| {
            Error::TooLarge(format!(
                "building {tiles} {name} tiles takes up to {} MiB, more memory than there is",
                bytes >> 20
            ))
        })
}

fn no_geometry() -> Error {
    Error::Invalid("this tiling is a bare graph: it has no geometry to measure or draw".into())
}

impl Tiling {
    pub fn build(spec: TilingSpec, budget: &mut Budget) -> Result<Self> {
        let (mesh, graph, center_tile) = match &spec {
            &TilingSpec::BuiltIn { entry, cutout } => {
                let (name, tiles) = (entry.name, cutout.tiles);
                set_aside(name, tiles, entry.bytes_to_build(&cutout))?;
                let built = (entry.build)(&cutout, budget)?;
                let Numbered {
                    mesh,
                    graph,
                    center_tile,
                } = built.ok_or_else(|| {
                    Error::Invalid(format!(
                        "found no {name} board of exactly {tiles} tiles; try another size"
                    ))
                })?;
                let graph = match graph {
                    Some(graph) => graph,
                    None => mesh.graph(budget)??,
                };
                (mesh, graph, center_tile)
            }
            &TilingSpec::Grid {
                width,
                height,
                wrap,
            } => {
                let tiles = spec.tiles();
                set_aside("grid", tiles, tiles * BYTES_PER_GRID_TILE)?;
                let center_tile = height / 2 * width + width / 2;
                (
                    grid::mesh(width, height),
                    grid::graph(width, height, wrap)?,
                    center_tile,
                )
            }
            TilingSpec::Custom(mesh) => {
                Self::check_memory_for(mesh.tiles().len(), mesh.corners.len())?;
                let (mesh, graph) = custom::restore(mesh, budget)?;
                return Ok(Self::custom(mesh, graph));
            }
            TilingSpec::Graph(graph) => {
                let (center_tile, graph) = (bare::central_node(graph, budget)?, graph.clone());
                return Ok(Self::new(spec, None, graph, center_tile));
            }
        };
        Ok(Self::new(
            spec,
            Some(mesh.into()),
            graph.into(),
            center_tile,
        ))
    }

    /// A user's own tiles, in the order given. Points within `tolerance` of each other are one
    /// corner; `None` derives it from the tiles' sizes. Given the polygons of a tiling made here,
    /// a tolerance of 0 gives that tiling back.
    pub fn from_polygons(
        polygons: Vec<Polygon>,
        tolerance: Option<f64>,
        budget: &mut Budget,
    ) -> Result<Self> {
        Self::check_memory_for(polygons.len(), polygons.iter().map(Vec::len).sum())?;
        let (mesh, graph) = custom::assemble(polygons, tolerance, budget)?;
        Ok(Self::custom(mesh, graph))
    }

    /// The mesh and its graph must come from [`custom`], so that a stored copy opens the same.
    pub fn custom(mesh: Mesh, graph: Graph) -> Self {
        let (center_tile, mesh) = (custom::center_tile(&mesh), Arc::new(mesh));
        Self::new(
            TilingSpec::Custom(mesh.clone()),
            Some(mesh),
            graph.into(),
            center_tile,
        )
    }

    /// Refuses a custom tiling that would not fit in memory.
    pub fn check_memory_for(polygons: usize, points: usize) -> Result<()> {
        set_aside(
            "custom",
            polygons,
            points.saturating_mul(BYTES_PER_CUSTOM_POINT),
        )
    }

    fn new(
        spec: TilingSpec,
        mesh: Option<Arc<Mesh>>,
        graph: Arc<Graph>,
        center_tile: Tile,
    ) -> Self {
        Self {
            spec,
            mesh,
            graph,
            center_tile,
            centers: OnceLock::new(),
            tried_mines: Default::default(),
        }
    }

    pub fn spec(&self) -> &TilingSpec {
        &self.spec
    }

    pub fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    pub fn mesh(&self) -> Result<&Mesh> {
        self.mesh.as_deref().ok_or_else(no_geometry)
    }

    pub fn kind_names(&self) -> Result<&'static [&'static str]> {
        Ok(match self.spec {
            TilingSpec::BuiltIn { entry, .. } => entry.kind_names,
            TilingSpec::Grid { .. } => &["square"],
            TilingSpec::Custom(_) => &custom::KIND_NAMES,
            TilingSpec::Graph(_) => return Err(no_geometry()),
        })
    }

    pub fn kinds(&self) -> Result<Kinds> {
        Ok(Kinds {
            of_tiles: self.mesh()?.kinds[..].into(),
            names: self.kind_names()?,
        })
    }

    /// A point well inside each tile, worked out when first asked for.
    pub fn centers(&self, budget: &mut Budget) -> Result<&[Point]> {
        if let Some(known) = self.centers.get() {
            return Ok(known);
        }
        // Users' tiles may all differ, and then each needs a search of its own.
        let precision = if self.spec.is_custom() { 0.05 } else { 0.0 };
        let found = centers(self.mesh()?, precision, budget)?;
        Ok(self.centers.get_or_init(|| found))
    }

    /// The tile nearest the middle of the board.
    pub fn center_tile(&self) -> Tile {
        self.center_tile
    }

    /// The counts to offer for a guess-free game whose first click is on `start`.
    pub fn mine_counts(&self, start: Tile) -> MineCounts {
        // At some sizes the rim parts a few twins, but an odd count then hangs on those few tiles.
        if matches!(self.spec, TilingSpec::BuiltIn { entry, .. } if entry.twinned) {
            MineCounts::new(self.graph.len(), self.graph.neighbors(start).len(), true)
        } else {
            MineCounts::after_click(&self.graph, start)
        }
    }

    pub fn mines_for(&self, level: Level, budget: &mut Budget) -> Result<usize> {
        let tiles = self.graph.len();
        match self.spec {
            TilingSpec::BuiltIn { entry, .. } => Ok(entry.mines(level, tiles)),
            TilingSpec::Grid { .. } => Ok(level.grid_mines(tiles)),
            TilingSpec::Custom(_) | TilingSpec::Graph(_) => {
                // Where no guess-free board is to be had, the formula still suits plain ones.
                let found = self.mines_by_trial(level, budget)?;
                Ok(found.unwrap_or_else(|| self.mines_by_formula(level)))
            }
        }
    }

    /// The formula's count, or fewer where that does not deal. Where the next harder level's count
    /// fell, this one's falls in proportion, so that it stays easier.
    fn mines_by_trial(&self, level: Level, budget: &mut Budget) -> Result<Option<usize>> {
        let rank = Level::ALL.iter().take_while(|&&it| it != level).count();
        if let Some(&known) = self.tried_mines[rank].get() {
            return Ok(known);
        }
        let (graph, start, usual) = (&self.graph, self.center_tile, self.mines_by_formula(level));
        let found = match Level::ALL.get(rank + 1).filter(|_| usual > 0) {
            None => mines_that_deal(graph, start, usual, budget)?,
            Some(&harder) => match self.mines_by_trial(harder, budget)? {
                None => None,
                Some(most) => {
                    let wanted = (usual * most).div_ceil(self.mines_by_formula(harder));
                    mines_that_deal(graph, start, wanted, budget)?.or(Some(most))
                }
            },
        };
        Ok(*self.tried_mines[rank].get_or_init(|| found))
    }

    fn mines_by_formula(&self, level: Level) -> usize {
        let tiles = self.graph.len();
        // On a few tiles, or tiles with few neighbors, the formula can call for more than fit.
        let room = tiles - 1 - self.graph.neighbors(self.center_tile).len();
        let neighbors = (self.graph.targets().len() as u64, tiles as u64);
        level.mines(tiles, neighbors).min(room)
    }
}
