//! The built-in tilings, and what can be said of each without building it.

use super::Mesh;
use crate::error::{Result, unknown_name};
use crate::graph::{Graph, Tile};

#[derive(Debug)]
pub struct Entry {
    pub name: &'static str,
    pub title: &'static str,
    pub group: &'static str,
    /// One line for players.
    pub description: &'static str,
    pub kind_names: &'static [&'static str],
    /// Mean neighbors away from the rim, in hundredths.
    pub(super) neighbors: u64,
    /// Whether the seed makes a difference.
    pub seeded: bool,
    pub(super) build: fn(usize, u64) -> Result<(Mesh, Graph, Tile)>,
}

impl Entry {
    pub fn named(name: &str) -> Result<&'static Self> {
        let found = CATALOG.iter().find(|entry| entry.name == name);
        found.ok_or_else(|| unknown_name("tiling", name, CATALOG.iter().map(|entry| entry.name)))
    }

    pub fn mean_neighbors(&self) -> f64 {
        self.neighbors as f64 / 100.0
    }
}

pub static CATALOG: &[Entry] = &[];
