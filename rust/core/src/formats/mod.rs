//! What users store and share, to and from bytes. Each format has a version, and holds the layout
//! itself and never just a seed, so that the dealer stays free to change.

pub mod code;
pub mod mbf;
pub mod save;
mod tatham;

use std::sync::Arc;

use crate::error::{Error, Result, ensure};
use crate::tiling::Tiling;

/// Refuses any version but 1 to `newest`.
fn check_version(what: &str, version: u64, newest: u64) -> Result<()> {
    ensure!(
        version >= 1,
        "this {what} has version 0, which does not exist"
    );
    if version > newest {
        return Err(Error::NewerFormat(format!(
            "this {what} has format version {version}, which is newer than version {newest}, \
             the last that this program reads; upgrade penrose-minesweeper"
        )));
    }
    Ok(())
}

/// One bit per tile, most significant first, padded with zeros.
fn pack_bits(mask: &[bool]) -> impl Iterator<Item = u8> {
    let pack = |bits: &[bool]| {
        (0..)
            .zip(bits)
            .fold(0, |byte, (at, &bit)| byte | u8::from(bit) << (7 - at))
    };
    mask.chunks(8).map(pack)
}

fn unpack_bits(bytes: &[u8], tiles: usize) -> Vec<bool> {
    (0..tiles)
        .map(|tile| bytes[tile / 8] & 0x80 >> (tile % 8) != 0)
        .collect()
}

/// Plain decimal digits, as opposed to all that `str::parse` takes.
fn number<T: std::str::FromStr>(digits: &str) -> Option<T> {
    digits
        .bytes()
        .all(|byte| byte.is_ascii_digit())
        .then(|| digits.parse().ok())?
}

/// `30x16`.
fn grid_size(text: &str) -> Option<(u32, u32)> {
    let (width, height) = text.split_once('x')?;
    Some((number(width)?, number(height)?))
}

/// The tiling that a stored board names: `known` if that is the one, else newly built.
fn tiling(
    known: Option<&Arc<Tiling>>,
    name: &str,
    tiles: usize,
    seed: u64,
    grid: Option<(u32, u32)>,
) -> Result<Arc<Tiling>> {
    let is_named = |it: &&Arc<Tiling>| {
        (it.name(), it.graph().len(), it.grid_size()) == (name, tiles, grid)
            && it.seed().is_none_or(|its| its == seed)
    };
    match (known.filter(is_named), grid) {
        (Some(known), _) => Ok(known.clone()),
        (None, Some((width, height))) => Tiling::grid(width, height).map(Arc::new),
        (None, None) => Tiling::new(name, tiles, seed).map(Arc::new),
    }
}
