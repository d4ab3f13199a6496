//! A batch of boards as flat rows, and where it came from.

use std::sync::Arc;

use penrose_mines::deal::Request;
use penrose_mines::phrases::{excerpt, with_commas};
use penrose_mines::work::memory::fallibly;
use penrose_mines::{Error, Result, ensure};
use penrose_tilings::Tiling;
use serde_json::{Value, json};

/// The request that a batch was dealt for. It is never trusted as a fact about the boards. A field
/// is `None` if it is unknown.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Provenance {
    pub seed: Option<u64>,
    /// The first board's index in the seed's stream, if the rest follow it without a gap.
    pub first: Option<u64>,
    /// The other arguments of `deal_many` that the boards depend on.
    pub dealing: Option<Value>,
}

const MAX_DEALING_BYTES: usize = 1 << 16;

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

    /// From the JSON of each value in a file.
    pub fn stored(seed: Option<&str>, first: Option<&str>, dealing: Option<&str>) -> Result<Self> {
        let number = |name, json: &str| {
            json.parse().map_err(|_| {
                let given = excerpt(json);
                Error::Invalid(format!(
                    "{name} must be a whole number from 0 to 2**64 - 1, not {given}"
                ))
            })
        };
        let object = |json: &str| {
            ensure!(
                json.len() <= MAX_DEALING_BYTES,
                "dealing is longer than the limit of {} bytes",
                with_commas(MAX_DEALING_BYTES)
            );
            let parsed = serde_json::from_str(json).ok().filter(Value::is_object);
            parsed.ok_or_else(|| {
                Error::Invalid(format!(
                    "dealing must be a JSON object, not {}",
                    excerpt(json)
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
    /// Sets room aside for one more board, unless the system refuses or `memory` bytes are taken.
    pub(crate) fn reserve(&mut self, tiles: usize, memory: usize) -> Result<()> {
        let fits = self.mines.len() + tiles <= memory
            && fallibly(|| self.mines.try_reserve(tiles).is_ok()).is_ok()
            && fallibly(|| self.starts.try_reserve(1).is_ok()).is_ok();
        fits.then_some(()).ok_or_else(|| {
            let [total, tiles] = [self.starts.len() + 1, tiles].map(with_commas);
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
