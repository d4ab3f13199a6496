//! Boards on one tiling, as the files that hold many take and give them.

use std::sync::Arc;

use penrose_mines::deal::Request;
use penrose_mines::phrases::with_commas;
use penrose_mines::{Error, Result, ensure};
use penrose_tilings::{Tiling, TilingSpec};
use serde_json::{Value, json};

use crate::json::shown;

/// Where a batch came from: what was asked for, never a verdict on the boards. `None` is unknown.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Provenance {
    pub seed: Option<u64>,
    /// The first board's index in the seed's stream, if the rest follow it without a gap.
    pub first: Option<u64>,
    /// The other arguments of `deal_many` that the boards depend on.
    pub dealing: Option<Value>,
}

/// The newest of both formats. Version 2 added `stalls` to `dealing`, and more kinds of tiling.
pub(crate) const VERSION: u64 = 2;

/// The most that one stored text may take.
pub const MAX_TEXT_VALUE_BYTES: usize = 1 << 16;

impl Provenance {
    pub fn of(request: &Request, first: u64) -> Self {
        let mut dealing = json!({
            "mines": request.mines,
            "start": request.start.map_or(json!("random"), Value::from),
            "no_guess": request.no_guess,
            "opening": request.opening,
            "logic": request.logic,
            "method": request.method,
        });
        if let Some(stalls) = request.stalls {
            dealing["stalls"] = stalls.into();
        }
        Self {
            seed: Some(request.seed),
            first: Some(first),
            dealing: Some(dealing),
        }
    }

    /// The oldest version of a batch file that holds it, and this tiling.
    pub(crate) fn version(&self, spec: &TilingSpec) -> u64 {
        let has_stalls = (self.dealing.as_ref()).is_some_and(|it| it.get("stalls").is_some());
        spec.format_version().max(1 + u64::from(has_stalls))
    }

    /// From the JSON of each value in a file.
    pub fn stored(seed: Option<&str>, first: Option<&str>, dealing: Option<&str>) -> Result<Self> {
        let number = |name, json: &str| {
            json.parse().map_err(|_| {
                let shown = shown(json);
                Error::Invalid(format!(
                    "{name} must be a whole number from 0 to 2**64 - 1, not {shown}"
                ))
            })
        };
        let object = |json: &str| {
            ensure!(
                json.len() <= MAX_TEXT_VALUE_BYTES,
                "dealing is longer than the limit of {} bytes",
                with_commas(MAX_TEXT_VALUE_BYTES)
            );
            let parsed = serde_json::from_str(json).ok().filter(Value::is_object);
            parsed.ok_or_else(|| {
                Error::Invalid(format!(
                    "dealing must be a JSON object, not {}",
                    shown(json)
                ))
            })
        };
        let [seed, first, dealing] =
            [seed, first, dealing].map(|json| json.filter(|json| json.trim() != "null"));
        Ok(Self {
            seed: seed.map(|json| number("seed", json)).transpose()?,
            first: first.map(|json| number("index", json)).transpose()?,
            dealing: dealing.map(object).transpose()?,
        })
    }
}

/// Some boards, end to end.
#[derive(Default)]
pub struct Rows {
    pub mines: Vec<bool>,
    pub starts: Vec<i64>,
}

impl Rows {
    /// Sets room aside, which the system may refuse.
    pub(crate) fn reserve(&mut self, count: usize, tiles: usize, memory: usize) -> Result<()> {
        let (size, total) = (count.saturating_mul(tiles), count + self.starts.len());
        let fits = total.saturating_mul(tiles) <= memory
            && self.mines.try_reserve(size).is_ok()
            && self.starts.try_reserve(count).is_ok();
        fits.then_some(()).ok_or_else(|| {
            let [total, tiles] = [total, tiles].map(with_commas);
            Error::TooLarge(format!(
                "{total} boards of {tiles} tiles take more memory than there is"
            ))
        })
    }
}

pub struct Batch {
    pub tiling: Arc<Tiling>,
    pub rows: Rows,
    pub provenance: Provenance,
}
