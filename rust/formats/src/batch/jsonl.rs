//! JSON Lines: one board a line, each complete in itself.

use std::collections::HashMap;

use penrose_mines::phrases::excerpt;
use penrose_mines::work::memory;
use penrose_mines::{Budget, Error, Result, Tile, ensure};
use penrose_tilings::TilingSpec;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::batch::rows::{Batch, Provenance, Rows};
use crate::board::{TiledBoard, TilingCache};
use crate::code::codec;
use crate::code::list::Line;
use crate::version::check_version;

/// Version 2 added `stalls` to `dealing`, and more kinds of tiling.
const VERSION: u64 = 2;
/// No line is shorter than this, and a fifth of a byte for each tile.
const LEAST_LINE_BYTES: u64 = 60;

#[derive(Serialize)]
struct Written<'a> {
    version: u64,
    code: String,
    start: i64,
    mines: &'a [Tile],
    index: Option<u64>,
    seed: Option<u64>,
    dealing: &'a Option<Value>,
}

/// The least size of `count` lines. Fails if this format cannot hold them.
pub fn least_bytes(spec: &TilingSpec, count: u64) -> Result<u64> {
    ensure!(
        spec.size_label().is_some(),
        "JSON Lines hold board codes, which a {} tiling does not fit in; write to an .npz file instead",
        spec.name()
    );
    ensure!(
        count > 0,
        "a .jsonl file with no boards would not name their tiling, and could not be loaded; \
         write to an .npz file instead"
    );
    Ok(count.saturating_mul(LEAST_LINE_BYTES + spec.tiles() as u64 / 5))
}

/// The lines of these boards, the first of which comes from `provenance`.
pub fn encode(spec: &TilingSpec, rows: &Rows, provenance: &Provenance) -> Result<Vec<u8>> {
    let (mut text, mut mined) = (Vec::new(), Vec::new());
    for ((row, mask), &start) in (0..).zip(rows.mines.chunks(spec.tiles())).zip(&rows.starts) {
        memory::check()?;
        mined.clear();
        mined.extend((0..mask.len() as Tile).filter(|&tile| mask[tile as usize]));
        let record = Written {
            version: VERSION,
            code: codec::encode(spec, mask, start as Tile)?,
            start,
            mines: &mined,
            index: provenance.first.and_then(|first| first.checked_add(row)),
            seed: provenance.seed,
            dealing: &provenance.dealing,
        };
        serde_json::to_writer(&mut text, &record).expect("plain values always serialize");
        text.push(b'\n');
    }
    Ok(text)
}

/// The line's board, and where it came from.
pub fn decode(
    (number, line): &Line,
    cache: &mut TilingCache,
    budget: &mut Budget,
) -> Result<(TiledBoard, Provenance)> {
    parse(line, cache, budget).map_err(|error| error.at(format_args!("line {number}")))
}

fn parse(
    line: &str,
    cache: &mut TilingCache,
    budget: &mut Budget,
) -> Result<(TiledBoard, Provenance)> {
    budget.spend(line.len())?;
    // The values stay raw, so that a message can name the key and show its value.
    let stored: HashMap<String, Option<&RawValue>> =
        serde_json::from_str(line).map_err(|error| {
            Error::Invalid(match line.starts_with('{') {
                // The parser saw only this line, and takes it for the first.
                true => {
                    format!("this is not valid JSON: {error}").replace("line 1 column", "column")
                }
                false => format!("each line must be a JSON object, not {:?}", excerpt(line)),
            })
        })?;
    let field = |key: &str| stored.get(key).copied().flatten();
    let text = |key| excerpt(field(key).map_or("null", RawValue::get));
    let version = field("version")
        .map_or(Some(VERSION), value)
        .ok_or_else(|| {
            Error::Invalid(format!(
                "version must be a whole number from 1 up, not {}",
                text("version")
            ))
        })?;
    check_version("line", version, VERSION)?;
    let code: String = field("code").and_then(value).ok_or_else(|| {
        Error::Invalid(format!(
            "\"code\" must be a board code, not {}",
            text("code")
        ))
    })?;
    let tiled = codec::decode(&code, cache, budget)?.into_board()?;

    let start = tiled.board.start();
    ensure!(
        field("start").is_none_or(|given| value(given) == Some(start)),
        "\"start\" is {}, but the code says {start}",
        text("start")
    );
    let mined: Vec<Tile> = tiled.board.mined_tiles().collect();
    let agrees = |mut listed: Vec<Tile>| {
        listed.sort_unstable();
        listed == mined
    };
    ensure!(
        field("mines").is_none_or(|given| value(given).is_some_and(agrees)),
        "\"mines\" is {}, but the code says {}",
        text("mines"),
        excerpt(&format!("{mined:?}"))
    );
    let [seed, index, dealing] =
        ["seed", "index", "dealing"].map(|key| field(key).map(RawValue::get));
    Ok((tiled, Provenance::stored(seed, index, dealing)?))
}

fn value<'a, T: Deserialize<'a>>(raw: &'a RawValue) -> Option<T> {
    serde_json::from_str(raw.get()).ok()
}

/// A whole file, in at most `memory` bytes. The batch keeps only the provenance that all its
/// lines share.
pub fn read(
    lines: impl Iterator<Item = Line>,
    memory: usize,
    budget: &mut Budget,
) -> Result<Batch> {
    let (mut cache, mut so_far) = (TilingCache::default(), None);
    for line in lines {
        let (TiledBoard { tiling, board }, its) = decode(&line, &mut cache, budget)?;
        let Batch {
            tiling: common,
            rows,
            provenance,
        } = so_far.get_or_insert_with(|| Batch {
            tiling: tiling.clone(),
            rows: Rows::default(),
            provenance: its.clone(),
        });
        ensure!(
            tiling.spec() == common.spec(),
            "line {}: this board is on {} and those before it are on {}, but a batch has one tiling",
            line.0,
            tiling.spec(),
            common.spec()
        );
        if (its.seed, &its.dealing) != (provenance.seed, &provenance.dealing) {
            *provenance = Provenance::default();
        }
        let before = rows.starts.len() as u64;
        provenance.first = provenance
            .first
            .filter(|first| first.checked_add(before) == its.first);
        rows.reserve(board.graph().len(), memory)?;
        rows.mines.extend(board.minefield().mines());
        rows.starts.push(board.start().into());
    }
    so_far.ok_or_else(|| Error::Invalid("there are no boards in it".into()))
}
