//! The sizes and mine counts that a game can have.

use std::ops::RangeInclusive;

use penrose_mines::deal::MineCounts;
use penrose_mines::phrases::with_commas;
use penrose_mines::{Budget, Result, ensure};
use penrose_tilings::{Cutout, MAX_TILES, MIN_TILES, Tiling, TilingSpec};

use crate::choice::TilingChoice;
use crate::game_spec::GameSpec;

/// Enough to hold a built-in tiling's tile with the most neighbors.
const SAMPLE_TILES: usize = 2000;

impl GameSpec {
    /// The values that "tiles", "width" or "height" can have. A grid's width is chosen first, so
    /// only the height depends on the other side.
    pub fn sizes(&self, name: &str) -> RangeInclusive<usize> {
        let least = TilingSpec::least_side(self.wrap) as usize;
        match (name, self.grid_size()) {
            ("height", Some((width, _))) => least..=MAX_TILES / least.max(width as usize),
            (_, Some(_)) => least..=MAX_TILES / least,
            (_, None) => MIN_TILES..=MAX_TILES,
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let sizes = match (self.tiling, self.grid_size()) {
            (TilingChoice::Own(_), _) => vec![],
            (_, None) => vec![("tiles", self.tile_count())],
            (_, Some((width, height))) => vec![("width", width as _), ("height", height as _)],
        };
        for (name, size) in sizes {
            let allowed = self.sizes(name);
            let whose = match (self.grid, self.wrap) {
                (None, _) => "",
                (_, false) => "the grid's ",
                (_, true) => "the wrapped grid's ",
            };
            ensure!(
                allowed.contains(&size),
                "{whose}{name} must be from {} to {}, not {size}",
                allowed.start(),
                with_commas(*allowed.end())
            );
        }
        let (mines, tiles) = (self.mine_count(), self.tile_count());
        ensure!(mines < tiles, "{mines} mines do not fit on {tiles} tiles");
        Ok(())
    }

    /// The counts to offer, wherever the first click falls. It builds only a small sample.
    pub fn mine_counts(&self, budget: &mut Budget) -> Result<MineCounts> {
        let (neighbors, twinned) = match (self.tiling, self.grid_size()) {
            (TilingChoice::BuiltIn(entry), _) if self.no_guess => {
                let sample = TilingSpec::built_in(entry.name, Cutout::central(SAMPLE_TILES, 0))?;
                let sample = Tiling::build(sample, budget)?;
                let graph = sample.graph();
                let most = graph.tiles().map(|tile| graph.neighbors(tile).len()).max();
                (most.unwrap_or(0), entry.twinned)
            }
            // With two rows, every column is a pair of twins.
            (_, Some((width, height))) if self.no_guess => (
                (width.min(3) * height.min(3) - 1) as usize,
                width.min(height) == 2,
            ),
            _ => (0, false),
        };
        Ok(MineCounts::new(self.tile_count(), neighbors, twinned))
    }
}
