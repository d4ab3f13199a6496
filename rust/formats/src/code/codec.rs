//! A board or a puzzle as one line of text: `penrose1:TILING:SIZE:PAYLOAD:CHECKSUM`.

use data_encoding::BASE32_NOPAD;
use penrose_mines::{Budget, Error, Result, Tile, ensure};
use penrose_tilings::{SpecFields, TilingSpec};

use crate::bits::{pack_bits, unpack_bits};
use crate::board::{Coded, TiledBoard, TiledPuzzle, TilingCache};
use crate::foreign::tatham;
use crate::text::{is_invisible, number};
use crate::version::check_version;

pub(crate) const PREFIX: &str = "penrose";
/// Version 2 added options to the size. A code without any is written as version 1, since people
/// compare codes. Version 3 is a puzzle.
const VERSION: u64 = 3;
const OF_PUZZLES: u64 = 3;
/// The largest board takes 400,000 characters, or 500,000 as a game ID, and a puzzle thrice that.
pub const MAX_LENGTH: usize = 2_000_000;

const START_BYTES: usize = 3;
const SEED_BYTES: usize = 8;

pub fn encode(spec: &TilingSpec, mines: &[bool], start: Tile) -> Result<String> {
    let head = &start.to_le_bytes()[..START_BYTES];
    written(spec.format_version(), spec, head, &[mines])
}

pub fn encode_puzzle(TiledPuzzle { tiling, puzzle }: &TiledPuzzle) -> Result<String> {
    let open: Vec<bool> = puzzle.view().iter().map(|it| !it.is_hidden()).collect();
    let masks = [puzzle.minefield().mines(), &open, puzzle.mute()];
    written(OF_PUZZLES, tiling.spec(), &[puzzle.told().number()], &masks)
}

fn written(version: u64, spec: &TilingSpec, head: &[u8], masks: &[&[bool]]) -> Result<String> {
    let size = spec.size_label().ok_or_else(|| {
        let (what, files) = match version {
            OF_PUZZLES => ("puzzle", "a game"),
            _ => ("board", ".npz or as a game"),
        };
        let tiles = if spec.has_geometry() { "polygons" } else { "edges" };
        Error::Invalid(format!(
            "a {what} on a {} tiling has no code, which could not hold the {tiles}; save it as {files}",
            spec.name(),
        ))
    })?;
    let mut payload = head.to_vec();
    payload.extend(spec.seed().iter().flat_map(|seed| seed.to_le_bytes()));
    payload.extend(masks.iter().flat_map(|mask| pack_bits(mask)));
    let payload = BASE32_NOPAD.encode(&payload).to_ascii_lowercase();
    let body = format!("{PREFIX}{version}:{}:{size}:{payload}", spec.name());
    Ok(format!("{body}:{}", checksum(&body)))
}

pub(crate) fn check_length(text: &str) -> Result<()> {
    ensure!(
        text.len() <= MAX_LENGTH,
        "a board code has at most {MAX_LENGTH} characters, not {}",
        text.len()
    );
    Ok(())
}

/// Reads a code, or a game ID of Simon Tatham's Mines, that stands alone.
pub fn decode(text: &str, cache: &mut TilingCache, budget: &mut Budget) -> Result<Coded> {
    check_length(text)?;
    let code = tidy(text);
    ensure!(!code.is_empty(), "the board code is empty");
    if let Some(rest) = code.strip_prefix(PREFIX) {
        let version = rest
            .split(':')
            .next()
            .and_then(number)
            .ok_or_else(damaged)?;
        check_version("board code", version, VERSION)?;
        return decode_own(&code, version == OF_PUZZLES, cache, budget);
    }
    let board = tatham::decode(&code, cache, budget).ok_or_else(|| unrecognized(text))?;
    board.map(Coded::Board)
}

pub(crate) fn unrecognized(text: &str) -> Error {
    let shown: String = text.trim().chars().take(24).collect();
    Error::Invalid(format!(
        "{shown:?} is not a board code: those begin like \"{PREFIX}1:\", or \
         with a size such as \"30x16:\" if they are from Simon Tatham's Mines"
    ))
}

/// The length of the code that a tidy ASCII text begins with, if its checksum is right.
pub(crate) fn checked_length(text: &str) -> Option<usize> {
    let (colon, _) = text.match_indices(':').nth(3)?;
    let sum = checksum(&text[..colon]);
    text[colon + 1..]
        .starts_with(&sum)
        .then_some(colon + 1 + sum.len())
}

/// Undoes what mail, chat and shells do to a line of text.
fn tidy(text: &str) -> String {
    let visible = text.replace(is_invisible, "");
    visible
        .trim_matches(|c| "\"'`“”„‘’‚«»".contains(c))
        .to_ascii_lowercase()
}

/// Taken over the text and not its meaning, so that it catches every changed character.
fn checksum(body: &str) -> String {
    format!("{:08x}", crc32fast::hash(body.as_bytes()))
}

pub(crate) fn damaged() -> Error {
    Error::Invalid("this board code is cut short or mistyped; copy all of it again".into())
}

fn decode_own(
    code: &str,
    is_puzzle: bool,
    cache: &mut TilingCache,
    budget: &mut Budget,
) -> Result<Coded> {
    let (body, sum) = code.rsplit_once(':').ok_or_else(damaged)?;
    let fields: Vec<&str> = body.splitn(5, ':').collect();
    let (&[_, name, size, payload], true) = (&fields[..], sum == checksum(body)) else {
        return Err(damaged());
    };
    let payload = BASE32_NOPAD
        .decode(payload.to_ascii_uppercase().as_bytes())
        .map_err(|_| damaged())?;
    let mut fields = SpecFields::from_size_label(name, size).ok_or_else(damaged)?;
    let (tiles, is_seeded) = (fields.tiles, fields.needs_seed()?);
    let seed_bytes = SEED_BYTES * usize::from(is_seeded);
    let (head_bytes, masks) = if is_puzzle { (1, 3) } else { (START_BYTES, 1) };
    if payload.len() != head_bytes + seed_bytes + masks * tiles.div_ceil(8) {
        return Err(damaged());
    }
    let (head, rest) = payload.split_at(head_bytes);
    let (seed, bits) = rest.split_at(seed_bytes);
    let little_endian = |bytes: &[u8]| {
        bytes
            .iter()
            .rfold(0, |sum, &byte| sum << 8 | u64::from(byte))
    };
    let (head, seed) = (little_endian(head), little_endian(seed));
    ensure!(
        is_puzzle || head < tiles as u64,
        "this board code starts on tile {head}, but has only {tiles}"
    );
    fields.seed = is_seeded.then_some(seed);
    let tiling = cache.get(TilingSpec::from_fields(fields, budget)?, budget)?;
    let mask = |place: usize| unpack_bits(&bits[place * tiles.div_ceil(8)..], tiles);
    match is_puzzle {
        true => TiledPuzzle::new(tiling, [0, 1, 2].map(mask), head as u8).map(Coded::Puzzle),
        false => TiledBoard::new(tiling, &mask(0), head as i64).map(Coded::Board),
    }
}
