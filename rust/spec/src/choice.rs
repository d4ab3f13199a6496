//! The tilings that a game can be on, and the options that each takes.

use penrose_mines::Result;
use penrose_tilings::{CATALOG, CatalogEntry, TilingSpec};
use serde_json::{Value, json};

const GRID: &str = "grid";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TilingChoice {
    BuiltIn(&'static CatalogEntry),
    Grid,
    /// A user's polygons or graph, by name. They live in their game, so no spec can build them.
    Own(&'static str),
}

impl TilingChoice {
    /// Those that can be asked for by name.
    pub fn all() -> impl Iterator<Item = Self> {
        CATALOG.iter().map(Self::BuiltIn).chain([Self::Grid])
    }

    pub fn named(name: &str) -> Result<Self> {
        match name {
            GRID => Ok(Self::Grid),
            _ => CatalogEntry::named(name).map(Self::BuiltIn),
        }
    }

    pub fn of(spec: &TilingSpec) -> Self {
        match spec {
            TilingSpec::BuiltIn { entry, .. } => Self::BuiltIn(entry),
            TilingSpec::Grid { .. } => Self::Grid,
            _ => Self::Own(spec.name()),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::BuiltIn(entry) => entry.name,
            Self::Grid => GRID,
            Self::Own(name) => name,
        }
    }

    /// The fields of a spec that make a difference on this tiling. One that is drawn from a seed
    /// is new every game, so a patch makes none.
    pub fn options(self) -> &'static [&'static str] {
        match self {
            Self::BuiltIn(it) if it.aperiodic && !it.seeded => &["tiles", "patch", "shape"],
            Self::BuiltIn(_) => &["tiles", "shape"],
            Self::Grid => &["grid", "wrap"],
            Self::Own(_) => &[],
        }
    }

    /// What can be said of it without building it, as Python's `CatalogEntry` takes it.
    pub fn facts(self) -> Value {
        let mut facts = match self {
            Self::BuiltIn(entry) => json!({
                "title": entry.title,
                "group": entry.group,
                "description": entry.description,
                "mean_neighbors": entry.mean_neighbors(),
                "aperiodic": entry.aperiodic,
            }),
            _ => json!({
                "title": "Rectangular grid",
                "group": "Traditional",
                "description": "The rectangle of the original game, in any width and height.",
                "mean_neighbors": 8,
                "aperiodic": false,
            }),
        };
        facts["name"] = self.name().into();
        facts["options"] = self.options().into();
        facts
    }
}
