//! Which tiling this is. Codes, saves, batches, pickles and the command line all say so through a
//! [`TilingSpec`], so a new kind of tiling or a new option begins here.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use penrose_mines::phrases::with_commas;
use penrose_mines::{Budget, Error, Graph, Result, Tile, ensure};
use serde::{Deserialize, Serialize};

use crate::bare;
use crate::catalog::CatalogEntry;
use crate::cut::cutout::{Cutout, Shape};
use crate::geometry::extras::Extras;
use crate::geometry::mesh::{MAX_TILES, Mesh};

pub const MIN_TILES: usize = 30;

const GRID: &str = "grid";
const CUSTOM: &str = "custom";
const GRAPH: &str = "graph";
const WRAP: &str = "wrap";

/// All that it takes to build a tiling. Making one is quick, and checks what can be checked
/// without building.
#[derive(Debug, Clone, PartialEq)]
pub enum TilingSpec {
    #[non_exhaustive]
    BuiltIn {
        entry: &'static CatalogEntry,
        cutout: Cutout,
    },
    #[non_exhaustive]
    Grid { width: u32, height: u32, wrap: bool },
    /// Users' polygons, with their corners already joined.
    Custom(Arc<Mesh>),
    /// Neighbors, and no geometry.
    Graph(Arc<Graph>),
}

/// A spec as the plain values that files hold. They are unchecked, and may contradict each other.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct SpecFields {
    pub name: String,
    pub tiles: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<(u32, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patch: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<(u32, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrap: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub polygons: Option<Arc<Mesh>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Extras>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edges: Option<Vec<[Tile; 2]>>,
}

impl SpecFields {
    /// Reads what [`TilingSpec::size_label`] wrote. `None` if the text is no size.
    pub fn from_size_label(name: &str, label: &str) -> Option<Self> {
        fn number<N: std::str::FromStr>(digits: &str) -> Option<N> {
            let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit());
            digits.parse().ok().filter(|_| is_plain)
        }
        let pair = |text: &str| {
            let (width, height) = text.split_once('x')?;
            number::<u32>(width).zip(number::<u32>(height))
        };
        let mut parts = label.split('-').peekable();
        let size = parts.next()?;
        let grid = pair(size).filter(|_| name == GRID);
        let tiles = match grid {
            Some((width, height)) => (width as usize).saturating_mul(height as usize),
            None => number::<u32>(size)? as usize,
        };
        let patch_in = |part: &str| number(part.strip_prefix('p')?);
        let fields = Self {
            name: name.into(),
            tiles,
            grid,
            shape: parts.next_if(|part| pair(part).is_some()).and_then(pair),
            patch: (parts.next_if(|part| patch_in(part).is_some())).and_then(patch_in),
            wrap: parts.next_if_eq(&WRAP).map(|_| true),
            ..Self::default()
        };
        parts.next().is_none().then_some(fields)
    }

    pub fn needs_seed(&self) -> Result<bool> {
        let is_built_in = ![GRID, CUSTOM, GRAPH].contains(&self.name.as_str());
        Ok(is_built_in && CatalogEntry::named(&self.name)?.seeded)
    }
}

impl TilingSpec {
    /// The seed is dropped if the tiling does not depend on one.
    pub fn built_in(name: &str, cutout: Cutout) -> Result<Self> {
        ensure!(
            name != GRID,
            "a grid needs a width and a height: use Tiling.grid"
        );
        ensure!(
            name != CUSTOM,
            "a custom tiling needs its polygons: use Tiling.from_polygons"
        );
        ensure!(
            name != GRAPH,
            "a graph needs its edges: use Tiling.from_graph"
        );
        let entry = CatalogEntry::named(name)?;
        let Cutout { tiles, patch, .. } = cutout;
        ensure!(
            (MIN_TILES..=MAX_TILES).contains(&tiles),
            "tiles must be from {MIN_TILES} to {MAX_TILES}, not {tiles}"
        );
        ensure!(
            patch == 0 || entry.aperiodic,
            "the {name} tiling repeats, so its patch must be 0, not {patch}"
        );
        let seed = if entry.seeded { cutout.seed } else { 0 };
        let cutout = Cutout { seed, ..cutout };
        Ok(Self::BuiltIn { entry, cutout })
    }

    /// Of a grid. On a narrower torus, the two sides of a tile would be the same tiles, or touch.
    pub fn least_side(wrap: bool) -> u32 {
        if wrap { 4 } else { 2 }
    }

    pub fn grid(width: u32, height: u32, wrap: bool) -> Result<Self> {
        let what = if wrap { "a grid that wraps" } else { "a grid" };
        let least = Self::least_side(wrap);
        ensure!(
            width.min(height) >= least && u64::from(width) * u64::from(height) <= MAX_TILES as u64,
            "{what} must be at least {least}×{least} and have at most {MAX_TILES} tiles, not \
             {width}×{height}"
        );
        Ok(Self::Grid {
            width,
            height,
            wrap,
        })
    }

    /// See [`bare::checked_graph`].
    pub fn graph(
        nodes: usize,
        edges: impl Iterator<Item = [Tile; 2]> + Clone,
        name: impl Fn(Tile) -> String,
        budget: &mut Budget,
    ) -> Result<Self> {
        bare::checked_graph(nodes, edges, name, budget).map(|graph| Self::Graph(graph.into()))
    }

    pub fn from_fields(fields: SpecFields, budget: &mut Budget) -> Result<Self> {
        let SpecFields {
            ref name,
            tiles,
            seed,
            ..
        } = fields;
        let (shape, patch) = (Shape::of(fields.shape)?, fields.patch.unwrap_or(0));
        let wrap = fields.wrap.unwrap_or(false);
        let spec = match (name.as_str(), fields.grid, fields.polygons, fields.edges) {
            (CUSTOM, None, Some(mut mesh), None) => {
                if let Some(extras) = fields.extras {
                    Arc::make_mut(&mut mesh).extras = extras;
                }
                Some(Self::Custom(mesh))
            }
            _ if fields.extras.is_some() => None,
            (GRID, Some((width, height)), None, None) => Some(Self::grid(width, height, wrap)?),
            (GRAPH, None, None, Some(edges)) => {
                let number = |node: Tile| node.to_string();
                Some(Self::graph(tiles, edges.iter().copied(), number, budget)?)
            }
            (CUSTOM | GRID | GRAPH, ..) => None,
            (_, None, None, None) => {
                let cutout = Cutout {
                    shape,
                    patch,
                    ..Cutout::central(tiles, seed.unwrap_or(0))
                };
                Some(Self::built_in(name, cutout)?)
            }
            _ => None,
        };
        let given = (tiles, seed, shape.proportions(), patch, wrap);
        let uses_all = |it: &Self| {
            given
                == (
                    it.tiles(),
                    it.seed(),
                    it.proportions(),
                    it.patch(),
                    it.wraps(),
                )
        };
        spec.filter(uses_all).ok_or_else(|| {
            Error::Invalid(format!(
                "its tiling's name ({name:?}), size and seed do not go together"
            ))
        })
    }

    /// All fields but the polygons and the edges, which may be long.
    pub fn short_fields(&self) -> SpecFields {
        SpecFields {
            name: self.name().into(),
            tiles: self.tiles(),
            seed: self.seed(),
            shape: self.proportions(),
            patch: Some(self.patch()).filter(|&patch| patch != 0),
            grid: self.grid_size(),
            wrap: self.wraps().then_some(true),
            ..SpecFields::default()
        }
    }

    pub fn fields(&self) -> SpecFields {
        let mut fields = self.short_fields();
        match self {
            Self::Custom(mesh) => {
                fields.polygons = Some(mesh.clone());
                fields.extras = self.extras().cloned();
            }
            Self::Graph(graph) => fields.edges = Some(bare::edges_of(graph)),
            _ => {}
        }
        fields
    }

    /// The version of this tiling's board codes: 2 if its size label has options, else 1.
    pub fn format_version(&self) -> u64 {
        let has_options = self.proportions().is_some() || self.patch() != 0 || self.wraps();
        1 + u64::from(has_options)
    }

    /// The size and options as a board code writes them, such as `480-2x1-p7` or `30x16-wrap`.
    /// `None` if no code can hold this tiling.
    pub fn size_label(&self) -> Option<String> {
        let pair = |(width, height)| format!("{width}x{height}");
        let size = match *self {
            Self::BuiltIn { cutout, .. } => cutout.tiles.to_string(),
            Self::Grid { width, height, .. } => pair((width, height)),
            Self::Custom(_) | Self::Graph(_) => return None,
        };
        let fields = self.short_fields();
        let options = [
            fields.shape.map(pair),
            fields.patch.map(|patch| format!("p{patch}")),
            fields.wrap.map(|_| WRAP.into()),
        ];
        let joined = |label: String, option: String| label + "-" + &option;
        Some(options.into_iter().flatten().fold(size, joined))
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::BuiltIn { entry, .. } => entry.name,
            Self::Grid { .. } => GRID,
            Self::Custom(_) => CUSTOM,
            Self::Graph(_) => GRAPH,
        }
    }

    pub fn tiles(&self) -> usize {
        match self {
            Self::BuiltIn { cutout, .. } => cutout.tiles,
            Self::Grid { width, height, .. } => (width * height) as usize,
            Self::Custom(mesh) => mesh.tiles().len(),
            Self::Graph(graph) => graph.len(),
        }
    }

    pub fn cutout(&self) -> Option<Cutout> {
        match self {
            Self::BuiltIn { cutout, .. } => Some(*cutout),
            _ => None,
        }
    }

    pub fn seed(&self) -> Option<u64> {
        match self {
            Self::BuiltIn { entry, cutout } => entry.seeded.then_some(cutout.seed),
            _ => None,
        }
    }

    /// Of a rectangle that is cut from a built-in tiling.
    pub fn proportions(&self) -> Option<(u32, u32)> {
        self.cutout()?.shape.proportions()
    }

    pub fn patch(&self) -> u64 {
        self.cutout().map_or(0, |cutout| cutout.patch)
    }

    pub fn grid_size(&self) -> Option<(u32, u32)> {
        match self {
            Self::Grid { width, height, .. } => Some((*width, *height)),
            _ => None,
        }
    }

    pub fn wraps(&self) -> bool {
        matches!(self, Self::Grid { wrap: true, .. })
    }

    /// `None` if there are none.
    pub fn extras(&self) -> Option<&Extras> {
        match self {
            Self::Custom(mesh) => Some(&mesh.extras).filter(|extras| !extras.is_empty()),
            _ => None,
        }
    }

    pub fn is_custom(&self) -> bool {
        matches!(self, Self::Custom(_))
    }

    pub fn has_geometry(&self) -> bool {
        !matches!(self, Self::Graph(_))
    }
}

impl Hash for TilingSpec {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.name(), self.tiles(), self.cutout(), self.grid_size()).hash(state);
    }
}

/// The Python call that makes the tiling, which is how messages name it.
impl fmt::Display for TilingSpec {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let fields = self.short_fields();
        let keywords = [
            fields.seed.map(|seed| format!(", seed={seed}")),
            fields.shape.map(|shape| format!(", shape={shape:?}")),
            fields.patch.map(|patch| format!(", patch={patch}")),
            fields.wrap.map(|_| ", wrap=True".into()),
        ];
        let keywords: String = keywords.into_iter().flatten().collect();
        let tiles = fields.tiles;
        match self {
            Self::BuiltIn { entry, .. } => {
                write!(out, "Tiling('{}', {tiles}{keywords})", entry.name)
            }
            Self::Grid { width, height, .. } => {
                write!(out, "Tiling.grid({width}, {height}{keywords})")
            }
            Self::Custom(_) => write!(out, "<Tiling: {} custom polygons>", with_commas(tiles)),
            Self::Graph(_) => write!(out, "<Tiling: a graph of {} nodes>", with_commas(tiles)),
        }
    }
}
