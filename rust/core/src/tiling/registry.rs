//! The built-in tilings, and what can be said of each without building it.

use super::constructions::kite_and_dart::KiteAndDart;
use super::constructions::pinwheel::Pinwheel;
use super::constructions::{archimedean, monotile, multigrid, voronoi};
use super::cut::patch_size;
use super::layout::Layout;
use crate::error::{Result, unknown_name};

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
    pub(super) build: fn(usize, u64) -> Option<Layout>,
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

pub static CATALOG: &[Entry] = &[
    Entry {
        name: "3.3.3.3.3.3",
        title: "Triangles",
        group: "Archimedean",
        description: "Every triangle touches twelve others, most of them only at a corner.",
        kind_names: &["triangle"],
        neighbors: 1200,
        seeded: false,
        build: |tiles, _| archimedean::TRIANGULAR.layout(tiles),
    },
    Entry {
        name: "4.4.4.4",
        title: "Squares",
        group: "Archimedean",
        description: "The classic eight neighbors, on a round board.",
        kind_names: &["square"],
        neighbors: 800,
        seeded: false,
        build: |tiles, _| archimedean::SQUARE.layout(tiles),
    },
    Entry {
        name: "6.6.6",
        title: "Hexagons",
        group: "Archimedean",
        description: "A honeycomb: six neighbors, each along a whole edge.",
        kind_names: &["hexagon"],
        neighbors: 600,
        seeded: false,
        build: |tiles, _| archimedean::HEXAGONAL.layout(tiles),
    },
    Entry {
        name: "3.6.3.6",
        title: "Trihexagonal",
        group: "Archimedean",
        description: "Hexagons and triangles in the six-pointed stars of a woven basket.",
        kind_names: &["triangle", "hexagon"],
        neighbors: 800,
        seeded: false,
        build: |tiles, _| archimedean::TRIHEXAGONAL.layout(tiles),
    },
    Entry {
        name: "3.4.6.4",
        title: "Rhombitrihexagonal",
        group: "Archimedean",
        description: "Overlapping wheels of squares and triangles, each around a hexagon.",
        kind_names: &["triangle", "square", "hexagon"],
        neighbors: 800,
        seeded: false,
        build: |tiles, _| archimedean::RHOMBITRIHEXAGONAL.layout(tiles),
    },
    Entry {
        name: "4.8.8",
        title: "Truncated square",
        group: "Archimedean",
        description: "Octagons with eight neighbors, and small squares with four.",
        kind_names: &["square", "octagon"],
        neighbors: 600,
        seeded: false,
        build: |tiles, _| archimedean::TRUNCATED_SQUARE.layout(tiles),
    },
    Entry {
        name: "3.12.12",
        title: "Truncated hexagonal",
        group: "Archimedean",
        description: "Large dodecagons with twelve neighbors, and tiny triangles with three.",
        kind_names: &["triangle", "dodecagon"],
        neighbors: 600,
        seeded: false,
        build: |tiles, _| archimedean::TRUNCATED_HEXAGONAL.layout(tiles),
    },
    Entry {
        name: "4.6.12",
        title: "Truncated trihexagonal",
        group: "Archimedean",
        description: "Dodecagons ringed by squares and hexagons in turn.",
        kind_names: &["square", "hexagon", "dodecagon"],
        neighbors: 600,
        seeded: false,
        build: |tiles, _| archimedean::TRUNCATED_TRIHEXAGONAL.layout(tiles),
    },
    Entry {
        name: "3.3.3.4.4",
        title: "Elongated triangular",
        group: "Archimedean",
        description: "Rows of squares between rows of triangles.",
        kind_names: &["triangle", "square"],
        neighbors: 1000,
        seeded: false,
        build: |tiles, _| archimedean::ELONGATED_TRIANGULAR.layout(tiles),
    },
    Entry {
        name: "3.3.4.3.4",
        title: "Snub square",
        group: "Archimedean",
        description: "Tilted squares, with pairs of triangles wedged between them.",
        kind_names: &["triangle", "square"],
        neighbors: 1000,
        seeded: false,
        build: |tiles, _| archimedean::SNUB_SQUARE.layout(tiles),
    },
    Entry {
        name: "3.3.3.3.6",
        title: "Snub hexagonal",
        group: "Archimedean",
        description: "Hexagons in a swirl of triangles, eighteen around each.",
        kind_names: &["triangle", "hexagon"],
        neighbors: 1000,
        seeded: false,
        build: |tiles, _| archimedean::SNUB_HEXAGONAL.layout(tiles),
    },
    Entry {
        name: "p3",
        title: "Penrose rhombs",
        group: "Penrose",
        description: "Fat and thin rhombs in a five-fold pattern that never repeats.",
        kind_names: &["fat", "thin"],
        neighbors: 945,
        seeded: false,
        build: |tiles, _| Layout::of(&multigrid::P3, tiles),
    },
    Entry {
        name: "p3-tenfold",
        title: "Tenfold rhombs",
        group: "Penrose",
        description: "Penrose's two rhombs, freed from his matching rules to form a ten-fold rosette.",
        kind_names: &["fat", "thin"],
        neighbors: 919,
        seeded: false,
        build: |tiles, _| Layout::of(&multigrid::P3_TENFOLD, tiles),
    },
    Entry {
        name: "p2",
        title: "Kites and darts",
        group: "Penrose",
        description: "Penrose's kites and darts, spreading from a five-fold sun without repeating.",
        kind_names: &["kite", "dart"],
        neighbors: 876,
        seeded: false,
        build: |tiles, _| Layout::of(&KiteAndDart, tiles),
    },
    Entry {
        name: "ammann-beenker",
        title: "Ammann–Beenker",
        group: "Quasicrystals",
        description: "Squares and rhombs in an eight-fold pattern that never repeats.",
        kind_names: &["square", "rhomb"],
        neighbors: 937,
        seeded: false,
        build: |tiles, _| Layout::of(&multigrid::AMMANN_BEENKER, tiles),
    },
    Entry {
        name: "dodecagonal",
        title: "Dodecagonal",
        group: "Quasicrystals",
        description: "Squares and two kinds of rhomb in a twelve-fold pattern that never repeats.",
        kind_names: &["square", "fat", "thin"],
        neighbors: 921,
        seeded: false,
        build: |tiles, _| Layout::of(&multigrid::DODECAGONAL, tiles),
    },
    Entry {
        name: "hat",
        title: "Hat",
        group: "Monotiles",
        description: "One shape that can never repeat. About one hat in eight is flipped over.",
        kind_names: &["hat", "reflected"],
        neighbors: 650,
        seeded: false,
        build: |tiles, _| Layout::of(&monotile::HAT, tiles),
    },
    Entry {
        name: "spectre",
        title: "Spectre",
        group: "Monotiles",
        description: "The hat's cousin, which never repeats and is never flipped over.",
        kind_names: &["spectre", "turned"],
        neighbors: 644,
        seeded: false,
        build: |tiles, _| Layout::of(&monotile::SPECTRE, tiles),
    },
    Entry {
        name: "pinwheel",
        title: "Pinwheel",
        group: "Other",
        description: "One right triangle, turned in ever more directions as the board grows.",
        kind_names: &["triangle"],
        neighbors: 1281,
        seeded: false,
        build: |tiles, _| Layout::of(&Pinwheel, tiles),
    },
    Entry {
        name: "voronoi",
        title: "Voronoi",
        group: "Other",
        description: "Irregular cells around random points, different in every game.",
        kind_names: &["cell"],
        neighbors: 600,
        seeded: true,
        build: |tiles, seed| Layout::cut_from(&voronoi::patch(patch_size(tiles), seed)?, tiles),
    },
];
