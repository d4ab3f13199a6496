//! The built-in tilings, and what can be said of each without building it.

use penrose_mines::error::unknown_name_among;
use penrose_mines::{Budget, Logic, Result};

use crate::construct::archimedean::{self, Archimedean};
use crate::construct::kite_and_dart::KiteAndDart;
use crate::construct::laves::{self, Laves};
use crate::construct::monotile::{HAT, SPECTRE};
use crate::construct::multigrid::{AMMANN_BEENKER, DODECAGONAL, HEPTAGONAL, P3, P3_TENFOLD};
use crate::construct::pinwheel::Pinwheel;
use crate::cut::cutout::{Cutout, Shape};
use crate::cut::numbering::Numbered;
use crate::cut::{cut_out, cut_out_roundest, voronoi};
use crate::geometry::exact::Real;
use crate::level::Level;

#[derive(Debug)]
pub struct CatalogEntry {
    pub name: &'static str,
    pub title: &'static str,
    pub group: &'static str,
    /// One line for players.
    pub description: &'static str,
    pub kind_names: &'static [&'static str],
    /// Mean neighbors away from the rim, in hundredths.
    pub(crate) neighbors: u64,
    /// Whether it never repeats, so that other parts of the plane give other boards.
    pub aperiodic: bool,
    /// Whether the seed makes a difference.
    pub seeded: bool,
    /// Whether tiles come in pairs that no clue tells apart, so that mines must too.
    pub twinned: bool,
    /// The most pair stalls and deep stalls that each level's preset usually gets in the window, as
    /// `benches/stalls.py --only presets` finds.
    pair_stalls: [usize; 3],
    deep_stalls: [usize; 3],
    /// The peak memory of a build, with a margin: for a round board, and for a rectangle.
    bytes_per_tile: [usize; 2],
    pub(crate) build: fn(&Cutout, &mut Budget) -> Built,
}

/// No limit that a player would meet.
const PLENTY: usize = usize::MAX;

/// Defaults for the fields from `aperiodic` on. Each entry sets all the others.
const USUAL: CatalogEntry = CatalogEntry {
    name: "",
    title: "",
    group: "",
    description: "",
    kind_names: &[],
    neighbors: 0,
    build: |_, _| Ok(None),
    aperiodic: false,
    seeded: false,
    twinned: false,
    pair_stalls: [PLENTY; 3],
    deep_stalls: [PLENTY; 3],
    bytes_per_tile: [300; 2],
};

impl PartialEq for CatalogEntry {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl CatalogEntry {
    pub fn named(name: &str) -> Result<&'static Self> {
        let found = CATALOG.iter().find(|entry| entry.name == name);
        let known = CATALOG
            .iter()
            .map(|entry| (entry.name, entry.other_names()));
        found.ok_or_else(|| unknown_name_among("tiling", name, known))
    }

    fn other_names(&self) -> Vec<String> {
        [self.title, self.group].map(str::to_lowercase).into()
    }

    pub fn mines(&self, level: Level, tiles: usize) -> usize {
        if !self.twinned {
            return level.mines(tiles, (self.neighbors, 100));
        }
        // A pair of twins counts as one tile, whose neighbors are the other pairs.
        2 * level.mines(tiles, (self.neighbors - 100, 100))
    }

    /// The mine count in saves that counted twins as two tiles. Such a game keeps its level.
    pub fn former_mines(&self, level: Level, tiles: usize) -> Option<usize> {
        self.twinned
            .then(|| 2 * level.mines(tiles, (2 * self.neighbors, 100)))
    }

    pub fn most_stalls(&self, level: Level, logic: Logic) -> usize {
        let counts = if logic == Logic::Deep {
            self.deep_stalls
        } else {
            self.pair_stalls
        };
        Level::ALL
            .iter()
            .position(|&each| each == level)
            .map_or(PLENTY, |at| counts[at])
    }

    pub(crate) fn bytes_to_build(&self, cutout: &Cutout) -> usize {
        cutout.tiles * self.bytes_per_tile[usize::from(cutout.shape != Shape::Round)]
    }

    pub fn mean_neighbors(&self) -> f64 {
        self.neighbors as f64 / 100.0
    }
}

/// `None` if there is no board of that size.
type Built = Result<Option<Numbered>>;

fn regular<R: Real>(tiling: Archimedean<R>, cutout: &Cutout, budget: &mut Budget) -> Built {
    cut_out(&tiling.for_count(cutout.tiles), cutout, budget)
}

fn dual<R: Real>(tiling: Laves<R>, cutout: &Cutout, budget: &mut Budget) -> Built {
    cut_out(&tiling.periodic(), cutout, budget)
}

pub static CATALOG: &[CatalogEntry] = &[
    CatalogEntry {
        name: "3.3.3.3.3.3",
        title: "Triangles",
        group: "Archimedean",
        description: "Every triangle touches twelve others, most of them only at a corner.",
        kind_names: &["triangle"],
        neighbors: 1200,
        deep_stalls: [2, PLENTY, PLENTY],
        build: |cutout, budget| regular(archimedean::TRIANGULAR, cutout, budget),
        ..USUAL
    },
    CatalogEntry {
        name: "4.4.4.4",
        title: "Squares",
        group: "Archimedean",
        description: "The classic eight neighbors, on a round board.",
        kind_names: &["square"],
        neighbors: 800,
        build: |cutout, budget| regular(archimedean::SQUARE, cutout, budget),
        ..USUAL
    },
    CatalogEntry {
        name: "6.6.6",
        title: "Hexagons",
        group: "Archimedean",
        description: "A honeycomb: six neighbors, each along a whole edge.",
        kind_names: &["hexagon"],
        neighbors: 600,
        build: |cutout, budget| regular(archimedean::HEXAGONAL, cutout, budget),
        deep_stalls: [1, 2, 2],
        ..USUAL
    },
    CatalogEntry {
        name: "3.6.3.6",
        title: "Trihexagonal",
        group: "Archimedean",
        description: "Hexagons and triangles in the six-pointed stars of a woven basket.",
        kind_names: &["triangle", "hexagon"],
        neighbors: 800,
        build: |cutout, budget| regular(archimedean::TRIHEXAGONAL, cutout, budget),
        ..USUAL
    },
    CatalogEntry {
        name: "3.4.6.4",
        title: "Rhombitrihexagonal",
        group: "Archimedean",
        description: "Overlapping wheels of squares and triangles, each around a hexagon.",
        kind_names: &["triangle", "square", "hexagon"],
        neighbors: 800,
        build: |cutout, budget| regular(archimedean::RHOMBITRIHEXAGONAL, cutout, budget),
        ..USUAL
    },
    CatalogEntry {
        name: "4.8.8",
        title: "Truncated square",
        group: "Archimedean",
        description: "Octagons with eight neighbors, and small squares with four.",
        kind_names: &["square", "octagon"],
        neighbors: 600,
        build: |cutout, budget| regular(archimedean::TRUNCATED_SQUARE, cutout, budget),
        deep_stalls: [1, PLENTY, PLENTY],
        ..USUAL
    },
    CatalogEntry {
        name: "3.12.12",
        title: "Truncated hexagonal",
        group: "Archimedean",
        description: "Large dodecagons with twelve neighbors, and tiny triangles with three.",
        kind_names: &["triangle", "dodecagon"],
        neighbors: 600,
        build: |cutout, budget| regular(archimedean::TRUNCATED_HEXAGONAL, cutout, budget),
        ..USUAL
    },
    CatalogEntry {
        name: "4.6.12",
        title: "Truncated trihexagonal",
        group: "Archimedean",
        description: "Dodecagons ringed by squares and hexagons in turn.",
        kind_names: &["square", "hexagon", "dodecagon"],
        neighbors: 600,
        build: |cutout, budget| regular(archimedean::TRUNCATED_TRIHEXAGONAL, cutout, budget),
        deep_stalls: [1, PLENTY, PLENTY],
        ..USUAL
    },
    CatalogEntry {
        name: "3.3.3.4.4",
        title: "Elongated triangular",
        group: "Archimedean",
        description: "Rows of squares between rows of triangles.",
        kind_names: &["triangle", "square"],
        neighbors: 1000,
        build: |cutout, budget| regular(archimedean::ELONGATED_TRIANGULAR, cutout, budget),
        ..USUAL
    },
    CatalogEntry {
        name: "3.3.4.3.4",
        title: "Snub square",
        group: "Archimedean",
        description: "Tilted squares, with pairs of triangles wedged between them.",
        kind_names: &["triangle", "square"],
        neighbors: 1000,
        build: |cutout, budget| regular(archimedean::SNUB_SQUARE, cutout, budget),
        ..USUAL
    },
    CatalogEntry {
        name: "3.3.3.3.6",
        title: "Snub hexagonal",
        group: "Archimedean",
        description: "Hexagons in a swirl of triangles, eighteen around each.",
        kind_names: &["triangle", "hexagon"],
        neighbors: 1000,
        build: |cutout, budget| regular(archimedean::SNUB_HEXAGONAL, cutout, budget),
        ..USUAL
    },
    CatalogEntry {
        name: "cairo",
        title: "Cairo",
        group: "Laves",
        description: "Pairs of pentagons, crossing like the paving of a Cairo street.",
        kind_names: &["pentagon"],
        neighbors: 700,
        build: |cutout, budget| dual(laves::CAIRO, cutout, budget),
        ..USUAL
    },
    CatalogEntry {
        name: "prismatic",
        title: "Prismatic",
        group: "Laves",
        description: "Rows of little houses, set floor to floor and roof to roof.",
        kind_names: &["pentagon"],
        neighbors: 700,
        build: |cutout, budget| dual(laves::PRISMATIC, cutout, budget),
        ..USUAL
    },
    CatalogEntry {
        name: "floret",
        title: "Floret",
        group: "Laves",
        description: "Flowers of six pentagonal petals, packed with a twist.",
        kind_names: &["pentagon"],
        neighbors: 800,
        build: |cutout, budget| dual(laves::FLORET, cutout, budget),
        deep_stalls: [1, PLENTY, 3],
        ..USUAL
    },
    CatalogEntry {
        name: "deltoidal",
        title: "Deltoidal",
        group: "Laves",
        description: "Hexagons, each cut into six kites.",
        kind_names: &["kite"],
        neighbors: 900,
        build: |cutout, budget| dual(laves::DELTOIDAL, cutout, budget),
        ..USUAL
    },
    CatalogEntry {
        name: "rhombille",
        title: "Rhombille",
        group: "Laves",
        description: "Rhombs in threes, like a stack of cubes.",
        kind_names: &["rhomb"],
        neighbors: 1000,
        pair_stalls: [1; 3],
        build: |cutout, budget| dual(laves::RHOMBILLE, cutout, budget),
        deep_stalls: [1, 3, 1],
        ..USUAL
    },
    CatalogEntry {
        name: "tetrakis",
        title: "Tetrakis",
        group: "Laves",
        description: "Squares, each cut along its diagonals into four triangles.",
        kind_names: &["triangle"],
        neighbors: 1400,
        build: |cutout, budget| dual(laves::TETRAKIS, cutout, budget),
        deep_stalls: [2, PLENTY, PLENTY],
        ..USUAL
    },
    CatalogEntry {
        name: "kisrhombille",
        title: "Kisrhombille",
        group: "Laves",
        description: "Hexagons, each cut into twelve right triangles, left and right in turn.",
        kind_names: &["triangle"],
        neighbors: 1600,
        deep_stalls: [1, PLENTY, PLENTY],
        build: |cutout, budget| dual(laves::KISRHOMBILLE, cutout, budget),
        ..USUAL
    },
    CatalogEntry {
        name: "triakis",
        title: "Triakis",
        group: "Laves",
        description: "Slender triangles in the hemp-leaf stars of Japanese latticework.",
        kind_names: &["triangle"],
        neighbors: 2100,
        twinned: true,
        pair_stalls: [1; 3],
        deep_stalls: [1; 3],
        build: |cutout, budget| dual(laves::TRIAKIS, cutout, budget),
        ..USUAL
    },
    CatalogEntry {
        name: "p3",
        title: "Penrose rhombs",
        group: "Penrose",
        description: "Fat and thin rhombs in a five-fold pattern that never repeats.",
        kind_names: &["fat", "thin"],
        neighbors: 945,
        aperiodic: true,
        build: |cutout, budget| cut_out_roundest(&P3.map(|it| it.at(cutout.patch)), cutout, budget),
        ..USUAL
    },
    CatalogEntry {
        name: "p3-tenfold",
        title: "Tenfold rhombs",
        group: "Penrose",
        description: "Penrose's two rhombs, freed from his matching rules to form a ten-fold rosette.",
        kind_names: &["fat", "thin"],
        neighbors: 919,
        aperiodic: true,
        build: |cutout, budget| cut_out(&P3_TENFOLD.at(cutout.patch), cutout, budget),
        ..USUAL
    },
    CatalogEntry {
        name: "p2",
        title: "Kites and darts",
        group: "Penrose",
        description: "Penrose's kites and darts, spreading from a five-fold sun without repeating.",
        kind_names: &["kite", "dart"],
        neighbors: 876,
        aperiodic: true,
        build: |cutout, budget| cut_out(&KiteAndDart::at(cutout.patch), cutout, budget),
        ..USUAL
    },
    CatalogEntry {
        name: "ammann-beenker",
        title: "Ammann–Beenker",
        group: "Quasicrystals",
        description: "Squares and rhombs in an eight-fold pattern that never repeats.",
        kind_names: &["square", "rhomb"],
        neighbors: 937,
        aperiodic: true,
        build: |cutout, budget| cut_out(&AMMANN_BEENKER.at(cutout.patch), cutout, budget),
        ..USUAL
    },
    CatalogEntry {
        name: "heptagonal",
        title: "Heptagonal",
        group: "Quasicrystals",
        description: "Three kinds of rhomb in a fourteen-fold pattern that never repeats.",
        kind_names: &["fat", "medium", "thin"],
        neighbors: 912,
        aperiodic: true,
        build: |cutout, budget| cut_out(&HEPTAGONAL.at(cutout.patch), cutout, budget),
        ..USUAL
    },
    CatalogEntry {
        name: "dodecagonal",
        title: "Dodecagonal",
        group: "Quasicrystals",
        description: "Squares and two kinds of rhomb in a twelve-fold pattern that never repeats.",
        kind_names: &["square", "fat", "thin"],
        neighbors: 921,
        aperiodic: true,
        build: |cutout, budget| cut_out(&DODECAGONAL.at(cutout.patch), cutout, budget),
        ..USUAL
    },
    CatalogEntry {
        name: "hat",
        title: "Hat",
        group: "Monotiles",
        description: "One shape that can never repeat. About one hat in eight is flipped over.",
        kind_names: &["hat", "reflected"],
        neighbors: 650,
        bytes_per_tile: [350, 1100],
        aperiodic: true,
        build: |cutout, budget| cut_out(&HAT.at(cutout.patch), cutout, budget),
        deep_stalls: [2, PLENTY, PLENTY],
        ..USUAL
    },
    CatalogEntry {
        name: "spectre",
        title: "Spectre",
        group: "Monotiles",
        description: "The hat's cousin, which never repeats and is never flipped over.",
        kind_names: &["spectre", "turned"],
        neighbors: 644,
        bytes_per_tile: [350, 1100],
        aperiodic: true,
        build: |cutout, budget| cut_out(&SPECTRE.at(cutout.patch), cutout, budget),
        deep_stalls: [2, PLENTY, PLENTY],
        ..USUAL
    },
    CatalogEntry {
        name: "pinwheel",
        title: "Pinwheel",
        group: "Other",
        description: "One right triangle, turned in ever more directions as the board grows.",
        kind_names: &["triangle"],
        neighbors: 1281,
        aperiodic: true,
        build: |cutout, budget| cut_out(&Pinwheel::at(cutout.patch), cutout, budget),
        ..USUAL
    },
    CatalogEntry {
        name: "voronoi",
        title: "Voronoi",
        group: "Other",
        description: "Irregular cells around random points, different in every game.",
        kind_names: &["cell"],
        neighbors: 600,
        seeded: true,
        bytes_per_tile: [500; 2],
        aperiodic: true,
        build: voronoi::cut_out,
        deep_stalls: [1, PLENTY, 4],
        ..USUAL
    },
];
