//! Which tiling this is. Codes, saves, batches, pickles and the command line all say so through a
//! [`TilingSpec`], so a new kind of tiling or a new option begins here.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use penrose_mines::phrases::with_commas;
use penrose_mines::{Error, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::mesh::{MAX_TILES, Mesh};
use crate::registry::Entry;

pub const MIN_TILES: usize = 30;

const GRID: &str = "grid";
const CUSTOM: &str = "custom";

/// All that it takes to build a tiling. Making one is quick, and checks what can be checked
/// without building.
#[derive(Debug, Clone, PartialEq)]
pub enum TilingSpec {
    /// A round board. It has a seed only if it depends on one.
    #[non_exhaustive]
    BuiltIn {
        entry: &'static Entry,
        tiles: usize,
        seed: Option<u64>,
    },
    #[non_exhaustive]
    Grid { width: u32, height: u32 },
    /// Users' polygons, with their corners already joined.
    Custom(Arc<Mesh>),
}

/// A spec as the plain values that files hold. They need not go together.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct SpecFields {
    pub name: String,
    pub tiles: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<(u32, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub polygons: Option<Arc<Mesh>>,
}

impl SpecFields {
    /// Reads what [`TilingSpec::size_label`] wrote. `None` if the text is no size.
    pub fn from_size_label(name: &str, size: &str) -> Option<Self> {
        let number = |digits: &str| {
            let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit());
            digits.parse::<u32>().ok().filter(|_| is_plain)
        };
        let (tiles, grid) = match size.split_once('x').filter(|_| name == GRID) {
            Some((width, height)) => {
                let (width, height) = number(width).zip(number(height))?;
                (
                    (width as usize).saturating_mul(height as usize),
                    Some((width, height)),
                )
            }
            None => (number(size)? as usize, None),
        };
        Some(Self {
            name: name.into(),
            tiles,
            grid,
            ..Self::default()
        })
    }

    pub fn needs_seed(&self) -> Result<bool> {
        Ok(![GRID, CUSTOM].contains(&self.name.as_str()) && Entry::named(&self.name)?.seeded)
    }

    pub fn needs_polygons(&self) -> bool {
        self.name == CUSTOM
    }
}

impl TilingSpec {
    /// The seed is dropped if the tiling does not depend on one.
    pub fn built_in(name: &str, tiles: usize, seed: u64) -> Result<Self> {
        ensure!(
            name != GRID,
            "a grid needs a width and a height: use Tiling.grid"
        );
        ensure!(
            name != CUSTOM,
            "a custom tiling needs its polygons: use Tiling.from_polygons"
        );
        let entry = Entry::named(name)?;
        ensure!(
            (MIN_TILES..=MAX_TILES).contains(&tiles),
            "tiles must be from {MIN_TILES} to {MAX_TILES}, not {tiles}"
        );
        let seed = entry.seeded.then_some(seed);
        Ok(Self::BuiltIn { entry, tiles, seed })
    }

    pub fn grid(width: u32, height: u32) -> Result<Self> {
        ensure!(
            width.min(height) >= 2 && u64::from(width) * u64::from(height) <= MAX_TILES as u64,
            "a grid must be at least 2×2 and have at most {MAX_TILES} tiles, not {width}×{height}"
        );
        Ok(Self::Grid { width, height })
    }

    pub fn from_fields(fields: SpecFields) -> Result<Self> {
        let is_seeded_right = fields.needs_seed()? == fields.seed.is_some();
        let SpecFields {
            name,
            tiles,
            seed,
            grid,
            polygons,
        } = fields;
        let spec = match (name.as_str(), grid, polygons) {
            (CUSTOM, None, Some(mesh)) => Some(Self::Custom(mesh)),
            (GRID, Some((width, height)), None) => Some(Self::grid(width, height)?),
            (CUSTOM | GRID, ..) => None,
            (_, None, None) => Some(Self::built_in(&name, tiles, seed.unwrap_or(0))?),
            _ => None,
        };
        spec.filter(|spec| spec.tiles() == tiles && is_seeded_right)
            .ok_or_else(|| {
                Error::Invalid(format!(
                    "its tiling's name ({name:?}), size and seed do not go together"
                ))
            })
    }

    pub fn fields(&self) -> SpecFields {
        SpecFields {
            name: self.name().into(),
            tiles: self.tiles(),
            seed: self.seed(),
            grid: self.grid_size(),
            polygons: match self {
                Self::Custom(mesh) => Some(mesh.clone()),
                _ => None,
            },
        }
    }

    /// The size as a board code writes it, or `None` if no code can hold this tiling.
    pub fn size_label(&self) -> Option<String> {
        match self {
            Self::BuiltIn { tiles, .. } => Some(tiles.to_string()),
            Self::Grid { width, height } => Some(format!("{width}x{height}")),
            Self::Custom(_) => None,
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::BuiltIn { entry, .. } => entry.name,
            Self::Grid { .. } => GRID,
            Self::Custom(_) => CUSTOM,
        }
    }

    pub fn tiles(&self) -> usize {
        match self {
            Self::BuiltIn { tiles, .. } => *tiles,
            Self::Grid { width, height } => (width * height) as usize,
            Self::Custom(mesh) => mesh.tiles().len(),
        }
    }

    pub fn seed(&self) -> Option<u64> {
        match self {
            Self::BuiltIn { seed, .. } => *seed,
            _ => None,
        }
    }

    pub fn grid_size(&self) -> Option<(u32, u32)> {
        match self {
            Self::Grid { width, height } => Some((*width, *height)),
            _ => None,
        }
    }

    pub fn is_custom(&self) -> bool {
        matches!(self, Self::Custom(_))
    }
}

impl Hash for TilingSpec {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.name(), self.tiles(), self.seed(), self.grid_size()).hash(state);
    }
}

/// As users make the tiling, since that is how messages name it.
impl fmt::Display for TilingSpec {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BuiltIn { entry, tiles, seed } => {
                let seed = seed.map_or_else(String::new, |seed| format!(", seed={seed}"));
                write!(out, "Tiling('{}', {tiles}{seed})", entry.name)
            }
            Self::Grid { width, height } => write!(out, "Tiling.grid({width}, {height})"),
            Self::Custom(_) => write!(
                out,
                "<Tiling: {} custom polygons>",
                with_commas(self.tiles())
            ),
        }
    }
}
